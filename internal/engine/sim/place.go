package sim

import (
	"time"
)

// Landmark is a point in a sale that means the same in every version.
type Landmark string

// The landmarks.
const (
	RunStart      Landmark = "start" // belongs to no thread
	Arrival       Landmark = "arrived"
	TookKey       Landmark = "took"
	ReadData      Landmark = "read"
	WroteData     Landmark = "wrote"
	AboutToDelete Landmark = "deleting"
)

// threadLandmarks are those that a thread can reach.
var threadLandmarks = []Landmark{Arrival, TookKey, ReadData, WroteData, AboutToDelete}

// Anchor is one time that a thread reaches a landmark.
type Anchor struct {
	Thread     string
	Landmark   Landmark
	Occurrence int // from 1
}

// Place is when a move is made: Delay after its anchor, and then once Commands
// more have been sent, or as many as there are at that instant. A step that sends
// none, such as the delivery of a message, counts as one. It is never a
// Step number, which is what lets two versions face the same faults.
type Place struct {
	Anchor
	Delay    time.Duration
	Commands int
}

// Move is an action at a place.
type Move struct {
	Action
	Place Place
}
