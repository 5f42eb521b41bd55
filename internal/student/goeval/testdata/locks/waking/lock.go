// Package waking is a right lock whose waiters listen for its release, and ask again on a ticker in case they miss it.
package waking

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var release = redis.NewScript(`return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0`)

type lock struct {
	stages.Env
	id string
}

func New(ctx context.Context, env stages.Env) stages.Lock {
	return &lock{Env: env, id: stages.ThreadID(ctx)}
}

func (l *lock) Lock(ctx context.Context) (context.Context, error) {
	releases := l.Redis.Subscribe(ctx, l.Key)
	defer releases.Close()
	ticker := time.NewTicker(l.TTL / 2)
	defer ticker.Stop()
	for {
		took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
		if took || err != nil {
			return ctx, err
		}
		select {
		case <-releases.Channel():
		case <-ticker.C:
		}
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	defer l.Redis.Publish(ctx, l.Key, "free")
	return release.Run(ctx, l.Redis, []string{l.Key}, l.id).Err()
}
