package process

import (
	"context"
	"time"
)

// Runtime lets a service's code start threads, and make them wait for each other.
// Its methods are for the thread that is running.
type Runtime struct{ p *instance }

// Running returns the ID of the thread.
func (r Runtime) Running() int { return r.p.current.ID }

// Config returns the service's.
func (r Runtime) Config() Config { return r.p.config }

// AlarmClock returns the time, to a thread that will keep it only in the snapshot's Alarms.
func (r Runtime) AlarmClock() time.Time {
	return epoch.Add(r.p.ask(Thread{Wants: Reading, ForAlarm: true}).Now)
}

// Go starts a background thread, which is ready at once.
func (r Runtime) Go(f func(context.Context)) { r.p.startBackground(0, f) }

// Route has each of the service's commands pass through f, which may change its node and its words.
func (r Runtime) Route(f func(request *Thread)) { r.p.route = f }

// Wait is something that a thread can block on. Its functions are called
// while the thread is parked, and must change nothing.
type Wait struct {
	On Awaited
	// Ways returns how many ways the thread could go on now.
	Ways func() int
	// Behind, which may be nil, returns the threads that hold what it waits for.
	Behind  func() []int
	Timeout time.Duration // 0 for none
}

// Block returns which way the thread takes, from 0, or false if the timeout came first.
// With just one way on there is nothing to wait for or to choose, so the thread keeps its turn.
func (r Runtime) Block(wait Wait) (way int, ok bool) {
	if wait.Ways() == 1 {
		return 0, true
	}
	for {
		r.p.current.wait = wait
		answer := r.p.ask(Thread{Wants: Block, Awaits: wait.On, Delay: deadline(wait.Timeout)})
		if answer.TimedOut {
			return 0, false
		}
		// The way may have closed during a pause that the Machine put in.
		if ways := wait.Ways(); ways > 0 {
			return min(answer.Way, ways-1), true
		}
	}
}

func deadline(timeout time.Duration) time.Duration {
	if timeout == 0 {
		return 0
	}
	return WholeMilliseconds(timeout)
}

// mutex is a stage's Env.Mutex.
type mutex struct {
	runtime Runtime
	holder  []int // empty while it is free
}

func (m *mutex) Lock() {
	m.runtime.Block(Wait{On: OnMutex, Ways: func() int { return 1 - len(m.holder) }, Behind: func() []int { return m.holder }})
	m.holder = []int{m.runtime.Running()}
}

func (m *mutex) Unlock() {
	if m.holder == nil {
		panic("sync: unlock of unlocked mutex")
	}
	m.holder = nil
}

// queue is a stages.Queue.
type queue struct {
	runtime Runtime
	items   []string
}

func (q *queue) Send(item string) { q.items = append(q.items, item) }

func (q *queue) Receive(timeout time.Duration) (item string, ok bool) {
	if _, ok = q.runtime.Block(Wait{On: OnChannel, Ways: func() int { return min(len(q.items), 1) }, Timeout: timeout}); ok {
		item, q.items = q.items[0], q.items[1:]
	}
	return item, ok
}
