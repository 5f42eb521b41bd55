package process

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/meter"
)

const (
	// One loop can be gone round with many different replies, as when it asks
	// for a TTL. The first few sets of replies get the full test, and the rest a short one.
	fullTests, shortTest = 4, 8
	// growth is the least factor by which a failed test raises a limit, so that few attempts are needed.
	growth = 4
	// roundsPerCall keeps a call to the host short, and the calls few.
	roundsPerCall = 128
)

// trustedLoop is a loop that was folded with no proof that it repeats.
type trustedLoop struct {
	loop
	// Both digests are the same at whichever step the loop is entered.
	places, replies digest.Sum
}

func (m *Machine) trust(l loop) {
	t := trustedLoop{loop: l}
	for s := l.to; s != l.from; s = s.parent {
		place := s.parent.Threads[s.via.Position].Stack.Place.Int(int64(s.via.Position))
		t.places += place
		t.replies += s.via.digest(place.With(s.via.reported))
	}
	if !slices.ContainsFunc(m.trusted, func(other trustedLoop) bool { return other.replies == t.replies }) {
		m.trusted = append(m.trusted, t)
	}
}

// Trusts reports whether some loop was folded with no proof, so that Verify has something to test.
func (m *Machine) Trusts() bool { return len(m.trusted) > 0 }

// Verify tests the loops that were folded on trust. It runs the code round each
// for a number of rounds, with the same replies, and then out of it. Where the
// code behaves differently, as it does if it counts its tries, Verify raises the
// limit in needed. The machine's digests are then wrong, and the caller must
// start again with a new one.
func (m *Machine) Verify(ctx context.Context, rounds int, needed *Unfolding) error {
	tests := map[digest.Sum]int{}
	for _, l := range m.trusted {
		limit := *l.limit(&m.unfolded)
		if *l.limit(needed) > limit {
			continue
		}
		n := rounds
		if tests[l.places]++; tests[l.places] > fullTests {
			n = shortTest
		}
		round, outcome, err := m.repeat(ctx, l.loop, n)
		if err != nil {
			return err
		}
		// If a real run can meet the host's failure, the next attempt will.
		if outcome != repeated {
			m.unfold(l.loop, round, needed)
		}
	}
	return nil
}

// VerifyWaits is Verify for runs in which a wait may have any length. It takes
// many more rounds, so it tests each retry in the code once, whatever its replies
// and service: tested has those that are done. It goes as far as the host can.
func (m *Machine) VerifyWaits(ctx context.Context, rounds int, tested map[digest.Sum]bool, needed *Unfolding) error {
	for _, l := range m.trusted {
		if !l.hasWorker || tested[l.places] || l.recurses() {
			continue
		}
		tested[l.places] = true
		round, outcome, err := m.repeat(ctx, l.loop, rounds)
		if err != nil {
			return err
		}
		if outcome == differed {
			m.unfold(l.loop, round, needed)
		}
	}
	return nil
}

// unfold raises a loop's limit past the round in which it stopped repeating.
func (m *Machine) unfold(l loop, round int, needed *Unfolding) {
	*l.limit(needed) = max(*l.limit(needed), growth*max(*l.limit(&m.unfolded), 1), l.from.repeats+round+2)
}

// recurses reports whether each round leaves a call open. Such a run is soon cut off.
func (l loop) recurses() bool {
	return l.to.Recursion() > l.from.Recursion()
}

// outcome is how a test of a loop ended.
type outcome int

const (
	repeated outcome = iota
	differed
	hostFailed // as it does when the code reaches one of its limits
)

// repeat goes round a loop from its start, and then leaves it. If the code does
// not repeat itself, it returns the round in which, or 0 for the way out.
func (m *Machine) repeat(ctx context.Context, l loop, rounds int) (round int, _ outcome, _ error) {
	if err := m.rewind(l.from); err != nil {
		return 0, hostFailed, err
	}
	m.hostAt = nil
	body, period := appendLater(nil, l.to.stepsSince(l.from), 0), l.period()
	for round < rounds && ctx.Err() == nil {
		meter.Of(ctx).Add(0)
		var steps []step
		first := round
		for ; round < min(first+roundsPerCall, rounds); round++ {
			steps = appendLater(steps, body, time.Duration(round)*period)
		}
		if alike, outcome := m.retrace(steps); outcome != repeated {
			return first + alike/len(body), outcome, ctx.Err()
		}
	}
	_, outcome := m.retrace(appendLater(nil, wayOut(l.from), time.Duration(rounds)*period))
	return 0, outcome, ctx.Err()
}

// appendLater appends the steps that reach the host, with the clock moved on.
func appendLater(steps, more []step, by time.Duration) []step {
	for _, s := range more {
		if s.Now += by; !s.skipped {
			steps = append(steps, s)
		}
	}
	return steps
}

// retrace gives the host some steps' answers, and counts those after which it reports what it did before.
func (m *Machine) retrace(steps []step) (alike int, _ outcome) {
	snapshots, err := m.host.Advance(Call{Config: m.config, Answers: answers(steps), Each: true})
	switch alike = countAlike(snapshots, steps); {
	case err != nil:
		return alike, hostFailed
	case alike < len(steps):
		return alike, differed
	}
	return alike, repeated
}

// period returns the time that a round takes: its delays, or more if its readings of the clock say so.
func (l loop) period() time.Duration {
	var delays time.Duration
	var readings []time.Duration
	for s := l.to; s != l.from; s = s.parent {
		t := &s.parent.Threads[s.via.Position]
		if delays += t.Delay; t.Wants == Reading {
			readings = append(readings, s.via.Now)
		}
	}
	if len(readings) == 0 {
		return delays
	}
	return max(delays, slices.Max(readings)-slices.Min(readings)+RoundTrip)
}

// wayOut returns the shortest known way from a state to the end of a sale that succeeds, if there is one.
func wayOut(from *State) []step {
	type arrival struct {
		from *State
		step
	}
	came := map[*State]arrival{from: {}}
	for queue := []*State{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.soldSince(from) {
			var steps []step
			for ; at != from; at = came[at].from {
				steps = append(steps, came[at].step)
			}
			slices.Reverse(steps)
			return steps
		}
		for _, e := range at.next {
			if _, seen := came[e.to]; !seen {
				came[e.to], queue = arrival{at, e.step}, append(queue, e.to)
			}
		}
	}
	return nil
}

// soldSince reports whether some worker's latest sale has succeeded, and is later than an earlier state.
func (s *State) soldSince(earlier *State) bool {
	for i, w := range s.Workers {
		if w.Sales > earlier.Workers[i].Sales && w.Error == "" {
			return true
		}
	}
	return false
}
