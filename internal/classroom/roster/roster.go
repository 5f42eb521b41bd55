package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Role is what a column holds.
type Role string

// The roles. Nothing is kept of a column that is Unused.
const (
	Unused     Role = "unused"
	Number     Role = "number"
	Name       Role = "name"
	FamilyName Role = "family"
)

// Picks are what the instructor has said of a table.
type Picks struct {
	Roles    []Role       // by column
	Unticked map[int]bool // by the row's number
}

// FirstPicks leaves every column to the instructor, unless there are just two, as in a roster that was saved.
func (t Table) FirstPicks() Picks {
	if t.Width() == 2 {
		return Picks{Roles: []Role{Number, Name}}
	}
	return Picks{Roles: slices.Repeat([]Role{Unused}, t.Width())}
}

// Reading is what some picks make of a table.
type Reading struct {
	Students []classroom.Enrolled
	ByRow    map[int][]classroom.Enrolled
	// LeftOut has the ticked rows with something that is no student, such as a heading.
	LeftOut []int
}

var (
	studentNumber = regexp.MustCompile(`^[A-Za-z0-9][\w./-]{0,29}$`)
	// rounded is what a spreadsheet makes of a long number, whose last digits are then gone.
	rounded = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	// withDecimals is a whole number from a column that is formatted as an amount.
	withDecimals = regexp.MustCompile(`^(\d+)[.,]0+$`)
)

// Read returns the students in the picked cells. With an error, the reading is only for showing.
func (t Table) Read(picks Picks) (reading Reading, err error) {
	lists := picks.lists()
	if len(t) > 0 && len(lists) == 0 {
		return reading, i18n.NewError("roster.error.pick")
	}
	reading.ByRow = map[int][]classroom.Enrolled{}
	rowOf := map[string]int{} // by student number
	for _, list := range lists {
		for _, row := range t {
			number, name := list.cellsOf(row)
			if picks.Unticked[row.Number] || number+name == "" {
				continue
			}
			name, nameErr := classroom.CleanName(name)
			switch key := classroom.NumberKey(number); {
			case rounded.MatchString(number):
				err = i18n.NewError("roster.error.rounded", "line", strconv.Itoa(row.Number), "value", number)
			case nameErr != nil || !studentNumber.MatchString(number) || !strings.ContainsFunc(number, unicode.IsDigit):
				reading.LeftOut = append(reading.LeftOut, row.Number)
			case rowOf[key] > 0:
				err = i18n.NewError("roster.error.twice", "line", strconv.Itoa(row.Number), "first", strconv.Itoa(rowOf[key]), "value", number)
			default:
				student := classroom.Enrolled{Number: number, Name: name}
				reading.Students, reading.ByRow[row.Number], rowOf[key] = append(reading.Students, student), append(reading.ByRow[row.Number], student), row.Number
			}
		}
	}
	reading.LeftOut = slices.Compact(slices.Sorted(slices.Values(reading.LeftOut)))
	switch n := len(reading.Students); {
	case err != nil:
	case n == 0 && len(t) > 0:
		err = i18n.NewError("roster.error.none")
	case n > classroom.MaxStudents:
		err = i18n.NewError("class.error.full", "max", strconv.Itoa(classroom.MaxStudents))
	}
	return reading, err
}

// list is the columns of one list of students. A sheet for printing has several side by side.
type list struct {
	number        int
	names, family []int
}

// lists shares the name columns out among the number columns, in order. It returns none if they do not divide.
func (p Picks) lists() (lists []list) {
	columns := map[Role][]int{}
	for column, role := range p.Roles {
		columns[role] = append(columns[role], column)
	}
	n := len(columns[Number])
	if n == 0 || len(columns[Name]) == 0 || len(columns[Name])%n != 0 || len(columns[FamilyName])%n != 0 {
		return nil
	}
	for i, number := range columns[Number] {
		share := func(all []int) []int { return all[i*len(all)/n : (i+1)*len(all)/n] }
		lists = append(lists, list{number, share(columns[Name]), share(columns[FamilyName])})
	}
	return lists
}

func (l list) cellsOf(row Row) (number, name string) {
	joined := func(columns []int) (text string) {
		for _, column := range columns {
			text += " " + row.Cells[column]
		}
		return strings.TrimSpace(text)
	}
	// A spreadsheet keeps a number's zeros as '0042, or ="0042".
	number = withDecimals.ReplaceAllString(strings.Trim(width.Fold.String(row.Cells[l.number]), `'="’`), "$1")
	family := joined(l.family)
	if strings.ContainsFunc(family, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) }) {
		return number, family + joined(l.names)
	}
	return number, strings.TrimSpace(joined(l.names) + " " + family)
}
