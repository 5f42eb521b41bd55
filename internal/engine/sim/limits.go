package sim

import "time"

// Limits on what a run may be asked to do.
const (
	MaxClients  = 5
	MaxThreads  = 4 // workers in one service
	MaxSales    = 10
	MaxDuration = 10_000 * time.Second
	maxNodes    = 5 // that a stage may ask for
	MaxMoves    = 200
)

// A run is cut off at the first of these that it reaches.
const (
	MaxTime      = 4 * time.Hour
	MaxSteps     = 5000
	MaxCommands  = 50_000
	MaxRecursion = 3000
)

// AtLimit reports whether a run is cut off here.
func (w *World) AtLimit() bool {
	for i := range w.services {
		if w.services[i].state.Recursion() > MaxRecursion {
			return true
		}
	}
	return w.now >= MaxTime || w.sent >= MaxCommands || w.quietSteps >= MaxCommands || w.sim.Err() != nil
}
