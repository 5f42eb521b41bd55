// Package admit is the one queue for a server's replays, searches and checks, and the one
// budget of memory for those and for its caches. It lets cheap work go before dear work.
//
// Nobody knows what a piece of work will cost until it has run. So all work
// starts in a lane for small jobs, and reports its memory as it grows. A job that
// outgrows that lane moves to one for larger jobs. If that lane is full, the job is
// stopped, and starts again when its turn comes. A waiting job therefore holds no
// memory, and a small job waits only for other small jobs.
//
// Every refusal is a *notjudged.Error, since a machine with more room would not have refused.
package admit

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
)

// Kind says which lanes a job goes through.
type Kind int

// The kinds of job.
const (
	// Lesson is a replay of a scenario as written. Those are few and known to be
	// cheap, so they need not queue with runs whose cost is unknown.
	Lesson Kind = iota
	// Replay is any other run. A page cannot be shown without it.
	Replay
	// Search goes on while the page shows its progress. It waits for as long as its context lasts.
	Search
)

// ErrBusy means that the server has no room for another request just now.
var ErrBusy = notjudged.Because("error.busy")

var (
	errBusyWithLarge = notjudged.Because("error.busy-large")
	// errRequeued stops a job that will start again in the next lane. It is a kind of
	// Canceled, so that the job does not offer a partial result.
	errRequeued = fmt.Errorf("the job must wait for a larger lane: %w", context.Canceled)
)

// IsBusy reports whether an error says only that other work was in the way, so that waiting helps.
func IsBusy(err error) bool { return errors.Is(err, ErrBusy) || errors.Is(err, errBusyWithLarge) }

// tooLargeError is the error for work that needs more bytes than any one job may have.
type tooLargeError struct{ bytes int }

func (e tooLargeError) Error() string { return e.Unwrap().Error() }

func (e tooLargeError) Is(target error) bool { return target == meter.ErrNoMemory }

func (e tooLargeError) Unwrap() error {
	return notjudged.Because("error.too-large", "megabytes", strconv.Itoa(e.bytes/MB))
}

func tooSlow(limit time.Duration) error {
	return notjudged.Because("error.too-heavy", "seconds", i18n.Seconds(limit))
}

// Queue decides when each job runs. It is safe for concurrent use.
type Queue struct {
	routes [Search + 1]route
	room   [len(cacheParts)]int
	checks chan struct{} // has a token for each check whose turn it is
	clicks atomic.Int64
}

// route is the lanes for one kind of job.
type route struct {
	lanes   []*lane       // from the smallest
	maxWait time.Duration // for a slot, or 0 for no limit
}

// lane runs jobs of up to one size, first come first served.
type lane struct {
	slots chan struct{} // has a token for each running job
	bytes int           // that each job may use
	time  time.Duration // that each job may work for
	rest  time.Duration // the longest that a job rests after a slice of work, while people are clicking
}

// NoteClick says that a person has taken a step. Jobs give way while people do, the large ones most.
func (q *Queue) NoteClick() { q.clicks.Add(1) }

// Do runs work when there is room for it. The work must report its memory to
// meter.Of(ctx), stop when ctx ends, and be safe to start again from nothing. It
// must not call Do itself.
//
// Work that passes the last limit has its context cancelled, with the refusal as
// the cause. It may then return nil and keep a partial result. If it returns the
// context's error, Do returns the refusal.
func (q *Queue) Do(ctx context.Context, kind Kind, work func(context.Context) error) error {
	r := q.routes[kind]
	for lane := 0; ; {
		if err := r.enter(ctx, lane); err != nil {
			return err
		}
		reached, err := q.attempt(ctx, r, lane, work)
		if !errors.Is(err, errRequeued) {
			return err
		}
		lane = reached + 1
	}
}

func (r route) enter(ctx context.Context, lane int) error {
	var tooLong <-chan time.Time
	if r.maxWait > 0 {
		tooLong = time.After(r.maxWait)
	}
	select {
	case r.lanes[lane].slots <- struct{}{}:
		return nil
	case <-tooLong:
		if lane == len(r.lanes)-1 {
			return errBusyWithLarge
		}
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// attempt runs work that has a slot, and gives the slot back. It also returns
// the lane that the work was in by the end.
func (q *Queue) attempt(ctx context.Context, r route, lane int, work func(context.Context) error) (int, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	m := startMeter(r.lanes, lane, &q.clicks, stop)
	defer m.finish()
	err := work(meter.With(ctx, m))
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return int(m.lane.Load()), err
}
