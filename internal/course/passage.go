package course

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Passages picks lines out of any version, in either language. Each entry is the name of a
// passage in common/passages.yaml, or else a pattern, which is one of:
//
//	release.lua       that script, but for its first lines, which only name its arguments
//	some text         every line that has the text
//	first … last      from a line that has the first text, to the next that has the last
//	head → pattern    the pattern's first match, from a line that has the text head
type Passages []string

// Quote is some lines of one of a version's files.
type Quote struct {
	File  int
	Lines []int // their numbers, in order
}

// resolve replaces each name by its patterns.
func (p Passages) resolve(named map[string][]string) (patterns Passages) {
	for _, entry := range p {
		if known, ok := named[entry]; ok {
			patterns = append(patterns, known...)
		} else {
			patterns = append(patterns, entry)
		}
	}
	return patterns
}

// In returns the lines that a version has. Comments and blank lines are left out.
func (p Passages) In(v *versions.Version) (quotes []Quote) {
	for i, file := range v.Files {
		lines := strings.Split(file.Text, "\n")
		var numbers []int
		for _, pattern := range p {
			numbers = append(numbers, matches(pattern, file, lines)...)
		}
		numbers = slices.DeleteFunc(numbers, func(n int) bool { return !IsCode(lines[n-1]) })
		if slices.Sort(numbers); len(numbers) > 0 {
			quotes = append(quotes, Quote{i, slices.Compact(numbers)})
		}
	}
	return quotes
}

func matches(pattern string, file versions.File, lines []string) (numbers []int) {
	if path.Ext(pattern) == ".lua" && pattern != file.Name() {
		return nil // or it would find the Java that loads the script
	}
	from := 0
	head, rest, onlyFirst := strings.Cut(pattern, " → ")
	if onlyFirst {
		pattern, from = rest, slices.IndexFunc(lines, func(line string) bool { return IsCode(line) && strings.Contains(line, head) })
	}
	first, last, isRange := strings.Cut(pattern, " … ")
	within := false
	for i := from; i >= 0 && i < len(lines); i++ {
		line := lines[i]
		begins := !within && IsCode(line) && strings.Contains(line, first)
		if begins || within || pattern == file.Name() && !strings.Contains(line, "KEYS[") && !strings.Contains(line, "ARGV[") {
			numbers = append(numbers, i+1)
		}
		within = isRange && (begins || within) && !strings.Contains(line, last)
		if onlyFirst && len(numbers) > 0 && !within {
			break
		}
	}
	return numbers
}

// IsCode reports whether a line is more than a comment or an import.
func IsCode(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && !slices.ContainsFunc([]string{"//", "--", "/*", "*", "import "}, func(start string) bool { return strings.HasPrefix(line, start) })
}

// check requires some line in one of a lesson's versions, so that a misspelt name is noticed.
func (p Passages) check(l *Lesson) error {
	for _, s := range l.Scenarios {
		for _, name := range []string{s.Buggy, s.Fixed} {
			if v := l.Version(name); len(p) == 0 || len(p.In(v)) > 0 || len(p.In(v.In(source.Java))) > 0 {
				return nil
			}
		}
	}
	return fmt.Errorf("no version of this lesson has any of the lines %q", []string(p))
}
