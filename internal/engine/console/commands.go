// Package console reads the lines that a student types at Redis.
package console

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// Commands are those that the console takes.
var Commands = slices.DeleteFunc(keyspace.Commands(), func(c keyspace.Command) bool { return !c.Typed })

// NeedsSandbox reports whether a typed command must never reach a server. A script
// can stall one, and KEYS would list other people's keys.
func NeedsSandbox(name string) bool {
	c, err := keyspace.Lookup([]string{name})
	return err == nil && (c.Script || c.Runs == keyspace.InSandbox)
}

// Names returns the name of each of Commands.
func Names() []string {
	names := make([]string, len(Commands))
	for i, command := range Commands {
		names[i] = command.Name
	}
	return names
}
