package sim

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// noteLockCommand names a command on a lock node for what it did to the lease, and reaches the landmark that goes with that.
func (w *World) noteLockCommand(s *service, t *process.Thread, e Event) {
	e.Kind = w.lockEffect(s, t, &e)
	w.joinLine(s, t)
	w.emit(e)
	if e.Kind == Took || e.Kind == Reentered {
		w.reachTookKey(s, t.ID)
	}
}

func (w *World) lockEffect(s *service, t *process.Thread, e *Event) Kind {
	for _, name := range w.sim.leases {
		before, existed := e.Before.Get(name)
		if after, _ := e.Keys.Get(name); existed && w.deletesAnothers(s, t, before, after) {
			e.Key = before
			return DeletedOther
		}
	}
	before := e.Key
	after, _ := e.Keys.Get(w.sim.leases[0])
	worker := s.state.IsWorker(t.ID)
	locking := worker && s.state.Workers[t.ID].Phase == process.Locking
	// What the code makes of the reply tells apart two commands that changed nothing.
	answered := func() process.Progress {
		if next := w.sim.answer(s, t, process.Answer{Reply: string(e.Reply)}); next.IsWorker(t.ID) {
			return next.Workers[t.ID].Progress
		}
		return process.Progress{}
	}
	switch deleted := before.Name != "" && after.Name == ""; {
	case deleted && locking:
		return Dropped
	case deleted:
		return Released
	case !worker && (after.TTL != before.TTL || e.Reply == ":1\r\n"):
		return Renewed
	case !worker:
		return NotRenewed
	case locking:
		return effectInLock(before, after, s.workerName(t.ID), func() bool { return answered().Locked > s.state.Workers[t.ID].Locked })
	case changed(before, after):
		return Lowered
	case answered().Phase == process.Unlocking:
		return Checked
	}
	return ReleasedNothing
}

func effectInLock(before, after keyspace.Key, worker string, gotIn func() bool) Kind {
	hasField := func(key keyspace.Key) bool {
		return slices.ContainsFunc(key.Fields, func(field keyspace.Field) bool { return field.Owner == worker })
	}
	switch {
	case len(after.Fields) < len(before.Fields) && !hasField(after):
		return Evicted
	case before.Owner != after.Owner, after.Owner != worker && hasField(after) && !hasField(before):
		return Took
	case changed(before, after):
		return Reentered
	case after.TTL != before.TTL:
		return TTLSet
	case after.Name == "" && gotIn():
		return Vanished
	}
	return Refused
}

func changed(before, after keyspace.Key) bool {
	return before.Name != after.Name || before.Owner != after.Owner || !before.SameValue(after)
}

// reachTookKey notes the landmark, once for each call to Lock.
func (w *World) reachTookKey(s *service, worker int) {
	if call := int16(s.state.Workers[worker].LockCalls); s.thread(worker).tookIn != call {
		s.edit(worker).tookIn = call
		w.reach(s, worker, TookKey)
	}
}

// noteDeleters finds, by trying it on a copy of the keys, each worker whose
// next command is the first in its Unlock to remove the lease.
func (w *World) noteDeleters() {
	for s, t := range w.ready() {
		if t.Wants != process.Reply || !s.state.IsWorker(t.ID) {
			continue
		}
		progress := &s.state.Workers[t.ID].Progress
		if progress.Phase != process.Unlocking || int(s.thread(t.ID).deletingIn) == progress.UnlockCalls {
			continue
		}
		n := w.node(t.Node)
		if _, held := n.Keys.Get(w.sim.leases[0]); !held || n.SilentFor > 0 {
			continue
		}
		_, result := w.sim.apply(w.session(s.connection(t).conn, t.Node), n.Keys, t.Command)
		if _, left := result.Keys.Get(w.sim.leases[0]); !left {
			s.edit(t.ID).deletingIn = int16(progress.UnlockCalls)
			w.reach(s, t.ID, AboutToDelete)
		}
	}
}
