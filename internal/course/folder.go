package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// folder is files of the course, and the path by which their author knows them.
type folder struct {
	fs.FS
	path string
}

// mistakeIn puts a file's path and a line in front of an error, as compilers do. A line of 0 is left out.
func (f folder) mistakeIn(name string, line int, err error) error {
	place := filepath.Join(f.path, filepath.FromSlash(name))
	if line > 0 {
		place += ":" + strconv.Itoa(line)
	}
	return fmt.Errorf("%s: %w", place, err)
}

// read decodes a YAML file and checks it. The line of an error from check is found
// by following the fields and items that it was wrapped in.
func read[T any](from folder, name string, into *T, check func() error) error {
	saved, err := fs.ReadFile(from, name)
	if err != nil {
		return from.mistakeIn(name, 0, err)
	}
	text := source.Decode(saved)
	document, err := parse(text)
	if err != nil {
		return from.mistakeIn(name, syntaxErrorLine(text, err), reworded(err.Error()))
	}
	if len(document.Content) == 0 {
		return from.mistakeIn(name, 1, errors.New("the file is empty"))
	}
	decoder := yaml.NewDecoder(strings.NewReader(text)) // a Node cannot refuse unknown fields
	decoder.KnownFields(true)
	err = decoder.Decode(into)
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		var line int
		_, _ = fmt.Sscanf(mismatch.Errors[0], "line %d", &line)
		return from.mistakeIn(name, line, reworded(mismatch.Errors[0]))
	}
	if err == nil {
		err = check()
	}
	if err != nil {
		return from.mistakeIn(name, lineOf(document.Content[0], err), err)
	}
	return nil
}

func parse(text string) (document yaml.Node, err error) {
	err = yaml.Unmarshal([]byte(text), &document)
	return document, err
}

// syntaxErrorLine finds how many lines it takes to get an error. The parser's own
// number is where the enclosing block began, which may be far above the mistake.
func syntaxErrorLine(text string, whole error) (line int) {
	end := 0
	for each := range strings.Lines(text) {
		line, end = line+1, end+len(each)
		if _, err := parse(text[:end]); err != nil && err.Error() == whole.Error() {
			break
		}
	}
	return line
}

// rewordings take the line number out of the YAML library's messages, and the names of Go's types.
var rewordings = []struct {
	message *regexp.Regexp
	plain   string
}{
	{regexp.MustCompile(`^(yaml: )?(line \d+: )?`), ""},
	{regexp.MustCompile(`^field (.*) not found in type course.lessonAdditions$`), `a folder named after a lesson of the course adds only scenarios, and no "$1". Rename it to make a new lesson`},
	{regexp.MustCompile(`^field (.*) not found in type .*`), `unknown field "$1"`},
	{regexp.MustCompile(`^cannot unmarshal \S+ (.*) into time.Duration$`), `$1 must be a time with its unit, such as 3s or 50ms`},
	{regexp.MustCompile(`^cannot unmarshal .* into \[\].*`), `this must be a list`},
	{regexp.MustCompile(`^(did not find expected key|mapping values are not allowed.*)`), `$1: check the indentation, and quote a text that starts with { or has a colon`},
}

func reworded(message string) error {
	for _, r := range rewordings {
		message = r.message.ReplaceAllString(message, r.plain)
	}
	return errors.New(message)
}

// fieldError is an error in one field of a mapping, or in one item of a list.
type fieldError struct {
	key  string // empty for an item
	item int
	error
}

func (e *fieldError) Unwrap() error { return e.error }

// inField places an error, which may be nil, at a field.
func inField(key string, err error) error {
	if err == nil {
		return nil
	}
	return &fieldError{key: key, error: err}
}

// inItem places an error, which may be nil, at an item of a list.
func inItem(i int, err error) error {
	if err == nil {
		return nil
	}
	return &fieldError{item: i, error: err}
}

// within is inField, and also names the field in the message.
func within(key string, err error) error { return inField(key, labelled(key, err)) }

// withinItem places an error at an item of the list in a field, and gives the message a label.
func withinItem(key string, i int, label string, err error) error {
	return inField(key, inItem(i, labelled(label, err)))
}

func labelled(label string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", label, err)
}

// lineOf follows an error down from a node. For a field that is missing, it gives the line of what should have had it.
func lineOf(node *yaml.Node, err error) int {
	line := node.Line
	for at, ok := errors.AsType[*fieldError](err); ok; at, ok = errors.AsType[*fieldError](at.error) {
		node = cmp.Or(node.Alias, node)
		for i, child := range node.Content {
			if node.Kind == yaml.SequenceNode && at.key == "" && i == at.item {
				node, line = child, child.Line
				break
			}
			if node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == at.key {
				node, line = node.Content[i+1], child.Line
				break
			}
		}
	}
	return line
}
