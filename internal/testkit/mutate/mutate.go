// Package mutate makes every small change to a lock, so that a test can see whether the judge notices.
//
// It reads Go, Java and Lua alike, as tokens and indentation, so the lock must be laid out as
// the stages are. It knows no types: many mutants do not compile, and the caller drops those.
package mutate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// Mutant is a lock with one change.
type Mutant struct {
	// Name says where and what the change is. It has no line number, so it outlasts edits elsewhere.
	Name  string
	Files []source.File
}

// edit puts a text in the place of the bytes from start to end.
type edit struct {
	start, end int
	text       string
	name       string
}

// Of returns the mutants of one of a lock's files.
func Of(files []source.File, index int) (mutants []Mutant) {
	c := newCode(files[index])
	for _, e := range slices.Concat(c.statementEdits(), c.conditionEdits(), c.argumentEdits(), c.valueEdits()) {
		changed := slices.Clone(files)
		changed[index].Text = c.text[:e.start] + e.text + c.text[e.end:]
		mutants = append(mutants, Mutant{c.placeOf(e.start) + ": " + e.name, changed})
	}
	if c.isLua() {
		mutants = append(mutants, splits(files, index)...)
	}
	return Distinct(mutants)
}

// Distinct keeps the first of the mutants that differ only in layout, and numbers those that share a name.
func Distinct(mutants []Mutant) (distinct []Mutant) {
	seen, named := map[string]bool{}, map[string]int{}
	for _, m := range mutants {
		text := oneLine(fmt.Sprint(m.Files))
		if seen[text] {
			continue
		}
		seen[text] = true
		if named[m.Name]++; named[m.Name] > 1 {
			m.Name += fmt.Sprintf(" (%d)", named[m.Name])
		}
		distinct = append(distinct, m)
	}
	return distinct
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
