// Package exercise judges a student's lock against an exercise's goals. It goes by
// behaviour alone: what the search finds, and what happens in the goals' runs.
package exercise

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Result is how far a lock got through the goals, which are taken in order.
type Result struct {
	Met int
	// Failure is why the next goal was not met, or nil.
	Failure *Failure
}

// Passes reports whether every goal was met.
func (r Result) Passes(e *course.Exercise) bool { return r.Met == len(e.Goals) }

// Link returns the start of the exercise's lesson, played by a student's lock.
func Link(e *course.Exercise, src source.Source) play.Link {
	return withLock(play.Start(e.Lesson, e.Lesson.Scenarios[0]), e, src, "")
}

// withLock gives a run the exercise's two versions and the student's, all with one sale, as in Exercise.Versions.
func withLock(link play.Link, e *course.Exercise, src source.Source, sale string) play.Link {
	link.Buggy, link.Fixed = e.Versions(sale)
	link.Exercise = e
	return link.WithYours(versions.FromSource(src, link.Fixed))
}

// Judge stops at the first goal that is not met. It calls onGoal, which may be nil, as it
// begins each one. For a source that cannot be run, the error is source.Problems. If the machine
// is why there is no result, notjudged.Is is true of the error.
func Judge(ctx context.Context, player *play.Player, e *course.Exercise, src source.Source, onGoal func(Result)) (Result, error) {
	if err := player.Compiler.Build(ctx, Link(e, src).Yours); err != nil {
		return Result{}, err
	}
	j := judge{player, e, src}
	var result Result
	for _, goal := range e.Goals {
		if onGoal != nil {
			onGoal(result)
		}
		var err error
		if result.Failure, err = j.goal(ctx, goal); err != nil || result.Failure != nil {
			return result, err
		}
		result.Met++
	}
	return result, nil
}

type judge struct {
	player   *play.Player
	exercise *course.Exercise
	src      source.Source
}

// goal goes on after a search that has no answer, since a run may still show what is wrong.
func (j judge) goal(ctx context.Context, goal *course.Goal) (undecided *Failure, unjudged error) {
	for _, s := range goal.Searches {
		switch failure, err := j.search(ctx, s); {
		case errors.Is(err, errNoTime), errors.Is(err, errNoMemory):
			unjudged = err
		case err != nil || failure != nil && failure.Reason != Undecided:
			return failure, err
		default:
			undecided = cmp.Or(undecided, failure)
		}
	}
	for _, run := range goal.Runs {
		for _, ttl := range ttls {
			if failure, err := j.play(ctx, run, ttl); err != nil || failure != nil {
				return failure, err
			}
		}
	}
	if undecided != nil {
		return undecided, nil
	}
	return nil, unjudged
}

// The errors for a search that ran out of what the machine gives it.
var (
	errNoTime   = notjudged.Because("not-judged.search-time")
	errNoMemory = notjudged.Because("not-judged.search-memory")
)

// link returns a run in which all three versions make one kind of sale, so that they can be compared.
func (j judge) link(sale string) play.Link {
	return withLock(play.Link{Lesson: j.exercise.Lesson, Mode: play.Guided}, j.exercise, j.src, sale)
}

func (j judge) search(ctx context.Context, s course.Search) (*Failure, error) {
	link := j.link(s.Sale)
	link.Params = link.Yours.Params(s.Clients)
	found, err := j.player.Judge(ctx, link, play.Trial{Faults: s.Faults, MaxFaults: 1, DuringSale: s.DuringSale, Verdicts: s.Verdicts})
	if err != nil {
		return nil, err
	}
	var first *Failure
	for _, verdict := range s.Verdicts {
		if run, broken := found.Broken[verdict]; broken && (first == nil || run.Link.Step < first.Run.Link.Step) {
			first = &Failure{Reason: Reason(verdict), Run: &run}
		}
	}
	switch {
	case found.Defect != nil:
		return &Failure{Reason: Reason(found.Defect.Kind), Run: &found.Defect.Counterexample, Problem: found.Defect.Problem}, nil
	case first != nil || !slices.ContainsFunc(s.Verdicts, func(v sim.Verdict) bool { return found.Findings[v].Status != search.Holds }):
		return first, nil
	case found.GaveUp == search.TimeLimit:
		return nil, errNoTime
	case found.GaveUp == search.MemoryLimit:
		return nil, errNoMemory
	}
	return &Failure{Reason: Undecided}, nil
}
