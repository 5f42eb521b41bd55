// Package process runs one service's real code, a request at a time.
//
// A Host runs the code, and reports where its threads are parked. What a
// service does next depends only on the answers that it has had, so a Machine
// keeps every point that it reaches as an immutable State, and asks the host
// only for an answer that is new there. That lets the simulator copy and
// branch a world, which running threads would not allow.
//
// The Machine also decides which states are equal, for every kind of host:
// see history.go, fold.go, deadline.go and verify.go, in that order.
package process

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// State is a service at rest, with every thread parked.
type State struct {
	Snapshot
	// Digest is equal for two states that are taken to behave alike, provided
	// that their Readings, Times and Alarms are equally old.
	Digest digest.Sum

	histories []history  // one for each of Threads
	shape     digest.Sum // what Digest would be if the code kept no hidden state
	repeats   int        // how many times in a row the service has come back to this shape
	// Readings from before this time are left out, since a loop was seen to ignore them.
	forgetBefore time.Duration

	parent *State
	via    step
	next   []edge
}

// edge is a known way on from a state.
type edge struct {
	in Answer
	step
	to *State
}

// step is what the host was told on the way to a state, and what it reported.
type step struct {
	Answer
	// skipped is set if the host was told nothing: the step only ended a pause that the Machine put in.
	skipped  bool
	reported digest.Sum // Snapshot.behaviour
}

// Thread returns the thread with the given id, or nil once it has ended.
func (s *State) Thread(id int) *Thread {
	if i := s.Position(id); i >= 0 {
		return &s.Threads[i]
	}
	return nil
}

// Recursion adds up the calls that its threads have open on top of an equal call.
func (s *State) Recursion() (calls int) {
	for i := range s.Threads {
		calls += s.Threads[i].Stack.Recursion
	}
	return calls
}

// Position returns the index in Threads of the thread with the given id, or -1.
func (s *State) Position(id int) int {
	for i := range s.Threads {
		if s.Threads[i].ID == id {
			return i
		}
	}
	return -1
}

// stepsSince returns the way to s from an ancestor, or from the root if that is nil.
func (s *State) stepsSince(ancestor *State) []step {
	var steps []step
	for ; s != ancestor && s.parent != nil; s = s.parent {
		steps = append(steps, s.via)
	}
	slices.Reverse(steps)
	return steps
}
