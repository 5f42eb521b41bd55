package process

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// Snapshot is what a host can see of a service whose threads are all parked.
type Snapshot struct {
	// Workers has every worker, finished or not. Its index is the ID of its thread.
	Workers []Worker
	// Threads has the workers that have not finished, and then the background
	// threads in the order that they were started.
	Threads []Thread
	// Subscribers has the number of each connection that is open for messages.
	Subscribers []int
	// Panic is what a thread's code panicked with, and where, if one did.
	Panic string
	// Methods is where the lock's methods are declared, once a lock has been made.
	// It may be nil for a built-in stage.
	Methods *Methods
	// Printed is what the code has printed since the last snapshot, if the host can see that.
	Printed []Print

	// Memory is a digest of every variable of the lock's that may still be read:
	// locals, fields and globals. It is 0 if the host cannot see them all. Values
	// that came from the clock are left out of it, and listed in Times.
	Memory digest.Sum
	Times  []time.Duration
	// Alarms are the times, also left out of Memory, at which the code's timers and deadlines are
	// due. Unlike Times they are never forgotten, since a thread works out its Delay from them.
	Alarms []time.Duration
}

// Print is one line of output.
type Print struct {
	Text string
	Last bool // the service has printed all that it may
}

// Methods gives a message a line to name when the fault is something that a method did not do.
type Methods struct{ Lock, Unlock Line }

// Worker is what a thread that makes sales has done, and what it believes.
type Worker struct {
	Progress
	// Holds is the strongest of its holds whose context has not ended. A hold
	// begins when Lock returns, and ends when Unlock is called.
	Holds Mode
	Told  bool  // it has holds, and the context of each has ended
	Token int64 // the fencing token of its latest hold, or 0

	// Waiting is set once the present call to Lock has slept or blocked, and Retrying
	// from when such a wait times out until the next reply. The Machine fills them in.
	Waiting, Retrying bool
}

// Mode is how a lock is held.
type Mode uint8

// The modes, from the weakest.
const (
	NotHeld Mode = iota
	Shared
	Exclusive
)

// Believes reports whether the worker believes that it holds the lock.
func (w Worker) Believes() bool { return w.Holds != NotHeld }

// Progress counts what a worker has done so far.
type Progress struct {
	Phase       Phase
	LockCalls   int
	Locked      int // calls to Lock that returned the lock
	UnlockCalls int
	Sales       int    // sales that have returned, well or badly
	Error       string // what the last sale returned
	FailedIn    Phase  // where that sale's error began
}

// Calls counts the calls to Lock and Unlock, and so tells one from the next.
func (p Progress) Calls() int { return p.LockCalls + p.UnlockCalls }

// Phase is the part of a sale that a worker is in.
type Phase int

// The phases of a sale.
const (
	Selling Phase = iota
	Locking
	Unlocking
)

// Thread is a parked thread.
type Thread struct {
	// ID counts the workers from 0, and goes on from there with each background thread that is started.
	ID int
	// For is the worker that started it, directly or not. A worker is for itself.
	For   int
	Wants Want

	Node    string
	Command []string
	// Subscriber is the connection of a Reply or a Message, if that is one of the
	// snapshot's Subscribers. They count from 1. Any other command uses the thread's own.
	Subscriber int

	// ForAlarm marks a Reading that leaves no trace but in the snapshot's Alarms.
	ForAlarm bool

	// Delay is in whole milliseconds. It is 0 for a wait that has no deadline.
	Delay time.Duration
	// Ways is how many ways it could go on now, in place of waiting for its Delay: 1 if a
	// mutex is free or a sleep is interrupted, and more if several cases of a select are ready.
	Ways int
	// A Block is for what it Awaits, which the threads that it is Behind hold, if that is known.
	Awaits Awaited
	Behind []int

	// Stack is where it is parked, or for a thread that has yet to run, where it was started.
	Stack Stack
	// Readings are the answers from Now that the thread may still depend on. The Machine fills them in.
	Readings []time.Duration
	// SteadyUntil is for a waiter whose deadline will end its retries. Given the same replies, each
	// try up to that time brings the service back to where it is. The Machine fills it in, in a search.
	SteadyUntil time.Duration
}

// Want is what a parked thread is waiting for.
type Want int

// The things that a thread can wait for.
const (
	Start   Want = iota // its request to arrive, its timer to fire, or its first turn
	Reply               // Redis's reply to Command
	Sleep               // Delay to pass
	Work                // Delay of business work to pass
	Reading             // the time of day
	Block               // another thread of its service to give it a way on
	Message             // something to be published to its Subscriber
)

// Awaited is the sort of thing that a thread blocks on.
type Awaited string

// The things to block on.
const (
	OnMutex   Awaited = "mutex"
	OnChannel Awaited = "channel"
	OnQueue   Awaited = "queue"  // an executor, for a task or for a free thread
	OnThread  Awaited = "thread" // another thread, to finish or to signal
	OnMessage Awaited = "message"
)

// Blocked reports whether the thread waits for something other than time, which has not come.
func (t *Thread) Blocked() bool { return (t.Wants == Block || t.Wants == Message) && t.Ways == 0 }

// request is equal for two threads that ask for the same thing from the same place.
func (t *Thread) request() digest.Sum {
	sum := t.Stack.Place.Int(int64(t.Wants) | int64(t.Subscriber)<<8).Text(t.Node)
	for _, arg := range t.Command {
		sum = sum.Text(arg)
	}
	return sum
}

// terms adds what is not part of a request, since it may differ between two tries.
func (t *Thread) terms(sum digest.Sum) digest.Sum {
	return sum.Int(int64(t.Delay)).Int(int64(t.For) | int64(t.Ways)<<8)
}

// IsWorker reports whether a thread's ID is a worker's.
func (s *Snapshot) IsWorker(id int) bool { return id < len(s.Workers) }

// behaviour is equal for two snapshots that the simulator would treat alike.
func (s *Snapshot) behaviour() digest.Sum {
	sum := digest.Sum(len(s.Subscribers)).Text(s.Panic)
	for i := range s.Workers {
		w := &s.Workers[i]
		sum = sum.Int(int64(w.Phase)).Int(int64(w.LockCalls)).Int(int64(w.Locked)).Int(int64(w.UnlockCalls)).
			Int(int64(w.Sales)).Int(int64(w.Holds))
	}
	for i := range s.Threads {
		sum = s.Threads[i].terms(sum.With(s.Threads[i].request()))
	}
	return sum
}
