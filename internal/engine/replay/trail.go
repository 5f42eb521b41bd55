package replay

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// moment is a time, and the number of steps that threads have taken at that time so far.
type moment struct {
	time     time.Duration
	commands int
}

type mark struct {
	sim.Anchor
	moment
}

// Trail is the landmarks that a run has passed, and how far it has come since.
// It turns a place into a moment, and the present moment into a place.
type Trail struct {
	marks []mark
	moment
}

func newTrail() Trail {
	return Trail{marks: []mark{{Anchor: sim.Anchor{Landmark: sim.RunStart, Occurrence: 1}}}}
}

// Clone returns a trail that can be extended without changing t.
func (t *Trail) Clone() Trail { return Trail{slices.Clone(t.marks), t.moment} }

// Follow extends the trail by one step's events.
func (t *Trail) Follow(now time.Duration, events []sim.Event) {
	if now != t.time {
		t.moment = moment{time: now}
	}
	for _, e := range events {
		switch {
		case e.Kind == sim.Reached:
			anchor := sim.Anchor{Thread: e.Thread, Landmark: e.Landmark, Occurrence: 1}
			for _, m := range t.marks {
				if m.Thread == e.Thread && m.Landmark == e.Landmark {
					anchor.Occurrence++
				}
			}
			t.marks = append(t.marks, mark{anchor, t.moment})
		case e.Command != nil && e.Kind != sim.Retried && e.Kind != sim.Typed, e.Kind == sim.Replicated, e.Kind == sim.Stepped:
			t.commands++
		}
	}
}

// locate returns a place's moment, once its anchor has been passed.
func (t *Trail) locate(p sim.Place) (moment, bool) {
	i := slices.IndexFunc(t.marks, func(m mark) bool { return m.Anchor == p.Anchor })
	if i < 0 {
		return moment{}, false
	}
	if p.Delay > 0 {
		return moment{t.marks[i].time + p.Delay, p.Commands}, true
	}
	return moment{t.marks[i].time, t.marks[i].commands + p.Commands}, true
}

// Here returns the place of the trail's end, counted from the latest landmark.
// A fault counts from its own worker's or service's, so that it follows
// its target however the others fare in another version.
func (t *Trail) Here(a sim.Action) sim.Place {
	from := t.marks[len(t.marks)-1]
	wholeService := sim.Shapes[a.Kind].Target == sim.ServiceTarget
	for _, m := range t.marks {
		own := m.Thread == sim.WorkerOf(a.Target) || wholeService && sim.ServiceOf(m.Thread) == a.Target
		if own && a.Kind != sim.Step && a.Target != "" {
			from = m
		}
	}
	if from.time < t.time {
		return sim.Place{Anchor: from.Anchor, Delay: t.time - from.time, Commands: t.commands}
	}
	return sim.Place{Anchor: from.Anchor, Commands: t.commands - from.commands}
}
