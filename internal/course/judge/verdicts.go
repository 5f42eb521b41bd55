package judge

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/rules"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Trial is what a lock is judged under.
type Trial struct {
	Faults    []sim.ActionKind
	MaxFaults int           // in one run
	Lease     time.Duration // as in sim.Setup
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
	Link  links.Link
	Story course.Story
}

// Status sums the judgement up. A lock with a defect is Broken.
func (j Judgement) Status() search.Status {
	if j.Defect != nil {
		return search.Broken
	}
	return j.Result.Status()
}

// Verdicts searches the version that a link shows, with the link's numbers and
// arrivals and none of its moves. The links that it returns stay in that link's
// lesson.
func (j *Judge) Verdicts(ctx context.Context, link links.Link, trial Trial) (Judgement, error) {
	q := search.Query{Faults: trial.Faults, MaxFaults: trial.MaxFaults, Setup: sim.Setup{Lease: trial.Lease}}
	link = link.Afresh(search.WithReplicaFor(q.Faults, link.Params))
	q = j.query(link, q)
	defect, err := j.Defect(ctx, link)
	if err != nil {
		return Judgement{}, err
	}
	result, err := j.search(ctx, link, q, defect, trial.Limits)
	if err != nil {
		return Judgement{}, err
	}
	found := Judgement{Query: q, Result: result, Broken: map[sim.Verdict]Counterexample{}, Defect: defect}
	for verdict, finding := range result.Findings {
		if finding.Status != search.Broken {
			continue
		}
		if found.Broken[verdict], err = j.counterexample(ctx, link, finding, verdict); err != nil {
			return Judgement{}, err
		}
	}
	return found, nil
}

func (j *Judge) search(ctx context.Context, from links.Link, q search.Query, defect *Defect, limits *Limits) (search.Result, error) {
	if limits != nil {
		ctx, cancel := context.WithTimeout(ctx, limits.Time)
		defer cancel()
		q.Budget = limits.States
		result, err := search.Run(ctx, j.redis, q, &limits.Seen)
		return withDefect(result, err, defect)
	}
	s, err := j.Start(from, q, defect)
	if err != nil {
		return search.Result{}, err
	}
	defer s.Leave()
	return s.Result(ctx)
}

// counterexample replays a search's moves, and finds the step at which the verdict breaks.
func (j *Judge) counterexample(ctx context.Context, link links.Link, found search.Finding, verdict sim.Verdict) (Counterexample, error) {
	link.Moves = found.Moves
	story, err := j.replay(ctx, link)
	if err != nil {
		return Counterexample{}, err
	}
	link.Step = slices.IndexFunc(story.Run.Frames, func(f sim.Frame) bool { return f.Broken.Has(verdict) })
	if rules.Verdicts.Has(verdict) { // which no frame shows
		link.Step = min(found.Steps, len(story.Run.Frames)-1)
	}
	if link.Step < 0 {
		// A search skips the retries whose outcome it knows, so it can get further than a replay.
		if story.Run.Ending != replay.CutOff {
			return Counterexample{}, fmt.Errorf("the search's run does not break %s when it is replayed: %s", verdict, link)
		}
		link.Step = len(story.Run.Frames) - 1
	}
	return Counterexample{link, story}, nil
}
