package play

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// recordBoth plays both versions twice: once to learn when either does something,
// and again with a step at each such time.
func (p *Player) recordBoth(ctx context.Context, link links.Link) (*track, error) {
	sides := link.Pair()
	t, memory := &track{sides: sides[:]}, meter.Of(ctx)
	var times []time.Duration
	for _, side := range t.sides {
		unaligned, err := p.record(ctx, link, side, []time.Duration{link.Pause})
		if err != nil {
			return nil, err
		}
		for i := range unaligned.Frames {
			times = append(times, unaligned.Frames[i].Time)
		}
		memory.Set(0)
	}
	slices.Sort(times)
	times = slices.Compact(times)
	for _, side := range t.sides {
		run, err := p.record(ctx, link, side, times)
		if err != nil {
			return nil, err
		}
		t.replays = append(t.replays, p.newReplay(link, side, run))
		memory.Set(t.size())
	}
	t.pairs = pair(t.replays[0].Run, t.replays[1].Run, times)
	return t, nil
}

// pair lines two runs up. At each time it goes through the steps of the run that
// has more of them, and matches each with a step of the other.
func pair(buggy, fixed *replay.Run, times []time.Duration) [][2]int {
	var pairs [][2]int
	for _, t := range times {
		buggyFirst, buggyEnd := buggy.StepsAt(t)
		fixedFirst, fixedEnd := fixed.StepsAt(t)
		switch {
		case buggyFirst == buggyEnd || fixedFirst == fixedEnd: // one was cut off at a limit
			return pairs
		case buggyEnd-buggyFirst >= fixedEnd-fixedFirst:
			for step := buggyFirst; step < buggyEnd; step++ {
				pairs = append(pairs, [2]int{step, fixed.Match(buggy, step)})
			}
		default:
			for step := fixedFirst; step < fixedEnd; step++ {
				pairs = append(pairs, [2]int{buggy.Match(fixed, step), step})
			}
		}
	}
	return pairs
}

// FirstDifference returns the step and time at which the two versions diverge, or -1
// if they never do or only one is showing. Their commands differ from the start,
// so what counts is a difference in outcome that is still there when time moves on.
func (s *Session) FirstDifference() (int, time.Duration) {
	step := s.track.difference
	if step < 0 {
		return -1, -1
	}
	return step, s.track.views(step)[0].Frame().Time
}

func (t *track) findDifference() int {
	since := -1
	for step := range t.pairs {
		views := t.views(step)
		buggy, fixed := views[0].Frame(), views[1].Frame()
		if sameOutcome(buggy, fixed) && sameMeasures(views[0], views[1]) {
			since = -1
		} else if since < 0 && step > 0 { // step 0 has nothing to show yet
			since = step
		}
		if since >= 0 && (step == t.length()-1 || t.views(step + 1)[0].Frame().Time > buggy.Time) {
			return since
		}
	}
	return -1
}

func sameOutcome(a, b *sim.Frame) bool {
	return slices.Equal(a.Broken, b.Broken) && shop.StockText(a.Data()) == shop.StockText(b.Data()) && a.Sold == b.Sold &&
		a.Lock().Owner == b.Lock().Owner && a.Lock().TTL == b.Lock().TTL && slices.Equal(a.Believers(), b.Believers())
}

func sameMeasures(a, b View) bool {
	return !slices.ContainsFunc(a.Lesson.Measures, func(m narration.Measure) bool {
		return m.Of(a.Version, a.Frame()) != m.Of(b.Version, b.Frame())
	})
}
