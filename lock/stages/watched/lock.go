// Package watched releases in a transaction, in place of a script.
package watched

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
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
		reply := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL)
		took, err := reply.Result()
		if took || err != nil {
			return ctx, err
		}
		l.Sleep(l.Retry)
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	err := l.Redis.Watch(ctx, func(tx *redis.Tx) error {
		return l.release(ctx, tx)
	}, l.Key)
	// The key had gone, or it changed after the check.
	if errors.Is(err, redis.Nil) ||
		errors.Is(err, redis.TxFailedErr) {
		return stages.ErrNotHeld
	}
	return err
}

// release runs while the key is watched.
func (l *lock) release(ctx context.Context, tx *redis.Tx) error {
	owner, err := tx.Get(ctx, l.Key).Result()
	if err != nil {
		return err
	}
	if owner != l.id {
		return stages.ErrNotHeld
	}
	_, err = tx.TxPipelined(ctx, func(p redis.Pipeliner) error {
		return p.Del(ctx, l.Key).Err()
	})
	return err
}
