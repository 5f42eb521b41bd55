package sim

import (
	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Likeness is equal for two targets that differ in nothing but their names, so that a search need
// only try a move on one of them. It is 0 for a target that may be like no other. Two workers
// of different services are alike if wholeServices is false: no fault is to come that strikes one.
//
// Only waiters are alike, while they have written nothing, and only in built-in stages on one
// node. Other code may compare ids, or share variables, and several nodes bring in Jitter.
func (w *World) Likeness(a Action, wholeServices bool) digest.Sum {
	s, i := w.worker(a.Target)
	if s == nil || !w.sim.BuiltIn || w.sim.Nodes > 1 || WorkerOf(a.Target) != a.Target {
		return 0
	}
	if Shapes[a.Kind].Target == ServiceTarget {
		return w.serviceLikeness(s)
	}
	own := w.workerLikeness(s, i)
	if own == 0 || !wholeServices {
		return own
	}
	if service := w.serviceLikeness(s); service != 0 {
		return own.With(service)
	}
	return own.Text(s.name)
}

func (w *World) serviceLikeness(s *service) (sum digest.Sum) {
	for i := range s.state.Workers {
		own := w.workerLikeness(s, i)
		if own == 0 {
			return 0
		}
		sum += own // in any order
	}
	return sum
}

func (w *World) workerLikeness(s *service, index int) digest.Sum {
	worker, parked, t, client := &s.state.Workers[index], s.state.Thread(index), s.thread(index), w.sim.Clients[s.service]
	if parked == nil || worker.Phase != process.Locking || worker.Calls() > 1 || t.wrote || t.place > 0 || t.hung || t.resends ||
		parked.Wants != process.Reply && parked.Wants != process.Sleep || len(s.connections) > 0 {
		return 0
	}
	return parked.Stack.Place.Bool(worker.Waiting).Bool(worker.Retrying).
		Int(w.until(t.wakesAt)).Int(w.until(t.pausedUntil)).Bool(t.pauseIsOpen).Int(int64(t.extraWork)).Int(w.until(s.frozenUntil)).
		Int(int64(client.Work)).Int(int64(client.Sales)).Text(client.Input)
}
