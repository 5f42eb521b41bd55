package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// Edits are changes to one file. One that lies within another's range is left out.
type Edits []edit

type edit struct {
	start, end int
	text       string
}

// Splice puts text, which has no newline, in place of a range.
func (e *Edits) Splice(start, end int, text string) { *e = append(*e, edit{start, end, text}) }

// Replace puts text in place of a node.
func (e *Edits) Replace(n *Node, text string) { e.Splice(n.Start, n.End, text) }

// Insert puts text at a position, after what has been put there already.
func (e *Edits) Insert(at int, text string) { e.Splice(at, at, text) }

// Wrap puts text just inside a block's braces, and outside what is there already.
func (e *Edits) Wrap(block *Node, before, after string) {
	if block != nil {
		*e = slices.Insert(*e, 0, edit{block.Start + 1, block.Start + 1, before})
		e.Insert(max(block.End-1, block.Start+1), after)
	}
}

// Apply returns the text with the changes made. The newlines of what is replaced stay.
func (e *Edits) Apply(text string) string {
	sorted := slices.Clone(*e)
	slices.SortStableFunc(sorted, func(a, b edit) int {
		return cmp.Or(a.start-b.start, min(a.end-a.start, 1)-min(b.end-b.start, 1), b.end-a.end)
	})
	var out strings.Builder
	done := 0
	for _, each := range sorted {
		if each.start >= done {
			out.WriteString(text[done:each.start] + each.text + strings.Repeat("\n", strings.Count(text[each.start:each.end], "\n")))
			done = each.end
		}
	}
	return out.String() + text[done:]
}
