package course

import (
	"cmp"
	"errors"
	"slices"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// Mystery keeps a lesson's fix hidden until the student has found the guilty line.
type Mystery struct {
	Symptom  i18n.Text // what an operator would see
	Suspects []*Suspect
}

// Suspect is a line of the buggy version that the student may accuse.
type Suspect struct {
	ID      string
	Excerpt `yaml:",inline"`
	Guilty  bool
	Reply   i18n.Text // why it is, or is not, the one
}

// Suspect returns the suspect with an id, or nil.
func (m *Mystery) Suspect(id string) *Suspect {
	if i := slices.IndexFunc(m.Suspects, func(s *Suspect) bool { return s.ID == id }); i >= 0 {
		return m.Suspects[i]
	}
	return nil
}

// Culprit returns the guilty suspect.
func (m *Mystery) Culprit() *Suspect {
	return m.Suspects[slices.IndexFunc(m.Suspects, func(s *Suspect) bool { return s.Guilty })]
}

func (m *Mystery) check(l *Lesson) error {
	if m == nil {
		return nil
	}
	version, err := l.registry.Find(l.Buggy)
	if err = cmp.Or(err, within("symptom", m.Symptom.Check(nil)), inField("suspects", checkIDs(m.Suspects, func(s *Suspect) string { return s.ID }))); err != nil {
		return err
	}
	guilty := 0
	for i, s := range m.Suspects {
		if err := s.check(version); err != nil {
			return inField("suspects", inItem(i, err))
		}
		if s.Guilty {
			guilty++
		}
		err = cmp.Or(err, withinItem("suspects", i, "suspect "+s.ID, within("reply", s.Reply.Check(nil))))
	}
	if guilty != 1 {
		return inField("suspects", errors.New("exactly one suspect must be guilty"))
	}
	return err
}
