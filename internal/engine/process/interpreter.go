package process

import (
	"context"
	"slices"

	"github.com/locklab-dev/locklab/lock/stages"
)

// Interpreter runs one service's lock from its source. The host around it supplies the
// threads, the clock, go-redis and the sale, just as it does for a compiled lock.
//
// It panics with a Panic where the lock does, and with Killed if it cannot go on.
type Interpreter interface {
	NewLock(context.Context, stages.Env) stages.Lock
	// Stack returns the running thread's calls within the lock.
	Stack() Stack
	// Describe sets Methods, Memory, Times and Printed, or returns why it could not go on.
	Describe(*Snapshot) error
	// Close is called before the service's threads are killed.
	Close()
}

// Panic is a panic in interpreted code, whose line is not on this program's stack.
type Panic struct {
	Text string
	At   Line
}

// NewInterpretingHost returns a host that calls start each time that a service starts.
func NewInterpretingHost(sale Sale, start func(Runtime) Interpreter) Host {
	return &localHost{code: Code{Sale: sale}, start: start, network: newNetwork(), instances: map[string]*instance{}}
}

// enterLock notes where the sale calls an interpreted lock from, and returns what to defer.
func (p *instance) enterLock() (leave func()) {
	if p.interpreter == nil {
		return func() {}
	}
	c := p.current
	c.lockCaller = new(callers())
	return func() { c.lockCaller = nil }
}

// stack returns where the running thread is. Within an interpreted lock, this
// program's own stack would show only the interpreter.
func (p *instance) stack() Stack {
	switch caller := p.current.lockCaller; {
	case p.interpreter != nil && p.current.ID >= len(p.workers):
		return p.interpreter.Stack()
	case caller != nil:
		s := p.interpreter.Stack()
		s.Place, s.Resolved = s.Place.With(caller.Place), slices.Concat(s.Resolved, caller.Lines())
		return s
	}
	return callers()
}
