package judge

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/rules"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// Search is a search that is under way, or has ended. Equal ones share their work.
type Search struct {
	Query search.Query

	job    *admit.Job[search.Result]
	defect *Defect
}

// Start begins a search at a link's step. defect is what Defect found of that lock, or nil. Leave the search after use.
func (j *Judge) Start(from links.Link, q search.Query, defect *Defect) (*Search, error) {
	q = j.query(from, q)
	key := fmt.Sprintln(from.RunName(), from.Pause, from.Step, q.Faults, q.MaxFaults, q.DuringSale, q.Goal, q.Lease, q.AllowPanics, q.MaxReplayed)
	job, err := j.searches.Join(admit.Search, key, func(ctx context.Context, seen *atomic.Int64) (search.Result, error) {
		return search.Run(ctx, j.redis, q, seen)
	})
	if err != nil {
		return nil, err
	}
	return &Search{q, job, defect}, nil
}

// Seen returns the number of states so far, which is 0 while the search waits for its turn.
func (s *Search) Seen() int { return s.job.Progress() }

// Result waits for the search to end, for as long as ctx lasts.
func (s *Search) Result(ctx context.Context) (search.Result, error) {
	result, err := s.job.Wait(ctx)
	return withDefect(result, err, s.defect)
}

// Leave says that the caller no longer waits. The search stops unless others do.
func (s *Search) Leave() { s.job.Leave() }

// query completes a query, so that it starts at the link's step. One that allows panics is a property's, and watches for all the rules.
func (j *Judge) query(l links.Link, q search.Query) search.Query {
	lease := q.Lease
	q.Setup, q.Moves, q.Pause, q.Step = l.Version(l.Side).SetupWith(j.compiler, l.Params), l.Moves, l.Pause, l.Step
	if q.Lease = lease; q.AllowPanics {
		q.Workload, q.Sometimes = rules.AddedTo(q.Workload), rules.Witnesses
	}
	q.Faults = search.Ordered(q.Faults) // so that equal searches look equal
	return q
}

// withDefect returns what is worth reporting of a search. A defect explains a panic
// or a lack of sales better than the search can, and makes "holds" meaningless.
func withDefect(result search.Result, err error, defect *Defect) (search.Result, error) {
	_, panics := errors.AsType[*search.PanicError](err)
	_, neverSells := errors.AsType[*search.NoSaleError](err)
	if defect != nil && (panics || neverSells || err == nil && result.Status() != search.Broken) {
		return search.Result{States: result.States}, nil
	}
	return result, explain.Translate(err)
}

func resultSize(result search.Result) int {
	const resultBytes, moveBytes = 500, 128
	size := resultBytes + len(result.LockError)
	for _, finding := range result.Findings {
		size += moveBytes * cap(finding.Moves)
	}
	return size
}
