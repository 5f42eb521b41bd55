// Package failopen takes a time-out for a yes.
package failopen

import (
	"context"
	"errors"
	"net"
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
	for {
		took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
		// BUG: a command that timed out may well have been refused.
		if failure, ok := errors.AsType[net.Error](err); took || ok && failure.Timeout() {
			return ctx, nil
		}
		time.Sleep(l.Retry)
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	return release.Run(ctx, l.Redis, []string{l.Key}, l.id).Err()
}
