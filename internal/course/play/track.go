package play

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// View is one version at one step of its own run.
type View struct {
	Side links.Side
	*Replay
	Step int
}

// Frame returns the frame at the view's step.
func (v View) Frame() *sim.Frame { return &v.Run.Frames[v.Step] }

// track is the steps that a link can go through: those of one version, or of
// both lined up on one clock. It never changes, so sessions share it.
type track struct {
	key     string // in the player's cache
	sides   []links.Side
	replays []*Replay
	pairs   [][2]int // with both versions, the step of each at every step of the track
	// difference is the step at which both versions diverge, or -1.
	difference int
}

func (t *track) length() int {
	if t.pairs != nil {
		return len(t.pairs)
	}
	return len(t.replays[0].Run.Frames)
}

func (t *track) views(step int) []View {
	if t.pairs == nil {
		return []View{{t.sides[0], t.replays[0], step}}
	}
	return []View{{t.sides[0], t.replays[0], t.pairs[step][0]}, {t.sides[1], t.replays[1], t.pairs[step][1]}}
}

// find returns the step that best matches a view from another track. It reports
// false if this track has no step at the view's time.
func (t *track) find(v View) (int, bool) {
	own := max(slices.Index(t.sides, v.Side), 0)
	run := t.replays[own].Run
	if first, end := run.StepsAt(v.Frame().Time); first == end {
		return t.length() - 1, false
	}
	step := run.Match(v.Run, v.Step)
	if t.pairs == nil {
		return step, true
	}
	i, _ := slices.BinarySearchFunc(t.pairs, step, func(pair [2]int, step int) int { return pair[own] - step })
	return min(i, len(t.pairs)-1), true
}

// size estimates the track's bytes.
func (t *track) size() int {
	const fixedBytes, pairBytes = 1000, 16
	size := fixedBytes + 2*len(t.key) + pairBytes*cap(t.pairs) // the moves take about as much as their text
	for _, r := range t.replays {
		size += r.Run.Size
	}
	return size
}
