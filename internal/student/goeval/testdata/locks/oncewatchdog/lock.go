// Package oncewatchdog renews only its service's first sale.
package oncewatchdog

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var release = redis.NewScript(`return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0`)

var renew = redis.NewScript(`return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('PEXPIRE', KEYS[1], ARGV[2]) or 0`)

var watchdog sync.Once

type lock struct {
	stages.Env
	id string
}

func New(ctx context.Context, env stages.Env) stages.Lock {
	return &lock{Env: env, id: uuid.NewString()}
}

func (l *lock) Lock(ctx context.Context) (context.Context, error) {
	for {
		took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
		if err != nil {
			return ctx, err
		}
		if took {
			// BUG: the one watchdog knows only the id of the first lock.
			watchdog.Do(func() { go l.watch(ctx) })
			return ctx, nil
		}
		time.Sleep(l.Retry)
	}
}

func (l *lock) watch(ctx context.Context) {
	for range time.Tick(l.RenewEvery) {
		renew.Run(ctx, l.Redis, []string{l.Key}, l.id, l.TTL.Milliseconds())
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	return release.Run(ctx, l.Redis, []string{l.Key}, l.id).Err()
}
