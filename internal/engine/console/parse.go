package console

import (
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// prompt comes along when a line is copied from a terminal or a tutorial.
var prompt = regexp.MustCompile(`^[\s\p{Z}]*(?:redis )?[\w.:\[\]()-]*[>＞]`)

// Parse reads a line as redis-cli would, and returns its words with the
// command's name in capitals. It does not check the number of arguments, so
// that the student sees the error that Redis gives.
func Parse(line string) ([]string, error) {
	if len(line) > MaxLineBytes {
		return nil, &LimitError{LineLength, MaxLineBytes}
	}
	command, ok := split(prompt.ReplaceAllString(line, ""))
	if !ok {
		return nil, ErrQuotes
	}
	if len(command) == 0 {
		return nil, ErrEmpty
	}
	name := strings.ToUpper(command[0])
	i := slices.IndexFunc(Commands, func(c keyspace.Command) bool { return c.Name == name })
	if i < 0 {
		return nil, &CommandError{command[0]}
	}
	command[0] = name
	if word, found := unknownOption(command, Commands[i].Options); found {
		return nil, &OptionError{Commands[i], word}
	}
	if err := checkSizes(Commands[i], command); err != nil {
		return nil, err
	}
	return command, nil
}

// Line writes a command in the one spelling that links keep. Parse undoes it.
func Line(command []string) string {
	quoted := make([]string, len(command))
	for i, word := range command {
		quoted[i] = keyspace.Quote(word)
	}
	return strings.Join(quoted, " ")
}

func unknownOption(command, known []string) (word string, found bool) {
	const first = 3 // NAME key value OPTION...
	for i := first; i < len(command) && known != nil; i++ {
		option := strings.ToUpper(command[i])
		if !slices.Contains(known, option) {
			return command[i], true
		}
		if option == "EX" || option == "PX" {
			i++
		}
	}
	return "", false
}
