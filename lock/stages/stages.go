// Package stages holds all that a teaching lock may use. Each folder below it
// is one stage on the way to a sound Redis lock. Most have a bug on purpose,
// so none belongs in a real service.
package stages

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// ErrNotHeld is what Unlock returns when the lock is no longer the caller's.
var ErrNotHeld = errors.New("the lock is not held by this thread")

// Lock is one thread's handle on a distributed lock.
type Lock interface {
	// Lock waits until the lock is taken. The holder works with the returned
	// context. A stage may cancel it, to say that the lock is lost.
	Lock(ctx context.Context) (context.Context, error)
	// Unlock gives the lock back.
	Unlock(ctx context.Context) error
}

// ReadWriteLock is a Lock that readers can also share.
type ReadWriteLock interface {
	Lock
	// ReadLock returns the same lock, for a holder that only reads.
	ReadLock() Lock
}

// Constructor makes a lock for the thread whose id is in ctx.
type Constructor func(ctx context.Context, env Env) Lock

// Env is what a stage is given. It may gain fields, so set them by name.
type Env struct {
	Clock

	Redis *redis.Client   // holds the lock's key
	Nodes []*redis.Client // for a stage that asks for several; Redis is the first
	Key   string          // the lock's name

	TTL        time.Duration // how long a lease lasts
	Retry      time.Duration // the pause between two tries
	RenewEvery time.Duration // the pause between two renewals

	// The rest are ways to wait. Like Clock, they stand in for
	// the real thing, so that a wait can take virtual time.

	// Mutex is shared by the threads of one service.
	Mutex sync.Locker
	// NewQueue makes an empty queue.
	NewQueue func() Queue
	// Subscribe returns once Redis has confirmed the subscription.
	Subscribe func(ctx context.Context, channel string) (Subscription, error)
}

// Queue stands in for a channel whose buffer is never full.
type Queue interface {
	Send(item string)
	// Receive reports false if nothing came in time. A timeout of 0 is for ever.
	Receive(timeout time.Duration) (item string, ok bool)
}

// Subscription is a connection that listens to a Redis channel.
type Subscription interface {
	// Receive reports false if nothing came in time. A timeout of 0 is for ever.
	Receive(timeout time.Duration) (message string, ok bool)
	Close()
}

// Clock stands in for package time, so that the same code can run on virtual
// time in a lesson and on real time under load.
type Clock interface {
	Now() time.Time
	Sleep(d time.Duration)
	// AfterFunc calls f once, after d, on a timer thread with an id of its own.
	// stop cancels the timer, and reports false if f has already started.
	AfterFunc(d time.Duration, f func(ctx context.Context)) (stop func() bool)
	// Jitter returns a pause shorter than limit that differs between services.
	Jitter(limit time.Duration) time.Duration
}
