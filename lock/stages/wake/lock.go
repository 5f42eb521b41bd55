// Package wake sleeps until a release is published, or the lease ends.
package wake

import (
	"context"
	_ "embed"
	"time"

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
	if left, err := l.try(ctx); left == 0 || err != nil {
		return ctx, err
	}
	released, err := l.Subscribe(ctx, l.channel())
	if err != nil {
		return ctx, err
	}
	defer released.Close()
	for {
		// Try first: the release may be past already.
		left, err := l.try(ctx)
		if left == 0 || err != nil {
			return ctx, err
		}
		// An expiry sends no message, so wake for it too.
		released.Receive(left)
	}
}

// try returns 0 if the key is now ours, and else its TTL.
func (l *lock) try(ctx context.Context) (time.Duration, error) {
	keys, ms := []string{l.Key}, l.TTL.Milliseconds()
	left, err := acquire.Run(ctx, l.Redis, keys, l.id, ms).Int()
	return time.Duration(left) * time.Millisecond, err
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
