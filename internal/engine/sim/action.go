package sim

import (
	"maps"
	"slices"
	"time"
)

// ActionKind names a move in links, so a released name never changes meaning.
type ActionKind string

// The kinds of action.
const (
	Step    ActionKind = "step"    // the target thread, or replication, goes next
	Wait    ActionKind = "wait"    // time passes, and whoever could have run is frozen; pages no longer offer it
	Crash   ActionKind = "crash"   // the service ends, with all its threads
	Restart ActionKind = "restart" // a crashed service comes back, idle
	Freeze  ActionKind = "freeze"  // the whole service stops
	Pause   ActionKind = "pause"   // one thread that is ready is held up
	Slow    ActionKind = "slow"    // the worker's present or next work takes longer
	Hang    ActionKind = "hang"    // the worker stops for good, and the other threads run on
	Type    ActionKind = "type"    // the student sends Redis a command

	Error       ActionKind = "error"        // the thread's command times out, and Redis never gets it
	ErrorAfter  ActionKind = "error-after"  // the thread's command times out, though Redis has run it
	LostMessage ActionKind = "lost-message" // the message that the thread would get next never comes
	LostReply   ActionKind = "lost-reply"   // the worker's next command is applied twice

	Failover    ActionKind = "failover"     // the node dies, and its replica, if any, takes over
	NodeRestart ActionKind = "node-restart" // the node comes back with no keys
	ClockJump   ActionKind = "clock-jump"   // the node's clock leaps forward
	Outage      ActionKind = "outage"       // the node keeps its keys, out of reach
)

// SearchFaults are the kinds of fault that a search can place.
var SearchFaults = []ActionKind{Crash, Freeze, Slow, Hang, Pause, Error, LostReply, Failover, NodeRestart, ClockJump}

// Fault returns the kind of fault that a move counts as. Error stands for all that a
// failing connection does, since code cannot be ready for one of those and not the others.
func (k ActionKind) Fault() ActionKind {
	if k == ErrorAfter || k == LostMessage {
		return Error
	}
	return k
}

// Action is what a move does.
type Action struct {
	Kind     ActionKind
	Target   string
	Duration time.Duration
	// Text is, for Type, the command as console.Line writes it. For a Step it is the
	// number of the way that the thread takes, if it has several and that is not the first.
	Text string
}

// TargetKind is what sort of thing an action is aimed at.
type TargetKind int

// The sorts of target.
const (
	NoTarget TargetKind = iota
	ThreadTarget
	WorkerTarget
	ServiceTarget
	NodeTarget
)

// Shape says which fields an action of some kind has.
type Shape struct {
	Target TargetKind
	Timed  bool
	Worded bool // it has a Text
}

// Shapes has every kind of action.
var Shapes = map[ActionKind]Shape{
	Step:    {Target: ThreadTarget},
	Wait:    {Timed: true},
	Crash:   {Target: ServiceTarget},
	Restart: {Target: ServiceTarget},
	Freeze:  {Target: ServiceTarget, Timed: true},
	Pause:   {Target: ThreadTarget, Timed: true},
	Slow:    {Target: WorkerTarget, Timed: true},
	Hang:    {Target: WorkerTarget},
	Type:    {Worded: true},

	Error:       {Target: ThreadTarget},
	ErrorAfter:  {Target: ThreadTarget},
	LostMessage: {Target: ThreadTarget},
	LostReply:   {Target: WorkerTarget},

	Failover:    {Target: NodeTarget},
	NodeRestart: {Target: NodeTarget},
	ClockJump:   {Target: NodeTarget, Timed: true},
	Outage:      {Target: NodeTarget, Timed: true},
}

var (
	threadMoves   = kindsAimedAt(ThreadTarget)
	workerFaults  = kindsAimedAt(WorkerTarget)
	serviceFaults = kindsAimedAt(ServiceTarget)
	nodeFaults    = kindsAimedAt(NodeTarget)
)

func kindsAimedAt(target TargetKind) []ActionKind {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(Shapes)), func(kind ActionKind) bool { return Shapes[kind].Target != target })
}
