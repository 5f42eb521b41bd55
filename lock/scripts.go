package lock

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

// The client resends a command whose reply was lost, and the first copy
// may even arrive last. Each script is safe to run twice.
var (
	//go:embed acquire.lua
	acquireLua    string
	acquireScript = redis.NewScript(acquireLua)

	//go:embed renew.lua
	renewLua    string
	renewScript = redis.NewScript(renewLua)

	//go:embed release.lua
	releaseLua    string
	releaseScript = redis.NewScript(releaseLua)
)

// nobody is the successor of a lock that is not handed on.
const nobody = ""

// What release.lua answers when it has no token for a successor.
const (
	notOurs = -1
	freed   = 0
)

// runAcquire returns a grant, or else when to ask again.
func (l *Locker) runAcquire(
	k keys, claim string, blocking bool,
) (won *grant, retryIn time.Duration, err error) {
	sent := time.Now()
	answer, err := l.call(l.running, k, func(ctx context.Context) *redis.Cmd {
		return acquireScript.Run(ctx, l.rdb, k.forClaim(claim),
			claim, l.ttl.Milliseconds(), l.turn().Milliseconds(), blocking)
	})
	switch {
	case err != nil:
		return nil, l.poll(), err
	case answer <= 0:
		// A key lives through its last millisecond.
		expiresIn := time.Duration(1-answer) * time.Millisecond
		return nil, min(expiresIn, l.poll()), nil
	case l.overdue(sent):
		return nil, 0, errNoAnswer
	}
	return &grant{claim: claim, token: answer, sent: sent}, 0, nil
}

func (l *Locker) runRenew(
	ctx context.Context, k keys, claim string,
) (ours bool, err error) {
	answer, err := l.call(ctx, k, func(ctx context.Context) *redis.Cmd {
		return renewScript.Run(ctx, l.rdb, []string{k.lock},
			claim, l.ttl.Milliseconds())
	})
	return answer == 1, err
}

// runRelease returns the successor's token, or freed, or notOurs. With
// yield, a waiting process comes before the successor.
func (l *Locker) runRelease(
	ctx context.Context, k keys, claim, successor string, yield bool,
) (int64, error) {
	return l.call(ctx, k, func(ctx context.Context) *redis.Cmd {
		return releaseScript.Run(ctx, l.rdb, k.forClaim(claim),
			claim, l.ttl.Milliseconds(), l.turn().Milliseconds(),
			successor, yield, k.channel)
	})
}

// call runs send on its own goroutine, so that it can stop waiting. By
// default go-redis ignores the context once a command is in flight.
func (l *Locker) call(
	ctx context.Context, k keys, send func(context.Context) *redis.Cmd,
) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, l.commandTimeout())
	defer cancel()

	reply := make(chan *redis.Cmd, 1)
	l.start(func() {
		cmd := send(ctx)
		reply <- cmd
		if redis.IsReadOnlyError(cmd.Err()) {
			l.leaveReplica(k)
		}
	})
	select {
	case cmd := <-reply:
		// Do not wrap err: a caller would take the client's timeout
		// for the end of its own context.
		if err := cmd.Err(); errors.Is(err, context.DeadlineExceeded) {
			return 0, fmt.Errorf("%w: %s", errNoAnswer, err.Error())
		}
		return cmd.Int64()
	case <-ctx.Done():
		return 0, errNoAnswer
	}
}
