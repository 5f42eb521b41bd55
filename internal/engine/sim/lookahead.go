package sim

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Lookahead is how a world goes on if no more moves are made.
type Lookahead struct {
	// LoopsAt is when it first repeats a state, and Period is the length of that
	// loop. LoopsAt is Never for a world that comes to rest.
	LoopsAt, Period time.Duration
	// stuckIn has, for each worker that never goes on, the number of the call that it stays in.
	stuckIn map[string]int
}

// LookAhead plays a copy of the world until it rests or repeats itself.
func (w *World) LookAhead() *Lookahead {
	future := w.Clone()
	for i, n := range future.nodes {
		future.nodes[i].Keys = without(n.Keys, w.isUnusedByServices) // their TTLs would make every state new
	}
	ahead := &Lookahead{LoopsAt: Never, stuckIn: map[string]int{}}
	seen := map[digest.Sum]time.Duration{}
	for future.StepToNextState() {
		if future.AtLimit() {
			return ahead
		}
		state := future.Digest()
		if first, repeated := seen[state]; repeated {
			ahead.LoopsAt, ahead.Period = future.now, future.now-first
			break
		}
		seen[state] = future.now
	}
	for s, i := range future.workers() {
		if worker := &s.state.Workers[i]; s.heldUp(i) || worker.Phase == process.Locking && !s.thread(i).hung {
			ahead.stuckIn[s.workerName(i)] = worker.Calls()
		}
	}
	return ahead
}

// StepToNextState is Step with no horizon, except that retries which would go
// on for ever are taken one by one. It drops earlier events.
func (w *World) StepToNextState() bool {
	w.events = w.events[:0]
	retry, other := w.upcoming()
	switch {
	case other != Never:
		return w.Step(Never)
	case w.waitOutRetries():
		return true
	case w.Busy():
		w.Act()
		return true
	}
	return w.Step(retry)
}

// waitOutRetries is for a world in which only retries are left. If they come to
// an end, as when a waiter gives up, it lets time pass until then. It changes
// nothing, and reports false, if they come round to an earlier state.
func (w *World) waitOutRetries() bool {
	if w.Waiters() == 0 {
		return false
	}
	future, seen, endless := w.Clone(), map[digest.Sum]bool{}, false
	passed := future.waitWhile(Never, func() bool {
		state := future.Digest()
		endless, seen[state] = seen[state], true
		return !endless
	})
	if passed && !endless {
		*w = *future
	}
	return passed && !endless
}
