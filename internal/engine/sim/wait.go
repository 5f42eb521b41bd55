package sim

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// longestAttempt bounds the commands of one try at the lock.
const longestAttempt = 64

// Step makes the move that comes next when nobody chooses: the first thread that
// is ready takes its step, or else time passes, no further than horizon.
// It reports false if nothing is left to happen.
func (w *World) Step(horizon time.Duration) bool {
	if w.Wait(horizon) {
		return true
	}
	busy := w.Busy()
	if busy {
		w.Act()
	}
	return busy
}

// Wait lets time pass until something happens or horizon comes, folding the
// retries that fail on the way. It reports false if time cannot pass.
func (w *World) Wait(horizon time.Duration) bool {
	return w.waitWhile(horizon, func() bool { return true })
}

// waitWhile is Wait, which also ends when more returns false after a round of retries.
func (w *World) waitWhile(horizon time.Duration, more func() bool) bool {
	start, earlier := w.now, len(w.events)
	var retries, output []Event
	round := &w.sim.round
	arrival := round.arrival[:0]
	var forward fastForward
	for w.now < horizon && !w.AtLimit() {
		next := w.afterFailedRetries(round)
		if next == nil {
			break
		}
		retry, other := next.upcoming()
		stop := min(other, horizon)
		if min(retry, stop) == Never {
			break
		}
		if w.sim.mode == Searching {
			forward.skip(next, stop)
			retry, _ = next.upcoming()
		}
		retries = countRetries(retries, round.failed)
		output = countOutput(countOutput(output, arrival), next.events)
		next.events = arrival[:0]
		next.advance(min(retry, stop, MaxTime))
		arrival, next.events = next.events, w.events[:earlier]
		*w, *next = *next, *w
		if w.now == stop || slices.ContainsFunc(arrival, func(e Event) bool { return e.Kind != Woke && e.Kind != Blocked && !e.IsOutput() }) || !more() {
			break
		}
	}
	if round.arrival = arrival; w.now == start {
		return false
	}
	w.emit(Event{Kind: Passed, Duration: w.now - start})
	w.events = append(append(append(w.events, retries...), output...), arrival...)
	return true
}

// retryRound is room for one round of retries. Worlds and events are large, and a wait
// may have thousands of rounds, so each round writes over the last.
type retryRound struct {
	world   World
	all     []Event
	failed  []Event // the first command of each thread
	arrival []Event // what happened as the clock moved on
}

// afterFailedRetries returns a copy of the world in which every ready thread has retried,
// changed nothing and gone back to sleep. It returns nil if some thread has more than that to do.
func (w *World) afterFailedRetries(round *retryRound) *World {
	if w.replicationDue() {
		return nil
	}
	for s, t := range w.ready() {
		if !s.aboutToRetry(t) {
			return nil
		}
	}
	next := &round.world
	w.copyTo(next)
	next.events, round.failed = round.all[:0], round.failed[:0]
	for s, t := next.firstReady(); s != nil; s, t = next.firstReady() {
		first := len(next.events)
		if !s.aboutToRetry(t) || !next.retry(s, t.ID) || !slices.EqualFunc(w.nodes, next.nodes, func(a, b Node) bool { return a.Keys.Equal(b.Keys) }) {
			return nil
		}
		if i := slices.IndexFunc(next.events[first:], func(e Event) bool { return e.Command != nil }); i >= 0 {
			round.failed = append(round.failed, next.events[first+i])
		}
	}
	round.all = next.events
	return next
}

// aboutToRetry reports whether a thread that is ready is a waiter whose sleep is over.
func (s *service) aboutToRetry(t *process.Thread) bool {
	if !s.waiting(t.ID) || s.thread(t.ID).resends {
		return false
	}
	return t.Wants == process.Reply && s.state.Workers[t.ID].Retrying || t.Wants != process.Reply && !s.hasWayOn(t)
}

// retry runs a waiter for as long as it is ready, and reports whether it is then still waiting in the same call.
func (w *World) retry(s *service, worker int) bool {
	call, tookIn := s.state.Workers[worker].LockCalls, s.thread(worker).tookIn
	for steps := 0; s.ready(s.position(worker), w.now); steps++ {
		t := s.state.Thread(worker)
		if s.hasWayOn(t) {
			return false
		}
		if w.run(s, t, 0); steps == longestAttempt || !s.waiting(worker) || s.state.Workers[worker].LockCalls != call {
			return false
		}
	}
	// A try that took some nodes and gave them back has reached no landmark.
	if s.thread(worker).tookIn != tookIn {
		s.edit(worker).tookIn = tookIn
	}
	return true
}

// countRetries counts failed tries into one event for each thread.
func countRetries(retries, failed []Event) []Event {
	for _, e := range failed {
		i := slices.IndexFunc(retries, func(r Event) bool { return r.Thread == e.Thread })
		if i < 0 {
			e.Kind = Retried
			i, retries = len(retries), append(retries, e)
		}
		retries[i].Count++
		retries[i].LastAt = e.At
	}
	return retries
}

// countOutput keeps what folded retries printed, with equal lines counted into one event.
func countOutput(output, events []Event) []Event {
	for _, e := range events {
		if !e.IsOutput() {
			continue
		}
		i := slices.IndexFunc(output, func(o Event) bool { return o.Kind == e.Kind && o.Thread == e.Thread && o.Text == e.Text })
		if i < 0 {
			i, output = len(output), append(output, e)
		}
		output[i].Count++
	}
	return output
}
