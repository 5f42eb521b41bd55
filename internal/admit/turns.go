package admit

import (
	"context"
	"sync"
	"time"
)

// turnLength is more than a sound lock takes to judge. A check that outlasts it goes on,
// and the next one starts, so that one slow lock holds nobody up for long.
const turnLength = 2 * time.Second

// Check runs the many replays and searches that judge one lock, each of which still goes through Do.
// When a class presses Check together, taking one for each core leaves time for others' clicks,
// and the first to press are answered at once. The work must not call Check itself.
func (q *Queue) Check(ctx context.Context, work func() error) error {
	select {
	case q.checks <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	end := sync.OnceFunc(func() { <-q.checks })
	defer end()
	defer time.AfterFunc(turnLength, end).Stop()
	return work()
}
