package judge_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

// Each report has a player of its own, so that no search is cached.
func BenchmarkReport(b *testing.B) {
	for _, stage := range []string{"lua", "cancel", "renewal", "fencing"} {
		version, _ := versions.Find(stage)
		for language, newPlayer := range map[source.Language]func(testing.TB) *play.Player{source.Go: newPlayer, source.Java: javatest.Player} {
			b.Run(string(language)+"/"+stage, func(b *testing.B) {
				states := 0
				for b.Loop() {
					states = report(b, newPlayer(b), version.In(language).Editable().Files()).States
				}
				b.ReportMetric(float64(states), "states")
			})
		}
	}
}
