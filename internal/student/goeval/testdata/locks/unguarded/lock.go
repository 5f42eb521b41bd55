// Package unguarded watches its key on one connection, and deletes it on another.
package unguarded

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

type lock struct {
	stages.Env
	id string
}

func New(ctx context.Context, env stages.Env) stages.Lock {
	return &lock{Env: env, id: stages.ThreadID(ctx)}
}

func (l *lock) Lock(ctx context.Context) (context.Context, error) {
	for {
		took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
		if took || err != nil {
			return ctx, err
		}
		time.Sleep(l.Retry + rand.N(l.Retry))
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	return l.Redis.Watch(ctx, func(tx *redis.Tx) error {
		if tx.Get(ctx, l.Key).Val() != l.id {
			return stages.ErrNotHeld
		}
		// BUG: this should be tx.
		_, err := l.Redis.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.Del(ctx, l.Key).Err() })
		return err
	}, l.Key)
}
