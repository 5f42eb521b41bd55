// Package local locks a mutex, and sends Redis nothing.
package local

import (
	"context"

	"github.com/locklab-dev/locklab/lock/stages"
)

type lock struct{ stages.Env }

// New makes the lock.
func New(_ context.Context, env stages.Env) stages.Lock {
	return &lock{Env: env}
}

func (l *lock) Lock(
	ctx context.Context,
) (context.Context, error) {
	// BUG: each service has a mutex of its own.
	l.Mutex.Lock()
	return ctx, nil
}

func (l *lock) Unlock(context.Context) error {
	l.Mutex.Unlock()
	return nil
}
