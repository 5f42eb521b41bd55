package sim

import (
	"context"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// Console stands for the student, as the sender of a typed command and as the
// owner of the keys that it set.
const Console = "you"

// typeLine runs a console line. The student sees one Redis, so the command
// meets the keys of both nodes, and its event has them all.
func (w *World) typeLine(line string) error {
	command, err := console.Parse(line)
	if err != nil {
		return err
	}
	e := Event{Kind: Typed, Thread: Console, Node: MainNode, Command: command, Before: w.node(MainNode).Keys}
	if keys, _ := keyspace.KeyIndexes(command); len(keys) > 0 {
		e.Node = w.nodeOf(command[keys[0]])
	}
	if w.node(e.Node).SilentFor > 0 {
		return &UnreachableError{e.Node}
	}
	for _, key := range w.nodes[0].Keys {
		e.Before = e.Before.With(key)
	}
	e.Key, _ = e.Before.Get(w.sim.leases[0])
	e.Session = w.session(w.console, MainNode)
	var conn *keyspace.Conn
	if conn, e.Result, err = e.Session.Send(w.sim.ctx, typedRedis{w.sim}, e.Before, command); err != nil {
		return err
	}
	if err := console.CheckGrowth(e.Before, e.Keys); err != nil {
		return err
	}
	e.Keys, w.console = claim(&e, Console, false), conn
	for _, name := range []string{MainNode, w.sim.Node} {
		w.node(name).Keys = without(e.Keys, func(key keyspace.Key) bool { return w.nodeOf(key.Name) != name })
	}
	w.emit(e)
	w.notify(MainNode, e.Written, e.Published)
	w.notify(w.sim.Node, e.Written, nil)
	w.noteDeleters()
	return nil
}

// typedRedis sends a typed script to the sandbox. It returns an error if the sandbox
// refuses one or has to stop it. That skips the line, and the run goes on.
type typedRedis struct{ *Simulator }

func (r typedRedis) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	switch {
	case !console.NeedsSandbox(command[0]):
		_, result := r.apply(nil, keys, command)
		return result, nil
	case r.Scripts == nil:
		return keyspace.Result{}, &console.CommandError{Name: command[0]}
	}
	return r.Scripts.Apply(ctx, keys, command)
}

func (w *World) nodeOf(key string) string {
	if w.sim.Keeps(key) {
		return w.sim.Node
	}
	return MainNode
}

// isUnusedByServices reports whether a key is the student's alone, which no service reads.
func (w *World) isUnusedByServices(key keyspace.Key) bool {
	return key.Owner == Console && !w.sim.Keeps(key.Name) &&
		!slices.ContainsFunc(w.sim.leases, func(lease string) bool { return IsUnder(key.Name, lease) })
}

// IsUnder reports whether a key is a root, or is named after it, as "stock:token" is.
func IsUnder(key, root string) bool { return key == root || strings.HasPrefix(key, root+":") }

func without(keys keyspace.Keys, unwanted func(keyspace.Key) bool) keyspace.Keys {
	return slices.DeleteFunc(slices.Clone(keys), unwanted)
}
