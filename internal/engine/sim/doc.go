// Package sim is the simulated world: services and their threads, Redis nodes,
// virtual time, and the faults that can strike them. It is handed the work that
// the threads do and what must be true of it, and knows no lesson or stage by
// name. Package replay drives a World along one list of moves, and package
// explore branches it in every way.
//
// A new fault is a kind and a shape in action.go, a case in Can and Do in
// perform.go (or node.go, if it strikes a node), and an event. Whatever it
// leaves in a World must be in Digest. SearchFaults lets a search place it.
package sim
