// Package careful takes an error to mean "I don't know".
package careful

import (
	"context"
	_ "embed"
	"errors"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var (
	//go:embed renew.lua
	renewLua string
	renew    = redis.NewScript(renewLua)

	//go:embed release.lua
	releaseLua string
	release    = redis.NewScript(releaseLua)
)

type lock struct {
	stages.Env
	id string // the thread that made the lock

	mu   sync.Mutex  // Unlock and the timer share stop
	stop func() bool // cancels the timer; nil once unlocked
}

// New makes the lock.
func New(ctx context.Context, env stages.Env) stages.Lock {
	return &lock{Env: env, id: stages.ThreadID(ctx)}
}

func (l *lock) Lock(
	ctx context.Context,
) (context.Context, error) {
	for {
		took, err := l.try(ctx)
		if took {
			l.mu.Lock()
			l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive)
			l.mu.Unlock()
		}
		if took || err != nil {
			return ctx, err
		}
		l.Sleep(l.Retry)
	}
}

// try reports whether the key is now ours.
func (l *lock) try(ctx context.Context) (bool, error) {
	reply := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL)
	if reply.Err() == nil {
		return reply.Val(), nil
	}
	// It may have run, or not. The key can tell.
	owner, err := l.Redis.Get(ctx, l.Key).Result()
	if errors.Is(err, redis.Nil) {
		return false, nil
	}
	return owner == l.id, err
}

// keepAlive runs on a timer thread.
func (l *lock) keepAlive(ctx context.Context) {
	ours, err := l.run(ctx, renew)
	l.mu.Lock()
	defer l.mu.Unlock()
	// Only a plain no means that the lock is lost.
	if l.stop != nil && (ours || err != nil) {
		l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive)
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	l.mu.Lock()
	if l.stop != nil {
		l.stop()
		l.stop = nil
	}
	l.mu.Unlock()

	ours, err := l.run(ctx, release)
	if err == nil && !ours {
		return stages.ErrNotHeld
	}
	if err != nil {
		// This is safe to send twice. A 0 may now
		// mean that the first one worked.
		_, err = l.run(ctx, release)
	}
	return err
}

// run reports whether the script answered 1.
func (l *lock) run(
	ctx context.Context, script *redis.Script,
) (bool, error) {
	keys, ms := []string{l.Key}, l.TTL.Milliseconds()
	return script.Run(ctx, l.Redis, keys, l.id, ms).Bool()
}
