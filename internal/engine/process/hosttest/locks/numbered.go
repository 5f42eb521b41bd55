package locks

import (
	"context"

	"github.com/locklab-dev/locklab/lock/stages"
)

// numbered asks for the key once, and sets a timer that Unlock stops.
type numbered struct {
	stages.Env
	stop func() bool
}

func newNumbered(_ context.Context, env stages.Env) stages.Lock { return &numbered{Env: env} }

func (l *numbered) Lock(ctx context.Context) (context.Context, error) {
	err := l.Redis.Do(ctx, "SETNX", l.Key, stages.ThreadID(ctx)).Err()
	l.stop = l.AfterFunc(l.RenewEvery, func(context.Context) {})
	return ctx, err
}

func (l *numbered) Unlock(ctx context.Context) error {
	l.stop()
	return l.Redis.Do(ctx, "DEL", l.Key).Err()
}
