package process

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// farthestDeadline is how many rounds ahead a loop's deadline is looked for.
const farthestDeadline = 20_000

// findDeadline reports whether a loop has a deadline, and then sets SteadyUntil for the threads that run in it.
func (m *Machine) findDeadline(l loop) bool {
	until := m.steadyUntil(l)
	for s := l.to; until != 0 && s != l.from; s = s.parent {
		if t := l.to.Thread(s.parent.Threads[s.via.Position].ID); t != nil {
			t.SteadyUntil = until
		}
	}
	return until != 0
}

// steadyUntil is for a retry that has come back to the same memory, and still holds an earlier time.
// If the clock alone will end it, this returns the latest time at which a try is known to go as the
// last one did. Otherwise it returns 0. It bisects, where to run each try would take thousands.
func (m *Machine) steadyUntil(l loop) time.Duration {
	lap := l.to.stepsSince(l.from)
	first := slices.IndexFunc(lap, func(s step) bool { return s.Now != 0 })
	if m.merging != MergeAll || !l.hasWorker || first < 0 || l.to.Memory == 0 || l.to.Memory != l.from.Memory {
		return 0
	}
	key := l.withoutClock()
	if until, known := m.deadlines[key]; known {
		return until
	}
	m.deadlines[key] = 0
	if behaves, _ := m.tryLater(l, farthestDeadline); behaves {
		return 0
	}
	steady, differs := 0, farthestDeadline
	for differs-steady > 1 {
		round := min(8*steady+1, (steady+differs)/2) // most deadlines are near
		if _, same := m.tryLater(l, round); same {
			steady = round
		} else {
			differs = round
		}
	}
	m.deadlines[key] = lap[first].Now + time.Duration(steady)*l.period()
	return m.deadlines[key]
}

// withoutClock is equal for two rounds of a loop that differ only in when they were run.
func (l loop) withoutClock() digest.Sum {
	sum := l.to.shape.With(l.to.Memory)
	for _, s := range l.to.stepsSince(l.from) {
		sum = s.digest(sum.Int(int64(s.Position)))
	}
	for _, held := range l.to.Times {
		if slices.Contains(l.from.Times, held) {
			sum = sum.Int(int64(held))
		}
	}
	return sum
}

// tryLater goes once more round a loop, with the clock moved on by some rounds. It reports
// whether the code made the same requests, and whether it then also had the same memory.
func (m *Machine) tryLater(l loop, rounds int) (behaves, same bool) {
	err := m.rewind(l.to)
	if m.hostAt = nil; err != nil {
		return true, false // so that Verify meets the failure
	}
	by := time.Duration(rounds) * l.period()
	steps := appendLater(nil, l.to.stepsSince(l.from), by)
	snapshots, err := m.host.Advance(Call{Config: m.config, Answers: answers(steps), Each: true})
	if err != nil || countAlike(snapshots, steps) < len(steps) {
		return err != nil, false
	}
	// A time that the loop keeps must stay, and one that it reads afresh must move with the clock.
	after := &snapshots[len(snapshots)-1]
	return true, after.Memory == l.to.Memory && slices.EqualFunc(l.to.Times, after.Times, func(was, is time.Duration) bool {
		if slices.Contains(l.from.Times, was) {
			return is == was
		}
		return is == was+by
	})
}
