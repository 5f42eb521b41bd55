package sim_test

import (
	"fmt"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestDeletingTheLockUnderAHolderLetsAnotherIn(t *testing.T) {
	run := record(t, setup(t, "renewal", 0, 100*ms), when(sim.ReadData, 220*ms, typed("DEL lock")))
	wantEvents(t, run, "0 A took, 220 you typed, 250 B took", sim.Took, sim.Typed)
	wantEnd(t, run, replay.Rested, sim.Exclusion, shop.AddsUp)
}

func TestAKeyThatTheConsoleSetIsItsOwn(t *testing.T) {
	owners := map[string]string{
		"SET lock 111": sim.Console, "SET lock 111 GET": sim.Console, "SETEX lock 9 111": sim.Console, "INCR lock": sim.Console,
		"SET lock 111 nx GET": "A", "SET lock 111 EX 0": "A", "EXPIRE lock 9": "A", "GET lock": "A",
	}
	for line, want := range owners {
		run := record(t, setup(t, "setnx", 0), when(sim.ReadData, 0, typed(line)))
		got := run.Frames[run.MoveSteps[0]].Lock().Owner
		if got != want || run.Last().Broken.Has(sim.Ownership) != (want == sim.Console) {
			t.Errorf("%s: the key is %s's, and %v broke", line, got, run.Last().Broken.List())
		}
	}
}

func TestOneCommandCanNameBothNodes(t *testing.T) {
	run := record(t, setup(t, "setnx", 0), when(sim.ReadData, 0, typed("SET stock:spare 1")), when(sim.ReadData, 0, typed("DEL stock lock")))
	step := run.MoveSteps[1]
	f := run.Frames[step]
	e := f.Event(sim.Typed)
	if e.Reply.String() != "(integer) 2" || e.Node != "stock" || len(f.Nodes[0].Keys) != 1 || len(f.Nodes[1].Keys) != 0 {
		t.Errorf("%s answered %s, and left %v", e.Node, e.Reply, f.Nodes)
	}
	wantEvents(t, run, "0 you broke stock", sim.Broke)
	if err := run.Confirm(t.Context(), redistest.Embedded(t), step); err != nil {
		t.Error(err)
	}
}

func TestProgressIsDecidedAgainAfterALine(t *testing.T) {
	run := record(t, setup(t, "atomic", 0, 100*ms), when(sim.TookKey, 0, crashA), when(sim.TookKey, sec, typed("PERSIST lock")))
	wantEvents(t, run, "1000 B broke progress", sim.Broke)
}

func TestAFarExpiryHoldsNothingUp(t *testing.T) {
	for _, line := range []string{"SET mine 1 EX 99999999", "SET mine 1 PX 9000000000000000000", "EXPIRE stock 99999999999"} {
		run := record(t, setup(t, "setnx", 0), when(sim.ReadData, 0, typed(line)))
		wantEnd(t, run, replay.Rested)
		if run.Last().Time != sec {
			t.Errorf("%s: ended at %v", line, run.Last().Time)
		}
	}
	run := record(t, setup(t, "setnx", 0, sec), when(sim.TookKey, 0, crashA), when(sim.TookKey, 0, typed("SET mine 1 EX 99999999")))
	wantEnd(t, run, replay.Endless, sim.Progress)
}

func TestANearExpiryIsShown(t *testing.T) {
	run := record(t, setup(t, "setnx", 0), when(sim.ReadData, 0, typed("SET mine 1 EX 60")))
	wantEvents(t, run, "60000 expired", sim.Expired)
}

func TestALineThatWouldPassALimitIsSkipped(t *testing.T) {
	for format, room := range map[string]int{"SET k%d 1": console.MaxKeys - 1, "HSET h f%d 1": console.MaxFields} {
		var moves []sim.Move
		for i := range room + 1 {
			moves = append(moves, when(sim.RunStart, 0, typed(fmt.Sprintf(format, i))))
		}
		// The lock's key then takes the run over the limit, which must not stop a read.
		run := record(t, setup(t, "setnx", 0), append(moves, when(sim.ReadData, 0, typed("GET lock")))...)
		for i := range run.Moves {
			if run.Applied(i) != (i != room) {
				t.Errorf("%s: applied is %v", run.Moves[i].Text, run.Applied(i))
			}
		}
	}
}

func TestAScriptIsNotSentWhereThereIsNoSandbox(t *testing.T) {
	moves := []sim.Move{when(sim.RunStart, 0, typed(`EVAL "return 1" 0`))}
	run, err := replay.Record(t.Context(), redistest.Embedded(t), setup(t, "nolock", 0), moves, nil)
	if err != nil || run.Applied(0) {
		t.Errorf("it was applied, or failed with %v", err)
	}
}
