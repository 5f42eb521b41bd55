package play_test

import (
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func pass(seconds string) play.Request { return play.Request{Op: "pass", Text: seconds} }

const renewing = "/lessons/renewal?v=1&buggy=reentrant&fixed=renewal&stock=10&ttl=30000&retry=50&renew=10000" +
	"&client=0.45000.1&client=1000.1000.1&side=fixed&mode=break&step=2"

func TestFreezingTheHolderAndLettingTimePassBreaksALease(t *testing.T) {
	s := open(t, newPlayer(t, redistest.Embedded(t)), renewing)
	testkit.Must(t, s.Move(ctx, sim.Action{Kind: sim.Freeze, Target: "A", Duration: 30500 * time.Millisecond}))
	testkit.Must(t, s.Do(ctx, pass("30.5")))
	if broke := s.Frame().Event(sim.Broke); broke == nil || broke.Verdict != sim.Exclusion || s.Frame().Time != 30*time.Second {
		t.Errorf("stopped at %v with %+v, want the step at 30 s at which B gets in", s.Frame().Time, s.Frame().Events)
	}
}

func TestLettingTimePassHoldsNobodyUp(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	s := open(t, player, renewing)
	for _, want := range []time.Duration{30505 * time.Millisecond, 61010 * time.Millisecond, 91515 * time.Millisecond} {
		testkit.Must(t, s.Do(ctx, pass("30.505")))
		if got := open(t, player, s.Link.String()).Frame().Time; got != want {
			t.Errorf("the link opens at %v, want %v", got, want)
		}
	}
	if last := s.Frame(); last.Broken != nil || last.Sold != 2 || len(s.Link.Moves) > 0 {
		t.Errorf("broken %v, sold %d, moves %v; want two clean sales and no move", last.Broken.List(), last.Sold, s.Link.Moves)
	}
}

func TestLettingTimePassDropsAnUndoneMoveAndRefusesABadSpan(t *testing.T) {
	s := open(t, newPlayer(t, redistest.Embedded(t)), renewing)
	testkit.Must(t, s.Move(ctx, sim.Action{Kind: sim.Crash, Target: "A"}))
	testkit.Must(t, s.Seek(ctx, s.Link.Step-1))
	wantRefusal(t, s.Do(ctx, pass("0")), "error.duration")
	wantRefusal(t, s.Do(ctx, pass("soon")), "error.seconds")
	testkit.Must(t, s.Do(ctx, pass("2")))
	if s.Frame().Worker("A").Crashed {
		t.Error("the crash that was undone came back")
	}
}
