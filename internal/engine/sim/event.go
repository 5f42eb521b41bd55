package sim

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Kind says what an event is. Lessons tie their narration to these names.
type Kind string

// Commands, named for their effect. The workload names those that are sent to its node.
const (
	Took            Kind = "took"             // in Lock: set the key
	Reentered       Kind = "reentered"        // in Lock: changed a key that was there
	Refused         Kind = "refused"          // in Lock: changed nothing
	TTLSet          Kind = "ttl-set"          // in Lock: changed only the TTL
	Dropped         Kind = "dropped"          // in Lock: deleted its own key
	Evicted         Kind = "evicted"          // in Lock: only removed fields that others had left
	Vanished        Kind = "vanished"         // in Lock: succeeded, and left no key
	Unanswered      Kind = "unanswered"       // its node was out of reach
	NeverRan        Kind = "never-ran"        // it timed out on the way to Redis
	Prepared        Kind = "prepared"         // changed only its connection, as WATCH, MULTI and SUBSCRIBE do
	Aborted         Kind = "aborted"          // EXEC ran nothing, since a watched key had changed
	Published       Kind = "published"        // PUBLISH, by itself
	Checked         Kind = "checked"          // in Unlock: only looked, and has more to send
	Released        Kind = "released"         // deleted its own key
	DeletedOther    Kind = "deleted-other"    // deleted a key that another set
	Lowered         Kind = "lowered"          // in Unlock: changed the key and left it there
	ReleasedNothing Kind = "released-nothing" // Unlock's last command changed nothing
	Renewed         Kind = "renewed"          // a timer reset the TTL
	NotRenewed      Kind = "not-renewed"      // a timer changed nothing
)

// What happens as time passes.
const (
	Passed     Kind = "passed"  // the clock moved by Duration
	Retried    Kind = "retried" // a waiter tried Count times, and failed each time
	Expired    Kind = "expired"
	Arrived    Kind = "arrived"
	Worked     Kind = "worked"
	Woke       Kind = "woke"
	TimerFired Kind = "timer-fired"
	Thawed     Kind = "thawed"
	Resumed    Kind = "resumed" // a pause ended
)

// What threads do to each other.
const (
	Began     Kind = "began"     // a background thread got its first turn
	Blocked   Kind = "blocked"   // it began to wait for the sort of thing in Text, which Other may hold
	Unblocked Kind = "unblocked" // what it waited for came
	Delivered Kind = "delivered" // it received the message in Published
)

// What a service's own code does.
const (
	Locked    Kind = "locked"   // Lock returned
	Told      Kind = "told"     // the context that Lock returned has ended
	Finished  Kind = "finished" // a sale returned, perhaps with Error
	Panicked  Kind = "panicked"
	Printed   Kind = "printed" // a line of Text, or with Count that many equal lines
	OutputCut Kind = "output-cut"
)

// Moves and their outcomes.
const (
	Crashed     Kind = "crashed"
	Restarted   Kind = "restarted"
	Frozen      Kind = "frozen"
	Paused      Kind = "paused"
	TimedOut    Kind = "timed-out" // Redis ran the thread's command, and the reply never came
	MessageLost Kind = "message-lost"
	Slowed      Kind = "slowed"
	Hung        Kind = "hung"
	ReplyDoomed Kind = "reply-doomed" // the thread's next reply will be lost
	Resent      Kind = "resent"       // a reply was lost, so its command is sent again
	Typed       Kind = "typed"        // the student sent a command
	Skipped     Kind = "skipped"      // a move's place came, and it could not be made
	Broke       Kind = "broke"        // a verdict broke
	Reached     Kind = "reached"      // a thread reached a landmark, which frames leave out
	Stepped     Kind = "stepped"      // a thread took a step with no command, which frames leave out too
)

// What happens to a node.
const (
	Replicated    Kind = "replicated"
	FailedOver    Kind = "failed-over" // the primary died, and its replica took over
	NodeDied      Kind = "node-died"
	NodeRestarted Kind = "node-restarted"
	NodeCutOff    Kind = "node-cut-off"
	NodeBack      Kind = "node-back"
	ClockJumped   Kind = "clock-jumped"
)

// Event is one thing that happened in a step.
type Event struct {
	Kind Kind
	// Thread is a name, which a worker's background threads share. ThreadID tells them apart.
	Thread   string
	ThreadID int
	// At is when it happened, which is before its frame's time if that step let time pass.
	// Folded retries were sent from At to LastAt.
	At, LastAt time.Duration

	// For a command: what was sent where, what it met, and what came of it.
	Node    string
	Command []string
	Before  keyspace.Keys
	Session *Session
	keyspace.Result

	// Key is the key that expired, or the main lease as a command found it.
	Key      keyspace.Key
	Count    int
	Duration time.Duration
	Text     string
	Other    string
	Error    string
	FailedIn process.Phase // for a sale that finished with an Error
	Verdict  Verdict
	Action   ActionKind
	Refusal  error // why a console line was skipped
	Landmark Landmark
}

func (w *World) emit(e Event) {
	e.At = w.now
	w.events = append(w.events, e)
	w.judge(len(w.events) - 1)
}

func (s *service) event(kind Kind, t *process.Thread) Event {
	return Event{Kind: kind, Thread: s.threadName(t), ThreadID: t.ID}
}

func (w *World) emitBlocked(s *service, t *process.Thread) {
	e := s.event(Blocked, t)
	e.Text, e.Other, e.Duration = string(t.Awaits), s.behind(t), t.Delay
	w.emit(e)
}

// behind names the thread that holds what another is blocked on, if that is known.
func (s *service) behind(t *process.Thread) string {
	for _, id := range t.Behind {
		if s.state.IsWorker(id) {
			return s.workerName(id)
		}
		if holder := s.state.Thread(id); holder != nil {
			return s.threadName(holder)
		}
	}
	return ""
}

func (w *World) reach(s *service, worker int, landmark Landmark) {
	w.events = append(w.events, Event{Kind: Reached, Thread: s.workerName(worker), Landmark: landmark})
}

// IsOutput reports whether the event is only something that the code printed, which changes nothing in a run.
func (e Event) IsOutput() bool { return e.Kind == Printed || e.Kind == OutputCut }

// Events returns what has happened since the world was cloned, or since TakeEvents.
func (w *World) Events() []Event { return w.events }

// TakeEvents returns Events, and forgets them.
func (w *World) TakeEvents() []Event {
	events := w.events
	w.events = nil
	return events
}

// DropEvents forgets Events, and lets a later clone write over them.
func (w *World) DropEvents() {
	if events := w.TakeEvents(); cap(events) > 0 {
		w.sim.spareEvents = append(w.sim.spareEvents, events[:0])
	}
}
