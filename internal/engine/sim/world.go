package sim

import (
	"iter"
	"math"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Never is later than any time in a run.
const Never = time.Duration(math.MaxInt64)

// World is everything at one moment. It is a plain value, cheap to Clone.
type World struct {
	sim        *Simulator
	now        time.Duration
	nodes      []Node // the workload's comes first
	services   []service
	console    *keyspace.Conn
	sold       int
	sent       int
	quietSteps int           // that threads took without sending a command
	skipped    int           // tries that a search did not run
	waited     time.Duration // by all waiters together
	broken     Verdicts
	events     []Event // since they were last taken
}

// Now returns the virtual time since the run began.
func (w *World) Now() time.Duration { return w.now }

// Sold returns the number of sales whose write has landed.
func (w *World) Sold() int { return w.sold }

// Data returns the keys of the workload's node, as they were at the start and as they are.
func (w *World) Data() (start, now keyspace.Keys) { return w.sim.Data, w.nodes[0].Keys }

// Clone returns an independent copy of the world, with no events yet.
func (w *World) Clone() *World {
	c := new(World)
	w.copyTo(c)
	if last := len(w.sim.spareEvents) - 1; last >= 0 {
		c.events, w.sim.spareEvents = w.sim.spareEvents[last], w.sim.spareEvents[:last]
	}
	return c
}

// copyTo is Clone into a world that is no longer needed, whose memory it reuses.
func (w *World) copyTo(c *World) {
	nodes, services := c.nodes[:0], c.services[:0]
	*c = *w
	nodes, services = append(nodes, w.nodes...), append(services, w.services...)
	c.nodes, c.services, c.events = nodes, services, nil
}

// service returns the service that a thread or service name belongs to, or nil.
func (w *World) service(name string) *service {
	name = ServiceOf(name)
	for i := range w.services {
		if w.services[i].name == name {
			return &w.services[i]
		}
	}
	return nil
}

// workers yields the service and index of each worker, finished or not, of the services that are running.
func (w *World) workers() iter.Seq2[*service, int] {
	return func(yield func(*service, int) bool) {
		for i := range w.services {
			for j := range w.services[i].state.Workers {
				if !yield(&w.services[i], j) {
					return
				}
			}
		}
	}
}

// worker finds one of workers by its name, or by that of its background threads. The service is nil if there is none.
func (w *World) worker(thread string) (*service, int) {
	name := WorkerOf(thread)
	for s, i := range w.workers() {
		if s.workerName(i) == name {
			return s, i
		}
	}
	return nil, 0
}

// Waiters returns a bit for each worker that is waiting for the lock, or is blocked with no deadline.
func (w *World) Waiters() (bits uint32) {
	for s, i := range w.workers() {
		if s.heldUp(i) {
			bits |= 1 << (s.service*MaxThreads + i)
		}
	}
	return bits
}

// InSale reports whether the target of an action has got the lock, and has not yet
// begun to give it back. A service has if one of its workers has.
func (w *World) InSale(a Action) bool {
	for s, i := range w.workers() {
		meant := s.workerName(i) == WorkerOf(a.Target) || Shapes[a.Kind].Target == ServiceTarget && s.name == a.Target
		if p := s.state.Workers[i].Progress; meant && p.Phase == process.Selling && p.Locked > p.UnlockCalls {
			return true
		}
	}
	return false
}

// Digest is equal for two worlds that will behave alike, whatever their clocks say.
func (w *World) Digest() digest.Sum {
	sum := w.console.Digest(digest.Sum(w.sold))
	for i := range w.nodes {
		sum = w.nodes[i].Keys.Digest(sum.Int(int64(w.nodes[i].SilentFor)))
	}
	for i := range w.services {
		sum = w.digestService(sum, &w.services[i])
	}
	return sum
}

func (w *World) digestService(sum digest.Sum, s *service) digest.Sum {
	sum = sum.With(s.state.Digest).Int(int64(s.restarts)).Bool(s.crashed).Int(w.until(s.frozenUntil))
	for _, reading := range s.state.Times {
		sum = sum.Int(int64(w.now - reading))
	}
	for _, due := range s.state.Alarms {
		sum = sum.Int(int64(max(due-w.now, 0)))
	}
	for i := range s.threads {
		t := &s.threads[i]
		if t.hung {
			sum = sum.Int(-1)
			continue
		}
		sum = sum.Int(w.until(t.wakesAt)).Int(w.until(t.pausedUntil)).Bool(t.pauseIsOpen).Bool(t.resends).Int(int64(t.extraWork))
		if t.place > 0 || t.lapsed {
			sum = sum.Int(int64(t.place)).Bool(t.lapsed)
		}
		if t.wakesAt == indefinitely {
			sum = sum.Int(w.until(t.usualEnd))
		}
		for _, reading := range s.state.Threads[i].Readings {
			sum = sum.Int(int64(w.now - reading))
		}
	}
	for i := range s.connections {
		sum = s.digestConnection(sum, &s.connections[i])
	}
	return sum
}

// until returns a time relative to now, which is how a digest must hold it.
func (w *World) until(t time.Duration) int64 {
	if t >= indefinitely {
		return -int64(t)
	}
	return int64(max(t-w.now, 0))
}
