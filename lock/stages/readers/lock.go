// Package readers lets all readers in as one re-entrant holder.
package readers

import (
	"context"
	_ "embed"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

var (
	//go:embed acquire.lua
	acquireLua string
	acquire    = redis.NewScript(acquireLua)

	//go:embed renew.lua
	renewLua string
	renew    = redis.NewScript(renewLua)

	//go:embed release.lua
	releaseLua string
	release    = redis.NewScript(releaseLua)
)

type lock struct {
	stages.Env
	id string // the holder's field in the hash
}

// New makes the lock, for a writer.
func New(ctx context.Context, env stages.Env) stages.Lock {
	return &lock{Env: env, id: stages.ThreadID(ctx)}
}

// ReadLock returns the same lock, for a reader.
func (l *lock) ReadLock() stages.Lock {
	// BUG: one count and one TTL stand for every reader.
	return &lock{Env: l.Env, id: "readers"}
}

func (l *lock) Lock(
	ctx context.Context,
) (context.Context, error) {
	for {
		took, err := l.run(ctx, acquire)
		if took {
			// BUG: Unlock never stops this. See cancel.
			l.AfterFunc(l.RenewEvery, l.keepAlive)
		}
		if took || err != nil {
			return ctx, err
		}
		l.Sleep(l.Retry)
	}
}

// keepAlive runs on a timer thread. It stops by
// itself once the lock is not ours.
func (l *lock) keepAlive(ctx context.Context) {
	if ours, err := l.run(ctx, renew); ours || err != nil {
		l.AfterFunc(l.RenewEvery, l.keepAlive)
	}
}

func (l *lock) Unlock(ctx context.Context) error {
	ours, err := l.run(ctx, release)
	if err == nil && !ours {
		return stages.ErrNotHeld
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
