package lock

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

// A Locker takes locks by name. It is safe for concurrent use, and a
// process should share one: its callers queue in memory, and Redis
// sees them as a single contender.
type Locker struct {
	timing
	rdb     redis.UniversalClient
	id      string
	claims  atomic.Uint64
	running context.Context // ended by Close, with mu held
	stop    context.CancelFunc
	tasks   sync.WaitGroup // every goroutine and every queue
	idle    chan func()    // goroutines that wait for a task read from it
	leaving atomic.Bool    // set while leaveReplica runs

	// mu also guards the queues and all that is in them. It is never
	// held while Redis is being asked.
	mu        sync.Mutex
	queues    map[string]*queue
	listeners map[*redis.Client]*listener
}

// An Option changes how a Locker works.
type Option func(*timing)

// WithTTL sets how long a lock outlives a holder that has died. The
// default is 30 s. Under 10 ms, Lock and TryLock return an error.
func WithTTL(ttl time.Duration) Option {
	// Redis counts whole milliseconds, and we must not count more.
	return func(t *timing) { t.ttl = ttl.Truncate(time.Millisecond) }
}

// New makes a Locker. Close it before closing rdb.
func New(rdb redis.UniversalClient, options ...Option) *Locker {
	l := &Locker{
		timing:    timing{ttl: defaultTTL, patience: defaultPatience},
		rdb:       rdb,
		idle:      make(chan func()),
		id:        rand.Text(),
		queues:    map[string]*queue{},
		listeners: map[*redis.Client]*listener{},
	}
	l.running, l.stop = context.WithCancel(context.Background())
	for _, option := range options {
		option(&l.timing)
	}
	return l
}

// Lock waits for the named lock. ctx bounds the wait, not the lease.
// Lock also gives up if two attempts in a row fail to reach Redis. If
// Redis answers that it is unavailable, as it does while a slot
// migrates, Lock waits until ctx's deadline, or for a minute without one.
//
// If ctx comes from a lease that this Locker gave on the same name,
// Lock re-enters at once, or returns ErrLost if that lease has ended.
func (l *Locker) Lock(ctx context.Context, name string) (*Lease, error) {
	return l.take(name, &waiter{ctx: ctx, blocking: true})
}

// TryLock is like Lock, but returns ErrHeld if the lock is held or
// another caller of this Locker is already waiting for it. It waits
// only while Redis says that it is unavailable, for 10 s at most.
func (l *Locker) TryLock(ctx context.Context, name string) (*Lease, error) {
	return l.take(name, &waiter{ctx: ctx})
}

func (l *Locker) take(name string, w *waiter) (*Lease, error) {
	switch {
	case name == "":
		return nil, errNoName
	case l.ttl < minTTL:
		return nil, errShortTTL
	case l.closed():
		return nil, ErrClosed
	}
	if outer, ok := w.ctx.Value(leaseKey{l, name}).(*Lease); ok {
		return outer.reenter(w.ctx)
	}
	if err := w.ctx.Err(); err != nil {
		return nil, err
	}
	q, err := l.enqueue(keysOf(name), w)
	if err != nil {
		return nil, err
	}
	return q.await(w)
}

// Close ends every wait and every lease, frees their locks and waits
// for the Locker's goroutines. Stop the work under those locks first.
//
// A command in flight cannot be interrupted. If Redis is silent, Close
// returns an error, and the last goroutines end when the client times
// out or is closed.
func (l *Locker) Close() error {
	l.mu.Lock()
	l.stop()
	for _, q := range l.queues {
		q.close()
	}
	l.mu.Unlock()

	finished := make(chan struct{})
	go func() {
		l.tasks.Wait()
		close(finished)
	}()
	select {
	case <-finished:
		return nil
	case <-time.After(l.commandTimeout()):
		return fmt.Errorf("lock: close: %w", errNoAnswer)
	}
}

func (l *Locker) closed() bool { return l.running.Err() != nil }

// newClaim makes an owner id. Each serves one holder and is never used
// again, so a command that arrives late cannot touch a later holder.
func (l *Locker) newClaim() string {
	return l.id + "-" + strconv.FormatUint(l.claims.Add(1), 10)
}
