package judge_test

import (
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

// widerThan names, for a property, one that tries all that it does.
var widerThan = map[string]string{"crash-in-sale": "crash", "slow-release": "own-release"}

// notAsked has the properties that a solution has and its exercise must not ask for, with the reason.
var notAsked = map[string]map[string]string{
	"setnx": {
		"lease-length":     "it sets no TTL, and the exercise gives no length for an answer that does",
		"renews-each-sale": "it outlasts slow work only because it has no TTL, and an answer with a TTL is right",
	},
}

func asks(e *course.Exercise, property string) bool {
	return slices.ContainsFunc(e.Goals, func(g *course.Goal) bool { return slices.Contains(g.Asks, property) })
}

func TestEachExerciseAsksForAllThatItsSolutionWithstands(t *testing.T) {
	t.Parallel()
	c := coursetest.Load(t)
	for _, language := range testkit.Pick(source.Languages[:1], source.Languages) {
		for _, e := range c.Exercises {
			t.Run(string(language)+"/"+e.ID, func(t *testing.T) {
				player := playerFor(t, language)
				src, err := source.New(solutionOf(e, language)...)
				testkit.Must(t, err)
				for _, p := range c.Properties {
					if p.Group != course.Bug || p.ExercisesOnly || asks(e, p.ID) || asks(e, widerThan[p.ID]) {
						continue
					}
					only := *e
					only.Goals = []*course.Goal{{Properties: []*course.Property{p}}}
					result, err := player.Judge.Exercise(t.Context(), &only, src, nil)
					if !notjudged.Is(err) { // as a property is that no run tries
						testkit.Must(t, err)
					}
					if has, excused := result.Passes(&only), notAsked[e.ID][p.ID] != ""; has != excused {
						t.Errorf("%s is not asked for; the solution has it: %t; a reason is listed: %t", p.ID, has, excused)
					}
				}
			})
		}
	}
}

func TestEachPropertyThatAnExerciseWithstandsHasAHint(t *testing.T) {
	c := coursetest.Load(t)
	for _, e := range c.Exercises {
		for _, id := range e.Withstands {
			if c.Property(id).Hint == nil {
				t.Errorf("%s asks for %s, which has no hint", e.ID, id)
			}
		}
	}
}
