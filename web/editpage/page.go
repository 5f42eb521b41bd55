package editpage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/matrix"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/web"
)

// Edited returns the version that Edit opens at a link.
func Edited(link links.Link) *versions.Version { return link.Version(link.Single()) }

// address returns where the editor's files are posted to be run or checked.
func address(r web.Reader, link links.Link, verb string) string {
	return strings.Replace(web.EditorURL(link), "?", "/"+verb+"?", 1) + "&" + wording(r)
}

// wording names the page's two languages, since another tab may change the cookies.
func wording(r web.Reader) string { return fmt.Sprintf("lang=%s&code=%s", r.Lang.Tag(), r.Code()) }

// original returns the course's version that the edited one began as. It is nil if that
// is a fix which the reader may not see yet, as when a classmate's link began there.
func original(r web.Reader, link links.Link) *versions.Version {
	like := Edited(link).Like()
	if like != link.Buggy && (r.HideFixed || link.Unsolved()) {
		return nil
	}
	return like
}

func startAt(r web.Reader, link links.Link, runsJava bool) Start {
	edited := Edited(link)
	start, language := newStart(r, web.LanguagesOf(link), runsJava)
	start.Draft, start.Source = draftName(link.Lesson.ID, edited.Name, language), edited.In(language).Editable().WithoutHints()
	if edited == link.Yours {
		start.Source, start.Own = edited.Editable(), true
		start.Origins = []Origin{{r.Say("edit.origin.run"), start.Source}}
	}
	if stage := original(r, link); stage != nil {
		start.Origins = append(start.Origins, Origin{r.Say("edit.origin.stage", "name", stage.Name), stage.In(language).Editable().WithoutHints()})
	}
	return start
}

// Row is a lock's row of the matrix, while it is being searched.
type Row struct {
	// Cells have no status until their search ends.
	Cells []matrix.Cell
	// before is the row of the version that the lock began as, if the matrix has it.
	before matrix.Row
	// Warnings are about a Java lock, and change no verdict.
	Warnings []*source.Problem
}

// NewRow returns the row of the lock that is edited at a link, with nothing searched yet.
func NewRow(r web.Reader, link links.Link) Row {
	var row Row
	for _, fault := range matrix.Columns {
		row.Cells = append(row.Cells, matrix.Cell{Fault: fault})
	}
	if stage := original(r, link); stage != nil {
		if i := slices.IndexFunc(matrix.Rows(), func(known matrix.Row) bool { return known.Version == stage.Name }); i >= 0 {
			row.before = matrix.Rows()[i]
		}
	}
	return row
}

// Fill puts in a cell whose search has ended, and returns its index.
func (row Row) Fill(cell matrix.Cell) int {
	i := slices.IndexFunc(row.Cells, func(c matrix.Cell) bool { return c.Fault == cell.Fault })
	row.Cells[i] = cell
	return i
}

func (row Row) count(status search.Status) (n int) {
	for _, cell := range row.Cells {
		if cell.Status == status {
			n++
		}
	}
	return n
}

// changed reports whether a finished cell differs from the original's.
func (row Row) changed(i int) bool {
	now := row.Cells[i].Status
	return row.before.Cells != nil && (now == search.Holds || now == search.Broken) && now != row.before.Cells[i].Status
}

func cellID(fault sim.ActionKind) string { return "cell-" + string(fault) }
