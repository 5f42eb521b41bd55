// Package narration puts a step of a run into words. A note's condition is tested on facts
// that are read from the run, and the same facts fill its text, so what is said is what happened.
package narration

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Note is what to say about an event. Students change the numbers and inject
// faults, so its words must be true in every run in which When holds.
type Note struct {
	When Condition
	Head i18n.Text
	Text i18n.Text
	// Passing marks a lesson's note that is not worth stopping for.
	Passing bool
}

// ByImportance lists the kinds of event, the most important first. A step's
// headline is about its most important event.
var ByImportance = []sim.Kind{
	sim.Broke, sim.Panicked, sim.Skipped, sim.Told, sim.Typed, sim.Resent, sim.TimedOut, sim.NeverRan, sim.MessageLost,
	sim.FailedOver, sim.NodeDied, sim.NodeRestarted, sim.ClockJumped, sim.Replicated,
	sim.Vanished, sim.Unanswered, shop.Refused,
	sim.Took, sim.Reentered, sim.Evicted, sim.Refused, sim.TTLSet, sim.Dropped, shop.Read, shop.Wrote, shop.Overwrote,
	sim.Checked, sim.Released, sim.DeletedOther, sim.Lowered, sim.ReleasedNothing, sim.Renewed, sim.NotRenewed,
	sim.Aborted, sim.Prepared, sim.Published, sim.Delivered, sim.Unblocked, sim.Began,
	sim.Expired, sim.Crashed, sim.Restarted, sim.Frozen, sim.Paused, sim.Slowed, sim.Hung, sim.ReplyDoomed, sim.NodeCutOff, sim.NodeBack,
	sim.Thawed, sim.Resumed, sim.Worked, sim.Arrived, sim.TimerFired, sim.Retried, sim.Woke, sim.Blocked, sim.Passed, sim.Finished, sim.Locked,
}

// alsoMentioned are the kinds of event that get a short sentence even when the
// headline is about another event.
var alsoMentioned = []sim.Kind{
	sim.Broke, sim.Expired, sim.Crashed, sim.Frozen, sim.Thawed, sim.Resumed, sim.Worked, sim.Arrived, sim.TimerFired, sim.NodeBack,
	sim.Blocked,
}

// Line is a text with the values that fill it.
type Line struct {
	i18n.Text
	Values i18n.Values
}

func (l Line) equal(other Line) bool {
	return maps.Equal(l.Text, other.Text) && maps.Equal(l.Values, other.Values)
}

// Narration is what is said at a step: a headline, and the sentences after it.
type Narration struct {
	Head Line
	Rest []Line
}

// Tell returns what is said of a step's events. For each it takes the first note that fits,
// from a lesson's own and then from the common ones, of which one must always fit.
func Tell(views []View, own, common []Note) Narration {
	var narration Narration
	for i, v := range views {
		note := v.note(own, common)
		switch {
		case i == 0:
			narration.Head = v.Line(note.Head)
			if note.Text != nil {
				narration.Rest = append(narration.Rest, v.Line(note.Text))
			}
		case v.Kind == sim.Arrived && v.Thread == views[0].Thread:
			// The headline is about this service, so its arrival goes without saying.
		case v.Kind == sim.Blocked && v.Thread == views[0].Thread && slices.ContainsFunc(own, func(n Note) bool { return n.When.Holds(views[0]) }):
			// The lesson has its own words for where that thread now is.
		case slices.Contains(alsoMentioned, v.Kind):
			// Leave out repeats, as when the key expires on five nodes at once.
			line := v.Line(note.Head)
			if !line.equal(narration.Head) && !slices.ContainsFunc(narration.Rest, line.equal) {
				narration.Rest = append(narration.Rest, line)
			}
		}
	}
	return narration
}

func (v View) note(own, common []Note) Note {
	fits := func(n Note) bool { return n.When.Holds(v) }
	if i := slices.IndexFunc(own, fits); i >= 0 {
		return own[i]
	}
	return common[slices.IndexFunc(common, fits)]
}

// Line fills a text with the event's facts.
func (v View) Line(text i18n.Text) Line { return Line{text, v.values(text)} }

// Views returns a step's events, the most important first.
func Views(version *versions.Version, run *replay.Run, step int, lang i18n.Lang) []View {
	frame := &run.Frames[step]
	views := make([]View, len(frame.Events))
	for i := range frame.Events {
		e := &frame.Events[i]
		views[i] = View{
			Event: e, cause: e, version: version, run: run, lang: lang,
			step: step, before: &run.Frames[max(step-1, 0)], after: frame,
		}
	}
	views = slices.DeleteFunc(views, func(v View) bool { return v.IsOutput() })
	slices.SortStableFunc(views, func(a, b View) int {
		return cmp.Compare(slices.Index(ByImportance, a.Kind), slices.Index(ByImportance, b.Kind))
	})
	// A broken verdict is always caused by another event of the same step. The
	// verdicts sort first, so the cause is the first event that is not a verdict.
	cause := slices.IndexFunc(views, func(v View) bool { return v.Kind != sim.Broke })
	for i := range max(cause, 0) {
		views[i].cause = views[cause].Event
	}
	return views
}

// Plain returns the narration as one run of text.
func (n Narration) Plain(lang i18n.Lang) string {
	sentences := []string{n.Head.In(lang, n.Head.Values)}
	for _, line := range n.Rest {
		sentences = append(sentences, line.In(lang, line.Values))
	}
	return strings.Join(sentences, i18n.Phrase("sentence-gap")[lang.Tag()])
}
