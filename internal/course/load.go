package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
	"github.com/locklab-dev/locklab/lessons"
)

const (
	lessonFile  = "lesson.yaml"
	commonNotes = "common/narration.yaml"
	passages    = "common/passages.yaml"
	workbench   = "workbench/workbench.yaml"
	challenges  = "workbench/challenges.yaml"
)

var idPattern = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// BuiltIn returns the course in package lessons, which is read only once.
var BuiltIn = sync.OnceValues(func() (*Course, error) { return Load(lessons.Files) })

// Load reads a course and checks it. Folders are named NN-ID, and taken in order.
func Load(files fs.FS) (*Course, error) {
	if err := i18n.CatalogError(); err != nil {
		return nil, err
	}
	from := folder{files, "lessons"}
	registry := new(versions.Registry)
	c := &Course{Registry: registry, Workbench: &Lesson{ID: "workbench", registry: registry}}
	if err := read(from, commonNotes, &c.notes, func() error { return checkCommonNotes(c.notes, registry) }); err != nil {
		return nil, err
	}
	if err := read(from, passages, &c.passages, func() error { return nil }); err != nil {
		return nil, err
	}
	if err := read(from, propertiesFile, &c.Properties, c.checkProperties); err != nil {
		return nil, err
	}
	names, _ := fs.Glob(files, "*/"+lessonFile)
	for _, name := range names {
		if err := c.readLesson(from, path.Dir(name), ""); err != nil {
			return nil, err
		}
	}
	if err := read(from, workbench, c.Workbench, c.Workbench.check); err != nil {
		return nil, err
	}
	if err := c.readExercise(from, path.Dir(workbench), c.Workbench); err != nil {
		return nil, err
	}
	if err := read(from, challenges, &c.Challenges, func() error { return checkChallenges(c.Challenges) }); err != nil {
		return nil, err
	}
	for _, l := range c.Lessons {
		if _, err := c.Challenge(l.Challenge); l.Challenge != "" && err != nil {
			return nil, fmt.Errorf("lesson %s: %w", l.ID, err)
		}
	}
	if err := read(from, plansFile, &c.Plans, c.checkPlans); err != nil {
		return nil, err
	}
	if err := read(from, reviewFile, &c.Review, c.checkReview); err != nil {
		return nil, err
	}
	return c, c.checkPropertyLessons()
}

// readLesson puts a folder's lesson at the end of the course. Unless part is empty, it overrides the file's.
func (c *Course) readLesson(from folder, dir string, part Part) error {
	_, id := splitFolderName(dir)
	if _, err := c.Lesson(id); err == nil || !idPattern.MatchString(id) {
		return from.mistakeIn(dir, 0, badID(id))
	}
	lesson := &Lesson{ID: id, Number: len(c.Lessons) + 1, registry: c.Registry}
	c.Lessons = append(c.Lessons, lesson)
	err := read(from, path.Join(dir, lessonFile), lesson, func() error {
		lesson.Part = cmp.Or(part, lesson.Part)
		if err := lesson.check(); err != nil {
			return err
		}
		return c.resolvePassages(lesson)
	})
	if err != nil {
		return err
	}
	return c.readExercise(from, dir, lesson)
}

func (c *Course) resolvePassages(l *Lesson) (err error) {
	if l.Change != nil {
		l.Change.Lines = l.Change.Lines.resolve(c.passages)
		err = within("change", cmp.Or(within("text", l.Change.Text.Check(nil)), within("lines", l.Change.Lines.check(l))))
	}
	for i, q := range l.Questions {
		q.Lines = q.Lines.resolve(c.passages)
		err = cmp.Or(err, withinItem("questions", i, "question "+q.ID, within("lines", q.Lines.check(l))))
	}
	return err
}

func (l *Lesson) check() error {
	if !slices.Contains(Parts, l.Part) {
		return inField("part", fmt.Errorf("part is %q, and must be one of %v", l.Part, Parts))
	}
	for i, measure := range l.Measures {
		if !measure.Exists() {
			return inField("measures", inItem(i, fmt.Errorf("unknown measure %q", measure)))
		}
	}
	texts := map[string]i18n.Text{"title": l.Title, "asks": l.Asks, "intro": l.Intro, "closing": l.Closing}
	if l.Java != nil || l.Part != Added {
		texts["java"] = l.Java
	}
	if l.Topic != nil {
		texts["topic"] = l.Topic
	}
	err := cmp.Or(
		checkTexts(nil, texts),
		inField("introduces", checkTools(l.Introduces)),
		l.checkScenarios(l.Scenarios),
		inField("questions", checkIDs(l.Questions, func(q *Question) string { return q.ID })),
	)
	if err != nil {
		return err
	}
	if l.Essay != nil {
		err = within("essay", checkTexts(nil, map[string]i18n.Text{"title": l.Essay.Title, "text": l.Essay.Text}))
	}
	err = cmp.Or(err, within("mystery", l.Mystery.check(l)))
	for i, q := range l.Questions {
		err = cmp.Or(err, withinItem("questions", i, "question "+q.ID, q.check(l)))
	}
	return cmp.Or(err, inField("notes", checkNotes(l.Notes, l.registry)))
}

// checkScenarios also gives them the lesson's versions, where they name none.
func (l *Lesson) checkScenarios(scenarios []*Scenario) error {
	if len(scenarios) == 0 {
		return inField("scenarios", errors.New("no scenarios"))
	}
	err := inField("scenarios", checkIDs(scenarios, func(s *Scenario) string { return s.ID }))
	if l.Buggy != "" {
		err = cmp.Or(err, l.checkVersion("buggy", l.Buggy))
	}
	if l.Fixed != "" {
		err = cmp.Or(err, l.checkVersion("fixed", l.Fixed))
	}
	for i := 0; err == nil && i < len(scenarios); i++ {
		s := scenarios[i]
		s.Buggy, s.Fixed = cmp.Or(s.Buggy, l.Buggy), cmp.Or(s.Fixed, l.Fixed)
		err = withinItem("scenarios", i, "scenario "+s.ID, s.check(l))
	}
	return err
}

func (s *Scenario) check(l *Lesson) error {
	return cmp.Or(
		l.checkVersion("buggy", s.Buggy), l.checkVersion("fixed", s.Fixed), s.checkRun(),
		checkTexts(nil, map[string]i18n.Text{"title": s.Title, "story": s.Story}),
	)
}

// checkRun checks the numbers, the arrivals and the faults.
func (s *Scenario) checkRun() error {
	params, moves := s.Params(), s.Moves()
	// Clients and faults are taken in one at a time, to tell which one is wrong.
	some := params
	some.Clients = nil
	err := inNumber(cmp.Or(shop.CheckStock(some.Data), some.Check()))
	for i := range params.Clients {
		some.Clients = params.Clients[:i+1]
		err = cmp.Or(err, inField("clients", inItem(i, inNumber(some.Check()))))
	}
	for i := range moves {
		err = cmp.Or(err, inField("faults", inItem(i, inNumber(params.CheckMoves(moves[:i+1])))))
	}
	return err
}

// inNumber puts an error of the engine's into words, and places it at the field that it names, if any.
func inNumber(err error) error {
	worded := explain.Translate(err)
	if count, ok := errors.AsType[*sim.RangeError[int]](err); ok {
		return inField(count.Name, worded)
	}
	if duration, ok := errors.AsType[*sim.RangeError[time.Duration]](err); ok {
		return inField(duration.Name, worded)
	}
	return worded
}

func (l *Lesson) checkVersion(key, name string) error {
	_, err := l.registry.Find(name)
	return within(key, err)
}

func checkIDs[T any](items []*T, idOf func(*T) string) error {
	seen := map[string]bool{}
	for i, item := range items {
		if item == nil {
			return inItem(i, errors.New("a list has an empty entry"))
		}
		id := idOf(item)
		if !idPattern.MatchString(id) || seen[id] {
			return inItem(i, inField("id", badID(id)))
		}
		seen[id] = true
	}
	return nil
}

func badID(id string) error {
	return fmt.Errorf("id %q must be used once, start with a letter, and have only a-z, 0-9 and hyphens", id)
}

// checkTexts checks the texts of one mapping, given by their keys.
func checkTexts(placeholders []string, texts map[string]i18n.Text) error {
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if err := texts[key].Check(placeholders); err != nil {
			return within(key, err)
		}
	}
	return nil
}
