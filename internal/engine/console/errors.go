package console

import (
	"errors"
	"fmt"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// What can be wrong with a line as a whole.
var (
	ErrEmpty    = errors.New("empty line")
	ErrQuotes   = errors.New("unbalanced quotes")
	ErrReserved = errors.New("reserved word")
)

// CommandError is a command that is not one of Commands.
type CommandError struct{ Name string }

func (e *CommandError) Error() string { return fmt.Sprintf("unsupported command %q", e.Name) }

// OptionError is an option that the console does not take with a command.
type OptionError struct {
	Command keyspace.Command
	Option  string
}

func (e *OptionError) Error() string {
	return fmt.Sprintf("unsupported option %q for %s", e.Option, e.Command.Name)
}

// Limit is a thing that the console bounds.
type Limit string

// The limits.
const (
	LineLength  Limit = "line length"
	KeyLength   Limit = "key length"
	ValueLength Limit = "value length"
	KeyCount    Limit = "number of keys"
	FieldCount  Limit = "number of fields"
)

// LimitError is a line that would pass a limit.
type LimitError struct {
	Limit Limit
	Max   int
}

func (e *LimitError) Error() string { return fmt.Sprintf("the %s is over %d", e.Limit, e.Max) }
