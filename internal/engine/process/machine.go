package process

import (
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// ErrUnrepeatable means that a service's code was run twice with the same answers, and behaved differently.
var ErrUnrepeatable = errors.New("the code did two different things with the same replies")

// Machine is one service's tree of states. It is not safe for concurrent use.
type Machine struct {
	Root *State
	Size int // an estimate of the bytes in the tree
	// Replayed counts the answers that were given again, to bring the code back to a state.
	Replayed int

	host     Host
	config   Config
	unfolded Unfolding
	hostAt   *State // where the host's running code stands, or nil if that is no known state
	merging  Merging
	merged   map[digest.Sum]*State

	trusted   []trustedLoop
	deadlines map[digest.Sum]time.Duration // what steadyUntil has found
}

// Merging says which equal states become one. The code then runs far less often.
type Merging int

// The kinds of merging.
const (
	MergeNone Merging = iota
	// MergeLoops joins only a retry that has come back to just where it was, in all that a frame shows too.
	MergeLoops
	MergeAll
)

// NewMachine starts a service whose request has not yet arrived.
func NewMachine(host Host, config Config, unfolded Unfolding, merging Merging) (*Machine, error) {
	m := &Machine{host: host, config: config, unfolded: unfolded, merging: merging, merged: map[digest.Sum]*State{}}
	m.deadlines = map[digest.Sum]time.Duration{}
	start, err := m.advance(Call{Restart: true})
	m.Root = &State{Snapshot: start, histories: make([]history, len(start.Threads)), via: step{reported: start.behaviour()}}
	m.Root.Digest, m.hostAt = m.Root.via.reported, m.Root
	return m, err
}

// Resume answers one parked thread and returns the state once it has parked again.
func (m *Machine) Resume(from *State, in Answer) (*State, error) {
	for i := range from.next {
		if known := &from.next[i]; known.in == in {
			return known.to, nil
		}
	}
	via, snapshot, err := m.take(from, in)
	if err != nil {
		return nil, err
	}
	to := from.follow(via.Answer, snapshot)
	to.via = via
	earlier := m.identify(to)
	m.Size += to.size()
	same := m.merge(to, earlier)
	// The host's code stands in for an equal state's only if it is known to have the same memory.
	// That leaves out times, so neither may have forgotten a deadline.
	if m.hostAt == from && (same == to || to.Memory != 0 && to.Memory == same.Memory && to.forgetBefore+same.forgetBefore == 0) {
		m.hostAt = same
	} else if !via.skipped {
		m.hostAt = nil
	}
	from.next = append(from.next, edge{in, via, same})
	return same, nil
}

// take returns the step that an answer makes from a state, and the snapshot after it.
func (m *Machine) take(from *State, answer Answer) (step, Snapshot, error) {
	if held := from.histories[answer.Position].held; held != nil {
		snapshot := from.Snapshot
		snapshot.Workers, snapshot.Threads, snapshot.Printed = slices.Clone(from.Workers), slices.Clone(from.Threads), nil
		snapshot.Threads[answer.Position] = *held
		return step{answer, true, from.via.reported}, snapshot, nil
	}
	if err := m.rewind(from); err != nil {
		return step{}, Snapshot{}, err
	}
	snapshot, err := m.advance(Call{Answers: []Answer{answer}})
	return step{answer, false, snapshot.behaviour()}, snapshot, err
}

// merge returns the first state that was found to be equal to s. earlier is what identify returned.
func (m *Machine) merge(s, earlier *State) *State {
	if m.merging == MergeLoops && earlier != nil && earlier.identity() == s.identity() && reflect.DeepEqual(earlier.Snapshot, s.Snapshot) {
		return earlier
	}
	if m.merging != MergeAll {
		return s
	}
	key := s.identity()
	if m.merged[key] == nil {
		m.merged[key] = s
	}
	return m.merged[key]
}

// rewind brings the running code to the given state, from the start if need be.
func (m *Machine) rewind(to *State) error {
	if m.hostAt == to {
		return nil
	}
	m.hostAt = to
	steps := appendLater(nil, to.stepsSince(nil), 0)
	m.Replayed += len(steps)
	// Code that the host cannot see into may keep a global across a restart, so each of its steps is checked.
	call := Call{Config: m.config, Restart: true, Answers: answers(steps), Each: to.Memory == 0 && len(steps) > 0}
	again, err := m.host.Advance(call)
	switch {
	case err != nil:
		return err
	case call.Each && countAlike(again, steps) < len(steps), again[len(again)-1].behaviour() != to.via.reported:
		return ErrUnrepeatable
	}
	return nil
}

func answers(steps []step) []Answer {
	answers := make([]Answer, len(steps))
	for i, s := range steps {
		answers[i] = s.Answer
	}
	return answers
}

// countAlike counts the leading snapshots that report what their steps did before.
func countAlike(snapshots []Snapshot, steps []step) int {
	for i := range snapshots {
		if snapshots[i].behaviour() != steps[i].reported {
			return i
		}
	}
	return len(snapshots)
}

func (m *Machine) advance(call Call) (Snapshot, error) {
	call.Config = m.config
	snapshots, err := m.host.Advance(call)
	if err != nil {
		return Snapshot{}, err
	}
	return snapshots[0], nil
}
