package sim

import (
	"iter"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// What a Property may ask of a world.

// Workers yields the name and state of each worker, finished or not, of the services that are running.
func (w *World) Workers() iter.Seq2[string, *process.Worker] {
	return func(yield func(string, *process.Worker) bool) {
		for s, i := range w.workers() {
			if !yield(s.workerName(i), &s.state.Workers[i]) {
				return
			}
		}
	}
}

// Worker returns the state of a worker, or of the one that started a background thread. It is blank once its service has crashed.
func (w *World) Worker(thread string) process.Worker {
	if s, i := w.worker(thread); s != nil {
		return s.state.Workers[i]
	}
	return process.Worker{}
}

// Lease returns the main lease on the main node, which is blank if it is not there.
func (w *World) Lease() keyspace.Key {
	key, _ := w.node(MainNode).Keys.Get(w.sim.leases[0])
	return key
}

// LeaseTime returns how long a lease lasts.
func (w *World) LeaseTime() time.Duration { return w.sim.LeaseTime() }

// HasTimer reports whether a thread's service has a background thread that will run again by itself.
func (w *World) HasTimer(thread string) bool {
	s := w.service(thread)
	for i := range s.threads {
		if t := &s.state.Threads[i]; !s.state.IsWorker(t.ID) && (!t.Blocked() || t.Delay > 0) {
			return true
		}
	}
	return false
}

// Channels returns what a thread's service is subscribed to. A channel is there once for each connection that has it.
func (w *World) Channels(thread string) (channels []string) {
	for _, c := range w.service(thread).connections {
		channels = append(channels, c.conn.Channels()...)
	}
	return channels
}
