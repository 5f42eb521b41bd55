package locks

import (
	"context"

	"github.com/locklab-dev/locklab/lock/stages"
)

// guarded is its service's mutex, and no more.
type guarded struct{ stages.Env }

func newGuarded(_ context.Context, env stages.Env) stages.Lock { return &guarded{Env: env} }

func (l *guarded) Lock(ctx context.Context) (context.Context, error) {
	l.Mutex.Lock() // at: block
	return ctx, nil
}

func (l *guarded) Unlock(context.Context) error {
	l.Mutex.Unlock()
	return nil
}
