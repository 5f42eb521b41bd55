package sim

import (
	"iter"
	"strconv"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// ready yields the threads that could take a step now, in name order.
func (w *World) ready() iter.Seq2[*service, *process.Thread] {
	return func(yield func(*service, *process.Thread) bool) {
		for i := range w.services {
			s := &w.services[i]
			for j := range s.threads {
				if s.ready(j, w.now) && !yield(s, &s.state.Threads[j]) {
					return
				}
			}
		}
	}
}

// firstReady returns the thread that goes next when nobody chooses. Those with
// no command to send go first, so that a thread is seen to wake as soon as it can.
func (w *World) firstReady() (first *service, thread *process.Thread) {
	for s, t := range w.ready() {
		if t.Wants != process.Reply {
			return s, t
		}
		if first == nil {
			first, thread = s, t
		}
	}
	return first, thread
}

// target returns what a move calls a thread that is ready.
func (s *service) target(t *process.Thread, w *World) string {
	earlier := 0
	for j := 0; !s.state.IsWorker(t.ID) && s.threads[j].id != t.ID; j++ {
		if other := &s.state.Threads[j]; !s.state.IsWorker(other.ID) && other.For == t.For && s.ready(j, w.now) {
			earlier++
		}
	}
	return numbered(s.threadName(t), earlier)
}

// readyThread undoes target. The thread is nil if there is none.
func (w *World) readyThread(target string) (*service, *process.Thread) {
	for s, t := range w.ready() {
		if s.name == ServiceOf(target) && s.target(t, w) == target {
			return s, t
		}
	}
	return nil, nil
}

// Steps returns a Step for everything that could go next. The first is the one that Act takes.
func (w *World) Steps() []Action {
	var steps []Action
	for _, sending := range []bool{false, true} {
		for s, t := range w.ready() {
			for way := 0; sending == (t.Wants == process.Reply) && way < max(t.Ways, 1); way++ {
				steps = append(steps, Action{Kind: Step, Target: s.target(t, w), Text: numbered("", way)})
			}
		}
	}
	if w.replicationDue() {
		steps = append(steps, Action{Kind: Step, Target: Replica})
	}
	return steps
}

// way returns which of its thread's ways a Step takes, from 0.
func (a Action) way() int {
	n, _ := strconv.Atoi(a.Text) // no text is the first
	return max(n-1, 0)
}

// MayFold reports whether a replay might fold a step into a wait, as a retry that failed.
func (w *World) MayFold(step Action) bool {
	s, t := w.readyThread(step.Target)
	return t != nil && s.aboutToRetry(t)
}

// Busy reports whether something is left to do before time can pass.
func (w *World) Busy() bool {
	for range w.ready() {
		return true
	}
	return w.replicationDue()
}

// Act takes the first of Steps. The world must be Busy.
func (w *World) Act() {
	if s, t := w.firstReady(); s != nil {
		w.run(s, t, 0)
	} else {
		w.replicate()
	}
}

// run gives a thread that is ready its step.
func (w *World) run(s *service, t *process.Thread, way int) {
	if t.Wants == process.Reply {
		w.send(s, t)
		return
	}
	w.quietStep()
	switch {
	case t.Ways > 0:
		e := s.event(Unblocked, t)
		if e.Text = string(t.Awaits); t.Wants == process.Start {
			e.Kind = Began
		}
		w.emit(e)
		w.resume(s, t, process.Answer{Way: way})
	case s.hasMessage(t):
		message := w.takeMessage(s, t, Delivered)
		w.resume(s, t, process.Answer{Channel: message.Channel, Reply: message.Text})
	default:
		w.wake(s, t)
	}
	w.noteDeleters()
}

func (w *World) quietStep() {
	w.quietSteps++
	w.emit(Event{Kind: Stepped})
}
