package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// addMisuses reports the lines that misuse Redisson's RLock. Each takes the place of the findings that follow from it.
func (s *subject) addMisuses(ctx context.Context, r *Report) error {
	misuses, err := s.judge.compiler.Misuses(ctx, s.from.Yours)
	if err != nil {
		return err
	}
	var found []Finding
	var explained []string
	for _, misuse := range misuses {
		f := &Failure{Property: &course.Property{Group: course.Bug}, Reason: Reason(misuse.Message.Key), Problem: misuse}
		if misuse.Message.Key == java.LeaseTime {
			i := slices.IndexFunc(r.Findings, func(other Finding) bool { return other.ID == string(course.Renewal) })
			if i < 0 {
				continue // no run has shown that the lease ends under a holder
			}
			f.Run, explained = r.Findings[i].Run, append(explained, r.Findings[i].ID)
		} else if f.Run, err = s.refusedRun(ctx, misuse); err != nil {
			return err
		}
		for _, other := range r.Findings {
			if other.Group == course.Bug && followsFrom(other, misuse) {
				explained = append(explained, other.ID)
			}
		}
		found = append(found, Finding{strings.TrimPrefix(misuse.Message.Key, "java.misuse."), course.Bug, nil, f})
	}
	r.Findings = slices.Concat(found, slices.DeleteFunc(r.Findings, func(f Finding) bool { return slices.Contains(explained, f.ID) }))
	return nil
}

func followsFrom(f Finding, misuse *source.Problem) bool {
	throws := f.Reason == TurnedAway && strings.HasPrefix(f.text, "IllegalMonitorStateException")
	twoHold := f.Reason == Reason(sim.Exclusion) || f.Reason == Reason(shop.AddsUp)
	return misuse.Message.Key == java.UnlockNotHeld && throws || misuse.Message.Key == java.IgnoredResult && (throws || twoHold)
}

// refusedRun returns a run in which tryLock says no, and a misuse shows. It is nil if that waits longer than any of them.
func (s *subject) refusedRun(ctx context.Context, misuse *source.Problem) (*Counterexample, error) {
	shows := func(frame sim.Frame) bool {
		if misuse.Message.Key == java.IgnoredResult {
			return frame.Broken.Has(sim.Exclusion)
		}
		finished := frame.Event(sim.Finished)
		return finished != nil && strings.HasSuffix(finished.Error, fmt.Sprintf("%s:%d)", misuse.File, misuse.Line))
	}
	// A queue of holders, each within its lease, outlasts more waits than one holder can.
	for _, clients := range []int{2, sim.MaxClients} {
		params := s.numbers.For(clients)
		for i := range params.Clients {
			params.Clients[i].Arrive, params.Clients[i].Work = time.Duration(i)*10*time.Millisecond, s.numbers.Lease*9/10
		}
		link := s.link("plain", params)
		story, err := s.judge.replay(ctx, link)
		if err != nil {
			return nil, err
		}
		if link.Step = slices.IndexFunc(story.Run.Frames, shows); link.Step >= 0 {
			return &Counterexample{link, story}, nil
		}
	}
	return nil, nil
}
