package classroom

import (
	"context"
	"time"
)

// recheckAfter is how long one write speaks for the store.
const recheckAfter = 15 * time.Second

type writeResult struct {
	err error
	at  time.Time
}

func (r *Room) noteWrite(ctx context.Context, err error) {
	if ctx.Err() == nil { // a request that was given up says nothing of the store
		r.lastWrite.Store(&writeResult{err, time.Now()})
	}
}

// StoreFailure returns why the class can store nothing now, or nil. It goes by the latest write, and
// asks the store if there was none lately, since the students may be on another server.
func (r *Room) StoreFailure(ctx context.Context) error {
	if last := r.lastWrite.Load(); last != nil && time.Since(last.at) < recheckAfter {
		return last.err
	}
	err := r.store.Check(ctx)
	r.noteWrite(ctx, err)
	return err
}
