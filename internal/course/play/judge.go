package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// Trial is what a lock is judged under.
type Trial struct {
	Faults     []sim.ActionKind
	MaxFaults  int  // in one run
	DuringSale bool // as in search.Query
	// Verdicts, if set, are the only ones whose counterexamples are wanted.
	Verdicts []sim.Verdict
	// Limits, if set, run the search at once, outside the budget that pages share.
	Limits *Limits
}

// Limits are when a search with no budget gives up.
type Limits struct {
	States int
	Time   time.Duration
	Seen   atomic.Int64 // the states so far, kept up to date by the search
}

// Judgement is what was found out about a lock.
type Judgement struct {
	Query search.Query // what was searched
	// Result has no findings if the lock has a Defect and breaks no verdict, since
	// it means nothing that a verdict holds for a lock that does not work.
	search.Result
	// Broken has a shortest run for each verdict that breaks.
	Broken map[sim.Verdict]Counterexample
	// Defect is how the lock fails alone and with no fault, or nil.
	Defect *Defect
}

// Counterexample is a run, and a link to the step at which it goes wrong.
type Counterexample struct {
	Link  Link
	Story course.Story
}

// Status sums the judgement up. A lock with a defect is Broken.
func (j Judgement) Status() search.Status {
	if j.Defect != nil {
		return search.Broken
	}
	return j.Result.Status()
}

// Judge searches the version that a link shows, with the link's numbers and
// arrivals and none of its moves. The links that it returns stay in that link's
// lesson. For a student's code that cannot be run, the error is source.Problems.
func (p *Player) Judge(ctx context.Context, link Link, trial Trial) (Judgement, error) {
	q := search.Query{Faults: search.Ordered(trial.Faults), MaxFaults: trial.MaxFaults, DuringSale: trial.DuringSale}
	link = link.afresh(search.WithReplicaFor(q.Faults, link.Params))
	q = p.query(link, q)
	defect, err := p.findDefect(ctx, link)
	if err != nil {
		return Judgement{}, err
	}
	result, err := p.search(ctx, link, q, trial.Limits)
	if result, err = withDefect(result, err, defect); err != nil {
		return Judgement{}, err
	}
	j := Judgement{Query: q, Result: result, Broken: map[sim.Verdict]Counterexample{}, Defect: defect}
	for verdict, finding := range result.Findings {
		if finding.Status != search.Broken || trial.Verdicts != nil && !slices.Contains(trial.Verdicts, verdict) {
			continue
		}
		if j.Broken[verdict], err = p.counterexample(ctx, link, finding.Moves, verdict); err != nil {
			return Judgement{}, err
		}
	}
	return j, nil
}

// afresh returns the start of a run of the version on show, with no moves and the given numbers.
func (l Link) afresh(params sim.Params) Link {
	l.Side, l.Mode, l.Params = l.Single(), Guided, params
	l.Scenario, l.Challenge, l.Claimed, l.Moves, l.Pause, l.Step = nil, nil, false, nil, 0, 0
	return l
}

// query completes a query, so that it starts at the link's step.
func (p *Player) query(l Link, q search.Query) search.Query {
	q.Setup, q.Moves, q.Pause, q.Step = l.Version(l.Side).SetupWith(p.Compiler, l.Params), l.Moves, l.Pause, l.Step
	return q
}

// join returns the job for a query that starts at a link. Leave it after use.
func (p *Player) join(from Link, q search.Query) (*admit.Job[search.Result], error) {
	q.Faults = search.Ordered(q.Faults)
	key := fmt.Sprintln(from.runName(), from.Pause, from.Step, q.Faults, q.MaxFaults, q.DuringSale, q.Goal)
	return p.searches.Join(admit.Search, key, func(ctx context.Context, seen *atomic.Int64) (search.Result, error) {
		return search.Run(ctx, p.cache, q, seen)
	})
}

func resultSize(result search.Result) int {
	const resultBytes, moveBytes = 500, 128
	size := resultBytes + len(result.LockError)
	for _, finding := range result.Findings {
		size += moveBytes * cap(finding.Moves)
	}
	return size
}

// runName is equal for two links that play one version through the same numbers and moves.
func (l Link) runName() string {
	version := l.Version(l.Single())
	return version.Name + l.conditions()
}

func (p *Player) search(ctx context.Context, from Link, q search.Query, limits *Limits) (search.Result, error) {
	if limits != nil {
		ctx, cancel := context.WithTimeout(ctx, limits.Time)
		defer cancel()
		q.Budget = limits.States
		return search.Run(ctx, p.cache, q, &limits.Seen)
	}
	job, err := p.join(from, q)
	if err != nil {
		return search.Result{}, err
	}
	defer job.Leave()
	return job.Wait(ctx)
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

// counterexample replays a search's moves, and finds the step at which the verdict breaks.
func (p *Player) counterexample(ctx context.Context, link Link, moves []sim.Move, verdict sim.Verdict) (Counterexample, error) {
	link.Moves = moves
	track, err := p.load(ctx, link)
	if err != nil {
		return Counterexample{}, err
	}
	story := track.replays[0].Story
	link.Step = slices.IndexFunc(story.Run.Frames, func(f sim.Frame) bool { return f.Broken.Has(verdict) })
	if link.Step < 0 {
		// A search skips the retries whose outcome it knows, so it can get further than a replay.
		if story.Run.Ending != replay.CutOff {
			return Counterexample{}, fmt.Errorf("the search's run does not break %s when it is replayed: %s", verdict, link)
		}
		link.Step = len(story.Run.Frames) - 1
	}
	return Counterexample{link, story}, nil
}
