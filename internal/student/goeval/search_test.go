package goeval_test

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func setupOf(t *testing.T, text string, services int) sim.Setup {
	t.Helper()
	src, err := sourceOf(text)
	testkit.Must(t, err)
	like, err := versions.Find("lua")
	testkit.Must(t, err)
	version := versions.FromSource(src, like)
	return version.Setup(version.Params(services))
}

type bounds struct {
	services, threads, sales int
	faults                   string
}

// wantVerdict searches a lock, and replays the run that breaks the verdict, if one should.
func wantVerdict(t *testing.T, text string, b bounds, verdict sim.Verdict, want search.Status) *replay.Run {
	t.Helper()
	faults, err := search.ParseFaults(b.faults)
	testkit.Must(t, err)
	q := search.Query{Setup: setupOf(t, text, b.services), Faults: faults, MaxFaults: 1, Goal: verdict, Budget: 200_000}
	q.Threads = b.threads
	for i := range q.Clients {
		q.Clients[i].Sales = b.sales
	}
	result, err := search.Run(t.Context(), nil, q, new(atomic.Int64))
	testkit.Must(t, err)
	finding := result.Findings[verdict]
	if finding.Status != want {
		t.Fatalf("%s is %s, want %s: %+v", verdict, finding.Status, want, result)
	}
	if want != search.Broken {
		return nil
	}
	run, err := replay.Record(t.Context(), nil, q.Setup, finding.Moves, []time.Duration{0})
	testkit.Must(t, err)
	if step := slices.IndexFunc(run.Frames, func(f sim.Frame) bool { return f.Broken.Has(verdict) }); step != finding.Steps {
		t.Fatalf("the replay breaks %s at step %d, want %d: %v", verdict, step, finding.Steps, finding.Moves)
	}
	return run
}

func TestTheSearchBreaksEachWrongLockJustWhereItIsWrong(t *testing.T) {
	for _, c := range []struct {
		lock string
		bounds
		verdict sim.Verdict
		want    search.Status
	}{
		{"nothreadid", bounds{2, 1, 1, "none"}, sim.Exclusion, search.Holds},
		{"nothreadid", bounds{1, 2, 1, "none"}, sim.Exclusion, search.Broken},
		{"failopen", bounds{2, 2, 1, "none"}, sim.Exclusion, search.Holds},
		{"failopen", bounds{2, 1, 1, "error"}, sim.Exclusion, search.Broken},
		{"oncewatchdog", bounds{2, 1, 1, "slow"}, sim.Exclusion, search.Holds},
		{"oncewatchdog", bounds{2, 1, 2, "slow"}, sim.Exclusion, search.Broken},
		{"ticking", bounds{2, 1, 1, "slow,error,crash"}, sim.Exclusion, search.Holds},
		{"ticking", bounds{1, 2, 1, "slow,error,pause"}, sim.Exclusion, search.Holds},
		{"ticking", bounds{2, 1, 1, "error,crash"}, sim.Progress, search.Holds},
		{"ticking", bounds{2, 1, 1, "hang"}, sim.Progress, search.Broken},
		{"ticking", bounds{2, 1, 1, "freeze"}, sim.Exclusion, search.Broken},
		{"waking", bounds{2, 1, 1, "error,crash"}, sim.Progress, search.Holds},
		{"waking", bounds{1, 2, 1, "error"}, sim.Exclusion, search.Holds},
		{"optimistic", bounds{2, 1, 1, "freeze,error"}, sim.Ownership, search.Holds},
		{"unguarded", bounds{2, 1, 1, "freeze"}, sim.Ownership, search.Broken},
	} {
		t.Run(fmt.Sprint(c.lock, c.bounds, c.verdict), func(t *testing.T) {
			wantVerdict(t, read(t, "testdata/locks/"+c.lock+"/lock.go"), c.bounds, c.verdict, c.want)
		})
	}
}

func TestADeadlockBreaksProgressAndSaysWhoHoldsTheMutex(t *testing.T) {
	// The first worker ends its sale with the mutex still locked.
	run := wantVerdict(t, lockWith(t, "mu.Lock()", "var mu sync.Mutex"), bounds{1, 2, 1, "none"}, sim.Progress, search.Broken)
	for _, frame := range run.Frames {
		for _, e := range frame.Events {
			if e.Kind == sim.Blocked && e.Text == "mutex" && e.Other == "A" {
				return
			}
		}
	}
	t.Error("no thread is said to wait for A's mutex")
}

// A search skips the tries whose outcome it knows, and must stop short of a timer that changes it.
func TestASearchSeesAWaiterGiveUp(t *testing.T) {
	for name, tries := range map[string]string{"ticker": "ticker.C", "timer": "time.After(l.Retry)"} {
		t.Run(name, func(t *testing.T) {
			text := lockWith(t, `ticker, patience := time.NewTicker(l.Retry), time.After(l.RenewEvery/2)
defer ticker.Stop()
for !l.Redis.SetNX(ctx, l.Key, 1, l.TTL).Val() {
	select {
	case <-`+tries+`:
	case <-patience:
		time.Sleep(4 * l.Retry) // which is too long if it gave up late
		return ctx, nil
	}
}`, "")
			wantVerdict(t, text, bounds{2, 1, 1, "none"}, sim.Exclusion, search.Broken)
		})
	}
}

// A holder works for 1 s. Each waiter goes in without the key once its patience ends, so a search that skips too far gets that wrong.
func TestASearchFindsTheVeryTryAtWhichADeadlinePasses(t *testing.T) {
	const waits = `start, late := time.Now(), 0
patience := %s
for !l.Redis.SetNX(ctx, l.Key, 1, l.TTL).Val() {
	if time.Since(start) >= patience {
		if late++; late == %d {
			return ctx, nil
		}
	}
	time.Sleep(10 * time.Millisecond)
}`
	const byArrival = "[]time.Duration{9000, %d, 9000}[arrived] * time.Millisecond\narrived++"
	for name, c := range map[string]struct {
		patience  string
		lateTries int
		bounds
		want search.Status
	}{
		"just before the release":    {"990 * time.Millisecond", 1, bounds{2, 1, 1, "none"}, search.Broken},
		"just after it":              {"1010 * time.Millisecond", 1, bounds{2, 1, 1, "none"}, search.Holds},
		"a count that begins then":   {"900 * time.Millisecond", 9, bounds{2, 1, 1, "none"}, search.Broken},
		"a count that ends too late": {"900 * time.Millisecond", 12, bounds{2, 1, 1, "none"}, search.Holds},
		"the first of two waiters":   {fmt.Sprintf(byArrival, 990), 1, bounds{1, 3, 1, "none"}, search.Broken},
		"neither of two waiters":     {fmt.Sprintf(byArrival, 1010), 1, bounds{1, 3, 1, "none"}, search.Holds},
	} {
		t.Run(name, func(t *testing.T) {
			wantVerdict(t, lockWith(t, fmt.Sprintf(waits, c.patience, c.lateTries), "var arrived int"), c.bounds, sim.Exclusion, c.want)
		})
	}
}

func TestASearchDoesNotRunEachTryBeforeADeadline(t *testing.T) {
	text := lockWith(t, `for deadline := time.Now().Add(5 * time.Second); !l.Redis.SetNX(ctx, l.Key, 1, l.TTL).Val(); time.Sleep(time.Millisecond) {
	if time.Now().After(deadline) {
		return ctx, context.DeadlineExceeded
	}
}`, "")
	q := search.Query{Setup: setupOf(t, text, 2), Faults: []sim.ActionKind{sim.Crash, sim.Error}, MaxFaults: 1}
	result, err := search.Run(t.Context(), nil, q, new(atomic.Int64))
	testkit.Must(t, err)
	if result.Counts || result.Findings[sim.Exclusion].Status != search.Holds {
		t.Errorf("the retries were unfolded, or the lock does not hold: %+v", result)
	}
}

// Each lock goes in without the key on its fifth try, which a search misses if it takes two tries for the same.
func TestASearchSeesACountWhereverItIsKept(t *testing.T) {
	for place, c := range map[string]struct{ first, isFifth string }{
		"a channel":    {"c := make(chan int, 9)", "c <- 0; len(c) == 5"},
		"a goroutine":  {"c := make(chan bool)\ngo func() { for n := 1; ; n++ { c <- n == 5 } }()", "<-c"},
		"a pipeline":   {"p := l.Redis.Pipeline()", "p.Get(ctx, l.Key); p.Len() == 5"},
		"a wait group": {"var g sync.WaitGroup\ndone := false\ng.Add(5)\ngo func() { g.Wait(); done = true }()", "g.Done(); func() bool { time.Sleep(1); return done }()"},
	} {
		t.Run(place, func(t *testing.T) {
			text := lockWith(t, c.first+"\nfor !l.Redis.SetNX(ctx, l.Key, 1, l.TTL).Val() { if "+c.isFifth+" { break }; time.Sleep(l.Retry) }", "")
			wantVerdict(t, text, bounds{2, 1, 1, "none"}, sim.Exclusion, search.Broken)
		})
	}
}

func TestAHolderIsToldWhenItsContextsDeadlinePasses(t *testing.T) {
	run, err := replay.Record(t.Context(), nil, setupOf(t, lockWith(t, "ctx, _ = context.WithTimeout(ctx, l.RenewEvery/2)", ""), 1), nil, nil)
	testkit.Must(t, err)
	told := slices.IndexFunc(run.Frames, func(f sim.Frame) bool {
		return slices.ContainsFunc(f.Events, func(e sim.Event) bool { return e.Kind == sim.Told })
	})
	if told < 0 || run.Frames[told].Time != run.RenewEvery/2 || run.Frames[len(run.Frames)-1].Sold != 0 {
		t.Errorf("the holder was told at step %d", told)
	}
}
