// Package locktest has locks that block, listen and share, for testing the engine.
package locktest

import (
	"context"
	"time"

	"github.com/locklab-dev/locklab/lock/stages"
)

// Funcs is a lock that is nothing but its two methods. Either may be nil.
type Funcs struct {
	Take, Release func(ctx context.Context, env stages.Env) error
	// TakeShared, if set, gives the lock a read side, which ReleaseShared gives back.
	TakeShared, ReleaseShared func(ctx context.Context, env stages.Env) error
}

// New is the lock's stages.Constructor.
func (f Funcs) New(_ context.Context, env stages.Env) stages.Lock {
	if f.TakeShared != nil {
		return readWrite{bound{f, env}}
	}
	return bound{f, env}
}

type bound struct {
	Funcs
	env stages.Env
}

func (b bound) Lock(ctx context.Context) (context.Context, error) { return ctx, b.call(ctx, b.Take) }
func (b bound) Unlock(ctx context.Context) error                  { return b.call(ctx, b.Release) }

func (b bound) call(ctx context.Context, method func(context.Context, stages.Env) error) error {
	if method == nil {
		return nil
	}
	return method(ctx, b.env)
}

type readWrite struct{ bound }

func (l readWrite) ReadLock() stages.Lock {
	return bound{Funcs{Take: l.TakeShared, Release: l.ReleaseShared}, l.env}
}

// Mutex is its service's mutex, and no more.
var Mutex = Funcs{
	Take:    func(_ context.Context, env stages.Env) error { env.Mutex.Lock(); return nil },
	Release: func(_ context.Context, env stages.Env) error { env.Mutex.Unlock(); return nil },
}

// Woken waits for a message in place of polling. A careless one subscribes only after it
// has been refused, and then waits for ever.
func Woken(careless bool) Funcs {
	return Funcs{
		Take: func(ctx context.Context, env stages.Env) error {
			var messages stages.Subscription
			for {
				took, err := env.Redis.SetNX(ctx, env.Key, stages.ThreadID(ctx), env.TTL).Result()
				if took || err != nil {
					return err
				}
				if messages == nil {
					if messages, err = env.Subscribe(ctx, "freed"); err != nil {
						return err
					}
					defer messages.Close()
					if !careless {
						continue
					}
				}
				messages.Receive(map[bool]time.Duration{false: env.TTL}[careless])
			}
		},
		Release: func(ctx context.Context, env stages.Env) error {
			if err := env.Redis.Del(ctx, env.Key).Err(); err != nil {
				return err
			}
			return env.Redis.Publish(ctx, "freed", env.Key).Err()
		},
	}
}
