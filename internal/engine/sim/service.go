package sim

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// service is one process. Its slices are shared between worlds, so they are replaced whole, and never changed in place.
type service struct {
	name string
	incarnation
	machine     *process.Machine
	state       *process.State
	threads     []thread // one for each of state.Threads
	connections []connection
	crashed     bool
	frozenUntil time.Duration
}

// thread is what the world knows of a parked thread, and its host does not.
type thread struct {
	id          int
	wakesAt     time.Duration // Never if it does not wait for time
	pausedUntil time.Duration
	pauseIsOpen bool // a search may end the pause sooner

	// The rest is for workers.
	wrote     bool // to some key, so that Redis may know its id
	hung      bool
	resends   bool          // its next reply will be lost
	lapsed    bool          // a lease of its own ran out during its present hold
	place     int8          // among those in Lock, from 1, if the workload judges Order
	heldAs    process.Mode  // its latest hold
	usualEnd  time.Duration // of work that a search has slowed
	extraWork time.Duration // added to its next work
	// A landmark counts once for each call or sale. These hold the number of the
	// last one that reached it, counted from 1.
	tookIn, deletingIn, readIn, soldIn int16
}

// idle is the state of a service that has no threads.
var idle = &process.State{}

func (s *service) position(id int) int {
	for i := range s.threads {
		if s.threads[i].id == id {
			return i
		}
	}
	return -1
}

// thread returns a copy, which is blank once the thread has ended.
func (s *service) thread(id int) thread {
	if i := s.position(id); i >= 0 {
		return s.threads[i]
	}
	return thread{id: id, wakesAt: Never}
}

// edit returns a thread that may be changed. A change to one that has ended is lost.
func (s *service) edit(id int) *thread {
	i := s.position(id)
	if i < 0 {
		return new(thread)
	}
	s.threads = slices.Clone(s.threads)
	return &s.threads[i]
}

// waiting reports whether a worker has slept or blocked in Lock, and is still in there.
func (s *service) waiting(worker int) bool {
	return s.state.IsWorker(worker) && s.state.Workers[worker].Waiting && !s.thread(worker).hung
}

// heldUp reports whether a worker is waiting, or is blocked anywhere with no deadline.
func (s *service) heldUp(worker int) bool {
	t := s.state.Thread(worker)
	return s.waiting(worker) || t != nil && t.Blocked() && t.Delay == 0 && !s.thread(worker).hung
}

// free reports whether no fault keeps the thread at a position from running.
func (s *service) free(at int, now time.Duration) bool {
	return s.frozenUntil <= now && s.threads[at].pausedUntil <= now && !s.threads[at].hung
}

// ready reports whether the thread at a position could take a step now.
func (s *service) ready(at int, now time.Duration) bool {
	t := &s.state.Threads[at]
	return (t.Wants == process.Reply || s.threads[at].wakesAt <= now || s.hasWayOn(t)) && s.free(at, now)
}

// hasWayOn reports whether what a thread waits for has come, if that is not time.
func (s *service) hasWayOn(t *process.Thread) bool { return t.Ways > 0 || s.hasMessage(t) }

// stop drops the service's threads where they stand, deferred calls and all.
func (s *service) stop() {
	*s = service{name: s.name, incarnation: s.incarnation, machine: s.machine, state: idle, crashed: true}
}
