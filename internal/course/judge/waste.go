package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// The ways in which timers send commands for nothing. Each is the key of its phrase too.
const (
	TimersPileUp Reason = "timer.pile-up"
	NeverStops   Reason = "timer.never-stops"
)

// mostStray is how many renewals in a short run may find that the key is not theirs.
const mostStray = 10

// playForWaste finds a waiter that never pauses, or that starts a timer at each try. A search of either would take minutes.
func (s *subject) playForWaste(ctx context.Context, run course.Run) (*Failure, error) {
	link := s.stretched(run, run.Sale)
	if defect, err := s.judge.Defect(ctx, link); err != nil || defect != nil {
		return defect.failure(), err
	}
	story, err := s.judge.replay(ctx, link)
	if err != nil {
		return nil, err
	}
	stray := 0
	for step, frame := range story.Run.Frames {
		if frame.Event(sim.NotRenewed) != nil && slices.ContainsFunc(frame.Workers, func(w sim.Worker) bool { return w.Waiting }) {
			stray++
		}
		switch link.Step = step; {
		case frame.Sent > run.MostCommands:
			return &Failure{Reason: Floods, Run: &Counterexample{link, story}}, nil
		case stray > mostStray:
			return &Failure{Reason: TimersPileUp, Run: &Counterexample{link, story}}, nil
		}
	}
	return nil, nil
}

// playForLeftovers finds a watchdog that outlives its sale. One late renewal is how a timer learns that the hold is over.
func (s *subject) playForLeftovers(ctx context.Context, run course.Run) (*Failure, error) {
	link := s.stretched(run, run.Sale)
	story, err := s.judge.replay(ctx, link)
	if err != nil || story.Run.Ending == replay.Rested {
		return nil, err
	}
	late := 0
	for step, frame := range story.Run.Frames {
		over := !slices.ContainsFunc(frame.Workers, func(w sim.Worker) bool { return w.Status != sim.Done })
		if over && cmp.Or(frame.Event(sim.Renewed), frame.Event(sim.NotRenewed)) != nil {
			if late++; late > 1 {
				link.Step = step
				return &Failure{Reason: NeverStops, Run: &Counterexample{link, story}}, nil
			}
		}
	}
	return nil, nil
}
