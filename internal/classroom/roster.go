package classroom

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// Enrolled is one line of a roster.
type Enrolled struct {
	Number string `json:"number"`
	Name   string `json:"name"`
}

// NumberKey is equal for two student numbers that differ only in letter case, width, spacing, or the zeros that a spreadsheet drops.
func NumberKey(number string) string {
	key := strings.ToUpper(strings.Join(strings.Fields(width.Fold.String(number)), ""))
	if trimmed := strings.TrimLeft(key, "0"); trimmed != "" {
		return trimmed
	}
	return key[:min(len(key), 1)]
}

// enrolled returns the roster's line for a number and a name as they were typed. It takes both, since
// numbers run in order, and the error does not say which was wrong.
func (c *Class) enrolled(number, name string) (Enrolled, error) {
	if number = NumberKey(number); number == "" {
		return Enrolled{}, i18n.NewError("class.error.number-needed")
	}
	i := slices.IndexFunc(c.Roster, func(e Enrolled) bool { return NumberKey(e.Number) == number && SameName(e.Name, name) })
	if i < 0 {
		return Enrolled{}, ErrNotEnrolled
	}
	return c.Roster[i], nil
}

// ErrNotEnrolled refuses a number and a name that are not together on the roster.
var ErrNotEnrolled = i18n.NewError("class.error.not-enrolled")

var errNumberTaken = i18n.NewError("class.error.number-taken")

func (c *Class) numberTaken(number string) bool {
	student := c.byNumber[NumberKey(number)]
	return student != nil && !student.Removed
}

// RosterSet replaces the roster. An empty one lets anyone join.
type RosterSet struct {
	Roster []Enrolled `json:"roster,omitempty"`
	// AnyForm matches names whatever their Unicode form. Older logs did not, and must replay as they
	// ran: one more match would refuse a later Joined, and give every student after it another's id.
	AnyForm bool `json:"any_form,omitempty"`
}

func (RosterSet) refusal(*Class) error { return nil }

// apply also gives a number to each student who is not on it by theirs, where their name can mean only one line.
func (e RosterSet) apply(c *Class) {
	c.Roster = e.Roster
	key := spellingKey
	if e.AnyForm {
		key = nameKey
	}
	listed, lines, students := map[string]bool{}, map[string][]Enrolled{}, map[string][]*Student{}
	for _, line := range e.Roster {
		if listed[NumberKey(line.Number)] = true; !c.numberTaken(line.Number) {
			lines[key(line.Name)] = append(lines[key(line.Name)], line)
		}
	}
	for _, s := range c.Present() {
		if !listed[NumberKey(s.Number)] {
			students[key(s.Name)] = append(students[key(s.Name)], s)
		}
	}
	for name, same := range students {
		if len(same) == 1 && len(lines[name]) == 1 {
			c.giveNumber(same[0], lines[name][0].Number)
		}
	}
}

// LeftOutOf returns the lines of the class's roster whose numbers another roster lacks.
func (c *Class) LeftOutOf(roster []Enrolled) []Enrolled {
	listed := map[string]bool{}
	for _, line := range roster {
		listed[NumberKey(line.Number)] = true
	}
	return slices.DeleteFunc(slices.Clone(c.Roster), func(line Enrolled) bool { return listed[NumberKey(line.Number)] })
}

func (c *Class) giveNumber(s *Student, number string) {
	delete(c.byNumber, NumberKey(s.Number))
	if s.Number = number; number != "" {
		c.byNumber[NumberKey(number)] = s
	}
}

// Row is one line of the gradebook. Student is nil for someone on the roster who has not joined.
type Row struct {
	Enrolled
	Student *Student
}

// Rows returns the roster in its own order, and then anyone else who is in the class.
func (c *Class) Rows() (rows []Row) {
	listed := map[*Student]bool{}
	for _, line := range c.Roster {
		row := Row{Enrolled: line}
		if c.numberTaken(line.Number) {
			row.Student = c.byNumber[NumberKey(line.Number)]
		}
		rows, listed[row.Student] = append(rows, row), true
	}
	for _, s := range c.Present() {
		if !listed[s] {
			rows = append(rows, Row{Enrolled{s.Number, s.Name}, s})
		}
	}
	return rows
}
