package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/rules"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/notjudged"
)

const (
	// mostStates is where a property's search gives up. A sound lock needs a few thousand.
	mostStates = 300_000
	// mostReplayed is where an exercise's search gives up, since a class is waiting. A sound lock needs a tenth of it.
	mostReplayed = 400_000
	// mostSteps bounds its runs. A sound lock's states repeat long before.
	mostSteps = 200
)

// The errors for a search that has no answer, through no mistake that it could show.
var (
	errNoTime   = notjudged.Because("not-judged.search-time")
	errNoMemory = notjudged.Because("not-judged.search-memory")
	errUntried  = notjudged.Because("not-judged.untried")
)

// subject is one student's lock, while it is being judged. It is safe for concurrent use.
type subject struct {
	judge *Judge
	// from has the lock as Yours, and the lesson and the two versions that its runs are shown beside.
	from    links.Link
	numbers Numbers
	// forExercise holds it to the exercise's numbers, and lets it turn nobody away.
	forExercise bool
	states      atomic.Int64 // searched so far
}

// link returns a run in which all three versions make one kind of sale, so that they can be compared.
func (s *subject) link(sale string, params sim.Params) links.Link {
	link := s.from.Afresh(params)
	withSale := func(v *versions.Version) *versions.Version { return link.Lesson.Version(v.Stage + "+" + sale) }
	link.Buggy, link.Fixed = withSale(link.Buggy), withSale(link.Fixed)
	return link.WithYours(versions.FromSource(link.Yours.Editable(), withSale(link.Yours.Like())))
}

// try returns how the lock lacks a property, or nil. It leaves out the verdicts that are
// excused. It goes on after a search that has no answer, since a run may still show what is wrong.
func (s *subject) try(ctx context.Context, p *course.Property, excused func(sim.Verdict) bool) (failure *Failure, unjudged error) {
	var undecided *Failure
	for _, trial := range p.Searches {
		if trial.Verdicts = slices.DeleteFunc(slices.Clone(trial.Verdicts), excused); len(trial.Verdicts) == 0 {
			continue
		}
		switch failure, err := s.search(ctx, p, trial); {
		case errors.Is(err, errNoTime), errors.Is(err, errNoMemory), errors.Is(err, errUntried):
			unjudged = err
		case err != nil || failure != nil && failure.Reason != Undecided:
			return failure.of(p), err
		default:
			undecided = cmp.Or(undecided, failure)
		}
	}
	for _, run := range p.Runs {
		if failure, err := s.play(ctx, run); err != nil || failure != nil {
			return failure.of(p), err
		}
	}
	if undecided != nil {
		return undecided.of(p), nil
	}
	return nil, unjudged
}

func (s *subject) search(ctx context.Context, p *course.Property, trial course.Search) (*Failure, error) {
	link := s.link(trial.Sale, s.params(trial))
	defect, err := s.judge.Defect(ctx, link)
	if err != nil || defect != nil {
		return defect.failure(), err
	}
	q := search.Query{Faults: trial.Faults, MaxFaults: 1, DuringSale: trial.DuringSale, AllowPanics: true, MaxSteps: mostSteps, Budget: mostStates}
	if q.Lease = s.numbers.Lease; s.forExercise {
		q.MaxReplayed = mostReplayed
	}
	if p.Group == course.Bug {
		trial.Verdicts = append(trial.Verdicts, rules.NoPanic)
	} else {
		q.Goal = trial.Verdicts[0]
	}
	failure, result, err := s.searchOnce(ctx, link, q, trial.Verdicts)
	met := func(witness sim.Verdict) bool { return result.Findings[witness].Status == search.Broken }
	tried := trial.Sometimes == "" || met(trial.Sometimes)
	// A rival that gives up is gone before the lease ends. So it comes again, later.
	if err == nil && failure == nil && len(link.Clients) > 1 && len(trial.Faults) > 0 && (met(rules.GaveUp) || q.Goal != "") {
		if trial.Stagger = 4 * usualLease; slices.Contains(trial.Verdicts, sim.Progress) {
			trial.Verdicts = append(trial.Verdicts, rules.NotShutOut)
		}
		failure, result, err = s.searchOnce(ctx, s.link(trial.Sale, s.params(trial)), q, trial.Verdicts)
		tried = tried || met(trial.Sometimes)
	}
	if err == nil && failure == nil && !tried {
		return nil, errUntried
	}
	return failure, err
}

func (s *subject) params(trial course.Search) sim.Params {
	if s.from.Yours.Nodes > 1 {
		trial.Clients = min(trial.Clients, 2) // each has five times the commands to put in order
	}
	params := search.WithReplicaFor(trial.Faults, s.numbers.For(trial.Clients))
	if trial.Threads > 1 {
		params.Threads = trial.Threads
	}
	for i := range params.Clients {
		client := &params.Clients[i]
		client.Arrive, client.Sales = s.numbers.stretch(time.Duration(i)*trial.Stagger), trial.Sales
		client.Work, client.Input = cmp.Or(s.numbers.stretch(trial.Work), client.Work), ""
		if i > 0 && len(trial.Faults) > 0 {
			client.Sales = 1 // services are alike, so one with more is enough to show what a fault leaves behind
		}
		if trial.Sale == "nested" {
			client.Input = shop.Coupon
		}
	}
	return params
}

// searchOnce returns the verdict that breaks soonest, if one does.
func (s *subject) searchOnce(ctx context.Context, link links.Link, q search.Query, verdicts []sim.Verdict) (*Failure, search.Result, error) {
	result, err := s.judge.search(ctx, link, q, nil, nil)
	if err != nil {
		return nil, result, err
	}
	s.states.Add(int64(result.States))
	var first sim.Verdict
	for _, verdict := range verdicts {
		if found := result.Findings[verdict]; found.Status == search.Broken && (first == "" || found.Steps < result.Findings[first].Steps) {
			first = verdict
		}
	}
	switch {
	case first != "":
		run, err := s.judge.counterexample(ctx, link, result.Findings[first], first)
		return &Failure{Reason: Reason(first), Run: &run}, result, err
	case !slices.ContainsFunc(verdicts, func(v sim.Verdict) bool { return result.Findings[v].Status == search.Unknown }):
		return nil, result, nil
	case result.GaveUp == search.TimeLimit:
		return nil, result, errNoTime
	case result.GaveUp == search.MemoryLimit:
		return nil, result, errNoMemory
	}
	return &Failure{Reason: Undecided}, result, nil
}
