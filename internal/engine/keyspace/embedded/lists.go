package embedded

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

const notACount = "ERR value is out of range, must be positive"

// correctList is correct for the list commands. miniredis reads their numbers loosely,
// and looks for mistakes in another order than Redis.
func (c call) correctList() (answered bool) {
	switch name, count := c.command[0], len(c.command); {
	case (name == "LPOP" || name == "RPOP") && count == 3:
		return !isCount(c.command[2]) && c.refuse(notACount)
	case (name == "LPOP" || name == "RPOP") && count > 3:
		return c.refuseArity()
	case (name == "LRANGE" || name == "LTRIM") && count == 4:
		return c.refuseUnlessIntegers(c.command[2:]...)
	case name == "LREM" && count == 4:
		return c.refuseUnlessIntegers(c.command[2])
	case name == "LINDEX" && count == 3, name == "LSET" && count == 4:
		if length := c.ask("LLEN", c.command[1]); length.IsError() || length == keyspace.IntegerReply(0) {
			return c.replaceWith(slices.Concat(c.command[:2], []string{"0"}, c.command[3:])...) // the key is looked at first
		}
		return c.refuseUnlessIntegers(c.command[2])
	case name == "LPOS" && count > 3:
		return c.findPosition()
	}
	return false
}

func (c call) findPosition() (answered bool) {
	command := slices.Clone(c.command)
	for pair := range slices.Chunk(command[3:], 2) {
		switch option := strings.ToUpper(pair[0]); {
		case len(pair) < 2 || !slices.Contains([]string{"RANK", "COUNT", "MAXLEN"}, option):
			return c.refuse(syntaxError)
		case option != "RANK" && !isCount(pair[1]):
			return c.refuse("ERR " + option + " can't be negative")
		case option == "RANK" && pair[1] == "0":
			return c.replaceWith("LPOS", c.command[1], c.command[2], "RANK", "0") // whose error comes first
		case c.refuseUnlessIntegers(pair[1]):
			return true
		case option == "COUNT" && len(pair[1]) > 6:
			pair[1] = "0" // for all of them. miniredis makes room for the whole count, and would panic
		}
	}
	return c.replaceWith(command...)
}

func (c call) refuseUnlessIntegers(words ...string) (answered bool) {
	for _, word := range words {
		if _, ok := integer(word); !ok {
			return c.refuse(notAnInteger)
		}
	}
	return false
}

func isCount(text string) bool {
	n, ok := integer(text)
	return ok && n >= 0
}
