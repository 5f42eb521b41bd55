package search

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/locklab-dev/locklab/internal/engine/budget"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/memo"
)

// maxPending bounds the searches that are running or waiting. It leaves room for
// a whole row of the matrix from each student of a large class.
const maxPending = 2000

// Pool runs the searches that pages ask for, within a budget. Equal searches
// share one job. It is safe for concurrent use.
type Pool struct {
	redis    keyspace.Redis
	queue    *budget.Queue
	finished *memo.Cache[string, *Job]

	mu      sync.Mutex
	pending map[string]*Job
}

// Job is one search, and everyone who waits for it.
type Job struct {
	pool     *Pool
	key      string
	cancel   context.CancelFunc
	watchers int // guarded by pool.mu

	seen   atomic.Int64
	done   chan struct{}
	result Result
	err    error
}

// NewPool returns a pool with nothing to do.
func NewPool(redis keyspace.Redis, b *budget.Budget) *Pool {
	return &Pool{redis: redis, queue: b.Searches, finished: memo.Weighted(b.Caches.Results, jobSize), pending: map[string]*Job{}}
}

func jobSize(key string, j *Job) int {
	const jobBytes, moveBytes = 1000, 128
	size := jobBytes + len(key) + len(j.result.LockError)
	for _, finding := range j.result.Findings {
		size += moveBytes * cap(finding.Moves)
	}
	return size
}

// Join returns the job for a query, and starts it if nobody has. run must be
// equal only for equal setups and starting points. Leave the job after use.
func (p *Pool) Join(run string, q Query) (*Job, error) {
	q.Faults = Ordered(q.Faults)
	key := fmt.Sprint(run, q.Faults, q.MaxFaults, q.DuringSale, q.Goal)
	p.mu.Lock()
	defer p.mu.Unlock()
	if job, found := p.finished.Find(key); found {
		return job, nil
	}
	if p.pending[key] == nil {
		if len(p.pending) >= maxPending {
			return nil, ErrQueueFull
		}
		ctx, cancel := context.WithCancel(context.Background())
		p.pending[key] = &Job{pool: p, key: key, cancel: cancel, done: make(chan struct{})}
		go p.pending[key].run(ctx, q)
	}
	p.pending[key].watchers++
	return p.pending[key], nil
}

func (j *Job) run(ctx context.Context, q Query) {
	defer j.finish()
	j.err = j.pool.queue.Do(ctx, func(ctx context.Context) (err error) {
		if j.result, err = Run(ctx, j.pool.redis, q, &j.seen); err != nil {
			j.seen.Store(0) // it may be going back to wait for a larger lane
		}
		return err
	})
}

func (j *Job) finish() {
	p := j.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	j.drop()
	if j.err == nil && !j.result.GaveUp.DependsOnMachine() {
		p.finished.Put(j.key, j)
	}
	close(j.done)
}

func (j *Job) drop() {
	j.cancel()
	if j.pool.pending[j.key] == j {
		delete(j.pool.pending, j.key)
	}
}

// Leave says that one watcher no longer waits. The search stops with the last.
func (j *Job) Leave() {
	j.pool.mu.Lock()
	defer j.pool.mu.Unlock()
	if j.watchers--; j.watchers == 0 {
		j.drop()
	}
}

// Seen returns the number of states so far, which is 0 while the job waits for its turn.
func (j *Job) Seen() int { return int(j.seen.Load()) }

// Result waits for the search to end, for as long as ctx lasts.
func (j *Job) Result(ctx context.Context) (Result, error) {
	select {
	case <-j.done:
		return j.result, j.err
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}
}
