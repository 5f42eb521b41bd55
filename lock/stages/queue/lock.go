// Package queue lets waiters in by the order in which they came.
package queue

import (
	"context"
	_ "embed"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var (
	//go:embed acquire.lua
	acquireLua string
	acquire    = redis.NewScript(acquireLua)

	//go:embed release.lua
	releaseLua string
	release    = redis.NewScript(releaseLua)
)

type lock struct {
	stages.Env
	id string // the thread that made the lock
}

// New makes the lock.
func New(ctx context.Context, env stages.Env) stages.Lock {
	return &lock{Env: env, id: stages.ThreadID(ctx)}
}

func (l *lock) Lock(
	ctx context.Context,
) (context.Context, error) {
	for {
		if took, err := l.try(ctx); took || err != nil {
			return ctx, err
		}
		l.Sleep(l.Retry)
	}
}

// try joins the queue, and takes the key if it is our turn.
func (l *lock) try(ctx context.Context) (bool, error) {
	keys := []string{l.Key, l.Key + ":queue"}
	ms := l.TTL.Milliseconds()
	return acquire.Run(ctx, l.Redis, keys, l.id, ms).Bool()
}

func (l *lock) Unlock(ctx context.Context) error {
	reply := release.Run(ctx, l.Redis, []string{l.Key}, l.id)
	ours, err := reply.Bool()
	if err == nil && !ours {
		return stages.ErrNotHeld
	}
	return err
}
