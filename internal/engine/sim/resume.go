package sim

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// resume runs one thread's code until it next needs Redis, time or another thread.
func (w *World) resume(s *service, t *process.Thread, answer process.Answer) {
	before, was := s.state, s.thread(t.ID)
	w.answer(s, t, answer)
	for {
		i := slices.IndexFunc(s.state.Threads, func(t process.Thread) bool { return t.Wants == process.Reading })
		if i < 0 {
			break
		}
		w.answer(s, &s.state.Threads[i], process.Answer{Now: w.now})
	}
	w.followThreads(s, t.ID)
	s.dropClosedConnections()
	for i := range s.state.Workers {
		w.noteProgress(s, i, &before.Workers[i], was.tookIn)
	}
	if was.place > 0 && s.state.IsWorker(t.ID) {
		if now := &s.state.Workers[t.ID]; now.Phase != process.Locking || now.LockCalls != before.Workers[t.ID].LockCalls {
			w.leaveLine(was.place)
		}
	}
	if now := s.state.Thread(t.ID); now != nil && now.Blocked() {
		w.emitBlocked(s, now)
	}
	if s.state.Panic != before.Panic {
		w.emit(Event{Kind: Panicked, Thread: s.workerName(t.For), ThreadID: t.ID, Error: s.state.Panic})
		w.stop(s)
	}
}

// answer gives a thread one answer, and logs what it prints. A search keeps no log.
func (w *World) answer(s *service, t *process.Thread, answer process.Answer) {
	e := s.event(Printed, t)
	if s.state = w.sim.answer(s, t, answer); w.sim.mode == Searching {
		return
	}
	for _, line := range s.state.Printed {
		e.Kind, e.Text = Printed, line.Text
		if w.emit(e); line.Last {
			e.Kind, e.Text = OutputCut, ""
			w.emit(e)
		}
	}
}

// followThreads brings the service's threads into line with its state, and
// starts the wait of each that has just gone to sleep.
func (w *World) followThreads(s *service, resumed int) {
	threads := make([]thread, len(s.state.Threads))
	for i := range threads {
		parked, t := &s.state.Threads[i], &threads[i]
		if *t = s.thread(parked.ID); parked.ID != resumed && s.position(parked.ID) >= 0 {
			continue
		}
		if t.wakesAt = Never; parked.Delay > 0 {
			t.wakesAt = w.now + parked.Delay
		}
		if parked.Wants == process.Work {
			t.wakesAt, t.extraWork = t.wakesAt+t.extraWork, 0
		}
		if s.state.IsWorker(t.id) && s.state.Workers[t.id].Believes() {
			t.heldAs = s.state.Workers[t.id].Holds
		} else {
			t.lapsed = false
		}
	}
	s.threads = threads
}

// noteProgress says what has changed for a worker. tookIn is what the thread that ran had, since that may have ended.
func (w *World) noteProgress(s *service, worker int, before *process.Worker, tookIn int16) {
	after := &s.state.Workers[worker]
	name := s.workerName(worker)
	if after.Locked > before.Locked {
		// A Lock may return without having set a key, as nolock does. Its return then
		// counts as the landmark, or a move placed at TookKey would never be made.
		if int(tookIn) != after.LockCalls {
			w.reachTookKey(s, worker)
		}
		w.emit(Event{Kind: Locked, Thread: name, ThreadID: worker})
	}
	if after.Told && !before.Told {
		w.emit(Event{Kind: Told, Thread: name, ThreadID: worker})
	}
	if after.Sales > before.Sales {
		w.emit(Event{Kind: Finished, Thread: name, ThreadID: worker, Error: after.Error, FailedIn: after.FailedIn})
	}
}
