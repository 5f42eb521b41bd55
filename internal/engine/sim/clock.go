package sim

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// upcoming returns when a waiter next retries, and when anything else is next
// due. An expiry that no run lasts long enough to see is never due.
func (w *World) upcoming() (retry, other time.Duration) {
	retry, other = Never, Never
	for _, n := range w.nodes {
		if n.SilentFor > 0 && !n.Dead() {
			other = min(other, w.now+n.SilentFor)
		}
		for _, key := range n.Keys {
			if key.TTL > 0 && key.TTL <= MaxTime-w.now {
				other = min(other, w.now+key.TTL)
			}
		}
	}
	for i := range w.services {
		s := &w.services[i]
		if s.frozenUntil > w.now {
			other = min(other, s.frozenUntil)
			continue
		}
		for j := range s.threads {
			switch t := &s.threads[j]; {
			case t.pausedUntil > w.now:
				other = min(other, t.pausedUntil)
			case t.wakesAt <= w.now: // it is ready
			case s.waiting(t.id):
				retry = min(retry, t.wakesAt)
			default:
				other = min(other, t.wakesAt)
			}
		}
	}
	if other == indefinitely {
		other = Never
	}
	return retry, other
}

// advance moves the clock to a time that is not past anything due. Keys expire
// first, and then threads wake in name order.
func (w *World) advance(to time.Duration) {
	elapsed := to - w.now
	w.now = to
	for i := range w.nodes {
		w.age(&w.nodes[i], elapsed)
	}
	for i := range w.services {
		s := &w.services[i]
		if s.frozenUntil == to && elapsed > 0 {
			w.emit(Event{Kind: Thawed, Thread: s.name})
		}
		for j, t := range s.threads {
			if s.waiting(t.id) {
				w.waited += elapsed
			}
			if t.pausedUntil > 0 && t.pausedUntil <= to {
				w.emit(s.event(Resumed, &s.state.Threads[j]))
				resumed := s.edit(t.id)
				resumed.pausedUntil, resumed.pauseIsOpen = 0, false
			}
		}
		for t := w.wakesAtOnce(s); t != nil; t = w.wakesAtOnce(s) {
			w.wake(s, t)
		}
	}
	w.noteDeleters()
}

// wakesAtOnce returns a thread whose time has come, and that needs no step of its own to wake.
// It does need one if several workers may share variables and another thread is ready too,
// since it then matters which goes first.
func (w *World) wakesAtOnce(s *service) (due *process.Thread) {
	ready := 0
	for j := range s.threads {
		if !s.ready(j, w.now) {
			continue
		}
		ready++
		if t := &s.state.Threads[j]; due == nil && s.threads[j].wakesAt <= w.now && !s.hasWayOn(t) {
			due = t
		}
	}
	if ready > 1 && w.sim.Workers() > 1 && !w.sim.BuiltIn {
		return nil
	}
	return due
}

// wake resumes a thread whose time has come.
func (w *World) wake(s *service, t *process.Thread) {
	e := s.event(Woke, t)
	switch {
	case t.Wants == process.Work:
		e.Kind = Worked
	case t.Wants == process.Start && s.state.IsWorker(t.ID):
		e.Kind = Arrived
		w.reach(s, t.ID, Arrival)
	case t.Wants == process.Start:
		e.Kind = TimerFired
	}
	w.emit(e)
	w.resume(s, t, process.Answer{TimedOut: t.Blocked()})
}
