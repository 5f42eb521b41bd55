package play_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func wantProblem(t *testing.T, err error, says string) {
	t.Helper()
	if _, readable := errors.AsType[*i18n.Error](err); !readable || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want an error for students that says %q", err, says)
	}
}

func TestABadLinkNamesItsCause(t *testing.T) {
	const move = "crash.B.0_B.read.1.0.0"
	tests := []struct{ part, becomes, says string }{
		{"/lessons/", "/lesson/", "not a link"},
		{"stock=10", "stock=%zz", "not a link"},
		{"token?", "tokn?", `no lesson called "tokn"`},
		{"v=1", "v=2", `format "2"`},
		{"v=1&", "", `no "v"`},
		{"buggy=atomic", "buggy=magic", `no version called "magic"`},
		{"&ttl=3000", "", `no "ttl"`},
		{"ttl=3000", "ttl=0", "ttl is 0 s"},
		{"ttl=3000", "ttl=-1", `"-1" is not a valid ttl`},
		{"ttl=3000", "ttl=99999999999999999999", "not a valid ttl"},
		{"retry=50", "retry=10000001", "retry is 10000.001 s"},
		{"stock=10", "stock=1000001", "stock is 1000001"},
		{"&client=0.1000.1", strings.Repeat("&client=0.1000.1", sim.MaxClients), "clients is 6"},
		{"client=0.1000.1", "client=0.1000", "not a valid client"},
		{"client=0.1000.1", "client=0.1000.11", "sales is 11"},
		{"side=buggy", "side=left", "not a valid side"},
		{"step=0", "step=999", "step 999"},
		{"step=0", "step=0&pause=14400001", "not a valid pause"},
		{"step=0", "step=0&x=" + strings.Repeat("x", links.MaxLength), "longer than"},
		{move, "crash.B.0", "not a valid move"},
		{move, "melt.B.0_B.read.1.0.0", `"melt"`},
		{move, "crash.B.5_B.read.1.0.0", `"crash" is not a move that can be made in that form`},
		{move, "crash.C.0_B.read.1.0.0", `names "C"`},
		{move, "crash.B-timer.0_B.read.1.0.0", `names "B-timer"`},
		{move, "crash.B.0_B.lunch.1.0.0", `"lunch"`},
		{move, "crash.B.0_B.read.0.0.0", "occurrence is 0"},
		{move, "freeze.B.0_B.read.1.0.0", "duration is 0 s"},
		{move, move + "_GET+lock", "in that form"},
		{move, "type..0_B.read.1.0.0", "Type a command"},
		{move, "type..0_B.read.1.0.0_FLUSHALL", "does not run FLUSHALL"},
		{move, move + strings.Repeat("&move="+move, sim.MaxMoves), "at most 200 moves"},
	}
	player := newPlayer(t, redistest.Embedded(t))
	for _, test := range tests {
		link, err := links.Parse(player.Course, strings.Replace(race, test.part, test.becomes, 1))
		if err == nil {
			_, err = player.Open(ctx, link)
		}
		wantProblem(t, err, test.says)
	}
}

func TestALinkThatWasCutShortIsNoticed(t *testing.T) {
	c := coursetest.Load(t)
	for end := strings.Index(race, "?v") + len("?v"); end < len(race); end++ {
		if link, err := links.Parse(c, race[:end]); err == nil {
			t.Errorf("%s opens as %s", race[:end], link)
		}
	}
}

func TestALinkKeepsAConsoleLineInOneSpelling(t *testing.T) {
	s := open(t, newPlayer(t, redistest.Embedded(t)), race)
	testkit.Must(t, s.Do(ctx, play.Request{Op: "move", Name: "type", Text: "redis> ｓｅｔ a_b\u3000“x&y z”"}))
	if want := "&move=type..0_A.arrived.1.0.0_SET+a_b+%22x%26y+z%22&"; !strings.Contains(s.Link.String(), want) {
		t.Errorf("%s lacks %s", s.Link, want)
	}
}
