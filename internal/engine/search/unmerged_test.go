package search_test

import (
	"slices"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/explore"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// shallowest has the fewest steps in which each verdict was seen to break.
type shallowest map[sim.Verdict]int

func (s shallowest) note(broken sim.Verdicts, depth int) {
	for _, verdict := range broken.List() {
		if known, ok := s[verdict]; !ok || depth < known {
			s[verdict] = depth
		}
	}
}

func (s shallowest) wantSameAs(t *testing.T, result search.Result, depth int, verdicts ...sim.Verdict) {
	t.Helper()
	for _, verdict := range verdicts {
		finding := result.Findings[verdict]
		steps, broke := s[verdict]
		if broke != (finding.Status == search.Broken && finding.Steps <= depth) || broke && steps != finding.Steps {
			t.Errorf("%s: the search says %s in %d steps, and every run of %d steps gives %v", verdict, finding.Status, finding.Steps, depth, s)
		}
	}
}

// walkWorlds follows every choice, and never asks whether two worlds are alike.
func (s shallowest) walkWorlds(e *explore.Explorer, w *sim.World, q search.Query, depth, deepest int) {
	if s.note(w.Broken(), depth); depth == deepest {
		return
	}
	if q.MaxFaults == 0 {
		q.Faults = nil
	}
	for _, choice := range e.Choices(w, q.Faults, nil) {
		rest := q
		if choice.Fault {
			rest.MaxFaults--
		}
		s.walkWorlds(e, choice.World, rest, depth+1, deepest)
	}
}

func TestAgreesWithAWalkThatMergesNoWorlds(t *testing.T) {
	const deepest = 12
	redis := newRedis(t)
	for _, b := range []bounds{
		{"token", 2, "freeze", 1},
		{"token", 2, "slow", 2},
		{"atomic", 2, "clock-jump", 1},
		{"lua", 2, "failover", 1},
		{"timerid", 2, "slow", 1},
		{"fencing", 2, "freeze", 1},
	} {
		t.Run(b.String(), func(t *testing.T) {
			q := b.query(t)
			explorer, err := explore.New(t.Context(), redis, q.Setup, nil, nil, 0)
			testkit.Must(t, err)
			defer explorer.Close()
			found := shallowest{}
			found.walkWorlds(explorer, explorer.Root.World, q, 0, deepest)
			testkit.Must(t, explorer.Err())
			// A world alone cannot tell progress. The replays below do.
			found.wantSameAs(t, find(t, redis, q), deepest, sim.Exclusion, sim.Ownership, shop.AddsUp)
		})
	}
}

// replayWalk makes every move that a page offers, and replays each from the
// start. It shares neither the search's choices nor its merging of retries.
type replayWalk struct {
	shallowest
	search.Query
	redis   keyspace.Redis
	deepest int
}

func (w replayWalk) from(t *testing.T, run *replay.Run, step, faultsLeft int) {
	t.Helper()
	if w.note(run.Frames[step].Broken, step); step == w.deepest {
		return
	}
	if step+1 < len(run.Frames) {
		w.from(t, run, step+1, faultsLeft)
	}
	usual := true
	for _, action := range run.Frames[step].Actions {
		left := faultsLeft
		switch {
		case action.Kind == sim.Step && usual && !run.Frames[step].Worker(action.Target).Waiting:
			usual = false // Next has taken it
			continue
		case action.Kind == sim.Step:
			usual = false
		case left > 0 && slices.Contains(w.Faults, action.Kind.Fault()):
			left--
		default:
			continue
		}
		if sim.Shapes[action.Kind].Timed {
			action.Duration = w.TTL - 500*time.Millisecond
		}
		if action.Kind == sim.Pause {
			action.Duration = w.ShortPause()
		}
		moves := run.Branch(step, action, func(sim.Move) bool { return false })
		w.from(t, record(t, w.redis, w.Query, moves), step+1, left)
	}
}

func TestAgreesWithReplayingEveryMove(t *testing.T) {
	redis := newRedis(t)
	for b, deepest := range map[bounds]int{
		{"nolock", 2, "none", 0}:        8,
		{"setnx+nested", 2, "none", 0}:  5,
		{"expire", 2, "crash", 1}:       5,
		{"atomic", 2, "crash", 1}:       5,
		{"atomic", 2, "slow", 1}:        6,
		{"renewal", 2, "lost-reply", 1}: 4,
		{"setnx", 2, "node-restart", 1}: 7,
	} {
		t.Run(b.String(), func(t *testing.T) {
			q := b.query(t)
			walk := replayWalk{shallowest{}, q, redis, deepest}
			walk.from(t, record(t, redis, q, nil), 0, q.MaxFaults)
			walk.wantSameAs(t, find(t, redis, q), deepest, shop.Verdicts...)
		})
	}
}
