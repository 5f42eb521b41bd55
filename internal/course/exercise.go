package course

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

const exerciseFile = "exercise.yaml"

// Exercise asks the student for a lock that meets some goals. It is a folder's exercise.yaml.
type Exercise struct {
	ID     string  // the lesson's, unless given
	Lesson *Lesson `yaml:"-"`
	Title  i18n.Text
	Brief  i18n.Text

	Start    string // the version that the student begins with: Buggy, unless given
	Solution string // one that passes, and lends the lock its nodes: Fixed, unless given
	Blank    bool   // begin with an empty file, and offer Start only as a frame

	// Keeps names goals of earlier exercises. Once loaded, they are at the front of Goals.
	Keeps []string
	Goals []*Goal
	// Withstands names the other properties that the solution has. The course may not have taught them
	// yet, so a miss is explained. Once loaded, they are the last of Goals.
	Withstands []string
	Puzzle     Puzzle
	// JavaPuzzle has the gaps in the solution's Java twin. Once loaded, it has Puzzle's scripts too.
	JavaPuzzle Puzzle `yaml:"java-puzzle"`
}

// Goal is a step on the way to a pass.
type Goal struct {
	ID    string
	Title i18n.Text
	// Asks names properties of the course. Trials make one of the goal's own.
	Asks   []string `yaml:"properties"`
	Trials `yaml:",inline"`
	Hints  []i18n.Text // from the idea to the code

	Properties []*Property `yaml:"-"`
}

// WithstandsGoal is the id of the last goal, which has the properties that an exercise names in Withstands.
const WithstandsGoal = "withstands"

// Exercise returns the exercise with the given id.
func (c *Course) Exercise(id string) (*Exercise, error) {
	return find(c.Exercises, id, func(e *Exercise) string { return e.ID }, "error.exercise")
}

// ExerciseOf returns a lesson's exercise, or nil.
func (c *Course) ExerciseOf(lesson *Lesson) *Exercise {
	if i := slices.IndexFunc(c.Exercises, func(e *Exercise) bool { return e.Lesson == lesson }); i >= 0 {
		return c.Exercises[i]
	}
	return nil
}

// Versions returns Start and Solution with a sale, or with their own if that is empty.
func (e *Exercise) Versions(sale string) (start, solution *versions.Version) {
	start, solution = e.Lesson.Version(e.Start), e.Lesson.Version(e.Solution)
	if sale == "" {
		return start, solution
	}
	return e.Lesson.Version(start.Stage + "+" + sale), e.Lesson.Version(solution.Stage + "+" + sale)
}

// Source returns what the student begins with.
func (e *Exercise) Source(language source.Language) source.Source {
	start, _ := e.Versions("")
	if start = start.In(language); !e.Blank {
		return start.Editable().WithoutHints()
	}
	file := source.File{Name: start.LockFile().Name()}
	if start.Language() == source.Go {
		file.Text = "package mine\n\n"
	}
	empty, _ := source.New(file) // one short file is within every limit
	return empty
}

// PuzzleIn returns the puzzle in a language. It has no gaps if there is none.
func (e *Exercise) PuzzleIn(language source.Language) *Puzzle {
	if language == source.Java {
		return &e.JavaPuzzle
	}
	return &e.Puzzle
}

// readExercise adds the exercise in a lesson's folder, if it has one.
func (c *Course) readExercise(from folder, dir string, lesson *Lesson) error {
	name := path.Join(dir, exerciseFile)
	if !from.has(name) {
		return nil
	}
	if c.ExerciseOf(lesson) != nil {
		return from.mistakeIn(name, 0, errors.New("this lesson of the course already has an exercise"))
	}
	first := lesson.Scenarios[0]
	e := &Exercise{ID: lesson.ID, Lesson: lesson, Start: first.Buggy, Solution: first.Fixed}
	err := read(from, name, e, func() error { return c.checkExercise(e) })
	c.Exercises = append(c.Exercises, e)
	return err
}

func (c *Course) checkExercise(e *Exercise) error {
	if _, err := c.Exercise(e.ID); err == nil || !idPattern.MatchString(e.ID) {
		return inField("id", badID(e.ID))
	}
	err := cmp.Or(
		checkTexts(nil, map[string]i18n.Text{"title": e.Title, "brief": e.Brief}),
		e.Lesson.checkVersion("start", e.Start), e.Lesson.checkVersion("solution", e.Solution),
		inField("goals", checkIDs(e.Goals, func(g *Goal) string { return g.ID })),
	)
	if err != nil {
		return err
	}
	if len(e.Goals) == 0 {
		return inField("goals", errors.New("no goals"))
	}
	for i, goal := range e.Goals {
		if c.goal(goal.ID) != nil && goal.ID != WithstandsGoal {
			return inField("goals", inItem(i, badID(goal.ID)))
		}
		err = cmp.Or(err, withinItem("goals", i, "goal "+goal.ID, c.checkGoal(goal)))
	}
	for i, id := range slices.Backward(e.Keeps) {
		if c.goal(id) == nil || slices.Index(e.Keeps, id) != i {
			return withinItem("keeps", i, "keeps", fmt.Errorf("%q must be a goal of an earlier exercise, named once", id))
		}
		e.Goals = slices.Insert(e.Goals, 0, c.goal(id))
	}
	if len(e.Withstands) > 0 {
		last := &Goal{ID: WithstandsGoal, Title: i18n.Phrase("exercise.withstands"), Asks: e.Withstands}
		err, e.Goals = cmp.Or(err, inField("withstands", c.checkGoal(last))), append(e.Goals, last)
	}
	return cmp.Or(err, e.cutPuzzles())
}

func (c *Course) goal(id string) *Goal {
	for _, e := range c.Exercises {
		if i := slices.IndexFunc(e.Goals, func(g *Goal) bool { return g.ID == id }); i >= 0 {
			return e.Goals[i]
		}
	}
	return nil
}

// checkGoal also gives the goal its Properties.
func (c *Course) checkGoal(g *Goal) error {
	err := checkTexts(nil, map[string]i18n.Text{"title": g.Title})
	for i, id := range g.Asks {
		p := c.Property(id)
		if p == nil || p.Group != Bug {
			return withinItem("properties", i, "properties", fmt.Errorf("%q is not a property that a lock can have", id))
		}
		g.Properties = append(g.Properties, p)
	}
	if len(g.Asks) == 0 || len(g.Searches)+len(g.Runs) > 0 {
		err = cmp.Or(err, g.check())
		g.Properties = append(g.Properties, &Property{ID: g.ID, Group: Bug, Blame: BlameFault, Trials: g.Trials})
	}
	for i, hint := range g.Hints {
		err = cmp.Or(err, withinItem("hints", i, "hint", hint.Check(nil)))
	}
	return err
}
