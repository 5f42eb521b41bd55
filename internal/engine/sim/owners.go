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
		if claimed {
			keys = keys.With(key)
		}
	}
	return keys
}

// deletesAnothers reports whether a thread that took a lease from one state to the other removed what was not its own.
func (w *World) deletesAnothers(s *service, t *process.Thread, before, after keyspace.Key) bool {
	// Readers share one key, whoever set it, and each has only its own field.
	if after.Name != "" || s.thread(t.For).heldAs == process.Shared {
		return slices.ContainsFunc(before.Fields, func(field keyspace.Field) bool {
			kept := slices.ContainsFunc(after.Fields, func(other keyspace.Field) bool { return other.Name == field.Name })
			owner, i := w.worker(field.Owner)
			return !kept && owner != nil && owner.state.Workers[i].Believes() && !s.actsFor(t, field.Owner)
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
