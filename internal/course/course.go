// Package course loads and checks the lessons, and narrates runs in their words.
package course

import (
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Course is every lesson, in order.
type Course struct {
	Lessons []*Lesson
	// Workbench is the page for runs that belong to no lesson. Its Number is 0.
	Workbench  *Lesson
	Challenges []*Challenge
	Properties []*Property
	Exercises  []*Exercise
	Review     Review
	Plans      []Plan
	// Registry has every version that a link or a command can name.
	Registry *versions.Registry
	// passages are the named lines that questions quote.
	passages map[string][]string
	// notes say what any event means, where a lesson has nothing of its own to say.
	notes []narration.Note
}

// Part is a group of consecutive lessons.
type Part string

// Parts lists the parts in the order of the course.
var Parts = []Part{"core", "trip", "beyond", "designs", Added}

// Lesson is one folder's lesson.yaml.
type Lesson struct {
	ID     string `yaml:"-"`
	Number int    `yaml:"-"` // from 1, through the whole course

	Part    Part
	Title   i18n.Text
	Topic   i18n.Text // the field's name for its subject. A mystery has none
	Asks    i18n.Text // the question that the lesson answers
	Intro   i18n.Text
	Closing i18n.Text
	Essay   *Essay
	Mystery *Mystery
	Java    i18n.Text
	Sources []Source
	Change  *Change
	// Challenge is the id of the one that its ending leads to.
	Challenge  string
	Introduces []Tool
	// Console marks a lesson that has no lock: only commands, typed one by one.
	Console   bool
	Measures  []narration.Measure // drawn under the timeline
	Buggy     string
	Fixed     string
	Scenarios []*Scenario
	Notes     []narration.Note
	Questions []*Question

	registry *versions.Registry // its course's
}

// Change is what Fixed does differently, which is shown before it runs.
type Change struct {
	Text  i18n.Text
	Lines Passages // the lines to compare
}

// Essay is reading that is too long for a closing.
type Essay struct{ Title, Text i18n.Text }

// Source is a page that a lesson relies on.
type Source struct{ Title, URL string }

// Scenario is a set of arrivals and faults that both versions face.
type Scenario struct {
	ID    string
	Title i18n.Text
	Story i18n.Text // shown at the first step, while the run is as written here
	Buggy string    // the lesson's, unless given
	Fixed string

	Stock, Threads    int
	TTL, Retry, Renew *time.Duration
	Replica           bool
	Clients           []Client
	Faults            []Fault

	// NewCase marks the scenario that follows Fixed, and asks only its own question.
	NewCase bool `yaml:"new-case"`

	added bool // to a lesson of the course, by an instructor
}

// Client is one service's request.
type Client struct {
	Arrive time.Duration
	Work   *time.Duration
	Sales  int
	Coupon bool
	Reader bool
}

// Fault is a move that a scenario makes. At is a landmark of its target, or of
// Thread if that is given.
type Fault struct {
	Do         sim.ActionKind
	Target     string
	Text       string
	For        time.Duration
	Thread     string
	At         sim.Landmark
	Occurrence int
	Delay      time.Duration
	Commands   int
}

// Lesson returns the lesson with the given id.
func (c *Course) Lesson(id string) (*Lesson, error) {
	if id == c.Workbench.ID {
		return c.Workbench, nil
	}
	return find(c.Lessons, id, func(l *Lesson) string { return l.ID }, "error.lesson")
}

// Scenario returns the scenario with the given id.
func (l *Lesson) Scenario(id string) (*Scenario, error) {
	return find(l.Scenarios, id, func(s *Scenario) string { return s.ID }, "error.scenario")
}

// NewCase returns the scenario that carries the lesson's idea further, or nil.
func (l *Lesson) NewCase() *Scenario {
	if i := slices.IndexFunc(l.Scenarios, func(s *Scenario) bool { return s.NewCase }); i >= 0 {
		return l.Scenarios[i]
	}
	return nil
}

// LessonOf returns the first lesson that plays a version, or nil.
func (c *Course) LessonOf(version string) *Lesson {
	if i := slices.IndexFunc(c.Lessons, func(l *Lesson) bool { return l.teaches(version) }); i >= 0 {
		return c.Lessons[i]
	}
	return nil
}

// MysteryOf returns the mystery that a version's name or fate would give away, or nil.
// That is any version which only a mystery plays.
func (c *Course) MysteryOf(version string) (mystery *Lesson) {
	for _, l := range c.Lessons {
		switch {
		case !l.teaches(version):
		case l.Mystery == nil:
			return nil
		default:
			mystery = l
		}
	}
	return mystery
}

// After returns the lesson that follows l, or nil.
func (c *Course) After(l *Lesson) *Lesson {
	if l == c.Workbench || l.Number == len(c.Lessons) {
		return nil
	}
	return c.Lessons[l.Number]
}

// Versions names every version that a lesson shows, in the order that they first come.
func (c *Course) Versions() []string {
	var names []string
	for _, lesson := range c.Lessons {
		for _, s := range lesson.Scenarios {
			for _, name := range []string{s.Buggy, s.Fixed} {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// FixOf returns the Fixed version of the first lesson in which v is Buggy. Side trips do not
// count, nor does a comparison of v with another design, and an instructor's additions count only for their
// own stages. If there is no such lesson, it returns the workbench's.
func (c *Course) FixOf(v *versions.Version) *versions.Version {
	name := c.Workbench.Fixed
	for _, lesson := range slices.Backward(c.Lessons) {
		for _, s := range lesson.Scenarios {
			borrowed := lesson.Part == "trip" || lesson.Part == "designs" && c.LessonOf(v.Name) != lesson
			if s.Buggy == v.Name && !borrowed && (!s.added && lesson.Part != Added || v.Own()) {
				name = s.Fixed
			}
		}
	}
	fixed, _ := c.Registry.Find(name) // checked when the course loaded
	return fixed
}

// Version returns a version that the lesson's files name. Every such name was checked when the course loaded.
func (l *Lesson) Version(name string) *versions.Version {
	version, _ := l.registry.Find(name)
	return version
}

// teaches reports whether the lesson's own words were written for a version.
func (l *Lesson) teaches(version string) bool {
	return slices.ContainsFunc(l.Scenarios, func(s *Scenario) bool { return !s.added && (s.Buggy == version || s.Fixed == version) })
}

// hasFault reports whether any scenario by the lesson's author injects a kind of fault.
func (l *Lesson) hasFault(kind sim.ActionKind) bool {
	return slices.ContainsFunc(l.Scenarios, func(s *Scenario) bool {
		return !s.added && !s.NewCase && slices.ContainsFunc(s.Faults, func(f Fault) bool { return f.Do == kind })
	})
}

func find[T any](items []*T, id string, idOf func(*T) string, errorKey string) (*T, error) {
	var known []string
	for _, item := range items {
		if idOf(item) == id {
			return item, nil
		}
		known = append(known, idOf(item))
	}
	return nil, i18n.NewError(errorKey, "name", id, "known", strings.Join(known, ", "))
}
