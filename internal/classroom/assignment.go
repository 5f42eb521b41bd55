package classroom

import (
	"cmp"
	"maps"
	"slices"
)

// MaxAssignments is for one class.
const MaxAssignments = 100

// ItemKind is what an item of homework is.
type ItemKind string

// The kinds of item.
const (
	LessonItem    ItemKind = "lesson"
	ChallengeItem ItemKind = "challenge"
	ExerciseItem  ItemKind = "exercise"
)

// Assignment is one piece of homework.
type Assignment struct {
	// ID comes with the form that makes it, so that sending that twice makes one.
	ID    string `json:"id"`
	Title string `json:"title"`
	Due   int64  `json:"due"` // in Unix milliseconds
	Items []Item `json:"items"`
}

// Item is a lesson, a challenge or an exercise. What it is out of is fixed when
// it is set, so that a later version of the course changes nobody's mark.
type Item struct {
	Kind ItemKind `json:"kind"`
	ID   string   `json:"id"`
	Max  int      `json:"max"`
	// Questions are a lesson's, for a mark each.
	Questions []Question `json:"questions,omitempty"`
}

// Key names the item, as "lesson/token".
func (i Item) Key() string { return string(i.Kind) + "/" + i.ID }

// Task returns the key of the item's wins. A lesson has none.
func (i Item) Task() string {
	switch i.Kind {
	case ChallengeItem:
		return i.ID
	case ExerciseItem:
		return ExerciseTask(i.ID)
	default:
		return ""
	}
}

// Mark is what a student has for an item, or for several.
type Mark struct {
	Points, Max int
	Begun, Done bool
	Late        bool // some of the work came after the deadline
	Hints       int
}

// Assignment returns the one with an id, or nil.
func (c *Class) Assignment(id string) *Assignment {
	if i := slices.IndexFunc(c.Assignments, func(a *Assignment) bool { return a.ID == id }); i >= 0 {
		return c.Assignments[i]
	}
	return nil
}

// Item returns the first item of any assignment that a test picks.
func (c *Class) Item(pick func(Item) bool) (Item, bool) {
	for _, a := range c.Assignments {
		if i := slices.IndexFunc(a.Items, pick); i >= 0 {
			return a.Items[i], true
		}
	}
	return Item{}, false
}

// SetsTask reports whether a task is homework.
func (c *Class) SetsTask(task string) bool {
	_, set := c.Item(func(item Item) bool { return task != "" && item.Task() == task })
	return set
}

// Homework returns the keys of the questions that are homework, and the tasks.
func (c *Class) Homework() []string {
	keys := slices.Collect(maps.Keys(c.setQuestions))
	for _, a := range c.Assignments {
		for _, item := range a.Items {
			if task := item.Task(); task != "" {
				keys = append(keys, task)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// SetQuestion returns the question with a key, if it is homework.
func (c *Class) SetQuestion(key string) (Question, bool) {
	q, set := c.setQuestions[key]
	return q, set
}

// Assigned sets an assignment, which replaces any with its id.
type Assigned struct {
	Assignment *Assignment `json:"assignment"`
}

func (e Assigned) refusal(c *Class) error {
	if e.Assignment == nil {
		return errMalformed
	}
	return refuseIf(len(c.Assignments) >= MaxAssignments && c.Assignment(e.Assignment.ID) == nil, overLimit("class.error.assignments", MaxAssignments))
}

func (e Assigned) apply(c *Class) { c.assign(e.Assignment.ID, e.Assignment) }

// Unassigned deletes an assignment. The students' work stays.
type Unassigned struct {
	ID string `json:"key"`
}

func (Unassigned) refusal(*Class) error { return nil }
func (e Unassigned) apply(c *Class)     { c.assign(e.ID, nil) }

// assign replaces the assignment with an id by another, or by none for nil.
func (c *Class) assign(id string, a *Assignment) {
	c.Assignments = slices.DeleteFunc(c.Assignments, func(old *Assignment) bool { return old.ID == id })
	if a != nil {
		c.Assignments = append(c.Assignments, a)
	}
	slices.SortStableFunc(c.Assignments, func(a, b *Assignment) int { return cmp.Compare(a.Due, b.Due) })
	c.setQuestions = map[string]Question{}
	for _, a := range c.Assignments {
		for _, item := range a.Items {
			for _, q := range item.Questions {
				c.setQuestions[q.Key] = q
			}
		}
	}
}

// Mark returns what the student has for an item of an assignment. A nil student has not begun.
func (s *Student) Mark(a *Assignment, item Item) Mark {
	m := Mark{Max: item.Max}
	if s == nil {
		return m
	}
	answered := 0
	for _, q := range item.Questions {
		if answer, ok := s.Answers[q.Key]; ok {
			answered++
			m.Late = m.Late || answer.At > a.Due
			if answer.Right {
				m.Points++
			}
		}
	}
	if win, won := s.Wins[item.Task()]; won {
		return Mark{Points: item.Max, Max: item.Max, Begun: true, Done: true, Late: win.At > a.Due, Hints: win.Hints}
	}
	m.Hints = s.Hints[item.Task()]
	m.Begun = answered > 0 || m.Hints > 0 || slices.ContainsFunc(s.Misses, func(miss Miss) bool { return miss.Task == item.Task() })
	m.Done = answered > 0 && answered == len(item.Questions)
	return m
}

// MaxOf returns what some assignments are out of.
func MaxOf(assignments ...*Assignment) int { return (*Student)(nil).Total(assignments...).Max }

// Total adds up the student's marks for some assignments.
func (s *Student) Total(assignments ...*Assignment) Mark {
	total := Mark{Done: true}
	for _, a := range assignments {
		for _, item := range a.Items {
			m := s.Mark(a, item)
			total = Mark{total.Points + m.Points, total.Max + m.Max, total.Begun || m.Begun, total.Done && m.Done, total.Late || m.Late, total.Hints + m.Hints}
		}
	}
	return total
}
