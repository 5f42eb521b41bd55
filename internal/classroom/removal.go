package classroom

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// RemovedStudents returns those whom the instructor can bring back.
func (c *Class) RemovedStudents() []*Student {
	return slices.DeleteFunc(slices.Clone(c.Students), func(s *Student) bool { return !s.Removed })
}

// Removed takes a student out of the class. It keeps all their work, so that a slip can be undone.
type Removed struct {
	Student int `json:"student"`
}

func (e Removed) refusal(c *Class) error { return c.needStudent(e.Student) }

func (e Removed) apply(c *Class) {
	s := c.Student(e.Student)
	s.Removed, s.votesAtRemoval = true, map[int]string{}
	for _, poll := range c.Polls {
		if vote, voted := poll.Votes[s.ID]; voted {
			s.votesAtRemoval[poll.ID] = vote
			delete(poll.Votes, s.ID)
		}
	}
}

// Readmitted brings back a student who was removed.
type Readmitted struct {
	Student int `json:"student"`
}

func (e Readmitted) refusal(c *Class) error {
	switch id := e.Student; {
	case id < 1 || id > len(c.Students):
		return errNoStudent
	case !c.Students[id-1].Removed:
		return ErrStale
	case c.numberTaken(c.Students[id-1].Number):
		return i18n.NewError("class.error.readmit")
	}
	return nil
}

func (e Readmitted) apply(c *Class) {
	s := c.Students[e.Student-1]
	s.Removed = false
	c.giveNumber(s, s.Number)
	for poll, vote := range s.votesAtRemoval {
		c.Polls[poll-1].Votes[s.ID] = vote
	}
}
