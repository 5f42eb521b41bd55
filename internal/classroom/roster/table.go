// Package roster turns a pasted class list into a table, and the cells that the instructor picks into students.
package roster

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Limits on a paste. They leave room for a full class with headings, and for the other columns of a school's export.
const (
	MaxBytes   = 1 << 20
	maxRows    = 2 * classroom.MaxStudents
	maxColumns = 60
)

// Table is the rows of a paste that have anything in them. All have the same number of cells.
type Table []Row

// Row is one of a table's.
type Row struct {
	Number int // from 1
	Cells  []string
}

var (
	invisible  = strings.NewReplacer("\uFEFF", "", "\u200B", "", "\r\n", "\n", "\r", "\n")
	separators = strings.NewReplacer("，", ",", "、", ",", "；", ";")
	// quotedCell is how a spreadsheet writes a cell that has a line break.
	quotedCell = regexp.MustCompile(`(?m)(^|[\t,;])"([^"\t]|"")*"`)
)

// Split cuts each line at its tabs, or else at its commas or semicolons, or else at its spaces.
func Split(text string) (table Table, err error) {
	if len(text) > MaxBytes {
		return nil, errTooLarge
	}
	text = quotedCell.ReplaceAllStringFunc(invisible.Replace(text), func(cell string) string { return strings.ReplaceAll(cell, "\n", " ") })
	width := 0
	for line := range strings.Lines(text) {
		cells := cellsOf(line)
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 {
			table, width = append(table, Row{len(table) + 1, cells}), max(width, len(cells))
		}
		if len(table) > maxRows || width > maxColumns {
			return nil, errTooLarge
		}
	}
	for i, row := range table {
		table[i].Cells = slices.Concat(row.Cells, make([]string, width-len(row.Cells)))
	}
	return table, nil
}

var errTooLarge = i18n.NewError("roster.error.large", "rows", strconv.Itoa(maxRows), "columns", strconv.Itoa(maxColumns))

func cellsOf(line string) []string {
	cells := strings.Split(line, "\t")
	if len(cells) == 1 {
		line = separators.Replace(line)
		reader := csv.NewReader(strings.NewReader(line))
		// Where a spreadsheet separates with semicolons, it does not quote a comma.
		if bare := quotedCell.ReplaceAllString(line, "$1"); strings.Count(bare, ";") >= strings.Count(bare, ",") {
			reader.Comma = ';'
		}
		reader.LazyQuotes, reader.TrimLeadingSpace = true, true
		cells, _ = reader.Read() // an empty line has none
	}
	if len(cells) == 1 {
		cells = strings.Fields(cells[0])
	}
	for i, cell := range cells {
		if cell = strings.TrimSpace(cell); len(cell) > 1 && quotedCell.FindString(cell) == cell {
			cell = strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
		}
		cells[i] = cell
	}
	return cells
}

// Width is the number of columns.
func (t Table) Width() int {
	if len(t) == 0 {
		return 0
	}
	return len(t[0].Cells)
}
