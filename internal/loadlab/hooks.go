package loadlab

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// commandHook runs before each command but the handshake's, and may refuse it.
type commandHook func(context.Context, redis.Cmder) error

func (h commandHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h commandHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if err := h.before(ctx, cmd); err != nil {
			return err
		}
		return next(ctx, cmd)
	}
}

func (h commandHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		for _, cmd := range cmds {
			if err := h.before(ctx, cmd); err != nil {
				return err
			}
		}
		return next(ctx, cmds)
	}
}

func (h commandHook) before(ctx context.Context, cmd redis.Cmder) error {
	switch cmd.Name() {
	case "hello", "auth", "select", "client":
		return nil
	}
	return h(ctx, cmd)
}

func countCommands(count *atomic.Int64) commandHook {
	return func(context.Context, redis.Cmder) error {
		count.Add(1)
		return nil
	}
}

// prefixKeys adds the load's prefix to every key, so that a sale can say "stock"
// as it does in a lesson. It refuses a command whose keys it cannot find.
func prefixKeys(prefix string) commandHook {
	return func(_ context.Context, cmd redis.Cmder) error {
		args := cmd.Args()
		command := make([]string, len(args))
		for i, arg := range args {
			command[i] = fmt.Sprint(arg)
		}
		if cmd.Name() == "evalsha" {
			command[0] = "eval" // the keys are in the same places
		}
		indexes, err := keyspace.KeyIndexes(command)
		for _, i := range indexes {
			args[i] = prefix + command[i]
		}
		return err
	}
}

// watches is what an optimistic sale has lost. Each WATCH after its first follows an abort.
type watches struct {
	began  time.Time
	aborts int
	wasted time.Duration // before its latest try
}

type watchesKey struct{}

func noteWatch(ctx context.Context, cmd redis.Cmder) error {
	tries, ok := ctx.Value(watchesKey{}).(*watches)
	switch {
	case !ok || cmd.Name() != "watch":
	case tries.began.IsZero():
		tries.began = time.Now()
	default:
		tries.aborts, tries.wasted = tries.aborts+1, time.Since(tries.began)
	}
	return nil
}
