package locks

import (
	"context"

	"github.com/locklab-dev/locklab/lock/stages"
)

// handover waits a TTL for a timer to hand it a word, and sets the key to that.
type handover struct{ stages.Env }

func newHandover(_ context.Context, env stages.Env) stages.Lock { return &handover{Env: env} }

func (l *handover) Lock(ctx context.Context) (context.Context, error) {
	words := l.NewQueue()
	l.AfterFunc(l.RenewEvery, func(context.Context) { words.Send("go") })
	word, ok := words.Receive(l.TTL)
	if !ok {
		word = "late"
	}
	return ctx, l.Redis.Do(ctx, "SETNX", l.Key, word).Err()
}

func (l *handover) Unlock(ctx context.Context) error {
	return l.Redis.Do(ctx, "DEL", l.Key).Err()
}
