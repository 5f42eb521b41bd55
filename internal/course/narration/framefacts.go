package narration

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// stateOf says in one word what a service is doing.
func stateOf(f *sim.Frame, owner string) string {
	service := f.Worker(owner)
	switch {
	case service == nil:
		return "none"
	case service.Status == sim.Gone:
		return "crashed"
	case service.FrozenFor > 0:
		return "frozen"
	case service.Status == sim.Stuck:
		return "hung"
	case service.Believes:
		return "holding"
	case service.Status == sim.Done:
		return "done"
	}
	return phases[service.Phase]
}

// workLeft is how long the owner of the lock's key still has to work.
func workLeft(f *sim.Frame) time.Duration {
	if owner := f.Worker(f.Lock().Owner); owner != nil && owner.Status == sim.Working {
		return owner.Left
	}
	return 0
}

// outlasts says whether the holder's remaining work is longer than its key's TTL.
func outlasts(f *sim.Frame) string { return yesNo(f.Lock().TTL > 0 && workLeft(f) > f.Lock().TTL) }

// waiters names the services that are inside Lock.
func waiters(f *sim.Frame) []string {
	var names []string
	for _, s := range f.Workers {
		if s.Phase == process.Locking {
			names = append(names, s.Name)
		}
	}
	return names
}

func replicaState(f *sim.Frame) string {
	switch replica := f.Replica(); {
	case replica == nil:
		return "none"
	case replica.Dead():
		return "promoted"
	case replica.Keys.Equal(f.LockNodes()[0].Keys):
		return "in-step"
	}
	return "behind"
}

func hasTTL(key keyspace.Key) string {
	if key.Name == "" {
		return "no-key"
	}
	return yesNo(key.TTL > 0)
}
