package classroom

import (
	"cmp"
	"slices"
	"strings"
)

// A task is what can be won: a challenge, by its id, or an exercise, as "exercise/ID".

// ExerciseTask returns the task of an exercise.
func ExerciseTask(id string) string { return string(ExerciseItem) + "/" + id }

// ExerciseOf returns the id of the exercise that a task is, if it is one.
func ExerciseOf(task string) (id string, ok bool) { return strings.CutPrefix(task, ExerciseTask("")) }

// MoveHint is the count of a challenge's hints once a move has been shown. Its idea alone is 1.
const MoveHint = 2

// Win is a student's best at a task. An exercise's link carries the lock that passed.
type Win struct {
	Link  string
	Steps int // 0 for an exercise, and for seeing that a lock holds
	Hints int // that had been used by then
	// At is when a win at the task first reached the server, in Unix milliseconds. It is 0 in older logs.
	At    int64
	order int // in the log
}

// compare puts a win with no hints before any with some, and then the shorter first.
func (w Win) compare(other Win) int {
	return cmp.Or(min(w.Hints, 1)-min(other.Hints, 1), w.Steps-other.Steps)
}

// Awaits reports whether a win that arrived at some time could change a student's
// marks: they have none at the task, or theirs missed a deadline which this one met.
func (c *Class) Awaits(s *Student, task string, at int64) bool {
	win, won := s.Wins[task]
	return !won || slices.ContainsFunc(c.Assignments, func(a *Assignment) bool { return at <= a.Due && a.Due < win.At })
}

// WouldCount reports whether a win is worth storing: it is awaited or the student's best,
// and does not come after the end of a race, unless that task is homework too.
func (c *Class) WouldCount(win Won) bool {
	student, race := c.Student(win.Student), c.raceOn(win.Task)
	if student == nil || !c.Awaits(student, win.Task, win.At) && !student.isBestWin(win) {
		return false
	}
	return race == nil || c.SetsTask(win.Task) || c.placeInRace(win) > 0
}

func (s *Student) isBestWin(e Won) bool {
	best, won := s.Wins[e.Task]
	return !won || Win{Steps: e.Steps, Hints: s.Hints[e.Task]}.compare(best) < 0
}

// Won is a student's win at a task.
type Won struct {
	Student int    `json:"student"`
	Link    string `json:"link"`
	Task    string `json:"challenge"`
	Steps   int    `json:"steps,omitempty"`
	At      int64  `json:"at,omitempty"` // by the server's clock, in Unix milliseconds
}

func (e Won) refusal(c *Class) error {
	return cmp.Or(c.needStudent(e.Student), refuseIf(e.Link == "" || e.Steps < 0, errMalformed))
}

func (e Won) apply(c *Class) {
	s := c.Student(e.Student)
	// The earliest arrival stands, whichever win is the best and whichever was stored first.
	if best, won := s.Wins[e.Task]; won {
		e.At = min(e.At, best.At)
		best.At = e.At
		s.Wins[e.Task] = best
	}
	if !s.isBestWin(e) {
		return
	}
	s.Wins[e.Task] = Win{e.Link, e.Steps, s.Hints[e.Task], e.At, c.events}
	if order := c.placeInRace(e); order > 0 {
		standing := Standing{Student: s, Win: s.Wins[e.Task]}
		standing.order = order
		c.raceOn(e.Task).standings[s.ID] = standing
	}
}
