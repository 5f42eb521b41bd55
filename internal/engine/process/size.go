package process

import "reflect"

var (
	stateBytes  = int(reflect.TypeFor[State]().Size() + reflect.TypeFor[edge]().Size())
	visitBytes  = int(reflect.TypeFor[visit]().Size())
	workerBytes = int(reflect.TypeFor[Worker]().Size())
	threadBytes = int(reflect.TypeFor[Thread]().Size() + reflect.TypeFor[history]().Size())
)

// size estimates the bytes that a state adds to its machine's tree.
func (s *State) size() int {
	size := stateBytes + visitBytes + len(s.Workers)*workerBytes + len(s.Threads)*threadBytes
	// Only the thread that ran has a new stack and command. The others share their parent's.
	if t := s.Thread(s.parent.Threads[s.via.Position].ID); t != nil {
		size += t.Stack.Size() + 24*len(t.Command)
	}
	return size
}

// Size estimates the bytes that a stack points to.
func (s Stack) Size() int { return 8*cap(s.calls) + 24*cap(s.Resolved) }
