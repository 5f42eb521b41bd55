// Package listen sleeps until a release is published.
package listen

import (
	"context"
	_ "embed"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var (
	//go:embed release.lua
	releaseLua string
	release    = redis.NewScript(releaseLua)
)

const forever = 0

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
	if took, err := l.try(ctx); took || err != nil {
		return ctx, err
	}
	released, err := l.Subscribe(ctx, l.channel())
	if err != nil {
		return ctx, err
	}
	defer released.Close()
	for {
		// BUG: the message may be gone, or never come.
		released.Receive(forever)
		if took, err := l.try(ctx); took || err != nil {
			return ctx, err
		}
	}
}

// try reports whether the key is now ours.
func (l *lock) try(ctx context.Context) (bool, error) {
	return l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
}

func (l *lock) Unlock(ctx context.Context) error {
	keys := []string{l.Key}
	reply := release.Run(ctx, l.Redis, keys, l.id, l.channel())
	ours, err := reply.Bool()
	if err == nil && !ours {
		return stages.ErrNotHeld
	}
	return err
}

func (l *lock) channel() string { return l.Key + ":released" }
