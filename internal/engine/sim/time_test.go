package sim_test

import (
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

func TestAtATieKeysExpireFirstAndThreadsGoInNameOrder(t *testing.T) {
	run := record(t, setup(t, "atomic", 0, 3*sec, 3*sec), when(sim.TookKey, 0, crashA))
	wantEvents(t, run, "0 A arrived, 0 A took, 3000 expired, 3000 B arrived, 3000 C arrived, 3000 B took, 3000 C refused, 4000 C took",
		sim.Expired, sim.Arrived, sim.Took, sim.Refused)
}

func TestAWaiterKeepsItsRhythmAndItsRetriesFold(t *testing.T) {
	run := record(t, setup(t, "setnx", 0, 120*ms))
	wantEvents(t, run, "0 A took, 120 B refused, 1000 B retried ×17, 1000 A released, 1020 B took, 2020 B released",
		sim.Took, sim.Refused, sim.Retried, sim.Released)
	if sent := run.Last().Sent; sent != 4+1+17+4 {
		t.Errorf("%d commands sent", sent)
	}
}

func TestARetryWithNoSleepCostsAMillisecond(t *testing.T) {
	s := setup(t, "setnx", 0, 900*ms)
	s.Retry = 0
	wantEvents(t, record(t, s), "0 A took, 900 B refused, 1000 B retried ×99, 1000 B took", sim.Took, sim.Refused, sim.Retried)
}

func TestWorkTakesAtLeastAMillisecond(t *testing.T) {
	s := setup(t, "setnx", 0)
	s.Clients[0].Work = 0
	wantEvents(t, record(t, s), "1 A worked, 1 A wrote", sim.Worked, shop.Wrote)
}

func TestProgress(t *testing.T) {
	t.Run("breaks once a doomed thread waits", func(t *testing.T) {
		run := record(t, setup(t, "setnx", 0, sec), when(sim.TookKey, 0, crashA))
		wantEvents(t, run, "1000 B broke progress", sim.Broke)
		wantEnd(t, run, replay.Endless, sim.Progress)
	})
	t.Run("breaks at the crash that dooms a waiter", func(t *testing.T) {
		run := record(t, setup(t, "setnx", 0, 100*ms), when(sim.TookKey, 620*ms, crashA))
		wantEvents(t, run, "620 B broke progress", sim.Broke)
	})
	t.Run("breaks for a thread that waits for itself", func(t *testing.T) {
		s := setup(t, "setnx+nested", 0)
		s.Clients[0].Input = shop.Coupon
		wantEnd(t, record(t, s), replay.Endless, sim.Progress)
	})
	t.Run("holds through a long lease", func(t *testing.T) {
		s := setup(t, "atomic", 0, sec)
		s.TTL = 2 * time.Minute
		wantEnd(t, record(t, s, when(sim.TookKey, 0, crashA)), replay.Rested)
	})
	t.Run("holds through a long freeze", func(t *testing.T) {
		wantEnd(t, record(t, setup(t, "setnx", 0, sec), when(sim.TookKey, 0, freezeA(time.Minute))), replay.Rested)
	})
}

func TestARunIsCutOffAtItsLimits(t *testing.T) {
	t.Run("time", func(t *testing.T) {
		s := setup(t, "setnx", sim.MaxDuration)
		s.Clients[0].Work = sim.MaxDuration
		run := record(t, s)
		wantEnd(t, run, replay.CutOff)
		if run.Last().Time != sim.MaxTime {
			t.Errorf("ended at %v", run.Last().Time)
		}
	})
	t.Run("steps", func(t *testing.T) {
		s := setup(t, "renewal", 0)
		s.Clients[0].Work, s.RenewEvery = 10*sec, ms
		run := record(t, s)
		wantEnd(t, run, replay.CutOff)
		if last := len(run.Frames) - 1; last != sim.MaxSteps {
			t.Errorf("ended at step %d", last)
		}
	})
	t.Run("recursion", func(t *testing.T) {
		s := setup(t, "recursive", 0, 0)
		s.Clients[0].Work, s.TTL = time.Hour, time.Hour
		run := record(t, s)
		wantEnd(t, run, replay.CutOff)
		if depth := run.Last().Worker("B").Stack.Recursion; depth != sim.MaxRecursion+1 {
			t.Errorf("ended %d calls deep", depth)
		}
	})
	t.Run("commands", func(t *testing.T) {
		s := setup(t, "setnx", 0, 0)
		s.Clients[0].Work, s.Retry = time.Hour, 0
		run := record(t, s)
		wantEnd(t, run, replay.CutOff)
		if run.Last().Sent != sim.MaxCommands {
			t.Errorf("%d commands sent", run.Last().Sent)
		}
	})
}
