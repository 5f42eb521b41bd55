package judge_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/mutate"
)

const survivorsFile = "testdata/survivors.yaml"

// mutantsOf changes an exercise's solution, and its puzzle's answer. Both
// languages run the same scripts, so those are changed only under the Go lock.
func mutantsOf(e *course.Exercise, language source.Language) (mutants []mutate.Mutant) {
	files, puzzle := solutionOf(e, language), e.PuzzleIn(language)
	for i, file := range files {
		if language == source.Go || file.Role() == source.Lock {
			mutants = append(mutants, mutate.Of(files, i)...)
		}
	}
	for _, gap := range puzzle.Gaps {
		if language == source.Go || gap.Func != "" {
			mutants = append(mutants, mutate.OfGap(puzzle, gap)...)
		}
	}
	return mutants
}

// survivorsOf returns the names of the mutants that are listed as passing an exercise.
func survivorsOf(t *testing.T, exercise string) (names []string) {
	t.Helper()
	text, err := os.ReadFile(survivorsFile)
	testkit.Must(t, err)
	var kinds []struct {
		Why     string
		Mutants map[string][]string
	}
	testkit.Must(t, yaml.Unmarshal(text, &kinds))
	for _, kind := range kinds {
		for name, exercises := range kind.Mutants {
			if kind.Why != "" && slices.Contains(exercises, exercise) {
				names = append(names, name)
			}
		}
	}
	return names
}

const (
	doesNotCompile = "does not compile"
	fails          = "fails"
)

// fateOf returns doesNotCompile, fails or passes, and for one that fails, why.
func fateOf(t *testing.T, player *play.Player, e *course.Exercise, m mutate.Mutant) (fate, why string) {
	t.Helper()
	isMistake := func(err error) bool {
		_, is := errors.AsType[source.Problems](err)
		return is
	}
	src, err := source.New(m.Files...)
	testkit.Must(t, err)
	if src, err = tidy.Imports(src); err == nil {
		err = player.Compiler.Build(t.Context(), judge.ExerciseLink(e, src).Yours)
	}
	if isMistake(err) {
		return doesNotCompile, ""
	}
	result, err := player.Judge.Exercise(t.Context(), e, src, nil)
	switch {
	case isMistake(err):
		return fails, err.Error()
	case err != nil:
		t.Errorf("%s: %v", m.Name, err)
		return fails, err.Error()
	case result.Passes(e):
		return passes, ""
	}
	return fails, result.Failure.Property.ID + " " + string(result.Failure.Reason)
}

// With -v, this also counts the mutants.
func TestEachMutantFailsUnlessItIsListed(t *testing.T) {
	t.Parallel()
	for _, language := range source.Languages {
		for _, e := range coursetest.Load(t).Exercises {
			t.Run(string(language)+"/"+e.ID, func(t *testing.T) {
				player, mutants, listed := playerFor(t, language), mutantsOf(e, language), survivorsOf(t, e.ID)
				if !testkit.Exhaustive() {
					mutants = sampleOf(mutants, listed, language)
				}
				counts := map[string]int{}
				for _, m := range mutants {
					fate, why := fateOf(t, player, e, m)
					switch counts[fate]++; {
					case fate == passes && !slices.Contains(listed, m.Name):
						t.Errorf("this passes, so mend the judge or list it in %s:\n%q", survivorsFile, m.Name)
					case fate != passes && slices.Contains(listed, m.Name):
						t.Errorf("this is listed as passing, and %s (%s):\n%q", fate, why, m.Name)
					}
				}
				t.Log(counts)
			})
		}
	}
}

// sampleOf leaves out the listed mutants, since one that passes costs as much as twenty that fail.
func sampleOf(mutants []mutate.Mutant, listed []string, language source.Language) []mutate.Mutant {
	mutants = slices.DeleteFunc(mutants, func(m mutate.Mutant) bool { return slices.Contains(listed, m.Name) })
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	return mutants[:min(len(mutants), map[source.Language]int{source.Go: 6, source.Java: 1}[language])]
}

func TestEachListedSurvivorIsAMutantOfItsExercise(t *testing.T) {
	for _, e := range coursetest.Load(t).Exercises {
		mutants := slices.Concat(mutantsOf(e, source.Go), mutantsOf(e, source.Java))
		for _, name := range survivorsOf(t, e.ID) {
			if !slices.ContainsFunc(mutants, func(m mutate.Mutant) bool { return m.Name == name }) {
				t.Errorf("%s has no mutant %q", e.ID, name)
			}
		}
	}
}
