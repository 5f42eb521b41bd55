package classroom

import (
	"cmp"
	"slices"
)

// Answer is a student's first at a question. It is a mark while that question is homework.
type Answer struct {
	Choice string
	Right  bool
	Link   string // to the question, in the student's own run
	At     int64
}

// Skipped reports whether the student stepped past the question, which uses up their answer.
func (a Answer) Skipped() bool { return a.Choice == "" }

// Miss is a goal of an exercise that a student's lock has failed at some time.
type Miss struct{ Task, Goal string }

// Answered is a student's first answer to a question. Later ones are refused.
type Answered struct {
	Student  int    `json:"student"`
	Right    bool   `json:"on,omitempty"`
	Link     string `json:"link,omitempty"` // to the question, unless that is the assignment's own link
	Choice   string `json:"choice"`         // empty for a skip
	Question string `json:"key"`
	At       int64  `json:"at,omitempty"` // by the server's clock, in Unix milliseconds
}

func (e Answered) refusal(c *Class) error {
	if err := c.needStudent(e.Student); err != nil {
		return err
	}
	_, answered := c.Student(e.Student).Answers[e.Question]
	return refuseIf(answered, ErrStale)
}

func (e Answered) apply(c *Class) {
	c.Student(e.Student).Answers[e.Question] = Answer{e.Choice, e.Right, cmp.Or(e.Link, c.setQuestions[e.Question].Link), e.At}
}

// Hinted says how many of a task's hints a student has seen in all.
type Hinted struct {
	Student int    `json:"student"`
	Task    string `json:"challenge"`
	Hints   int    `json:"hints"`
}

func (e Hinted) refusal(c *Class) error {
	if err := c.needStudent(e.Student); err != nil {
		return err
	}
	return refuseIf(e.Hints <= c.Student(e.Student).Hints[e.Task], ErrStale)
}

func (e Hinted) apply(c *Class) { c.Student(e.Student).Hints[e.Task] = e.Hints }

// Missed says that a student's lock has failed a goal of an exercise.
type Missed struct {
	Student int    `json:"student"`
	Task    string `json:"challenge"`
	Goal    string `json:"key"`
}

func (e Missed) refusal(c *Class) error {
	if err := c.needStudent(e.Student); err != nil {
		return err
	}
	return refuseIf(slices.Contains(c.Student(e.Student).Misses, Miss{e.Task, e.Goal}), ErrStale)
}

func (e Missed) apply(c *Class) {
	student := c.Student(e.Student)
	student.Misses = append(student.Misses, Miss{e.Task, e.Goal})
}
