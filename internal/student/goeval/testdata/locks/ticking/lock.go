// Package ticking is a right lock as Go programmers write one, with a random token and a goroutine that renews it.
package ticking

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var release = redis.NewScript(`return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0`)

var renew = redis.NewScript(`return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('PEXPIRE', KEYS[1], ARGV[2]) or 0`)

type lock struct {
	stages.Env
	id   string
	stop context.CancelFunc
}

func New(ctx context.Context, env stages.Env) stages.Lock { return &lock{Env: env, id: rand.Text()} }

func (l *lock) Lock(ctx context.Context) (context.Context, error) {
	for {
		took, err := l.try(ctx)
		if err != nil {
			return ctx, err
		}
		if took {
			ctx, l.stop = context.WithCancel(ctx)
			go l.watch(ctx)
			return ctx, nil
		}
		select {
		case <-ctx.Done():
			return ctx, ctx.Err()
		case <-time.After(l.Retry):
		}
	}
}

func (l *lock) try(ctx context.Context) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, l.TTL)
	defer cancel()
	return l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
}

func (l *lock) watch(ctx context.Context) {
	ticker := time.NewTicker(l.RenewEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			renew.Run(ctx, l.Redis, []string{l.Key}, l.id, l.TTL.Milliseconds())
		}
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	l.stop()
	ctx = context.WithoutCancel(ctx)
	return release.Run(ctx, l.Redis, []string{l.Key}, l.id).Err()
}
