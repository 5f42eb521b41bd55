package course_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

type outcome struct {
	version     string
	stock, sold int
	broken      []sim.Verdict
}

func ends(version string, stock, sold int, broken ...sim.Verdict) outcome {
	return outcome{version, stock, sold, broken}
}

// outcomes has the buggy and the fixed result of every scenario. It is typed
// in, not recorded, so that rewriting the transcripts cannot bless a wrong one.
var outcomes = map[string][2]outcome{
	"setnx/race": {ends("nolock", 9, 2, sim.Exclusion, shop.AddsUp), ends("setnx", 8, 2)},
	"setnx/calm": {ends("nolock", 8, 2), ends("setnx", 8, 2)},

	"expire/crash":   {ends("setnx", 10, 0, sim.Progress), ends("expire", 9, 1)},
	"expire/pile-up": {ends("setnx", 10, 0, sim.Progress), ends("expire", 6, 4)},
	"expire/calm":    {ends("setnx", 8, 2), ends("expire", 8, 2)},

	"atomic/crash-between": {ends("expire", 10, 0, sim.Progress), ends("atomic", 9, 1)},
	"atomic/calm":          {ends("expire", 8, 2), ends("atomic", 8, 2)},

	"token/overrun": {ends("atomic", 9, 3, sim.Exclusion, sim.Ownership, shop.AddsUp), ends("token", 8, 3, sim.Exclusion, shop.AddsUp)},
	"token/calm":    {ends("atomic", 8, 2), ends("token", 8, 2)},

	"lua/freeze-before-delete": {ends("token", 8, 3, sim.Exclusion, sim.Ownership, shop.AddsUp), ends("lua", 7, 3)},
	"lua/calm":                 {ends("token", 8, 2), ends("lua", 8, 2)},

	"reentrant/nested":        {ends("lua+nested", 9, 2, sim.Exclusion, shop.AddsUp), ends("reentrant+nested", 8, 2)},
	"reentrant/self-deadlock": {ends("setnx+nested", 10, 0, sim.Progress), ends("reentrant+nested", 8, 2)},
	"reentrant/calm":          {ends("lua+nested", 8, 2), ends("reentrant+nested", 8, 2)},

	"renewal/slow-work":  {ends("reentrant", 9, 2, sim.Exclusion, shop.AddsUp), ends("renewal", 8, 2)},
	"renewal/long-work":  {ends("reentrant", 9, 1), ends("renewal", 9, 1)},
	"renewal/crash":      {ends("reentrant", 9, 1), ends("renewal", 9, 1)},
	"renewal/last-timer": {ends("reentrant", 9, 1), ends("renewal", 9, 1)},
	"renewal/calm":       {ends("reentrant", 8, 2), ends("renewal", 8, 2)},

	"timer-id/wrong-thread": {ends("timerid", 9, 2, sim.Exclusion, shop.AddsUp), ends("renewal", 8, 2)},
	"timer-id/calm":         {ends("timerid", 8, 2), ends("renewal", 8, 2)},

	// The new cases.
	"setnx/flash-sale":        {ends("nolock", 2, 5, sim.Exclusion, shop.AddsUp), ends("setnx", 0, 3)},
	"expire/late-crash":       {ends("setnx", 10, 0, sim.Progress), ends("expire", 9, 1)},
	"atomic/crash-at-unlock":  {ends("expire", 8, 2), ends("atomic", 8, 2)},
	"token/slow-and-alone":    {ends("atomic", 9, 1), ends("token", 9, 1)},
	"lua/freeze-before-write": {ends("token", 9, 2, sim.Exclusion, shop.AddsUp), ends("lua", 9, 2, sim.Exclusion, shop.AddsUp)},
	"reentrant/long-coupon":   {ends("lua+nested", 9, 1), ends("reentrant+nested", 9, 1)},
	"renewal/missed-renewal":  {ends("reentrant", 9, 2, sim.Exclusion, shop.AddsUp), ends("renewal", 8, 2)},
	"timer-id/key-lost":       {ends("timerid", 9, 1), ends("renewal", 9, 1)},

	"commands/tour": {ends("nolock", 10, 0), ends("nolock", 10, 0)},

	"retry/recursion": {ends("recursive", 8, 2), ends("atomic", 8, 2)},
	"retry/no-sleep":  {ends("spin", 8, 2), ends("atomic", 8, 2)},

	"stop-renewing/pooled-thread":  {ends("renewal", 4, 6), ends("cancel", 4, 6)},
	"stop-renewing/failed-release": {ends("renewal", 9, 1, sim.Progress), ends("cancel", 8, 2)},
	"stop-renewing/calm":           {ends("renewal", 9, 1), ends("cancel", 9, 1)},

	"fencing/frozen-holder": {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("fencing", 9, 1, sim.Exclusion)},
	"fencing/late-write":    {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("fencing", 9, 1, sim.Exclusion)},
	"fencing/failover":      {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("fencing", 9, 2, sim.Exclusion, shop.AddsUp)},
	"fencing/empty-restart": {ends("renewal", 7, 3), ends("fencing", 8, 2)},
	"fencing/calm":          {ends("renewal", 8, 2), ends("fencing", 8, 2)},

	"redlock/failover":     {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("redlock", 8, 2)},
	"redlock/too-slow":     {ends("renewal", 8, 2, sim.Exclusion), ends("redlock", 8, 2)},
	"redlock/split-vote":   {ends("renewal", 7, 3), ends("redlock", 7, 3)},
	"redlock/node-restart": {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("redlock", 9, 2, sim.Exclusion, shop.AddsUp)},
	"redlock/clock-jump":   {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("redlock", 9, 2, sim.Exclusion, shop.AddsUp)},
	"redlock/freeze":       {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("redlock", 9, 2, sim.Exclusion, shop.AddsUp)},
	"redlock/calm":         {ends("renewal", 8, 2), ends("redlock", 8, 2)},

	"lost-reply/resent-acquire": {ends("renewal", 9, 1, sim.Progress), ends("idempotent", 8, 2)},
	"lost-reply/calm":           {ends("renewal", 8, 2), ends("idempotent", 8, 2)},

	"zero-ttl/short-lease": {ends("seconds", 9, 2, sim.Exclusion, shop.AddsUp), ends("reentrant", 8, 2)},
	"zero-ttl/calm":        {ends("seconds", 8, 2), ends("reentrant", 8, 2)},

	"hung-holder/hung-worker": {ends("renewal", 10, 0, sim.Progress), ends("capped", 9, 1)},
	"hung-holder/calm":        {ends("renewal", 8, 2), ends("capped", 8, 2)},

	"early-unlock/slow-commit": {ends("lua+early-unlock", 9, 2, shop.AddsUp), ends("lua+late-unlock", 8, 2)},
	"early-unlock/calm":        {ends("lua+early-unlock", 8, 2), ends("lua+late-unlock", 8, 2)},

	"local/second-server": {ends("local", 7, 4, sim.Exclusion, shop.AddsUp), ends("lua", 6, 4)},
	"local/calm":          {ends("local", 6, 4), ends("lua", 6, 4)},
	"local/next-door":     {ends("local", 8, 2), ends("lua", 8, 2)},

	"errors/never-arrived":  {ends("hopeful", 9, 2, sim.Exclusion, shop.AddsUp), ends("careful", 8, 2)},
	"errors/ran-anyway":     {ends("hopeful", 8, 2), ends("careful", 8, 2)},
	"errors/failed-renewal": {ends("hopeful", 9, 2, sim.Exclusion, shop.AddsUp), ends("careful", 8, 2)},
	"errors/failed-release": {ends("hopeful", 8, 2), ends("careful", 8, 2)},
	"errors/calm":           {ends("hopeful", 8, 2), ends("careful", 8, 2)},
	"errors/long-outage":    {ends("hopeful", 9, 2, sim.Exclusion, shop.AddsUp), ends("careful", 9, 2, sim.Exclusion, shop.AddsUp)},

	"wake/too-early":    {ends("listen", 9, 1, sim.Progress), ends("wake", 8, 2)},
	"wake/lost-message": {ends("listen", 9, 1, sim.Progress), ends("wake", 8, 2)},
	"wake/dead-holder":  {ends("listen", 10, 0, sim.Progress), ends("wake", 9, 1)},
	"wake/polling":      {ends("lua", 8, 2), ends("wake", 8, 2)},
	"wake/calm":         {ends("listen", 8, 2), ends("wake", 8, 2)},
	"wake/herd":         {ends("listen", 6, 4), ends("wake", 6, 4)},

	"fair/dead-waiter": {ends("queue", 9, 1, sim.Progress), ends("fair", 7, 3)},
	"fair/passed-over": {ends("polling", 5, 5, sim.Order), ends("fair", 5, 5)},
	"fair/calm":        {ends("queue", 7, 3), ends("fair", 7, 3)},
	"fair/slow-waiter": {ends("queue", 7, 3), ends("fair", 7, 3, sim.Order)},

	"read-write/dead-reader": {ends("readers", 10, 0, sim.Progress), ends("readwrite", 9, 1)},
	"read-write/late-reader": {ends("readers", 9, 1, sim.Exclusion, sim.Ownership), ends("readwrite", 9, 1)},
	"read-write/calm":        {ends("readers", 9, 1), ends("readwrite", 9, 1)},
	"read-write/starved":     {ends("readers", 9, 1), ends("readwrite", 9, 1)},

	"watch/overlap":    {ends("unguarded", 9, 2, shop.AddsUp), ends("optimistic", 8, 2)},
	"watch/crowd":      {ends("unguarded", 9, 4, shop.AddsUp), ends("optimistic", 6, 4)},
	"watch/one-script": {ends("optimistic", 6, 4), ends("script", 6, 4)},
	"watch/freeze":     {ends("lua", 9, 2, sim.Exclusion, shop.AddsUp), ends("optimistic", 8, 2)},
	"watch/release":    {ends("token", 8, 2, sim.Ownership), ends("watched", 8, 2)},
	"watch/calm":       {ends("unguarded", 8, 2), ends("optimistic", 8, 2)},
	"watch/same-value": {ends("unguarded", 9, 1), ends("optimistic", 9, 1)},

	"choose/freeze":     {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("script", 8, 2)},
	"choose/failover":   {ends("renewal", 9, 2, sim.Exclusion, shop.AddsUp), ends("script", 8, 2)},
	"choose/hang":       {ends("renewal", 10, 0, sim.Progress), ends("script", 8, 2)},
	"choose/crash":      {ends("renewal", 9, 1), ends("script", 8, 2)},
	"choose/lost-reply": {ends("renewal", 9, 1, sim.Progress), ends("script", 7, 2, shop.AddsUp)},
}

func TestEveryScenarioEndsAsTaught(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		unplayed := maps.Clone(outcomes)
		for _, p := range fx.playAll(t) {
			wanted, listed := outcomes[p.name]
			if !listed {
				t.Errorf("%s is missing from the table of outcomes", p.name)
				continue
			}
			delete(unplayed, p.name)
			for side, story := range p.both() {
				checkOutcome(t, p.name, story, wanted[side])
			}
		}
		for name := range unplayed {
			t.Errorf("%s is in the table of outcomes, and not in the course", name)
		}
	})
}

func checkOutcome(t *testing.T, name string, story course.Story, want outcome) {
	t.Helper()
	last := story.Run.Last()
	got := outcome{story.Version.Name, shop.StockIn(last.Data()), last.Sold, last.Broken.List()}
	if got.version != want.version || got.stock != want.stock || got.sold != want.sold || !slices.Equal(got.broken, want.broken) {
		t.Errorf("%s: got %+v, want %+v", name, got, want)
	}
	if story.Run.Ending == replay.CutOff {
		t.Errorf("%s in %s was cut off, so its verdicts are undecided", name, got.version)
	}
	for i, move := range story.Run.Moves {
		if !story.Run.Applied(i) && !aimsAtAbsentNode(move, last) {
			t.Errorf("%s in %s: the fault %+v was not applied", name, got.version, move)
		}
	}
}

// aimsAtAbsentNode reports whether a fault is for a node that only the other version has.
func aimsAtAbsentNode(move sim.Move, f *sim.Frame) bool {
	return sim.Shapes[move.Kind].Target == sim.NodeTarget &&
		!slices.ContainsFunc(f.Nodes, func(n sim.Node) bool { return n.Name == move.Target })
}

func TestEveryFullLessonHasACalmRun(t *testing.T) {
	fx := embeddedFixture(t)
	for _, lesson := range fx.Lessons {
		if lesson.NewCase() == nil {
			continue
		}
		calm := fx.playNamed(t, lesson.ID, "calm")
		if broken := calm.buggy.Run.Last().Broken.List(); len(calm.scenario.Faults) > 0 || len(broken) > 0 {
			t.Errorf("%s has the faults %v and breaks %v, want neither", calm.name, calm.scenario.Faults, broken)
		}
	}
}

func TestFourWaitOnADeadHolderThroughItsRestart(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		run := fx.playNamed(t, "expire", "pile-up").buggy.Run
		last := run.Last()
		if run.Ending != replay.Endless || last.Lock().Owner != "A" || !last.Worker("A").Restarted {
			t.Errorf("the run is %s with the key %+v, want it endless with the restarted A's key", run.Ending, last.Lock())
		}
		for _, name := range []string{"B", "C", "D", "E"} {
			if last.Worker(name).Phase != process.Locking || len(timesOf(run, name, sim.Retried)) == 0 {
				t.Errorf("%s is not still retrying at the end", name)
			}
			wantTimes(t, run, name, sim.Took)
		}
	})
}

func TestANestedCallWaitsForItsOwnKey(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		wantTimes(t, fx.playNamed(t, "reentrant", "nested").buggy.Run, "A", sim.Took, 0, 3)

		withoutTTL := fx.playNamed(t, "reentrant", "self-deadlock")
		wantTimes(t, withoutTTL.buggy.Run, "A", sim.Took, 0)
		wantTimes(t, withoutTTL.buggy.Run, "A", sim.Broke, 1)
		wantTimes(t, withoutTTL.fixed.Run, "A", sim.Reentered, 1)
	})
}

func TestTheTTLSawsBetween30And20(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		run := fx.playNamed(t, "renewal", "long-work").fixed.Run
		var ttls []time.Duration
		for _, frame := range run.Frames {
			if frame.Worker("A").Believes {
				ttls = append(ttls, frame.Lock().TTL)
			}
		}
		if low, high := slices.Min(ttls), slices.Max(ttls); low != 20*time.Second || high != 30*time.Second {
			t.Errorf("the TTL runs from %v to %v while A holds the lock, want 20s to 30s", low, high)
		}
		wantTimes(t, run, "A", sim.Released, 1000)
	})
}

func TestACrashStopsRenewal(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		run := fx.playNamed(t, "renewal", "crash").fixed.Run
		wantTimes(t, run, "A-timer", sim.Renewed, 10, 20)
		wantTimes(t, run, "B", sim.Took, 50)
	})
}

func TestTheLastTimerGetsZeroAndStops(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		run := fx.playNamed(t, "renewal", "last-timer").fixed.Run
		wantTimes(t, run, "A", sim.Released, 15)
		wantTimes(t, run, "A-timer", sim.TimerFired, 10, 20)
		last := run.Last().Event(sim.NotRenewed)
		if last == nil || last.Reply.String() != "(integer) 0" || run.Ending != replay.Rested {
			t.Errorf("the run is %s after %+v, want it at rest after a renewal that got 0", run.Ending, last)
		}
	})
}

func TestATimerWithItsOwnIDNeverRenews(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		run := fx.playNamed(t, "timer-id", "wrong-thread").buggy.Run
		if a := run.Last().Worker("A"); a.WorkerNumber != 31 || a.TimerNumber != 54 {
			t.Errorf("A's threads are %d and %d, but the story says 31 and 54", a.WorkerNumber, a.TimerNumber)
		}
		wantTimes(t, run, "A-timer", sim.NotRenewed, 10)
		wantTimes(t, run, "A-timer", sim.Renewed)
		wantTimes(t, run, "B", sim.Took, 30)
	})
}

// wantTimes checks every time, in seconds, at which a thread has an event.
func wantTimes(t *testing.T, run *replay.Run, thread string, kind sim.Kind, want ...float64) {
	t.Helper()
	if got := timesOf(run, thread, kind); !slices.Equal(got, want) {
		t.Errorf("%s has %q at %v, want %v", thread, kind, got, want)
	}
}

func timesOf(run *replay.Run, thread string, kind sim.Kind) []float64 {
	var times []float64
	for _, frame := range run.Frames {
		for _, e := range frame.Events {
			if e.Thread == thread && e.Kind == kind {
				times = append(times, frame.Time.Seconds())
			}
		}
	}
	return times
}
