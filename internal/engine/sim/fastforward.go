package sim

import (
	"iter"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// fastForward lets a search skip the retries whose outcome it knows. Once
// every waiter has come back from a try to the state that it was in before it,
// and the keys have not changed, each later try will go the same way.
type fastForward [MaxClients * MaxThreads]struct {
	asleepIn digest.Sum
	dueAt    time.Duration
	steady   bool
}

// skip is called whenever all waiters are asleep. It moves each one on to its
// last try before stop, once all are steady.
func (f *fastForward) skip(w *World, stop time.Duration) {
	allSteady, alarm := true, Never
	for s, i := range w.pollers() {
		seen := &f[s.service*MaxThreads+i]
		t := s.state.Thread(i)
		if due := s.thread(i).wakesAt; due != seen.dueAt {
			// A reading from before this try may be a deadline that the waiter is watching.
			foreseen := len(t.Readings) == 0 || t.Readings[0] == w.now || t.SteadyUntil != 0
			seen.steady = seen.asleepIn == s.state.Digest && foreseen
			seen.asleepIn, seen.dueAt = s.state.Digest, due
		}
		if t.SteadyUntil != 0 {
			stop = min(stop, t.SteadyUntil+1)
		}
		allSteady, alarm = allSteady && seen.steady, min(alarm, s.nextAlarm(i, w.now))
	}
	if !allSteady || stop == Never {
		return
	}
	for s, i := range w.pollers() {
		t, period := s.edit(i), s.state.Thread(i).Delay
		skipped := int(max(min(stop, alarm)-1-t.wakesAt, 0) / period)
		t.wakesAt += time.Duration(skipped) * period
		w.skipped += skipped
		w.sim.mostSkipped = max(w.sim.mostSkipped, w.skipped)
		f[s.service*MaxThreads+i].dueAt = t.wakesAt
	}
}

// nextAlarm returns when a waiter's tries may begin to go differently. The alarm that it is blocked for is only its next try.
func (s *service) nextAlarm(waiter int, now time.Duration) time.Duration {
	next, isOwn := Never, s.state.Thread(waiter).Wants == process.Block
	for _, due := range s.state.Alarms {
		if isOwn && due == s.thread(waiter).wakesAt {
			isOwn = false
		} else if due > now {
			next = min(next, due)
		}
	}
	return next
}

// pollers yields the waiters that will wake by themselves.
func (w *World) pollers() iter.Seq2[*service, int] {
	return func(yield func(*service, int) bool) {
		for s, i := range w.workers() {
			if s.waiting(i) && s.thread(i).wakesAt != Never && s.free(s.position(i), w.now) && !yield(s, i) {
				return
			}
		}
	}
}
