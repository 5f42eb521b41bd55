package sim_test

import (
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

func TestACrashSendsNoDeferredUnlock(t *testing.T) {
	run := record(t, setup(t, "setnx", 0), when(sim.ReadData, 0, crashA))
	if last := run.Last(); last.Sent != 2 || last.Lock().Owner != "A" || len(last.Believers()) > 0 {
		t.Errorf("%d commands sent, the key is %v, and %v believe", last.Sent, last.Lock(), last.Believers())
	}
	wantEnd(t, run, replay.Rested)
}

func TestACrashEndsTimers(t *testing.T) {
	s := setup(t, "renewal", 0)
	s.Clients[0].Work = 10 * sec
	run := record(t, s, when(sim.ReadData, 1500*ms, crashA))
	wantEvents(t, run, "1000 A-timer renewed, 1500 A crashed, 4000 expired", sim.Renewed, sim.Crashed, sim.Expired)
}

func TestAFreezeStopsTimersAndShiftsNoDeadline(t *testing.T) {
	s := setup(t, "renewal", 0)
	s.Clients[0].Work = 3 * sec
	run := record(t, s, when(sim.ReadData, 500*ms, freezeA(2*sec)))
	wantEvents(t, run, "2500 A thawed, 2500 A-timer renewed, 3000 A worked", sim.Thawed, sim.Renewed, sim.Worked)
}

func TestAFrozenThreadStillBelieves(t *testing.T) {
	run := record(t, setup(t, "renewal", 0, 3500*ms), when(sim.ReadData, 0, freezeA(4*sec)))
	wantEvents(t, run, "3000 expired, 3500 B broke exclusion, 4000 A worked, 4500 B worked, 4500 B broke stock",
		sim.Expired, sim.Broke, sim.Worked)
}

func TestSlowLengthensOneWork(t *testing.T) {
	s := setup(t, "setnx", 0)
	s.Clients[0].Sales = 2
	for _, move := range []sim.Move{when(sim.Arrival, 0, slowA(2*sec)), when(sim.ReadData, 400*ms, slowA(2*sec))} {
		wantEvents(t, record(t, s, move), "3000 A worked, 4000 A worked", sim.Worked)
	}
}

func TestARestartedServiceIsIdleWithANewUUID(t *testing.T) {
	run := record(t, setup(t, "token", 0), when(sim.ReadData, 0, crashA), when(sim.ReadData, sec, restartA))
	was, is := run.Frames[0].Worker("A"), run.Last().Worker("A")
	if is.Crashed || !is.Restarted || is.UUID == was.UUID || run.Last().Sent != 2 {
		t.Errorf("%s came back as %+v, and %d commands were sent", was.UUID, is, run.Last().Sent)
	}
}

func TestALaterRequestFindsTheRestartedService(t *testing.T) {
	run := record(t, setup(t, "token", 2*sec), when(sim.RunStart, 0, crashA), when(sim.RunStart, sec, restartA))
	took := run.Frames[slices.IndexFunc(run.Frames, func(f sim.Frame) bool { return f.Event(sim.Took) != nil })]
	if want := run.Last().Worker("A").UUID + ":31"; took.Lock().Value != want || run.Last().Sold != 1 {
		t.Errorf("locked as %s, want %s; sold %d", took.Lock().Value, want, run.Last().Sold)
	}
}

func TestWaitingOverARunnableThreadFreezesIt(t *testing.T) {
	run := record(t, setup(t, "atomic", 0, 5*sec), when(sim.TookKey, 0, wait(2*sec)))
	wantEvents(t, run, "2000 A frozen, 2000 A thawed, 2000 A read, 5000 B read", sim.Frozen, sim.Thawed, shop.Read)
}

func TestWaitingDelaysNoOtherMove(t *testing.T) {
	run := record(t, setup(t, "atomic", 0), when(sim.ReadData, 0, wait(2*sec)), when(sim.ReadData, 0, crashA))
	wantEvents(t, run, "0 A crashed", sim.Crashed, sim.Worked)
}

func TestAStepPutsAThreadAhead(t *testing.T) {
	run := record(t, setup(t, "setnx", 0, 0), when(sim.Arrival, 0, sim.Action{Kind: sim.Step, Target: "B"}))
	wantEvents(t, run, "0 B took, 1050 A took", sim.Took)
}

func TestAMoveThatIsNotMadeIsReported(t *testing.T) {
	neverReached, impossible := when(sim.AboutToDelete, 0, crashA), when(sim.ReadData, 0, restartA)
	run := record(t, setup(t, "nolock", 0), neverReached, impossible, when(sim.ReadData, 0, slowA(sec)))
	if got := []bool{run.Applied(0), run.Applied(1), run.Applied(2)}; !slices.Equal(got, []bool{false, false, true}) {
		t.Errorf("applied: %v", got)
	}
	wantEvents(t, run, "0 A skipped, 0 A slowed", sim.Skipped, sim.Slowed, sim.Crashed)
}

func TestAboutToDeleteComesAfterTheCheckAndBeforeTheDelete(t *testing.T) {
	for name, want := range map[string]string{"token": "1000 A checked, 1000 A crashed", "lua": "1000 A crashed"} {
		run := record(t, setup(t, name, 0), when(sim.AboutToDelete, 0, crashA))
		wantEvents(t, run, want, sim.Checked, sim.Crashed, sim.Released)
	}
}
