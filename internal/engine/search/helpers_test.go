package search_test

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newRedis(t testing.TB) keyspace.Redis {
	t.Helper()
	return keyspace.NewCache(redistest.Embedded(t))
}

// bounds is a search as the command line would ask for it.
type bounds struct {
	version   string
	clients   int
	faults    string
	maxFaults int
}

func (b bounds) String() string {
	return fmt.Sprintf("%s,%d-clients,%d-of-%s", b.version, b.clients, b.maxFaults, b.faults)
}

func (b bounds) query(t testing.TB) search.Query {
	t.Helper()
	version, err := versions.Find(b.version)
	testkit.Must(t, err)
	faults, err := search.ParseFaults(b.faults)
	testkit.Must(t, err)
	setup := version.Setup(search.WithReplicaFor(faults, version.Params(b.clients)))
	return search.Query{Setup: setup, Faults: faults, MaxFaults: b.maxFaults}
}

func (b bounds) withThreads(t testing.TB, threads int) search.Query {
	t.Helper()
	q := b.query(t)
	q.Threads = threads
	return q
}

var coreStages = []string{"setnx", "expire", "atomic", "token", "lua", "reentrant", "timerid", "renewal"}

func find(t testing.TB, redis keyspace.Redis, q search.Query) search.Result {
	t.Helper()
	result, err := search.Run(t.Context(), redis, q, new(atomic.Int64))
	testkit.Must(t, err)
	return result
}

func record(t testing.TB, redis keyspace.Redis, q search.Query, moves []sim.Move) *replay.Run {
	t.Helper()
	testkit.Must(t, q.CheckMoves(moves))
	run, err := replay.Record(t.Context(), redis, q.Setup, moves, []time.Duration{q.Pause})
	testkit.Must(t, err)
	return run
}

// wantReplays checks that each counterexample keeps to the bounds, and first
// breaks its verdict at the very step claimed. It returns how many there were.
func wantReplays(t *testing.T, redis keyspace.Redis, q search.Query, result search.Result) (replayed int) {
	t.Helper()
	for verdict, finding := range result.Findings {
		if finding.Status != search.Broken {
			continue
		}
		replayed++
		run := record(t, redis, q, finding.Moves)
		brokeAt := slices.IndexFunc(run.Frames, func(f sim.Frame) bool { return f.Broken.Has(verdict) })
		if brokeAt < 0 || max(brokeAt, q.Step) != q.Step+finding.Steps {
			t.Errorf("%s breaks at step %d, want %d+%d, in %v", verdict, brokeAt, q.Step, finding.Steps, finding.Moves)
		}
		spent := 0
		for i, move := range finding.Moves {
			if run.MoveSteps[i] > 0 && run.MoveSteps[i] <= q.Step {
				continue
			}
			if move.Kind != sim.Step {
				spent++
			}
			if !run.Applied(i) || spent > q.MaxFaults || move.Kind != sim.Step && !slices.Contains(q.Faults, move.Kind.Fault()) {
				t.Errorf("%s: move %d is not made, or is out of bounds, in %v", verdict, i, finding.Moves)
			}
		}
	}
	return replayed
}
