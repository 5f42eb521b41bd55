package sim

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// LockName is the name that every stage is given for its lock.
const LockName = "lock"

// A rehearsal is cut off at these, since a lock may never return.
const (
	rehearsalSteps = 100
	rehearsalTime  = 5 * time.Second
)

// findLeases returns the names of the keys that stand for the lock, the main one first.
// Code may call them anything, and may keep a counter beside them, so one worker
// rehearses a sale alone to show which they are.
func (s *Simulator) findLeases() []string {
	solo := *s
	solo.leases = []string{LockName}
	if s.BuiltIn || s.err != nil {
		return solo.leases
	}
	solo.mode, solo.machines, solo.meter = Searching, map[incarnation]*process.Machine{}, meter.Of(context.Background())
	solo.Params = Params{
		Data: s.Data, TTL: 3 * time.Second, Retry: 50 * time.Millisecond, RenewEvery: time.Second,
		Clients: []Client{{Work: time.Millisecond, Sales: 1}},
	}
	var held keyspace.Keys
	w := solo.Start()
	for steps := 0; steps < rehearsalSteps && w.now < rehearsalTime && !w.AtLimit(); steps++ {
		workers := w.services[0].state.Workers
		if len(workers) == 0 || workers[0].Sales > 0 {
			break
		}
		if workers[0].UnlockCalls == 0 {
			held = w.node(MainNode).Keys
		}
		if !w.Step(rehearsalTime) {
			break
		}
	}
	// A key that is named for its holder keeps nobody out, so it counts only if there is no other.
	isPersonal := func(key keyspace.Key) bool { return strings.Contains(key.Name, process.Identify(0, 0).UUID) }
	if shared := without(held, isPersonal); len(shared) > 0 {
		held = shared
	}
	// Whatever went wrong is left for the real run to meet.
	if leases := leasesAmong(held, w.node(MainNode).Keys); len(leases) > 0 {
		return leases
	}
	return solo.leases
}

// leasesAmong picks from the keys that a holder had: those that Unlock removed, or if it
// removed none, those that expire. One that has the name which the code was given comes first.
func leasesAmong(held, left keyspace.Keys) []string {
	leases := without(held, func(key keyspace.Key) bool {
		_, kept := left.Get(key.Name)
		return kept && (key.Name != LockName || key.TTL == 0)
	})
	if len(leases) == 0 {
		leases = without(held, func(key keyspace.Key) bool { return key.TTL == 0 })
	}
	if len(leases) == 0 {
		leases = held
	}
	names := namesOf(leases)
	if i := slices.Index(names, LockName); i > 0 {
		names[0], names[i] = names[i], names[0]
	}
	return names
}
