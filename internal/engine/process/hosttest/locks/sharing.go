package locks

import (
	"context"

	"github.com/locklab-dev/locklab/lock/stages"
)

// sharing sets the key to the side of the lock that it is.
type sharing struct {
	stages.Env
	reads bool
}

func newSharing(_ context.Context, env stages.Env) stages.Lock { return &sharing{Env: env} }

func (l *sharing) Lock(ctx context.Context) (context.Context, error) {
	side := "write"
	if l.reads {
		side = "read"
	}
	return ctx, l.Redis.Do(ctx, "SETNX", l.Key, side).Err()
}

func (l *sharing) Unlock(ctx context.Context) error {
	return l.Redis.Do(ctx, "DEL", l.Key).Err()
}

func (l *sharing) ReadLock() stages.Lock { return &sharing{l.Env, true} }
