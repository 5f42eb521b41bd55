package mutate

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// OfGap returns a puzzle's answers that are right but for one slip in one gap: a line that is left
// out or moved, two lines that are swapped, or a wrong line that is added or put in the place of one.
func OfGap(p *course.Puzzle, gap *course.Gap) (mutants []Mutant) {
	right, wrong := trimmedLines(gap.Lines), trimmedLines(gap.Wrong)
	add := func(name string, lines []string) {
		mutants = append(mutants, Mutant{strings.TrimSpace("puzzle "+gap.File+" "+gap.Func) + ": " + name, filled(p, gap, lines)})
	}
	insert := func(verb, line string, into []string) {
		for at := range len(into) + 1 {
			place := "last"
			if at < len(into) {
				place = "before " + into[at]
			} else if verb == "add" && strings.HasPrefix(into[at-1], "return ") {
				continue // it would never run
			}
			add(verb+" "+line+" "+place, slices.Insert(slices.Clone(into), at, line))
		}
	}
	add("", right) // so that Distinct drops each move that changes nothing
	for i, line := range right {
		others := slices.Delete(slices.Clone(right), i, i+1)
		add("drop "+line, others)
		for j, earlier := range right[:i] {
			swapped := slices.Clone(right)
			swapped[i], swapped[j] = earlier, line
			add("swap "+earlier+" ⇄ "+line, swapped)
		}
		for _, other := range wrong {
			add("choose "+other+" for "+line, slices.Insert(slices.Clone(others), i, other))
		}
	}
	for i, line := range right {
		insert("move", line, slices.Delete(slices.Clone(right), i, i+1))
	}
	for _, line := range wrong {
		insert("add", line, right)
	}
	return Distinct(mutants)[1:]
}

func trimmedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

// filled returns the puzzle's files with some lines in one gap, and the right ones in the others.
func filled(p *course.Puzzle, changed *course.Gap, lines []string) []source.File {
	files := slices.Clone(p.Frame)
	for i := range files {
		files[i].Text = strings.Replace(files[i].Text, changed.Mark, strings.Join(lines, "\n"), 1)
		for _, gap := range p.Gaps {
			files[i].Text = strings.Replace(files[i].Text, gap.Mark, gap.Lines, 1)
		}
	}
	return files
}
