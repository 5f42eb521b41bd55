package sim

import (
	"reflect"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// The sizes here are estimates, for the memory budget. Tests compare them with the heap.

// Hold counts bytes that live as long as the simulator against the budget of its
// context, if it has one. The context may end as a result.
func (s *Simulator) Hold(bytes int) {
	s.size += bytes
	s.meter.Add(bytes)
}

// Size returns the bytes of all the states that the services have reached, and of what else it holds.
func (s *Simulator) Size() int { return s.size }

// Size returns the bytes that a world adds to the one that it was cloned from.
func (w *World) Size() int {
	// A step replaces the threads of a service or two, and the keys of a node or two.
	return sizeOf[World](1) + sizeOf[Node](len(w.nodes)) + sizeOf[service](len(w.services)) +
		sizeOf[thread](1+2*w.sim.Workers()) + sizeOf[keyspace.Key](2)
}

// Size returns the bytes that a frame adds to the frames before it.
func (f *Frame) Size() int {
	size := sizeOf[Frame](1) + sizeOf[Event](cap(f.Events)) + sizeOf[Node](cap(f.Nodes)) + sizeOf[Worker](cap(f.Workers))
	for i := range f.Nodes {
		size += sizeOf[keyspace.Key](len(f.Nodes[i].Keys))
	}
	for i := range f.Events {
		size += sizeOf[string](len(f.Events[i].Command))
	}
	for i := range f.Workers {
		s := &f.Workers[i]
		size += sizeOf[Thread](cap(s.Timers)) + s.Stack.Size()
	}
	return size
}

func sizeOf[T any](count int) int { return count * int(reflect.TypeFor[T]().Size()) }
