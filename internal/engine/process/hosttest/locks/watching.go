package locks

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

// watching joins a list in a transaction, and fails if that is aborted.
type watching struct{ stages.Env }

func newWatching(_ context.Context, env stages.Env) stages.Lock { return &watching{Env: env} }

func (l *watching) Lock(ctx context.Context) (context.Context, error) {
	return ctx, l.Redis.Watch(ctx, func(tx *redis.Tx) error {
		_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			pipe.RPush(ctx, l.Key, "me")
			return nil
		})
		return err
	}, l.Key)
}

func (l *watching) Unlock(ctx context.Context) error {
	return l.Redis.Do(ctx, "DEL", l.Key).Err()
}
