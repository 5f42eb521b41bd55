package play_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestFindOpensARunThatBreaksTheVerdict(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	for _, from := range []string{"start", "here"} {
		s := open(t, player, race)
		testkit.Must(t, s.Seek(ctx, 2))
		testkit.Must(t, s.Do(ctx, play.Request{Op: "find", Name: from, Text: "freeze", Number: 1}))
		for s.Search.Result == nil {
			testkit.Must(t, s.Do(ctx, play.Request{Op: "poll"}))
		}
		steps := s.Search.Result.Findings[sim.Ownership].Steps
		wantRefusal(t, s.Do(ctx, play.Request{Op: "found", Name: "progress"}), "error.request")
		testkit.Must(t, s.Do(ctx, play.Request{Op: "found", Name: "ownership"}))
		testkit.Must(t, s.Seek(ctx, s.Link.Step+steps))
		if !s.Frame().Broken.Has(sim.Ownership) {
			t.Errorf("from %s, ownership stands at %s", from, s.Link)
		}
		s.Close()
	}
}
