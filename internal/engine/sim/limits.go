package sim

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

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
	return w.now >= MaxTime || w.sent >= MaxCommands || w.quietSteps >= MaxCommands || w.spinsAlone() || w.sim.Err() != nil
}

// spinsAlone reports whether the only worker has the key many TTLs on, though its first Lock has not returned or its
// last Unlock has. If each try or renewal adds to the key, no state repeats, and the other limits are far off.
func (w *World) spinsAlone() bool {
	if len(w.services) > 1 || w.sim.Workers() > 1 || w.sent < leastSpins || w.now < spinLeases*w.sim.TTL {
		return false
	}
	worker := w.Worker(process.Name(0))
	trying := worker.Phase == process.Locking && worker.Locked == 0
	finished := worker.Sales == w.sim.Clients[0].Sales && worker.Error == ""
	return (trying || finished) && w.Lease().Owner == process.Name(0)
}

const leastSpins, spinLeases = 200, 5
