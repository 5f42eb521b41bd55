package keyspace

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// Prefix keeps a run's keys apart from whatever else a server holds. Runs can
	// share it, since no key outlives the transaction that wrote it.
	Prefix = "locklab:step:"

	// ReservedKey is the one name that no command may use. Package redisconn keeps
	// its own key there while a command runs.
	ReservedKey = ":witness"
)

// Two kinds of ErrUnsupported.
var (
	ErrReserved = fmt.Errorf("%w: the key %s is reserved", ErrUnsupported, ReservedKey)
	ErrClock    = fmt.Errorf("%w: it reads the server's clock, which is not the run's", ErrUnsupported)
)

// Place is where a command is answered.
type Place int

// The places.
const (
	OnServer  Place = iota
	InProcess       // by any Redis, which sends nothing: PUBLISH would reach the server's other users
	InSandbox       // by the Lua sandbox alone: on a server, KEYS would list other people's keys
	OnConn          // by a Conn, since it changes the connection and no key
)

// Command is one row of the table of commands.
type Command struct {
	Name string
	// Usage is the whole line, as "GET key". Name and the number of arguments come from it.
	Usage string
	// Typed says that the console takes it, which needs every server to answer it alike.
	Typed bool
	// Options, unless nil, are all that the console takes after the key and the
	// value. Servers disagree on the rest, such as IFEQ, and on how they say no.
	Options []string
	Runs    Place
	Script  bool // it runs Lua

	required   int  // words, with the name
	takesMore  bool // than the required words
	keys       func(command []string) keyPositions
	readsClock func(command []string) bool
	// readsTTL says whether the effect may depend on how long a key has left, and not
	// merely on whether it expires.
	readsTTL func(command []string) bool
	// wrote says whether a command that did not fail wrote its keys, even with what they
	// had. One that only removes needs no such rule, since what it did shows in the keys.
	wrote    func(command []string, reply value) bool
	needsKey bool // it writes nothing if the key is missing, and its reply does not tell
	replaces bool // what it writes is the whole value
}

// byName has each row under its name in capitals and in small letters, which is how
// go-redis sends it.
var byName = map[string]*Command{}

var optionalWords = regexp.MustCompile(`\[.*?\]`)

func init() {
	for i := range table {
		c := &table[i]
		words := strings.Fields(optionalWords.ReplaceAllString(c.Usage, ""))
		c.Name, c.required, c.takesMore = words[0], len(words), optionalWords.MatchString(c.Usage)
		if c.keys == nil {
			c.keys = firstWord
		}
		byName[c.Name], byName[strings.ToLower(c.Name)] = c, c
	}
}

// Commands returns the table's rows, in order.
func Commands() []Command { return slices.Clone(table) }

// Lookup finds a command's row. It fails with ErrUnsupported for a command that has
// none, or that cannot be run with time frozen.
func Lookup(command []string) (*Command, error) {
	if len(command) == 0 {
		return nil, fmt.Errorf("%w: it is empty", ErrUnsupported)
	}
	c := byName[command[0]]
	if c == nil {
		c = byName[strings.ToUpper(command[0])]
	}
	switch {
	case c == nil:
		return nil, fmt.Errorf("%w: %s is not one of the commands that Lock Lab runs", ErrUnsupported, Quote(command[0]))
	case c.readsClock != nil && c.readsClock(command):
		return nil, fmt.Errorf("%s: %w", c.Name, ErrClock)
	}
	return c, nil
}

// InScripts reports whether redis.call takes the command.
func (c Command) InScripts() bool { return !c.Script && c.Runs != OnConn }

// Fits reports whether a command has a number of words that Redis would queue.
func (c Command) Fits(command []string) bool {
	return len(command) == c.required || c.takesMore && len(command) > c.required
}

// Misfit is Redis's reply to a command that does not fit.
func (c Command) Misfit() Reply {
	return ErrorReply("ERR wrong number of arguments for '" + strings.ToLower(c.Name) + "' command")
}

// KeyNames lists the keys that a command names, sorted, each once. It fails as Lookup
// does, and with ErrReserved.
func KeyNames(command []string) ([]string, error) {
	c, err := Lookup(command)
	if err != nil {
		return nil, err
	}
	names := c.keys(command).names(command)
	if slices.Contains(names, ReservedKey) {
		return nil, ErrReserved
	}
	return names, nil
}

// KeyIndexes says which of a command's words name keys. It fails as Lookup does.
func KeyIndexes(command []string) ([]int, error) {
	c, err := Lookup(command)
	if err != nil {
		return nil, err
	}
	return c.keys(command).indexes(), nil
}

// keyPositions says which of a command's words name keys: from first up to
// but not including end, every step.
type keyPositions struct{ first, end, step int }

func noWords([]string) keyPositions                { return keyPositions{} }
func firstWord(command []string) keyPositions      { return keyPositions{1, min(2, len(command)), 1} }
func everyWord(command []string) keyPositions      { return keyPositions{1, len(command), 1} }
func everyOtherWord(command []string) keyPositions { return keyPositions{1, len(command), 2} }

// declaredKeys finds the keys of an EVAL. A malformed one has none, and is left for Redis to refuse.
func declaredKeys(command []string) keyPositions {
	const first = 3 // EVAL source numkeys KEYS... ARGV...
	if len(command) < first {
		return keyPositions{}
	}
	count, err := strconv.Atoi(command[first-1])
	if err != nil || count < 0 || count > len(command)-first {
		return keyPositions{}
	}
	return keyPositions{first, first + count, 1}
}

func (p keyPositions) indexes() (indexes []int) {
	for i := p.first; i < p.end; i += p.step {
		indexes = append(indexes, i)
	}
	return indexes
}

// names lists the command's keys, sorted, each once.
func (p keyPositions) names(command []string) []string {
	var names []string
	for i := p.first; i < p.end; i += p.step {
		names = append(names, command[i])
	}
	slices.Sort(names)
	return slices.Compact(names)
}
