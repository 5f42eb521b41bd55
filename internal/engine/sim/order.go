package sim

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Order is broken when a worker gets the lock ahead of a live one that asked Redis for it earlier.
const Order Verdict = "order"

// InOrder is for a lock that sets out to be fair. Only a workload that has it keeps
// the waiters' order, which tells apart states that are otherwise the same.
var InOrder = Property{Order, func(w *World, e *Event) bool {
	if e.Kind != Locked {
		return false
	}
	s, i := w.worker(e.Thread)
	return s.thread(i).place > 1
}}

// joinLine gives a worker the last place, at the first command of its Lock.
func (w *World) joinLine(s *service, t *process.Thread) {
	if !s.state.IsWorker(t.ID) || s.state.Workers[t.ID].Phase != process.Locking || s.thread(t.ID).place > 0 ||
		!slices.ContainsFunc(w.sim.Properties, func(p Property) bool { return p.Verdict == Order }) {
		return
	}
	var last int8
	for other, i := range w.workers() {
		last = max(last, other.thread(i).place)
	}
	s.edit(t.ID).place = last + 1
}

// leaveLine moves up those who were behind a place.
func (w *World) leaveLine(place int8) {
	if place == 0 {
		return
	}
	for s, i := range w.workers() {
		if theirs := s.thread(i).place; theirs == place {
			s.edit(i).place = 0
		} else if theirs > place {
			s.edit(i).place--
		}
	}
}

// stop ends a service, whose workers then hold up nobody.
func (w *World) stop(s *service) {
	for i := range s.state.Workers {
		w.leaveLine(s.thread(i).place)
	}
	s.stop()
}
