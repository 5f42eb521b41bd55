package judge_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

const passes = "passes"

type answer struct {
	name string
	want string // passes, or the goal that is missed and the reason
	lock lock
}

type lock []source.File

func from(stage string) lock {
	version, err := versions.Find(stage)
	if err != nil {
		panic(err)
	}
	return version.Editable().WithoutHints().Files()
}

func markedLock() lock { return lock{{Name: "lock.go", Text: markedContext}} }

// replace takes pairs of old and new text, in whichever files have them.
func (l lock) replace(pairs ...string) lock {
	for pair := range slices.Chunk(pairs, 2) {
		if !slices.ContainsFunc(l, func(f source.File) bool { return strings.Contains(f.Text, pair[0]) }) {
			panic("no file has " + pair[0])
		}
		for i := range l {
			l[i].Text = strings.ReplaceAll(l[i].Text, pair[0], pair[1])
		}
	}
	return l
}

// with gives a function another body.
func (l lock) with(function, body string) lock {
	head, old, found := course.SplitFunc(l[0], function)
	if !found {
		panic("no function " + function)
	}
	return l.replace(head+old, strings.Replace(head, "(context.Context) error", "(ctx context.Context) error", 1)+"{\n"+body+"\n}")
}

// solved fills a puzzle's gaps with their right lines.
func solved(p course.Puzzle) lock {
	filled := lock(slices.Clone(p.Frame))
	for _, gap := range p.Gaps {
		filled.replace(gap.Mark, gap.Lines)
	}
	return filled
}

func outcomeOf(t testing.TB, player *play.Player, e *course.Exercise, l lock) (outcome string, failure *judge.Failure) {
	t.Helper()
	src, err := source.New(l...)
	testkit.Must(t, err)
	src, err = tidy.Imports(src)
	testkit.Must(t, err)
	result, err := player.Judge.Exercise(t.Context(), e, src, nil)
	testkit.Must(t, err)
	if result.Passes(e) {
		return passes, nil
	}
	return fmt.Sprint(e.Goals[result.Met].ID, " ", result.Failure.Reason), result.Failure
}

func newPlayer(t testing.TB) *play.Player {
	t.Helper()
	return play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
}

func playerFor(t testing.TB, language source.Language) *play.Player {
	t.Helper()
	if language == source.Java {
		return javatest.Player(t)
	}
	return newPlayer(t)
}

func solutionOf(e *course.Exercise, language source.Language) lock {
	_, solution := e.Versions("")
	return solution.In(language).Editable().WithoutHints().Files()
}

func TestBuggyMissesTheLessonsOwnGoalWhileFixedAndThePuzzlePass(t *testing.T) {
	t.Parallel()
	player := newPlayer(t)
	for _, e := range player.Course.Exercises {
		t.Run(e.ID, func(t *testing.T) {
			start, solution := e.Versions("")
			if got, _ := outcomeOf(t, player, e, from(start.Name)); !strings.HasPrefix(got, e.Goals[len(e.Keeps)].ID+" ") {
				t.Errorf("Buggy: %s", got)
			}
			right := map[string]lock{"the puzzle": solved(e.Puzzle)} // which is Fixed in other words
			if testkit.Pick(false, true) {
				right["Fixed"] = from(solution.Name)
			}
			for name, l := range right {
				if got, _ := outcomeOf(t, player, e, l); got != passes {
					t.Errorf("%s: %s", name, got)
				}
			}
		})
	}
}

func TestInJavaBuggyMissesTheLessonsOwnGoalWhileThePuzzlePasses(t *testing.T) {
	t.Parallel()
	player := javatest.Player(t)
	for _, e := range player.Course.Exercises {
		t.Run(e.ID, func(t *testing.T) {
			start, _ := e.Versions("")
			// The exercises that keep many goals take seconds each, so a quick run only compiles them.
			if !testkit.Exhaustive() && !slices.Contains([]string{"setnx", "expire", "token", "lua", "renewal"}, e.ID) {
				src, err := source.New(solved(e.JavaPuzzle)...)
				testkit.Must(t, cmp.Or(err, player.Compiler.Build(t.Context(), judge.ExerciseLink(e, src).Yours)))
				return
			}
			if got, _ := outcomeOf(t, player, e, start.In(source.Java).Editable().Files()); !strings.HasPrefix(got, e.Goals[len(e.Keeps)].ID+" ") {
				t.Errorf("Buggy: %s", got)
			}
			if got, _ := outcomeOf(t, player, e, solved(e.JavaPuzzle)); got != passes || len(e.JavaPuzzle.Gaps) == 0 {
				t.Errorf("the puzzle, with %d gaps: %s", len(e.JavaPuzzle.Gaps), got)
			}
			if !testkit.Exhaustive() {
				return
			}
			if got, _ := outcomeOf(t, player, e, solutionOf(e, source.Java)); got != passes {
				t.Errorf("Fixed: %s", got)
			}
		})
	}
}

func TestRightAnswersPassAndWrongOnesFailForTheirReason(t *testing.T) {
	t.Parallel()
	player := newPlayer(t)
	for number, e := range player.Course.Exercises {
		right := 0
		for _, a := range answers[e.ID] {
			if a.want == passes {
				right++
			}
			// The later exercises keep the earlier ones' goals, so they are the dear ones.
			if number >= testkit.Pick(5, len(player.Course.Exercises)) {
				continue
			}
			t.Run(e.ID+"/"+a.name, func(t *testing.T) {
				got, failure := outcomeOf(t, player, e, a.lock)
				if got != a.want {
					t.Errorf("got %q, want %q", got, a.want)
				}
				if failure != nil {
					wantExplained(t, player, failure)
				}
			})
		}
		if wrong := len(answers[e.ID]) - right; right < 3 || wrong < 3 {
			t.Errorf("%s has only %d right answers and %d wrong ones", e.ID, right, wrong)
		}
	}
}

// wantExplained checks that a failure has whole sentences, and a link that opens on it.
func wantExplained(t *testing.T, player *play.Player, f *judge.Failure) {
	t.Helper()
	for _, lang := range i18n.Languages() {
		said := f.Cause(lang) + " " + strings.Join(f.Conditions(lang), " ")
		if t.Log(said); strings.HasPrefix(said, " ") || strings.Contains(said, "exercise.") {
			t.Errorf("it says %q", said)
		}
	}
	session, err := player.OpenText(t.Context(), f.Run.Link.String())
	testkit.Must(t, err)
	if session.Link.Exercise == nil || session.Link.Side != links.Yours {
		t.Errorf("%s is not the student's run in the exercise", session.Link)
	}
	if got, want := session.Frame().Broken, f.Run.Story.Run.Frames[f.Run.Link.Step].Broken; !slices.Equal(got, want) {
		t.Errorf("the link shows %v broken, and the judge saw %v", got, want)
	}
}

func TestEachCoreLessonAndFencingHasAnExerciseThatTapsCanDo(t *testing.T) {
	c := coursetest.Load(t)
	for _, lesson := range append(slices.Clone(c.Lessons), c.Workbench) {
		if lesson.Part != "core" && lesson.ID != "fencing" && lesson != c.Workbench {
			continue
		}
		e := c.ExerciseOf(lesson)
		if e == nil || len(e.Puzzle.Gaps) == 0 || slices.ContainsFunc(e.Puzzle.Gaps, func(g *course.Gap) bool { return g.Wrong == "" }) {
			t.Fatalf("%s has no exercise, no puzzle or a gap with no wrong line", lesson.ID)
		}
		for _, goal := range e.Goals {
			if len(goal.Hints) < 2 && goal.ID != course.WithstandsGoal {
				t.Errorf("%s needs a hint with the idea, and one with the code", goal.ID)
			}
		}
	}
}

func TestALockThatNeverPausesIsToldSo(t *testing.T) {
	player := newPlayer(t)
	if got, _ := outcomeOf(t, player, player.Course.Exercises[0], from("setnx").replace("l.Sleep(l.Retry)", "")); got != "rivals floods" {
		t.Errorf("got %s", got)
	}
}

func TestARightLockIsNotJudgedOnAMachineWithTooLittleMemory(t *testing.T) {
	c := coursetest.Load(t)
	lua, err := c.Exercise("lua")
	testkit.Must(t, err)
	_, solution := lua.Versions("")
	e := *lua
	e.Goals = []*course.Goal{{Properties: []*course.Property{{Trials: course.Trials{Searches: []course.Search{{Sale: "plain", Clients: 5, Sales: 1, Faults: sim.SearchFaults[:2], Verdicts: []sim.Verdict{sim.Ownership}}}}}}}}
	for bytes, cause := range map[int]string{1000: "error.too-large", 2 * admit.MB: "not-judged.search-memory"} {
		player := play.NewPlayerWithin(c, redistest.Embedded(t), admit.New(bytes).Unhurried(), nil)
		result, err := player.Judge.Exercise(t.Context(), &e, solution.Editable(), nil)
		if failure, ok := errors.AsType[*notjudged.Error](err); !ok || failure.Cause.Key != cause || result.Failure != nil {
			t.Errorf("with %d bytes: got %+v and %v, want %s", bytes, result.Failure, err, cause)
		}
	}
}
