package sim

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Frame is the world after one step, as a person sees it.
type Frame struct {
	Time    time.Duration
	Events  []Event
	Nodes   []Node   // the workload's comes first
	Workers []Worker // service by service
	// Leases names the keys that stand for the lock, the main one first.
	Leases []string
	Broken Verdicts
	Sold   int
	Sent   int           // commands so far, folded retries included
	Waited time.Duration // by all waiters together
	// Actions are those that can be made from here, with no Duration set. The list is shared, and must not be changed.
	Actions []Action
}

// Worker is a thread that makes sales, with the state of its service.
type Worker struct {
	Thread
	Holds    process.Mode
	Believes bool  // that it holds the lock, in either mode
	Depth    int   // calls to Lock that have returned the lock, less those to Unlock
	Told     bool  // it has been told that its hold is lost
	Token    int64 // its fencing token, or 0
	Waiting  bool  // it has been refused, and is still in Lock
	Sales    int   // that have returned
	// Timers are the background threads that it has started.
	Timers []Thread

	process.Identity
	Crashed   bool
	Restarted bool
	FrozenFor time.Duration
	Methods   *process.Methods // where its lock is declared, if known
}

// Threads returns the worker's own thread, and then its background threads.
func (w Worker) Threads() []Thread { return append([]Thread{w.Thread}, w.Timers...) }

// Status is what a thread is doing.
type Status string

// The statuses.
const (
	Expected Status = "expected" // its request has not arrived, or its timer has not fired
	Ready    Status = "ready"    // it has a command to send
	Due      Status = "due"      // what it waited for has come, and it has yet to go on
	Waiting  Status = "waiting"  // it sleeps between two tries at the lock
	Sleeping Status = "sleeping"
	Working  Status = "working"
	Awaiting Status = "blocked"
	HeldUp   Status = "paused"
	Stuck    Status = "hung"
	Done     Status = "done"
	Gone     Status = "gone" // its service crashed
)

// Statuses has every status.
var Statuses = []Status{Expected, Ready, Due, Waiting, Sleeping, Working, Awaiting, HeldUp, Stuck, Done, Gone}

// Thread is one thread of a service.
type Thread struct {
	Name    string
	ID      int    // within its service
	Target  string // what a move calls it, or empty for a background thread that is not ready
	Status  Status
	Phase   process.Phase
	Left    time.Duration // until it wakes, or 0 if it has no deadline
	Command []string      // the next that it will send
	Node    string        // and where to
	Awaits  process.Awaited
	Behind  string // the thread that holds what it awaits, if known
	Stack   process.Stack
	Error   string // what its last sale returned
}

// Frame describes the world, and takes its events.
func (w *World) Frame() Frame {
	f := Frame{
		Time: w.now, Nodes: slices.Clone(w.nodes), Leases: w.sim.leases, Broken: w.broken,
		Events: slices.Clone(slices.DeleteFunc(w.TakeEvents(), func(e Event) bool { return e.Kind == Reached || e.Kind == Stepped })),
		Sold:   w.sold, Sent: w.sent, Waited: w.waited, Actions: w.actions(),
		Workers: make([]Worker, 0, len(w.services)*w.sim.Workers()),
	}
	for i := range w.services {
		for j := range w.sim.Workers() {
			f.Workers = append(f.Workers, w.describeWorker(&w.services[i], j))
		}
	}
	return f
}

func (w *World) describeWorker(s *service, index int) Worker {
	name := s.workerName(index)
	view := Worker{
		Thread: Thread{Name: name, ID: index, Target: name, Status: Gone}, Identity: process.Identify(s.service, s.restarts).OfWorker(index),
		Crashed: s.crashed, Restarted: s.restarts > 0, FrozenFor: max(s.frozenUntil-w.now, 0), Methods: s.state.Methods,
	}
	if s.state == idle {
		return view
	}
	worker := &s.state.Workers[index]
	view.Status, view.Error = Done, worker.Error
	view.Holds, view.Believes, view.Told, view.Token = worker.Holds, worker.Believes(), worker.Told, worker.Token
	view.Waiting, view.Sales, view.Depth = s.waiting(index), worker.Sales, worker.Locked-worker.UnlockCalls
	for at := range s.state.Threads {
		if t := &s.state.Threads[at]; t.ID == index {
			view.Thread = w.describeThread(s, at)
			view.Target, view.Phase = name, worker.Phase
		} else if t.For == index {
			view.Timers = append(view.Timers, w.describeThread(s, at))
		}
	}
	return view
}

var usualStatuses = [...]Status{
	process.Start: Expected, process.Reply: Ready, process.Sleep: Sleeping, process.Work: Working,
	process.Block: Awaiting, process.Message: Awaiting,
}

func (w *World) describeThread(s *service, at int) Thread {
	t, timing := &s.state.Threads[at], &s.threads[at]
	view := Thread{
		Name: s.threadName(t), ID: t.ID, Status: usualStatuses[t.Wants],
		Command: t.Command, Node: t.Node, Awaits: t.Awaits, Behind: s.behind(t), Stack: t.Stack,
	}
	if timing.wakesAt != Never {
		view.Left = max(timing.wakesAt-w.now, 0)
	}
	switch ready := s.ready(at, w.now); {
	case timing.hung:
		view.Status = Stuck
	case timing.pausedUntil > w.now:
		view.Status, view.Left = HeldUp, timing.pausedUntil-w.now
	case ready:
		if view.Target = s.target(t, w); t.Wants != process.Reply {
			view.Status = Due
		}
	case t.Wants == process.Sleep && s.waiting(t.ID):
		view.Status = Waiting
	}
	return view
}

// Event returns the frame's first event of a kind, or nil.
func (f *Frame) Event(kind Kind) *Event {
	if i := slices.IndexFunc(f.Events, func(e Event) bool { return e.Kind == kind }); i >= 0 {
		return &f.Events[i]
	}
	return nil
}

// Can reports whether an action can be made from this frame.
func (f *Frame) Can(a Action) bool {
	return slices.ContainsFunc(f.Actions, func(b Action) bool { return a.Kind == b.Kind && a.Target == b.Target })
}

// Worker returns the worker that has a name, or that started the background thread which has it. It is nil if there is none.
func (f *Frame) Worker(thread string) *Worker {
	name := WorkerOf(thread)
	for i := range f.Workers {
		if f.Workers[i].Name == name {
			return &f.Workers[i]
		}
	}
	return nil
}

// Believers names the workers that believe they hold the lock.
func (f *Frame) Believers() []string {
	var names []string
	for i := range f.Workers {
		if f.Workers[i].Believes {
			names = append(names, f.Workers[i].Name)
		}
	}
	return names
}

// HoldersClash reports whether several workers believe that they hold the lock, and not all as readers.
func (f *Frame) HoldersClash() bool {
	return len(f.Believers()) > 1 && slices.ContainsFunc(f.Workers, func(w Worker) bool { return w.Holds == process.Exclusive })
}
