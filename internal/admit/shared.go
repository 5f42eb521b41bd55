package admit

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// maxPending bounds the jobs of one Shared that are running or waiting. It leaves
// room for a whole row of the matrix from each student of a large class.
const maxPending = 2000

// Work is done as Queue.Do describes. It may keep progress up to date, for those who wait.
type Work[V any] func(ctx context.Context, progress *atomic.Int64) (V, error)

// Shared does equal work once for all who ask, and keeps the values. It is safe for concurrent use.
type Shared[V any] struct {
	queue    *Queue
	finished *memo.Cache[string, *Job[V]]

	mu      sync.Mutex
	pending map[string]*Job[V]
}

// Job is one piece of work, and everyone who waits for it.
type Job[V any] struct {
	shared   *Shared[V]
	key      string
	cancel   context.CancelFunc
	watchers int // guarded by shared.mu

	progress atomic.Int64
	done     chan struct{}
	value    V
	err      error
}

// NewShared keeps values in one of the queue's caches. size estimates a value's bytes.
func NewShared[V any](q *Queue, cache Cache, size func(V) int) *Shared[V] {
	const jobBytes = 500
	weigh := func(key string, j *Job[V]) int { return jobBytes + len(key) + size(j.value) }
	return &Shared[V]{queue: q, finished: NewCache(q, cache, weigh), pending: map[string]*Job[V]{}}
}

// Find returns a key's value, if it is kept.
func (s *Shared[V]) Find(key string) (value V, found bool) {
	if job, found := s.finished.Find(key); found {
		return job.value, true
	}
	return value, false
}

// Get is Join, Wait and Leave.
func (s *Shared[V]) Get(ctx context.Context, kind Kind, key string, work Work[V]) (V, error) {
	if value, found := s.Find(key); found {
		return value, nil
	}
	job, err := s.Join(kind, key, work)
	if err != nil {
		return *new(V), err
	}
	defer job.Leave()
	return job.Wait(ctx)
}

// Join returns the job with a key, and starts it if nobody has. Leave the job after use.
func (s *Shared[V]) Join(kind Kind, key string, work Work[V]) (*Job[V], error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if job, found := s.finished.Find(key); found {
		return job, nil
	}
	if s.pending[key] == nil {
		if len(s.pending) >= maxPending {
			return nil, ErrBusy
		}
		ctx, cancel := context.WithCancel(context.Background())
		s.pending[key] = &Job[V]{shared: s, key: key, cancel: cancel, done: make(chan struct{})}
		go s.pending[key].run(ctx, kind, work)
	}
	s.pending[key].watchers++
	return s.pending[key], nil
}

// run keeps no error, and no value that a limit cut short: another try might get further.
func (j *Job[V]) run(ctx context.Context, kind Kind, work Work[V]) {
	whole := false
	j.err = j.shared.queue.Do(ctx, kind, func(ctx context.Context) (err error) {
		defer process.CatchPanic(&err)
		if j.value, err = work(ctx, &j.progress); err != nil {
			j.progress.Store(0) // it may be going back to wait for a larger lane
		}
		whole = err == nil && ctx.Err() == nil
		return err
	})
	j.shared.mu.Lock()
	defer j.shared.mu.Unlock()
	j.drop()
	if whole {
		j.shared.finished.Put(j.key, j)
	}
	close(j.done)
}

func (j *Job[V]) drop() {
	j.cancel()
	if j.shared.pending[j.key] == j {
		delete(j.shared.pending, j.key)
	}
}

// Leave says that one watcher no longer waits. The work stops with the last.
func (j *Job[V]) Leave() {
	j.shared.mu.Lock()
	defer j.shared.mu.Unlock()
	if j.watchers--; j.watchers == 0 {
		j.drop()
	}
}

// Progress returns what the work last reported, which is 0 while it waits for its turn.
func (j *Job[V]) Progress() int { return int(j.progress.Load()) }

// Wait waits for the work to end, for as long as ctx lasts.
func (j *Job[V]) Wait(ctx context.Context) (V, error) {
	select {
	case <-j.done:
		return j.value, j.err
	case <-ctx.Done():
		return *new(V), ctx.Err()
	}
}
