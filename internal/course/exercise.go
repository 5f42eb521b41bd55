package course

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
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
	Keeps  []string
	Goals  []*Goal
	Puzzle Puzzle
	// JavaPuzzle has the gaps in the solution's Java twin. Once loaded, it has Puzzle's scripts too.
	JavaPuzzle Puzzle `yaml:"java-puzzle"`
}

// Goal is one thing that a lock must withstand.
type Goal struct {
	ID       string
	Title    i18n.Text
	Verdicts []sim.Verdict // that must hold: all, unless given
	Searches []Search
	Runs     []Run
	Hints    []i18n.Text // from the idea to the code
}

// Search is every order of commands, with at most one fault.
type Search struct {
	Sale    string // plain, unless given
	Clients int    // 2, unless given
	Faults  []sim.ActionKind
	// DuringSale keeps the fault between a service's Lock and its Unlock.
	DuringSale bool          `yaml:"during-sale"`
	Verdicts   []sim.Verdict // the goal's, unless given
}

// Run is a scenario in which each service that no fault strikes must make all its sales.
// The verdicts alone would pass a lock that turns everyone away.
type Run struct {
	Sale     string
	Clients  []Client
	Faults   []Fault
	Verdicts []sim.Verdict // the goal's, unless given
	By       time.Duration // if set, the time by which those sales are made
}

// Scenario returns the run's arrivals and faults.
func (r Run) Scenario() *Scenario {
	s := &Scenario{Clients: r.Clients, Faults: r.Faults}
	s.Replica = slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.Do == sim.Failover })
	return s
}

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
		if c.goal(goal.ID) != nil {
			return inField("goals", inItem(i, badID(goal.ID)))
		}
		err = cmp.Or(err, withinItem("goals", i, "goal "+goal.ID, goal.check()))
	}
	for i, id := range slices.Backward(e.Keeps) {
		if c.goal(id) == nil || slices.Index(e.Keeps, id) != i {
			return withinItem("keeps", i, "keeps", fmt.Errorf("%q must be a goal of an earlier exercise, named once", id))
		}
		e.Goals = slices.Insert(e.Goals, 0, c.goal(id))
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

// check also fills in the defaults.
func (g *Goal) check() error {
	err := checkTexts(nil, map[string]i18n.Text{"title": g.Title})
	if len(g.Searches) == 0 {
		return inField("searches", errors.New("no searches"))
	}
	err = cmp.Or(err, checkVerdicts(&g.Verdicts, shop.Verdicts))
	for i := range g.Searches {
		err = cmp.Or(err, inField("searches", inItem(i, g.Searches[i].check(g.Verdicts))))
	}
	for i := range g.Runs {
		run := &g.Runs[i]
		err = cmp.Or(err, inField("runs", inItem(i, cmp.Or(checkSale(&run.Sale), checkVerdicts(&run.Verdicts, g.Verdicts), run.Scenario().checkRun()))))
	}
	for i, hint := range g.Hints {
		err = cmp.Or(err, withinItem("hints", i, "hint", hint.Check(nil)))
	}
	return err
}

func (s *Search) check(verdicts []sim.Verdict) error {
	if s.Clients = cmp.Or(s.Clients, 2); s.Clients < 1 || s.Clients > sim.MaxClients {
		return within("clients", fmt.Errorf("must be from 1 to %d", sim.MaxClients))
	}
	if len(search.Ordered(s.Faults)) != len(s.Faults) {
		return within("faults", fmt.Errorf("must be among %v, each named once", sim.SearchFaults))
	}
	return cmp.Or(checkSale(&s.Sale), checkVerdicts(&s.Verdicts, verdicts))
}

func checkVerdicts(verdicts *[]sim.Verdict, usual []sim.Verdict) error {
	for i, verdict := range *verdicts {
		if !slices.Contains(shop.Verdicts, verdict) {
			return withinItem("verdicts", i, "verdicts", fmt.Errorf("%q is not one of %v", verdict, shop.Verdicts))
		}
	}
	if len(*verdicts) == 0 {
		*verdicts = usual
	}
	return nil
}

func checkSale(sale *string) error {
	if *sale = cmp.Or(*sale, "plain"); !slices.Contains(versions.Sales(), *sale) {
		return within("sale", fmt.Errorf("%q is not one of %v", *sale, versions.Sales()))
	}
	return nil
}
