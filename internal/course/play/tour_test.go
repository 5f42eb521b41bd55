package play_test

import (
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestTheTourWaitsWhileTheClockRuns(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	s := open(t, player, "/lessons/commands?step=1")
	questions := len(s.Replay.Questions)
	for range 3 {
		testkit.Must(t, s.Do(ctx, play.Request{Op: "tick", Number: 1000}))
	}
	testkit.Must(t, s.Move(ctx, typed("GET lamp")))
	testkit.Must(t, s.Do(ctx, play.Request{Op: "tick", Number: 30_000}))

	s = open(t, player, s.Link.String())
	if made := s.Replay.Run.MovesUpTo(s.Link.Step); s.Frame().Time != 33*time.Second || len(made) != 2 {
		t.Fatalf("at %v with %v typed, want 33 s, the tour's first command and the student's", s.Frame().Time, made)
	}
	if len(s.Link.Tour()) != 15 || len(s.Replay.Questions) != questions {
		t.Errorf("the tour has %d commands and %d questions, want 15 and %d", len(s.Link.Tour()), len(s.Replay.Questions), questions)
	}
	// The tour's next command is still the tour's: typing it does not add it, and Back does not forget it.
	testkit.Must(t, s.Move(ctx, typed("TTL lock")))
	testkit.Must(t, s.Do(ctx, play.Request{Op: "back"}))
	if len(s.Link.Moves) != 16 {
		t.Errorf("the run has %d commands, want 16", len(s.Link.Moves))
	}
}
