package web_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/web"
)

func TestWhichPartOfALessonARunCountsAs(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	ttl := func(seconds string) []play.Request { return []play.Request{{Op: "knob", Name: "ttl", Text: seconds}} }
	retry := []play.Request{{Op: "knob", Name: "retry", Text: "0.07"}}
	typing := func(line string) play.Request { return play.Request{Op: "move", Name: "type", Text: line} }
	var otherCommands []play.Request
	for range 15 {
		otherCommands = append(otherCommands, play.Request{Op: "drop"})
	}
	for range 15 {
		otherCommands = append(otherCommands, typing("GET lamp"))
	}
	for _, c := range []struct {
		link     string
		requests []play.Request
		want     string
	}{
		{"fencing", nil, "buggy"},
		{"fencing?scenario=calm", nil, ""},
		{"fencing?scenario=calm&side=fixed", nil, "fixed.calm"},
		{"fencing?scenario=calm&step=2", []play.Request{typing("SET stock 99")}, ""},
		{"fencing?scenario=late-write", nil, "buggy.late-write"},
		{"token", retry, "buggy"},
		{"token?side=fixed", retry, "fixed"},
		{"token?side=fixed&scenario=slow-and-alone", retry, "new-case"},
		{"token", ttl("60"), ""},
		{"retry", retry, "buggy"},
		{"stop-renewing?scenario=calm", nil, ""},
		{"commands", []play.Request{typing("GET lamp"), {Op: "tick", Number: 1000}}, "buggy"},
		{"commands", otherCommands, ""},
	} {
		session := open(t, player, "/lessons/"+c.link)
		for _, request := range c.requests {
			testkit.Must(t, session.Do(t.Context(), request))
		}
		testkit.Must(t, session.Seek(t.Context(), session.LastStep()))
		page, got := document(t, web.NewScreen(web.Reader{}, session, player.Redis)), ""
		if match := regexp.MustCompile(`data-seen="(.*?)"`).FindStringSubmatch(page); match != nil {
			got = match[1]
		}
		if got != c.want {
			t.Errorf("%s after %v counts as %q, want %q", c.link, c.requests, got, c.want)
		}
		if c.link == "commands" && strings.Contains(page, "prose closing") != (c.want != "") {
			t.Errorf("after %v, the closing text does not go with the tour", c.requests)
		}
	}
}
