package classroom

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// column is one of the gradebook's. Its cell is never asked for a student who has not joined.
type column struct {
	heading string
	cell    func(*Student) string
}

// Gradebook returns the class's CSV, as docs/classroom.md describes it. A student's
// number is passed through numberCell: TextCell for a spreadsheet.
func (c *Class) Gradebook(numberCell func(string) string) [][]string {
	columns := slices.Concat(c.pollColumns(), c.taskColumns(), c.homeworkColumns())
	if len(c.Roster) > 0 {
		columns = append(columns, column{"joined as", func(s *Student) string { return strconv.Itoa(s.ID) }})
	}
	rows := [][]string{{"number", "name"}}
	for _, column := range columns {
		rows[0] = append(rows[0], TextCell(column.heading))
	}
	for _, row := range c.Rows() {
		cells := append([]string{numberCell(row.Number), TextCell(row.Name)}, make([]string, len(columns))...)
		if len(c.Roster) == 0 {
			cells[0] = cmp.Or(cells[0], strconv.Itoa(row.Student.ID))
		}
		for i := 0; i < len(columns) && row.Student != nil; i++ {
			cells[2+i] = columns[i].cell(row.Student)
		}
		rows = append(rows, cells)
	}
	return rows
}

func (c *Class) pollColumns() (columns []column) {
	for _, poll := range c.Rounds() {
		heading := fmt.Sprintf("%s (vote %d)", poll.Key, poll.Round())
		if variant := c.Variant(poll); variant > 1 {
			heading = fmt.Sprintf("%s (run %d, vote %d)", poll.Key, variant, poll.Round())
		}
		columns = append(columns, column{heading, poll.mark})
	}
	return columns
}

// mark is 1 for right and 0 for wrong. Where nothing is right, it is the choice itself.
func (p *Poll) mark(s *Student) string {
	switch vote := p.Votes[s.ID]; {
	case vote == "":
		return ""
	case p.Right == "" && p.Labels != nil:
		return TextCell(p.Labels[slices.Index(p.Choices, vote)])
	case vote == p.Right:
		return "1"
	}
	return "0"
}

func (c *Class) taskColumns() (columns []column) {
	tasks := map[string]bool{}
	if c.Race != nil {
		tasks[c.Race.Task] = true
	}
	for _, student := range c.Present() {
		for task := range student.Wins {
			tasks[task] = true
		}
	}
	delete(tasks, "")
	for _, task := range slices.Sorted(maps.Keys(tasks)) {
		_, isExercise := ExerciseOf(task)
		heading := "challenge/" + task
		if isExercise {
			heading = task
		}
		columns = append(columns, column{heading, func(s *Student) string {
			win, won := s.Wins[task]
			if won && isExercise {
				return "1"
			}
			return WinCell(won, win.Steps)
		}})
	}
	return columns
}

func (c *Class) homeworkColumns() (columns []column) {
	points := func(heading string, mark func(*Student) Mark) column {
		return column{fmt.Sprintf("%s (of %d)", heading, mark(nil).Max), func(s *Student) string { return strconv.Itoa(mark(s).Points) }}
	}
	for _, a := range c.Assignments {
		for _, item := range a.Items {
			columns = append(columns, points(a.Title+": "+item.Key(), func(s *Student) Mark { return s.Mark(a, item) }))
		}
		columns = append(columns,
			points(a.Title+": total", func(s *Student) Mark { return s.Total(a) }),
			column{a.Title + ": late", func(s *Student) string { return map[bool]string{true: "late"}[s.Total(a).Late] }},
			column{a.Title + ": hints", func(s *Student) string { return strconv.Itoa(s.Total(a).Hints) }},
		)
	}
	if len(c.Assignments) > 0 {
		columns = append(columns, points("total", func(s *Student) Mark { return s.Total(c.Assignments...) }))
	}
	return columns
}
