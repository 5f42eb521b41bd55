package search_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/matrix"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
)

var (
	seed       = flag.Uint64("seed", 1, "the seed of the random runs")
	randomRuns = flag.Int("runs", 1, "the number of random runs for each search")
)

// randomPlayer plays as a student might: any order, any moment, and any duration.
type randomPlayer struct {
	*rand.Rand
	redis keyspace.Redis
}

func (m randomPlayer) duration() time.Duration {
	longest := []int{100, 4000, 12_000}[m.IntN(3)]
	return time.Duration(1+m.IntN(longest)) * time.Millisecond
}

// pick returns one of the frame's actions of the given kinds, if it has any.
func (m randomPlayer) pick(f *sim.Frame, kinds ...sim.ActionKind) (sim.Action, bool) {
	actions := slices.DeleteFunc(slices.Clone(f.Actions), func(a sim.Action) bool { return !slices.Contains(kinds, a.Kind.Fault()) })
	if len(actions) == 0 {
		return sim.Action{}, false
	}
	action := actions[m.IntN(len(actions))]
	if sim.Shapes[action.Kind].Timed {
		action.Duration = m.duration()
	}
	return action, true
}

func (m randomPlayer) play(t *testing.T, q search.Query) *replay.Run {
	t.Helper()
	run := record(t, m.redis, q, nil)
	length, faultsLeft := len(run.Frames), q.MaxFaults
	for step := 0; step < len(run.Frames) && step < 2*length; step++ {
		frame := &run.Frames[step]
		action, ok := m.pick(frame, sim.Step)
		switch {
		case faultsLeft > 0 && m.IntN(length) < 2*q.MaxFaults:
			if action, ok = m.pick(frame, q.Faults...); ok {
				faultsLeft--
			}
			if action.Kind == sim.Pause {
				action.Duration = action.Duration%q.ShortPause() + time.Millisecond
			}
		case m.IntN(3) > 0:
			continue
		case !ok:
			// Nothing can run, so this is no freeze. It lets a fault fall between two events.
			action, ok = m.pick(frame, sim.Wait)
		}
		if ok {
			run = record(t, m.redis, q, run.Branch(step, action, func(sim.Move) bool { return false }))
		}
	}
	return run
}

// attack returns how many of its runs had a fault, and how many broke something.
func (m randomPlayer) attack(t *testing.T, b bounds, holds func(sim.Verdict) bool) (faulty, breaking int) {
	t.Helper()
	for range *randomRuns {
		run := m.play(t, b.query(t))
		broken := run.Last().Broken.List()
		if i := slices.IndexFunc(broken, holds); i >= 0 {
			t.Errorf("%v: the search says that %s holds, and this breaks it: %v", b, broken[i], run.Moves)
		}
		breaking += min(len(broken), 1)
		for i, move := range run.Moves {
			if run.Applied(i) && slices.Contains(sim.SearchFaults, move.Kind.Fault()) {
				faulty++
				break
			}
		}
	}
	return faulty, breaking
}

// The matrix's own test shows that its cells are what the search finds.
func TestRandomRunsBreakNothingThatHoldsInTheMatrix(t *testing.T) {
	m := randomPlayer{rand.New(rand.NewPCG(*seed, 1)), newRedis(t)}
	rows, breaking := matrix.Rows(), 0
	if !testkit.Exhaustive() {
		sample := []string{"setnx", "expire", "token", "lua+nested", "renewal", "fencing"}
		rows = slices.DeleteFunc(slices.Clone(rows), func(row matrix.Row) bool { return !slices.Contains(sample, row.Version) })
	}
	for _, row := range rows {
		for _, cell := range row.Cells {
			b := bounds{row.Version, row.Clients, string(cell.Fault), 1}
			_, broke := m.attack(t, b, func(v sim.Verdict) bool { return cell.Broken[v] == "" })
			breaking += broke
		}
	}
	if breaking < max(len(rows), 1) {
		t.Errorf("only %d runs broke anything, so they are too gentle to show much", breaking)
	}
}

func TestRandomRunsBreakNothingThatHoldsInWiderBounds(t *testing.T) {
	m := randomPlayer{rand.New(rand.NewPCG(*seed, 2)), newRedis(t)}
	for _, b := range []bounds{
		{"fencing", 2, "freeze,slow", 2},
		{"idempotent", 2, "crash,slow,lost-reply", 2},
		{"capped", 2, "crash,slow", 2},
		{"token", 3, "slow", 2},
		{"lua", 3, "crash,lost-reply", 2},
	} {
		result := find(t, m.redis, b.query(t))
		holds := func(v sim.Verdict) bool { return result.Findings[v].Status == search.Holds }
		tried := 0
		for range 4 {
			faulty, _ := m.attack(t, b, holds)
			tried += faulty
		}
		if tried == 0 || !slices.ContainsFunc(shop.Verdicts, holds) {
			t.Errorf("%v tests nothing: %d runs had a fault, and the findings are %v", b, tried, result.Findings)
		}
	}
}
