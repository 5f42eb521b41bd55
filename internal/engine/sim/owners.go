package sim

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// claim returns a command's keys, with the keys and fields that it set marked as a worker's.
// A background thread may serve any worker of its service, so it takes nothing from one.
func claim(e *Event, worker string, inBackground bool) keyspace.Keys {
	takes := func(owner string) bool {
		return owner != worker && (!inBackground || ServiceOf(owner) != ServiceOf(worker))
	}
	keys := e.Keys
	for _, key := range e.Keys {
		old, existed := e.Before.Get(key.Name)
		claimed := false
		// A script that sets the value which a key had leaves its owner, as it does in released links.
		replaced := e.Command[0] != "EVAL" && slices.Contains(e.Replaced, key.Name)
		if takes(key.Owner) && (!existed || old.Value != key.Value || replaced) {
			key.Owner, claimed = worker, true
		}
		for i, field := range key.Fields {
			if takes(field.Owner) && (field.Owner == "" || !slices.Contains(old.Fields, field)) {
				key.Fields, claimed = slices.Clone(key.Fields), true
				key.Fields[i].Owner = worker
			}
		}
		if heir := heirOf(old, key); heir != "" {
			key.Owner, claimed = heir, true
		}
		if claimed {
			keys = keys.With(key)
		}
	}
	return keys
}

// heirOf returns whose a hash becomes when its owner's last field is removed. It is empty if the owner stays.
func heirOf(before, after keyspace.Key) string {
	isOwners := func(field keyspace.Field) bool { return field.Owner == after.Owner }
	removed := slices.ContainsFunc(before.Fields, func(field keyspace.Field) bool {
		_, kept := after.Field(field.Name)
		return isOwners(field) && !kept
	})
	if !removed || len(after.Fields) == 0 || slices.ContainsFunc(after.Fields, isOwners) {
		return ""
	}
	return after.Fields[0].Owner
}

// noteLapse is told of each key that expires. A holder may keep its lease in a key
// of its own, beside a hash that it shares. Once that has gone, its field is anyone's to remove.
func (w *World) noteLapse(key keyspace.Key) {
	if s, i := w.worker(key.Owner); s != nil && key.Name != w.sim.leases[0] && s.state.Workers[i].Believes() {
		s.edit(i).lapsed = true
	}
}

// deletesAnothers reports whether a thread that took a lease from one state to the other removed what was not its own.
func (w *World) deletesAnothers(s *service, t *process.Thread, before, after keyspace.Key) bool {
	// Readers share one key, whoever set it, and each has only its own field.
	if after.Name != "" || s.thread(t.For).heldAs == process.Shared {
		return slices.ContainsFunc(before.Fields, func(field keyspace.Field) bool {
			_, kept := after.Field(field.Name)
			owner, i := w.worker(field.Owner)
			return !kept && owner != nil && owner.state.Workers[i].Believes() && !owner.thread(i).lapsed && !s.actsFor(t, field.Owner)
		})
	}
	if s.actsFor(t, before.Owner) {
		return false
	}
	// A service may pass its key from one worker to the next, so that counts only while the first needs it.
	if owner, i := w.worker(before.Owner); owner == s {
		return s.state.Workers[i].Believes() || s.state.Workers[i].Phase == process.Locking
	}
	return true
}

func (s *service) actsFor(t *process.Thread, worker string) bool {
	return worker == s.workerName(t.For) || !s.state.IsWorker(t.ID) && ServiceOf(worker) == s.name
}
