package play_test

import (
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestSteppingInsideAScript(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	s := open(t, player, "/lessons/renewal?side=fixed&step=1")
	for _, c := range []struct {
		op         string
		step, call int
		command    string
	}{
		{"enter", 1, 1, "EXISTS"}, {"next", 1, 2, "HINCRBY"}, {"ahead", 1, 3, "PEXPIRE"}, {"back", 1, 2, "HINCRBY"}, {"leave", 1, 0, ""},
		{"enter", 1, 1, "EXISTS"}, {"back", 1, 0, ""}, {"enter", 1, 1, "EXISTS"}, {"seek", 0, 0, ""}, {"next", 1, 0, ""},
	} {
		testkit.Must(t, s.Do(t.Context(), play.Request{Op: c.op}))
		for _, at := range []*play.Session{s, open(t, player, s.Link.String())} {
			if at.Link.Step != c.step || at.Link.Call != c.call || c.call > 0 && at.Calls[c.call-1].Command[0] != c.command {
				t.Fatalf("after %s it is at %s with %v, want %+v", c.op, at.Link, at.Calls, c)
			}
		}
	}
}

func TestOnlyAScriptThatMayBeSeenOpens(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	for _, link := range []string{"renewal?step=2", "renewal?step=1&side=compare", "zero-ttl?step=2"} {
		s := open(t, player, "/lessons/"+link+"&call=1")
		if err := s.Do(t.Context(), play.Request{Op: "enter"}); err == nil || strings.Contains(s.Link.String(), "call=") {
			t.Errorf("%s opened at %s", link, s.Link)
		}
	}
	if s := open(t, player, "/lessons/zero-ttl?step=2&side=fixed&call=99"); s.Link.Call != 3 {
		t.Errorf("a solved mystery's script opened at %d, want its last command", s.Link.Call)
	}
}
