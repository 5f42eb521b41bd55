package mutate

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// code is a file with its comments taken out.
type code struct {
	name, text string
	functions  []function
}

// span is the bytes from start to end.
type span struct{ start, end int }

// function is the body of one, or the whole of a script.
type function struct {
	name string
	span
}

var (
	comment    = regexp.MustCompile(`(?m)(^ *|^\t*| )(// .*|//$|-- .*|/\*(?s:.*?)\*/)`)
	blankLines = regexp.MustCompile(`\n\s*\n`)
	goFunc     = regexp.MustCompile(`(?ms)^func (?:\([^)]*\) )?(\w+)\(.*?\{\n(.*?)^\}`)
	javaMethod = regexp.MustCompile(`(?ms)^  \w[^=;{(\n]* (\w+)\([^{;]*\{\n(.*?)^  \}`)
	token      = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|\|\||&&|\S`)
)

func newCode(file source.File) *code {
	c := &code{name: file.Name, text: blankLines.ReplaceAllString(comment.ReplaceAllString(file.Text, ""), "\n")}
	if c.isLua() {
		c.functions = []function{{"", span{0, len(c.text)}}}
		return c
	}
	for _, m := range map[string]*regexp.Regexp{".go": goFunc, ".java": javaMethod}[path.Ext(c.name)].FindAllStringSubmatchIndex(c.text, -1) {
		c.functions = append(c.functions, function{c.text[m[2]:m[3]], span{m[4], m[5]}})
	}
	return c
}

func (c *code) isLua() bool { return path.Ext(c.name) == ".lua" }

func (c *code) at(s span) string { return c.text[s.start:s.end] }

func (c *code) placeOf(offset int) string {
	i := slices.IndexFunc(c.functions, func(f function) bool { return offset < f.end })
	return strings.TrimSpace(c.name + " " + c.functions[i].name)
}

// find returns the matches of a pattern within the functions. If it has a group, they are that group's.
func (c *code) find(pattern *regexp.Regexp) (found []span) {
	for _, f := range c.functions {
		for _, m := range pattern.FindAllStringSubmatchIndex(c.at(f.span), -1) {
			found = append(found, span{f.start + m[len(m)-2], f.start + m[len(m)-1]})
		}
	}
	return found
}

var openingBrackets, closingBrackets = []string{"(", "[", "{"}, []string{")", "]", "}"}

// list splits the text from an offset at each separator that is in no bracket. It stops at a
// closer that is in none, or at a bracket that was opened before the offset.
func (c *code) list(from int, separators, closers []string) (items []span) {
	depth, item := 0, span{-1, -1}
	for _, m := range token.FindAllStringIndex(c.text[from:], -1) {
		word := c.text[from+m[0] : from+m[1]]
		ends := depth == 0 && (slices.Contains(closers, word) || slices.Contains(closingBrackets, word))
		if ends || depth == 0 && slices.Contains(separators, word) {
			if item.start >= 0 {
				items = append(items, item)
			}
			if item.start = -1; ends {
				break
			}
			continue
		}
		if slices.Contains(openingBrackets, word) {
			depth++
		} else if slices.Contains(closingBrackets, word) {
			depth--
		}
		if item.end = from + m[1]; item.start < 0 {
			item.start = from + m[0]
		}
	}
	return items
}

var (
	goesOn     = regexp.MustCompile(`^([})]|(end|else|elseif)\b)`)
	opensBlock = regexp.MustCompile(`(\{|\b(then|else|do))\n$`)
)

// blocks returns each run of statements that stand side by side. A statement is a line, with
// those after it that are indented further or that close it.
func (c *code) blocks() (blocks [][]span) {
	for _, f := range c.functions {
		for offset := f.start; offset < f.end; offset += strings.IndexByte(c.text[offset:], '\n') + 1 {
			if offset == f.start || opensBlock.MatchString(c.text[f.start:offset]) {
				blocks = append(blocks, c.block(span{offset, f.end}))
			}
		}
	}
	return blocks
}

func (c *code) block(within span) (statements []span) {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	margin, offset := indent(c.at(within)), within.start
	for line := range strings.Lines(c.at(within)) {
		switch closes := goesOn.MatchString(strings.TrimSpace(line)); {
		case indent(line) < margin, closes && len(statements) == 0:
			return statements
		case indent(line) == margin && !closes:
			statements = append(statements, span{start: offset})
		}
		offset += len(line)
		statements[len(statements)-1].end = offset
	}
	return statements
}
