package sim

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// indefinitely is when an open delay ends. It is less than Never, so that adding to it cannot overflow.
const indefinitely = Never / 2

// Delay is a freeze, a pause or slow work. A search opens one with no length, and then
// tries ending it around each thing that happens. That reaches events which
// were not yet pending when it began, and keeps the length out of the state.
// A pause that is left open ends by itself, after Setup.ShortPause.
type Delay struct {
	Kind            ActionKind
	service, thread int
}

// DelayOf returns the delay that an action would open now. It reports false if the action is
// no delay or would not take effect at once: a service must not be frozen already, and a
// worker must be in the middle of work that has not been slowed.
func (w *World) DelayOf(a Action) (Delay, bool) {
	switch a.Kind {
	case Freeze:
		s := w.service(a.Target)
		return Delay{Kind: Freeze, service: s.service}, s.frozenUntil <= w.now
	case Pause:
		if s, t := w.readyThread(a.Target); t != nil {
			return Delay{Pause, s.service, t.ID}, true
		}
	case Slow:
		if s, i := w.worker(a.Target); s != nil {
			t := s.state.Thread(i)
			return Delay{Slow, s.service, i}, t != nil && t.Wants == process.Work && s.thread(i).wakesAt != indefinitely
		}
	default:
	}
	return Delay{}, false
}

// OpenDelays returns the delays that have been opened and not ended.
func (w *World) OpenDelays() []Delay {
	var delays []Delay
	for i := range w.services {
		s := &w.services[i]
		if s.frozenUntil == indefinitely {
			delays = append(delays, Delay{Kind: Freeze, service: i})
		}
		for j := range s.threads {
			if t := &s.threads[j]; t.pauseIsOpen {
				delays = append(delays, Delay{Pause, i, t.id})
			} else if t.wakesAt == indefinitely {
				delays = append(delays, Delay{Slow, i, t.id})
			}
		}
	}
	return delays
}

// Open begins a delay that lasts until End is called.
func (w *World) Open(d Delay) {
	switch s := &w.services[d.service]; d.Kind {
	case Freeze:
		s.frozenUntil = indefinitely
	case Pause:
		t := s.edit(d.thread)
		t.pausedUntil, t.pauseIsOpen = w.now+w.sim.ShortPause(), true
	default:
		t := s.edit(d.thread)
		t.usualEnd, t.wakesAt = t.wakesAt, indefinitely
	}
}

// End sets the time at which an open delay is over.
func (w *World) End(d Delay, at time.Duration) {
	switch s := &w.services[d.service]; d.Kind {
	case Freeze:
		s.frozenUntil = at
	case Pause:
		t := s.edit(d.thread)
		t.pausedUntil, t.pauseIsOpen = min(at, t.pausedUntil), false
	default:
		s.edit(d.thread).wakesAt = at
	}
}

// Began returns the time that a delay which has just opened is counted from.
func (w *World) Began(d Delay) time.Duration {
	if d.Kind == Slow {
		return w.services[d.service].thread(d.thread).usualEnd
	}
	return w.now
}
