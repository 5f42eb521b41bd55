package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// ExerciseResult is how far a lock got through the goals, which are taken in order.
type ExerciseResult struct {
	Met int
	// Failure is why the next goal was not met, or nil.
	Failure *Failure
}

// Passes reports whether every goal was met.
func (r ExerciseResult) Passes(e *course.Exercise) bool { return r.Met == len(e.Goals) }

// ExerciseLink returns the start of the exercise's lesson, played by a student's lock.
func ExerciseLink(e *course.Exercise, src source.Source) links.Link {
	return withLock(links.Start(e.Lesson, e.Lesson.Scenarios[0]), e, src, "")
}

// withLock gives a run the exercise's two versions and the student's, all with one sale, as in Exercise.Versions.
func withLock(link links.Link, e *course.Exercise, src source.Source, sale string) links.Link {
	link.Buggy, link.Fixed = e.Versions(sale)
	link.Exercise = e
	return link.WithYours(versions.FromSource(src, link.Fixed))
}

// Exercise judges a student's lock against an exercise's goals, and stops at the first that
// is not met. It calls onGoal, which may be nil, as it begins each one.
func (j *Judge) Exercise(ctx context.Context, e *course.Exercise, src source.Source, onGoal func(ExerciseResult)) (ExerciseResult, error) {
	if err := j.compiler.Build(ctx, ExerciseLink(e, src).Yours); err != nil {
		return ExerciseResult{}, err
	}
	a := attempt{j, e, src}
	var result ExerciseResult
	for _, goal := range e.Goals {
		if onGoal != nil {
			onGoal(result)
		}
		var err error
		if result.Failure, err = a.goal(ctx, goal); err != nil || result.Failure != nil {
			return result, err
		}
		result.Met++
	}
	return result, nil
}

// attempt is one lock, for one exercise.
type attempt struct {
	judge    *Judge
	exercise *course.Exercise
	src      source.Source
}

// goal goes on after a search that has no answer, since a run may still show what is wrong.
func (a attempt) goal(ctx context.Context, goal *course.Goal) (undecided *Failure, unjudged error) {
	for _, s := range goal.Searches {
		switch failure, err := a.search(ctx, s); {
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
			if failure, err := a.play(ctx, run, ttl); err != nil || failure != nil {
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
func (a attempt) link(sale string) links.Link {
	return withLock(links.Link{Lesson: a.exercise.Lesson, Mode: links.Guided}, a.exercise, a.src, sale)
}

func (a attempt) search(ctx context.Context, s course.Search) (*Failure, error) {
	link := a.link(s.Sale)
	link.Params = link.Yours.Params(s.Clients)
	found, err := a.judge.Verdicts(ctx, link, Trial{Faults: s.Faults, MaxFaults: 1, DuringSale: s.DuringSale, Verdicts: s.Verdicts})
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
