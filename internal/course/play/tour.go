package play

import (
	"context"
	"time"

	"github.com/locklab-dev/locklab/internal/i18n"
)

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
