package search_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

// kindsOfFault returns what a scenario relies on. Work that outlasts the lease counts as slow.
func kindsOfFault(s *course.Scenario) []sim.ActionKind {
	var kinds []sim.ActionKind
	for _, fault := range s.Faults {
		kinds = append(kinds, fault.Do)
	}
	if params := s.Params(); slices.ContainsFunc(params.Clients, func(c sim.Client) bool { return c.Work >= params.TTL }) {
		kinds = append(kinds, sim.Slow)
	}
	return search.Ordered(kinds)
}

func TestFindsEachLessonsFailureUnaided(t *testing.T) {
	redis, failures := newRedis(t), 0
	for _, lesson := range coursetest.Load(t).Lessons {
		if lesson.Console {
			continue
		}
		t.Run(lesson.ID, func(t *testing.T) {
			scenario := lesson.Scenarios[0]
			q := bounds{scenario.Buggy, lesson.Version(scenario.Buggy).Clients(), "none", 1}.query(t)
			scripted := q
			scripted.Params = scenario.Params()
			q.Faults = kindsOfFault(scenario)
			if slices.Contains(q.Faults, sim.Pause) {
				q.Clients[1].Arrive = q.Clients[0].Work - q.ShortPause()/2 // a pause is too short to last from the start of a sale to its end
			}
			q.Params = search.WithReplicaFor(q.Faults, q.Params)
			for _, q.Goal = range record(t, redis, scripted, scenario.Moves()).Last().Broken.List() {
				failures++
				if result := find(t, redis, q); wantReplays(t, redis, q, result) != 1 {
					t.Errorf("the lesson breaks %s in %s, and the search under %v says %s", q.Goal, scenario.Buggy, q.Faults, result.Status())
				}
			}
		})
	}
	if failures < 15 {
		t.Errorf("the lessons show only %d failures", failures)
	}
}

func TestAFixHoldsUnderTheFaultsThatBreakItsBuggy(t *testing.T) {
	redis := newRedis(t)
	for buggy, fixed := range map[string]bounds{
		"local":     {"lua", 2, "pause", 1},
		"hopeful":   {"careful", 2, "error", 2},
		"listen":    {"wake", 3, "pause,error,crash", 1},
		"polling":   {"fair", 3, "none", 0},
		"queue":     {"fair", 3, "crash", 2},
		"readers":   {"readwrite", 3, "crash", 1},
		"unguarded": {"optimistic", 3, "freeze,crash", 1},
	} {
		if got := find(t, redis, fixed.query(t)).Status(); got != search.Holds {
			t.Errorf("%s: %s", fixed, got)
		}
		fixed.version = buggy
		if got := find(t, redis, fixed.query(t)).Status(); got != search.Broken {
			t.Errorf("%s: %s", fixed, got)
		}
	}
}

func TestCounterexamplesReplayAtTheStepClaimed(t *testing.T) {
	redis := newRedis(t)
	cases := []bounds{
		{"token", 2, "freeze,slow", 2},
		{"expire", 2, "crash,hang,clock-jump", 2},
		{"renewal", 2, "freeze,lost-reply", 2},
		{"fencing", 2, "slow,failover", 2},
		{"setnx", 3, "crash,node-restart", 2},
		{"token", 3, "freeze", 1},
		{"renewal", 3, "hang,lost-reply", 1},
		{"redlock", 1, "failover", 3},
	}
	for _, name := range testkit.Pick([]string{"expire", "lua+nested", "spin", "capped"}, coursetest.Load(t).Versions()) {
		// The matrix replays Redlock's counterexamples, and no single fault breaks optimistic.
		if name != "redlock" && name != "optimistic" {
			cases = append(cases, bounds{name, 2, "all", 1})
		}
	}
	for _, b := range cases {
		t.Run(b.String(), func(t *testing.T) {
			if q := b.query(t); wantReplays(t, redis, q, find(t, redis, q)) == 0 {
				t.Error("nothing breaks")
			}
		})
	}
}

func TestCounterexamplesReplayFromEveryStepOfALesson(t *testing.T) {
	c, redis := coursetest.Load(t), newRedis(t)
	for id, faults := range map[string]string{"expire": "crash", "token": "freeze", "lua": "slow", "renewal": "lost-reply,hang"} {
		t.Run(id, func(t *testing.T) {
			lesson, err := c.Lesson(id)
			testkit.Must(t, err)
			scenario := lesson.Scenarios[0]
			q := bounds{scenario.Fixed, 2, faults, 1}.query(t)
			q.Params, q.Moves = scenario.Params(), scenario.Moves()
			replayed := 0
			for steps := len(record(t, redis, q, q.Moves).Frames); q.Step < steps; q.Step += testkit.Pick(3, 1) {
				replayed += wantReplays(t, redis, q, find(t, redis, q))
			}
			if replayed == 0 {
				t.Error("nothing breaks")
			}
		})
	}
}

func TestASearchThatIsCutShortNeverSaysHolds(t *testing.T) {
	redis := newRedis(t)
	q := bounds{"lua", 2, "crash", 1}.query(t)
	whole := find(t, redis, q)
	if whole.Status() != search.Holds {
		t.Fatalf("with no limit it says %s", whole.Status())
	}
	wantUnknown := func(result search.Result) {
		t.Helper()
		for _, verdict := range shop.Verdicts {
			if got := result.Findings[verdict].Status; got != search.Unknown || result.Status() != search.Unknown {
				t.Errorf("after %d of %d states, %s is %q", result.States, whole.States, verdict, got)
			}
		}
	}
	for _, q.Budget = range []int{1, 2, whole.States / 2, whole.States - 1} {
		wantUnknown(find(t, redis, q))
	}

	q.Budget = 0
	late, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	result, err := search.Run(late, redis, q, new(atomic.Int64))
	testkit.Must(t, err)
	wantUnknown(result)
}

func TestACancelledSearchHasNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := search.Run(ctx, newRedis(t), bounds{"lua", 2, "crash", 1}.query(t), new(atomic.Int64)); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

func TestParseFaults(t *testing.T) {
	for text, want := range map[string][]sim.ActionKind{
		"none": nil, "": nil, "all": sim.SearchFaults, "all,crash": sim.SearchFaults,
		"Freeze, crash，freeze": {sim.Crash, sim.Freeze},
	} {
		if got, err := search.ParseFaults(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
	if got, err := search.ParseFaults("crash,outage"); err == nil {
		t.Errorf("a fault that no search places gives %v", got)
	}
}
