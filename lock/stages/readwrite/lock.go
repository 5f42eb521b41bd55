// Package readwrite gives each hold a lease of its own.
package readwrite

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
	id   string // the holder's field in the hash
	mode string // and that field's value
}

// New makes the lock, for a writer.
func New(ctx context.Context, env stages.Env) stages.Lock {
	id := stages.ThreadID(ctx)
	return &lock{Env: env, id: id, mode: "write"}
}

// ReadLock returns the same lock, for a reader.
func (l *lock) ReadLock() stages.Lock {
	return &lock{Env: l.Env, id: l.id, mode: "read"}
}

func (l *lock) Lock(
	ctx context.Context,
) (context.Context, error) {
	for {
		took, err := l.try(ctx)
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

// try first asks who the holders are, since a script
// must be given every key that it reads.
func (l *lock) try(ctx context.Context) (bool, error) {
	holders, err := l.Redis.HKeys(ctx, l.Key).Result()
	if err != nil {
		return false, err
	}
	keys := []string{l.Key, l.lease(l.id)}
	args := []any{l.id, l.TTL.Milliseconds(), l.mode}
	for _, holder := range holders {
		keys = append(keys, l.lease(holder))
		args = append(args, holder)
	}
	return acquire.Run(ctx, l.Redis, keys, args...).Bool()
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
	keys := []string{l.Key, l.lease(l.id)}
	ms := l.TTL.Milliseconds()
	return script.Run(ctx, l.Redis, keys, l.id, ms).Bool()
}

// lease names the key that lives while a holder does.
func (l *lock) lease(id string) string { return l.Key + ":" + id }
