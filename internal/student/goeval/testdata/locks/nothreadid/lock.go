// Package nothreadid lets a second thread of its service in.
package nothreadid

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var release = redis.NewScript(`return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0`)

// BUG: every thread of the service has this id.
var service = uuid.NewString()

type lock struct {
	stages.Env
	id string
}

func New(ctx context.Context, env stages.Env) stages.Lock { return &lock{Env: env, id: service} }

func (l *lock) Lock(ctx context.Context) (context.Context, error) {
	for {
		took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
		if took || err != nil || l.Redis.Get(ctx, l.Key).Val() == l.id {
			return ctx, err
		}
		time.Sleep(l.Retry)
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	return release.Run(ctx, l.Redis, []string{l.Key}, l.id).Err()
}
