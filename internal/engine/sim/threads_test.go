package sim_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit/locktest"
	"github.com/locklab-dev/locklab/lock/stages"
)

// with runs a lock that is not one of the course's, in services that all arrive at once.
func with(t *testing.T, lock locktest.Funcs, services, threads int) sim.Setup {
	t.Helper()
	s := setup(t, "nolock", make([]time.Duration, services)...)
	s.NewLock, s.BuiltIn, s.Threads = lock.New, false, threads
	return s
}

func TestWorkersOfOneServiceHaveTheirOwnIdsAndHolds(t *testing.T) {
	s := setup(t, "reentrant", 0)
	s.Threads = 2
	run := record(t, s)
	wantEvents(t, run, "0 A took, 0 A2 refused, 1000 A released, 1000 A2 took, 2000 A2 released", sim.Took, sim.Refused, sim.Released)
	wantEnd(t, run, replay.Rested)
}

func TestACrashOrAFreezeTakesTheWholeServiceAndAPauseOneThread(t *testing.T) {
	s := setup(t, "nolock", 0)
	s.Threads = 2
	wantEvents(t, record(t, s, when(sim.Arrival, 0, crashA)), "", shop.Read)
	wantEvents(t, record(t, s, when(sim.Arrival, 0, freezeA(sec))), "1000 A read, 1000 A2 read", shop.Read)
	pause := sim.Action{Kind: sim.Pause, Target: "A", Duration: 300 * ms}
	wantEvents(t, record(t, s, when(sim.Arrival, 0, pause)), "0 A paused, 0 A2 read, 300 A resumed, 300 A read", shop.Read, sim.Paused, sim.Resumed)
}

func TestAWorkerHasItsOwnLandmarks(t *testing.T) {
	s := setup(t, "lua", 0)
	s.Threads = 2
	hang := when(sim.TookKey, 0, sim.Action{Kind: sim.Hang, Target: "A2"})
	hang.Place.Thread = "A2"
	wantEvents(t, record(t, s, hang), "1000 A wrote, 1000 A2 hung", shop.Wrote, sim.Hung)
}

func TestAMutexKeepsOutThreadsAndNotServices(t *testing.T) {
	run := record(t, with(t, locktest.Mutex, 1, 2))
	wantEvents(t, run, "0 A2 blocked, 1000 A wrote, 1000 A2 unblocked, 2000 A2 wrote", sim.Blocked, sim.Unblocked, shop.Wrote)
	if wantEnd(t, run, replay.Rested); run.Last().Sent != 4 {
		t.Errorf("%d commands were sent, and waiting should send none", run.Last().Sent)
	}
	wantEnd(t, record(t, with(t, locktest.Mutex, 2, 1)), replay.Rested, sim.Exclusion, shop.AddsUp)
}

func TestAThreadThatIsBlockedForGoodBreaksProgressAndSaysWhy(t *testing.T) {
	neverUnlocks := locktest.Funcs{Take: locktest.Mutex.Take}
	blocksInUnlock := locktest.Funcs{Take: locktest.Mutex.Take, Release: locktest.Mutex.Take}
	for _, s := range []sim.Setup{with(t, neverUnlocks, 1, 2), with(t, blocksInUnlock, 1, 1)} {
		run := record(t, s)
		wantEnd(t, run, replay.Rested, sim.Progress)
		broke := run.Frames[slices.IndexFunc(run.Frames, func(f sim.Frame) bool { return f.Broken != nil })]
		if e := broke.Event(sim.Blocked); e == nil || e.Text != "mutex" || e.Other != "A" || e.Thread != broke.Event(sim.Broke).Thread {
			t.Errorf("the step has the events %+v", broke.Events)
		}
	}
}

func TestAWaitWithADeadlineEnds(t *testing.T) {
	waits := locktest.Funcs{Take: func(_ context.Context, env stages.Env) error { env.NewQueue().Receive(2 * sec); return nil }}
	run := record(t, with(t, waits, 1, 1))
	wantEvents(t, run, "0 A blocked, 2000 A locked", sim.Blocked, sim.Locked)
	wantEnd(t, run, replay.Rested)
}

func TestEachTimerThatIsReadyIsAChoice(t *testing.T) {
	twoTimers := locktest.Funcs{Take: func(_ context.Context, env stages.Env) error {
		for _, key := range []string{"first", "second"} {
			env.AfterFunc(500*ms, func(ctx context.Context) { env.Redis.Incr(ctx, key) })
		}
		return nil
	}}
	run := record(t, with(t, twoTimers, 1, 1), when(sim.TookKey, 500*ms, sim.Action{Kind: sim.Step, Target: "A-timer2"}))
	if e := run.Frames[run.MoveSteps[0]].Events[0]; e.Command[1] != "second" {
		t.Errorf("the move sent %v", e.Command)
	}
}

func TestReadersShareAndAWriterDoesNot(t *testing.T) {
	admitsAll := locktest.Funcs{TakeShared: func(context.Context, stages.Env) error { return nil }}
	for inputs, broken := range map[[2]string]bool{{shop.Reader, shop.Reader}: false, {shop.Reader, ""}: true, {"", shop.Reader}: true} {
		s := with(t, admitsAll, 2, 1)
		s.Clients[0].Input, s.Clients[1].Input = inputs[0], inputs[1]
		if got := record(t, s).Last().Broken.Has(sim.Exclusion); got != broken {
			t.Errorf("with the inputs %q, exclusion is broken: %t", inputs, got)
		}
	}
}
