package play

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Tour returns the moves that type a console lesson's own commands, or nil unless the link has them all, in order.
// They are known by their text, since the real-time clock puts them off. Where a student has typed the
// same line too, the later is taken, so that those still to come are always the tour's.
func (l Link) Tour() (tour []sim.Move) {
	if !l.Lesson.Console || l.Scenario == nil {
		return nil
	}
	left := l.Scenario.Moves()
	for _, move := range slices.Backward(l.Moves) {
		if last := len(left) - 1; last >= 0 && sameAction(move.Action, left[last].Action) {
			tour, left = append(tour, move), left[:last]
		}
	}
	if len(left) > 0 {
		return nil
	}
	slices.Reverse(tour)
	return tour
}

// tick is a console lesson's clock running in real time. The rest of the tour waits
// for the student: once its next command is due, all of it is put off with the clock.
func (s *Session) tick(ctx context.Context, span time.Duration) error {
	if !s.Link.Lesson.Console {
		return i18n.NewError("error.request")
	}
	run := s.Replay.Run
	moves := run.MovesKept(s.Link.Step, s.Link.Scripted)
	if rest := moves[len(run.MovesUpTo(s.Link.Step)):]; len(rest) > 0 {
		overdue := max(s.Frame().Time+span-rest[0].Place.Delay, 0)
		for i := range rest {
			rest[i].Place.Delay += overdue
		}
	}
	return s.pass(ctx, span, moves)
}
