package sim

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// actionLists lets all runs share the few lists that there are. One for each frame would be most of a run's memory.
var actionLists = memo.New[string, []Action](2000)

// actions returns every action that can be made now.
func (w *World) actions() []Action {
	actions := append(make([]Action, 0, 64), Action{Kind: Wait}, Action{Kind: Type})
	actions = append(actions, w.Steps()...)
	add := func(kinds []ActionKind, target string) {
		for _, kind := range kinds {
			if kind != Step {
				actions = append(actions, Action{Kind: kind, Target: target})
			}
		}
	}
	for _, n := range w.nodes[1:] {
		add(nodeFaults, n.Name)
	}
	for i := range w.services {
		add(serviceFaults, w.services[i].name)
	}
	for s, i := range w.workers() {
		add(workerFaults, s.workerName(i))
	}
	for s, t := range w.ready() {
		add(threadMoves, s.target(t, w))
	}
	actions = slices.DeleteFunc(actions, func(a Action) bool { return !w.Can(a) })
	name := make([]byte, 0, 1024)
	for _, a := range actions {
		name = append(append(append(append(append(name, a.Kind...), a.Target...), '.'), a.Text...), ' ')
	}
	shared, known := actionLists.Find(string(name))
	if !known {
		shared = slices.Clone(actions)
		actionLists.Put(string(name), shared)
	}
	return shared
}

// Can reports whether an action makes sense now.
func (w *World) Can(a Action) bool {
	switch Shapes[a.Kind].Target {
	case NodeTarget:
		return w.canOnNode(a)
	case ThreadTarget:
		return w.canOnThread(a)
	case WorkerTarget:
		return w.canOnWorker(a)
	case ServiceTarget:
		s := w.service(a.Target)
		return s != nil && (a.Kind == Restart && s.crashed || a.Kind != Restart && len(s.threads) > 0)
	default:
		return true
	}
}

func (w *World) canOnThread(a Action) bool {
	if a.Target == Replica {
		return a.Kind == Step && w.replicationDue()
	}
	switch s, t := w.readyThread(a.Target); {
	case t == nil:
		return false
	case a.Kind == Step:
		return a.way() < max(t.Ways, 1)
	case a.Kind == LostMessage:
		return s.hasMessage(t)
	default:
		return a.Kind == Pause || t.Wants == process.Reply
	}
}

func (w *World) canOnWorker(a Action) bool {
	s, i := w.worker(a.Target)
	if s == nil || s.state.Thread(i) == nil {
		return false
	}
	switch wants, t := s.state.Thread(i).Wants, s.thread(i); {
	case t.hung:
		return false
	case a.Kind == Slow:
		return wants == process.Work || int(t.soldIn) < w.sim.Clients[s.service].Sales
	case a.Kind == Hang:
		return wants != process.Start
	default:
		return !t.resends
	}
}

// Do makes an action that can be made. Time passes no further than horizon.
func (w *World) Do(a Action, horizon time.Duration) {
	switch a.Kind {
	case Step, Pause, Error, ErrorAfter, LostMessage:
		w.doOnThread(a)
	case Slow, Hang, LostReply:
		w.doOnWorker(a)
	case Failover, NodeRestart, ClockJump, Outage:
		w.doOnNode(a)
	case Crash:
		w.stop(w.service(a.Target))
		w.emit(Event{Kind: Crashed, Thread: a.Target})
	case Restart:
		w.restart(w.service(a.Target))
	case Freeze:
		w.freeze(w.service(a.Target), a.Duration)
	case Wait:
		for s := range w.ready() {
			w.freeze(s, a.Duration)
		}
		if w.replicationDue() {
			w.doOnNode(Action{Kind: Outage, Target: Replica, Duration: a.Duration})
		}
		if !w.Wait(min(horizon, w.now+a.Duration)) {
			w.emit(Event{Kind: Passed})
		}
	case Type:
		if err := w.typeLine(a.Text); err != nil {
			w.emit(Event{Kind: Skipped, Thread: Console, Action: Type, Refusal: err})
		}
	}
}

func (w *World) doOnThread(a Action) {
	switch s, t := w.readyThread(a.Target); {
	case a.Target == Replica:
		w.replicate()
	case a.Kind == Step:
		w.run(s, t, a.way())
	case a.Kind == Pause:
		s.edit(t.ID).pausedUntil = w.now + a.Duration
		e := s.event(Paused, t)
		e.Duration = a.Duration
		w.emit(e)
	case a.Kind == LostMessage:
		w.quietStep()
		w.takeMessage(s, t, MessageLost)
	default:
		w.timeOut(s, t, a.Kind == ErrorAfter)
	}
}

func (w *World) doOnWorker(a Action) {
	s, i := w.worker(a.Target)
	t, e := s.edit(i), Event{Thread: a.Target, ThreadID: i, Duration: a.Duration}
	switch {
	case a.Kind == Hang:
		e.Kind, t.hung, t.wakesAt = Hung, true, Never
		w.leaveLine(t.place)
	case a.Kind == LostReply:
		e.Kind, t.resends = ReplyDoomed, true
	case s.state.Thread(i).Wants == process.Work:
		e.Kind, t.wakesAt = Slowed, t.wakesAt+a.Duration
	default:
		e.Kind, t.extraWork = Slowed, t.extraWork+a.Duration
	}
	w.emit(e)
}

// Skip records that an action was due and could not be made.
func (w *World) Skip(a Action) {
	if Shapes[a.Kind].Target == NodeTarget || a.Target == Replica {
		w.emit(Event{Kind: Skipped, Node: a.Target, Action: a.Kind})
	} else {
		w.emit(Event{Kind: Skipped, Thread: a.Target, Action: a.Kind})
	}
}

func (w *World) restart(s *service) {
	s.crashed = false
	s.restarts++
	// A request that is still to come finds the new process.
	if arrive := w.sim.Clients[s.service].Arrive; arrive > w.now {
		w.start(s, arrive)
	}
	w.emit(Event{Kind: Restarted, Thread: s.name})
}

func (w *World) freeze(s *service, d time.Duration) {
	s.frozenUntil = max(s.frozenUntil, w.now) + d
	w.emit(Event{Kind: Frozen, Thread: s.name, Duration: s.frozenUntil - w.now})
}
