package judge

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// ttls are those that each run is played with. All its other times stretch with the TTL,
// so a lock that has one of them written into its code fails with some TTL. None is under
// a second, since whole seconds are a fair way to give Redis a TTL.
var ttls = []time.Duration{3 * time.Second, 30 * time.Second, time.Second}

// play returns what goes wrong in a property's run, or nil.
func (s *subject) play(ctx context.Context, run course.Run) (*Failure, error) {
	switch {
	case len(run.Answers) > 0:
		return s.playCalls(ctx, run)
	case len(run.TTLWithin) > 0:
		return s.playForTTL(ctx, run)
	case run.RenewalStops:
		return s.playForLeftovers(ctx, run)
	case !s.forExercise:
		return nil, nil
	case run.MostCommands > 0:
		if failure, err := s.playForWaste(ctx, run); err != nil || failure != nil || run.By == 0 {
			return failure, err
		}
	}
	for _, ttl := range ttls {
		if failure, err := s.playWithTTL(ctx, run, ttl); err != nil || failure != nil {
			return failure, err
		}
	}
	return nil, nil
}

func (s *subject) playWithTTL(ctx context.Context, run course.Run, ttl time.Duration) (*Failure, error) {
	scenario := run.Scenario()
	link := s.link(run.Sale, scenario.Params())
	link.Moves = scenario.Moves()
	written := link.TTL
	// Retries are most of what a run costs: waiting out a TTL of an hour, a common first answer,
	// takes 72,000. The usual number is needed only once, to find a lock that gives up.
	if run.By > 0 || ttl != written {
		link.Retry = link.RenewEvery
	}
	stretch := func(times ...*time.Duration) {
		for _, t := range times {
			*t = time.Duration(float64(*t) * float64(ttl) / float64(written)).Round(time.Millisecond)
		}
	}
	stretch(&link.TTL, &link.Retry, &link.RenewEvery)
	for i := range link.Clients {
		stretch(&link.Clients[i].Arrive, &link.Clients[i].Work)
	}
	for i := range link.Moves {
		stretch(&link.Moves[i].Duration, &link.Moves[i].Place.Delay)
	}
	if ttl > written { // a deadline that shrank would fail a lock for no more than a fixed pause between tries
		stretch(&run.By)
	}
	story, err := s.judge.replay(ctx, link)
	if err != nil {
		return nil, err
	}
	failure, step := failureIn(story.Run, run)
	if failure != nil {
		link.Step = step
		failure.Run, failure.showsNumbers = &Counterexample{Link: link, Story: story}, true
	}
	return failure, nil
}

// failureIn returns the first thing that goes wrong in a run, if anything does, and its step.
func failureIn(played *replay.Run, run course.Run) (*Failure, int) {
	owed := map[string]int{}
	for i, service := range played.Frames[0].Workers {
		if !slices.ContainsFunc(run.Faults, func(f course.Fault) bool { return f.Target == service.Name }) {
			owed[service.Name] = played.Clients[i/played.Workers()].Sales
		}
	}
	for step, frame := range played.Frames {
		if i := slices.IndexFunc(run.Verdicts, frame.Broken.Has); i >= 0 {
			return &Failure{Reason: Reason(run.Verdicts[i])}, step
		}
		for _, e := range frame.Events {
			switch {
			case e.Kind != sim.Finished || owed[e.Thread] == 0:
			case e.Error != "":
				return &Failure{Reason: TurnedAway, service: e.Thread, text: e.Error}, step
			case run.By > 0 && e.At > run.By:
				return &Failure{Reason: Late, service: e.Thread, by: run.By}, step
			default:
				owed[e.Thread]--
			}
		}
	}
	reason := Unfinished
	if played.Last().Sent >= sim.MaxCommands {
		reason = Floods
	}
	for _, service := range played.Last().Workers {
		if owed[service.Name] > 0 {
			return &Failure{Reason: reason, service: service.Name}, len(played.Frames) - 1
		}
	}
	return nil, 0
}
