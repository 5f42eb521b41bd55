package judge

import (
	"context"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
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

// MissedOnlyWithstands reports whether the lock meets the goals that its lesson is about, and lacks another property of the solution's.
func (r ExerciseResult) MissedOnlyWithstands(e *course.Exercise) bool {
	return r.Failure != nil && e.Goals[r.Met].ID == course.WithstandsGoal
}

// ExerciseLink returns the start of the exercise's lesson, played by a student's lock.
func ExerciseLink(e *course.Exercise, src source.Source) links.Link {
	link := links.Start(e.Lesson, e.Lesson.Scenarios[0])
	link.Buggy, link.Fixed = e.Versions("")
	link.Exercise = e
	return link.WithYours(versions.FromSource(src, link.Fixed))
}

// Exercise judges a student's lock against an exercise's goals, and stops at the first that
// is not met. It calls onGoal, which may be nil, as it begins each one.
func (j *Judge) Exercise(ctx context.Context, e *course.Exercise, src source.Source, onGoal func(ExerciseResult)) (ExerciseResult, error) {
	link := ExerciseLink(e, src)
	if err := j.compiler.Build(ctx, link.Yours); err != nil {
		return ExerciseResult{}, err
	}
	params := link.Yours.Params(1)
	s := &subject{judge: j, from: link, numbers: Numbers{params, params.TTL}, forExercise: true}
	var result ExerciseResult
	for _, goal := range e.Goals {
		if onGoal != nil {
			onGoal(result)
		}
		for _, p := range goal.Properties {
			failure, err := s.try(ctx, p, func(sim.Verdict) bool { return false })
			if err != nil || failure != nil && failure.Reason != NotOffered {
				result.Failure = failure
				return result, err
			}
		}
		result.Met++
	}
	return result, nil
}
