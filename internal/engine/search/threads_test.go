package search_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/explore"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/locktest"
	"github.com/locklab-dev/locklab/lock/stages"
)

// widerCase is a search with threads, blocking or errors, and what it must find broken.
type widerCase struct {
	name   string
	query  search.Query
	broken []sim.Verdict
}

func widerCases(t *testing.T) []widerCase {
	t.Helper()
	of := func(lock locktest.Funcs, services, threads int, faults string) search.Query {
		q := bounds{"nolock", services, faults, 1}.withThreads(t, threads)
		q.NewLock, q.BuiltIn = lock.New, false
		return q
	}
	// It keeps its service's other threads out with the mutex, and takes an error for a yes.
	failsOpen := locktest.Funcs{
		Take: func(ctx context.Context, env stages.Env) error {
			env.Mutex.Lock()
			for {
				if took, err := env.Redis.SetNX(ctx, env.Key, stages.ThreadID(ctx), env.TTL).Result(); took || err != nil {
					return nil //nolint:nilerr // that is its bug
				}
				env.Sleep(env.Retry)
			}
		},
		Release: func(ctx context.Context, env stages.Env) error {
			defer env.Mutex.Unlock()
			return env.Redis.Del(ctx, env.Key).Err()
		},
	}
	return []widerCase{
		{"a mutex, in one service", of(locktest.Mutex, 1, 3, "pause"), nil},
		{"a mutex, in two", of(locktest.Mutex, 2, 1, "none"), []sim.Verdict{sim.Exclusion, shop.AddsUp}},
		{"a mutex whose holder hangs", of(locktest.Mutex, 1, 2, "hang"), []sim.Verdict{sim.Progress}},
		{"a waiter that subscribes late", of(locktest.Woken(true), 2, 1, "error"), []sim.Verdict{sim.Progress}},
		{"a waiter that tries again", of(locktest.Woken(false), 2, 1, "error,crash,pause"), nil},
		{"an error taken for a yes", of(failsOpen, 2, 1, "error"), []sim.Verdict{sim.Exclusion, sim.Ownership, shop.AddsUp}},
		{"a mutex before the key", of(failsOpen, 2, 2, "none"), nil},
		{"a timer after a failed release", bounds{"renewal", 1, "error", 1}.withThreads(t, 2), []sim.Verdict{sim.Progress}},
		{"a timer that is cancelled", bounds{"cancel", 1, "error,pause", 1}.withThreads(t, 2), nil},
	}
}

func brokenIn(result search.Result) []sim.Verdict {
	return slices.DeleteFunc(slices.Clone(shop.Verdicts), func(v sim.Verdict) bool { return result.Findings[v].Status == search.Holds })
}

func TestFindsWhatThreadsBlockingAndErrorsBreak(t *testing.T) {
	const deepest = 7
	redis := newRedis(t)
	for _, c := range widerCases(t) {
		t.Run(c.name, func(t *testing.T) {
			result := find(t, redis, c.query)
			if got := brokenIn(result); !slices.Equal(got, c.broken) || wantReplays(t, redis, c.query, result) != len(got) {
				t.Errorf("%v do not hold, want %v broken", got, c.broken)
			}

			explorer, err := explore.New(t.Context(), redis, c.query.Setup, nil, nil, 0)
			testkit.Must(t, err)
			defer explorer.Close()
			found := shallowest{}
			found.walkWorlds(explorer, explorer.Root.World, c.query, 0, deepest)
			found.wantSameAs(t, result, deepest, sim.Exclusion, sim.Ownership, shop.AddsUp)
		})
	}
}

func TestAgreesWithReplayingEveryMoveOfThreadsAndErrors(t *testing.T) {
	redis := newRedis(t)
	for _, c := range widerCases(t) {
		t.Run(c.name, func(t *testing.T) {
			walk := replayWalk{shallowest{}, c.query, redis, testkit.Pick(3, 5)}
			walk.from(t, record(t, redis, c.query, nil), 0, c.query.MaxFaults)
			walk.wantSameAs(t, find(t, redis, c.query), walk.deepest, sim.Exclusion, sim.Ownership, shop.AddsUp)
		})
	}
}

func TestRandomRunsOfThreadsAndErrorsBreakNothingThatHolds(t *testing.T) {
	m := randomPlayer{rand.New(rand.NewPCG(*seed, 3)), newRedis(t)}
	breaking := 0
	for _, c := range widerCases(t) {
		for range 6 * *randomRuns {
			run := m.play(t, c.query)
			for _, verdict := range run.Last().Broken {
				if breaking++; !slices.Contains(c.broken, verdict) {
					t.Errorf("%s: this breaks %s: %v", c.name, verdict, run.Moves)
				}
			}
		}
	}
	if breaking < 10 {
		t.Errorf("only %d verdicts broke, so the runs are too gentle to show much", breaking)
	}
}

func TestSymmetryHidesNoRun(t *testing.T) {
	redis := newRedis(t)
	for _, name := range testkit.Pick([]string{"token"}, coreStages) {
		for _, fault := range testkit.Pick([]sim.ActionKind{sim.Crash, sim.Freeze, sim.Error}, sim.SearchFaults) {
			q := bounds{name, 2, string(fault), 1}.withThreads(t, 2)
			got := find(t, redis, q)
			wantReplays(t, redis, q, got)
			q.NoSymmetry = true
			want := find(t, redis, q)
			for verdict, finding := range want.Findings {
				if mine := got.Findings[verdict]; mine.Status != finding.Status || mine.Steps != finding.Steps {
					t.Errorf("%s under %s: %s is %+v, and without symmetry %+v", name, fault, verdict, mine, finding)
				}
			}
			if got.States >= want.States {
				t.Errorf("%s under %s: %d states, and without symmetry %d", name, fault, got.States, want.States)
			}
		}
	}
}

// Other code may share variables, so its workers wake one step at a time.
func TestWakingABuiltInStagesWorkersAtOnceHidesNoRun(t *testing.T) {
	redis := newRedis(t)
	for _, name := range testkit.Pick([]string{"token"}, coreStages) {
		q := bounds{name, 1, testkit.Pick("slow,error", "all"), 1}.withThreads(t, 2)
		got := brokenIn(find(t, redis, q))
		q.BuiltIn = false
		oneByOne := find(t, redis, q)
		if want := brokenIn(oneByOne); wantReplays(t, redis, q, oneByOne) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: %v break, and with a step for each waking %v", name, got, want)
		}
	}
}

func TestNoShortPauseBreaksASoundStage(t *testing.T) {
	redis := newRedis(t)
	for _, name := range []string{"setnx", "atomic", "lua", "reentrant+nested", "renewal+nested", "lua+late-unlock"} {
		if broken := brokenIn(find(t, redis, bounds{name, 2, "pause", 1}.query(t))); len(broken) > 0 {
			t.Errorf("%s: %v", name, broken)
		}
	}
}
