package process

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// Unfolding is how many rounds of a loop get states of their own, when the
// host cannot show that they are equal. Later rounds are folded into the last
// of those. The first round always has its own, so that code may remember that
// it has had to retry.
type Unfolding struct {
	Worker int // for loops in which a worker runs: retries
	Timers int // for loops of background threads alone: renewals
}

// loop is a way from a state to a later one that has the same shape.
type loop struct {
	from, to  *State
	hasWorker bool
}

// limit returns the field of u that applies to the loop.
func (l loop) limit(u *Unfolding) *int {
	if l.hasWorker {
		return &u.Worker
	}
	return &u.Timers
}

// identify sets a new state's Digest. Two states get the same one if the host
// sees the same memory in both, or else if the same answers led to both. The
// one exception is a loop that has gone round often enough: it is folded on
// trust, and kept for Verify to test. It returns the earlier state that s is proven to repeat, or nil.
func (m *Machine) identify(s *State) (earlier *State) {
	if s.Memory != 0 {
		s.Digest = s.shape.With(s.Memory)
	} else {
		s.Digest = s.via.digest(s.shape.With(s.parent.Digest).Int(int64(s.via.Position)))
	}
	if l, ok := loopTo(s); ok {
		// A time from before the loop may be a deadline, which each round brings nearer.
		kept, keepsTime := latestInCommon(l.from, s)
		s.repeats = l.from.repeats + 1
		switch same := sameAncestor(s); {
		case same != nil && same.repeats > 0 && len(s.Times) > 0:
			s.repeats = 0 // a wait has begun again, with a new deadline
		case same != nil:
			s.Digest, s.repeats, earlier = same.Digest, same.repeats, same
		case s.repeats <= max(*l.limit(&m.unfolded), 1):
			s.Digest = s.Digest.Int(int64(s.repeats))
		case keepsTime && m.findDeadline(l):
			s.Digest = s.Digest.Int(-1) // its Times tell one round from the next
		default:
			s.Digest = l.from.Digest
			if keepsTime {
				s.forgetBefore = max(s.forgetBefore, kept+1)
			}
			m.trust(l)
		}
	}
	for i, h := range s.histories {
		s.Threads[i].Readings = s.remembered(h.readings)
	}
	s.Times = s.remembered(s.Times)
	return earlier
}

// loopTo finds the nearest ancestor that has the shape of s.
func loopTo(s *State) (loop, bool) {
	l := loop{to: s}
	for at, back := s, 0; at.parent != nil && back < longestLoop; at, back = at.parent, back+1 {
		l.from = at.parent
		l.hasWorker = l.hasWorker || l.from.IsWorker(l.from.Threads[at.via.Position].ID)
		if l.from.shape == s.shape {
			return l, true
		}
	}
	return l, false
}

// sameAncestor returns the nearest that the host shows to be equal to s, or nil. It may lie
// beyond the nearest of that shape, as when a caller retries a lock that counts its own tries.
func sameAncestor(s *State) *State {
	hadDeadline := false
	for at, back := s.parent, 0; s.Memory != 0 && at != nil && back < longestLoop; at, back = at.parent, back+1 {
		hadDeadline = hadDeadline || slices.ContainsFunc(at.Threads, func(t Thread) bool { return t.SteadyUntil != 0 })
		if at.shape != s.shape || at.Memory != s.Memory {
			continue
		}
		_, keepsTime := latestInCommon(at, s)
		if hadDeadline { // which is among the Times, so another thread's old reading is not what the wait depends on
			keepsTime = slices.ContainsFunc(s.Times, func(t time.Duration) bool { return slices.Contains(at.Times, t) })
		}
		if keepsTime {
			return nil
		}
		return at
	}
	return nil
}

// latestInCommon returns the latest reading of the clock that two states both hold.
func latestInCommon(a, b *State) (latest time.Duration, found bool) {
	compare := func(these, those []time.Duration) {
		for _, reading := range these {
			if slices.Contains(those, reading) {
				latest, found = max(latest, reading), true
			}
		}
	}
	compare(a.Times, b.Times)
	for i := range a.histories {
		compare(a.histories[i].readings, b.histories[i].readings)
	}
	return latest, found
}

func (s *State) remembered(readings []time.Duration) []time.Duration {
	if s.forgetBefore == 0 {
		return readings
	}
	return slices.DeleteFunc(slices.Clone(readings), func(reading time.Duration) bool { return reading < s.forgetBefore })
}

// identity is equal for two states that can stand in for each other in a world.
func (s *State) identity() digest.Sum {
	sum := s.Digest
	for _, w := range s.Workers {
		sum = sum.Int(int64(w.LockCalls)).Int(int64(w.UnlockCalls)).Bool(w.Retrying)
	}
	for _, t := range s.Threads {
		sum = sum.Int(int64(t.ID))
		for _, reading := range t.Readings {
			sum = sum.Int(int64(reading))
		}
	}
	for _, reading := range s.Times {
		sum = sum.Int(int64(reading))
	}
	for _, due := range s.Alarms {
		sum = sum.Int(int64(due))
	}
	return sum
}
