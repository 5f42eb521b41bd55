package judge_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

// Each report has a player of its own, so that no search is cached.
func BenchmarkReport(b *testing.B) {
	for _, stage := range []string{"lua", "cancel", "renewal", "fencing"} {
		version, _ := versions.Find(stage)
		for _, language := range source.Languages {
			b.Run(string(language)+"/"+stage, func(b *testing.B) {
				states := 0
				for b.Loop() {
					states = report(b, playerFor(b, language), version.In(language).Editable().Files()).States
				}
				b.ReportMetric(float64(states), "states")
			})
		}
	}
}

// BenchmarkExercise judges each exercise's solution, which is tried against every goal.
func BenchmarkExercise(b *testing.B) {
	for _, language := range source.Languages {
		for _, e := range coursetest.Load(b).Exercises {
			b.Run(string(language)+"/"+e.ID, func(b *testing.B) {
				for b.Loop() {
					if got, _ := outcomeOf(b, playerFor(b, language), e, solutionOf(e, language)); got != passes {
						b.Fatal(got)
					}
				}
			})
		}
	}
}
