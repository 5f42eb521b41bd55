package classroom

import (
	"cmp"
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
	// At is when the task was first won, in Unix milliseconds. It is 0 in older logs.
	At    int64
	order int // in the log
}

// compare puts a win with no hints before any with some, and then the shorter first.
func (w Win) compare(other Win) int {
	return cmp.Or(min(w.Hints, 1)-min(other.Hints, 1), w.Steps-other.Steps)
}

// WouldCount reports whether a win is worth storing: it is the student's first or
// best, and does not come after the end of a race, unless that task is homework too.
func (c *Class) WouldCount(win Won) bool {
	student, race := c.Student(win.Student), c.raceOn(win.Task)
	if student == nil || !student.isBestWin(win) {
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
	if !s.isBestWin(e) {
		return
	}
	at := e.At
	if earlier, won := s.Wins[e.Task]; won {
		at = earlier.At // a better win after the deadline must not make the work late
	}
	s.Wins[e.Task] = Win{e.Link, e.Steps, s.Hints[e.Task], at, c.events}
	if order := c.placeInRace(e); order > 0 {
		standing := Standing{Student: s, Win: s.Wins[e.Task]}
		standing.order = order
		c.raceOn(e.Task).standings[s.ID] = standing
	}
}
