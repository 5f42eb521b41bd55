package locks

import (
	"context"

	"github.com/locklab-dev/locklab/lock/stages"
)

// listening waits a TTL for a message, and sets the key to that.
type listening struct{ stages.Env }

func newListening(_ context.Context, env stages.Env) stages.Lock { return &listening{Env: env} }

func (l *listening) Lock(ctx context.Context) (context.Context, error) {
	subscription, err := l.Subscribe(ctx, l.Key)
	if err != nil {
		return ctx, err
	}
	word, ok := subscription.Receive(l.TTL)
	if subscription.Close(); !ok {
		word = "late"
	}
	return ctx, l.Redis.Do(ctx, "SETNX", l.Key, word).Err()
}

func (l *listening) Unlock(ctx context.Context) error {
	return l.Redis.Do(ctx, "DEL", l.Key).Err()
}
