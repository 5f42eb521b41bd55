package loadlab

import (
	"context"

	"github.com/locklab-dev/locklab/lock"
	"github.com/locklab-dev/locklab/lock/stages"
)

// finalConstructor adapts package lock to the stages' interface. A shop's threads share one
// locker, which lasts as long as the process.
func finalConstructor(env stages.Env) stages.Constructor {
	locker := lock.New(env.Redis, lock.WithTTL(env.TTL))
	return func(_ context.Context, own stages.Env) stages.Lock {
		return &finalLock{locker: locker, name: own.Key}
	}
}

type finalLock struct {
	locker *lock.Locker
	name   string
	lease  *lock.Lease
}

func (l *finalLock) Lock(ctx context.Context) (_ context.Context, err error) {
	if l.lease, err = l.locker.Lock(ctx, l.name); err != nil {
		return ctx, err
	}
	return stages.WithToken(l.lease.Context(), l.lease.Token()), nil
}

func (l *finalLock) Unlock(ctx context.Context) error { return l.lease.Unlock(ctx) }
