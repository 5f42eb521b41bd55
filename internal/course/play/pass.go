package play

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// LetTimePass plays on for a while, and every thread that can run does. It stops
// early where a verdict breaks, since that is the step that a student wants to see.
//
// It adds no move, as nobody is held up. Like a move, it drops the student's own later ones.
func (s *Session) LetTimePass(ctx context.Context, span time.Duration) error {
	return s.pass(ctx, span, s.Replay.Run.MovesKept(s.Link.Step, s.Link.Scripted))
}

// pass is LetTimePass with the moves that the run is to have.
func (s *Session) pass(ctx context.Context, span time.Duration, moves []sim.Move) error {
	link, from := s.Link, s.Frame()
	if link.Side == links.Compare {
		return i18n.NewError("error.comparing")
	}
	if err := sim.CheckDuration(span); err != nil {
		return explain.Translate(err)
	}
	if link.Step == s.LastStep() && s.Replay.Run.Ending == replay.CutOff {
		return i18n.NewError("error.cut-off")
	}
	until := min(from.Time+span, sim.MaxTime)
	link.Moves, link.Pause = moves, 0
	if err := link.Validate(); err != nil {
		return err
	}
	for {
		track, err := s.player.load(ctx, link)
		if err != nil {
			return err
		}
		frames := track.replays[0].Run.Frames
		link.Step = slices.IndexFunc(frames, func(f sim.Frame) bool {
			return f.Time == until || f.Time < until && len(f.Broken) > len(from.Broken)
		})
		switch {
		case link.Step >= 0:
			return s.show(ctx, link, track)
		case link.Pause > 0: // the run is cut off before that time
			link.Step = len(frames) - 1
			return s.show(ctx, link, track)
		}
		link.Pause = until // nothing happens then, so that time needs a step of its own
	}
}
