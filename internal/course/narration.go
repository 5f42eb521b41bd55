package course

import (
	"cmp"
	"fmt"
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

// byImportance lists the kinds of event, the most important first. A step's
// headline is about its most important event.
var byImportance = []sim.Kind{
	sim.Broke, sim.Panicked, sim.Skipped, sim.Told, sim.Typed, sim.Resent, sim.TimedOut, sim.NeverRan, sim.MessageLost,
	sim.FailedOver, sim.NodeDied, sim.NodeRestarted, sim.ClockJumped, sim.Replicated,
	sim.Vanished, sim.Unanswered, shop.Refused,
	sim.Took, sim.Reentered, sim.Refused, sim.TTLSet, sim.Dropped, shop.Read, shop.Wrote, shop.Overwrote,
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

// Story is a run with the lesson and the version that are needed to narrate it.
type Story struct {
	Course  *Course
	Lesson  *Lesson
	Version *versions.Version
	Run     *replay.Run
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

// Narrate returns what is said at a step. It is empty if nothing happened.
func (st Story) Narrate(step int, lang i18n.Lang) Narration {
	var narration Narration
	views := st.eventViews(step, lang)
	for i, v := range views {
		note := st.note(v)
		switch {
		case i == 0:
			narration.Head = v.line(note.Head)
			if note.Text != nil {
				narration.Rest = append(narration.Rest, v.line(note.Text))
			}
		case v.Kind == sim.Arrived && v.Thread == views[0].Thread:
			// The headline is about this service, so its arrival goes without saying.
		case slices.Contains(alsoMentioned, v.Kind):
			// Leave out repeats, as when the key expires on five nodes at once.
			line := v.line(note.Head)
			if !line.equal(narration.Head) && !slices.ContainsFunc(narration.Rest, line.equal) {
				narration.Rest = append(narration.Rest, line)
			}
		}
	}
	return narration
}

func (v eventView) line(text i18n.Text) Line { return Line{text, v.values(text)} }

// eventViews returns a step's events, the most important first.
func (st Story) eventViews(step int, lang i18n.Lang) []eventView {
	frame := &st.Run.Frames[step]
	views := make([]eventView, len(frame.Events))
	for i := range frame.Events {
		e := &frame.Events[i]
		views[i] = eventView{
			Event: e, cause: e, version: st.Version, run: st.Run, lang: lang,
			step: step, before: &st.Run.Frames[max(step-1, 0)], after: frame,
		}
	}
	views = slices.DeleteFunc(views, func(v eventView) bool { return v.IsOutput() })
	slices.SortStableFunc(views, func(a, b eventView) int {
		return cmp.Compare(slices.Index(byImportance, a.Kind), slices.Index(byImportance, b.Kind))
	})
	// A broken verdict is always caused by another event of the same step. The
	// verdicts sort first, so the cause is the first event that is not a verdict.
	cause := slices.IndexFunc(views, func(v eventView) bool { return v.Kind != sim.Broke })
	for i := range max(cause, 0) {
		views[i].cause = views[cause].Event
	}
	return views
}

// note returns the first note that fits, from the lesson's own and then the common ones.
func (st Story) note(v eventView) Note {
	fits := func(n Note) bool { return n.When.holds(v) }
	if i := slices.IndexFunc(st.Lesson.Notes, fits); i >= 0 && st.Lesson.teaches(st.Version.Name) {
		return st.Lesson.Notes[i]
	}
	return st.Course.notes[slices.IndexFunc(st.Course.notes, fits)]
}

func checkNotes(notes []Note, registry *versions.Registry) error {
	for i, note := range notes {
		texts := map[string]i18n.Text{"head": note.Head}
		if note.Text != nil {
			texts["text"] = note.Text
		}
		err := cmp.Or(inField("when", note.When.check(registry)), checkTexts(factNames, texts))
		if note.When["event"] == "" {
			err = fmt.Errorf("%q must name an event", "when")
		}
		if err != nil {
			return inItem(i, fmt.Errorf("note %d: %w", i+1, err))
		}
	}
	return nil
}

func checkCommonNotes(notes []Note, registry *versions.Registry) error {
	for _, kind := range byImportance {
		if !slices.ContainsFunc(notes, func(n Note) bool { return len(n.When) == 1 && n.When["event"] == string(kind) }) {
			return fmt.Errorf("no note that always fits the event %q", kind)
		}
	}
	return checkNotes(notes, registry)
}

// Plain returns the narration as one run of text.
func (n Narration) Plain(lang i18n.Lang) string {
	sentences := []string{n.Head.In(lang, n.Head.Values)}
	for _, line := range n.Rest {
		sentences = append(sentences, line.In(lang, line.Values))
	}
	return strings.Join(sentences, i18n.Phrase("sentence-gap")[lang.Tag()])
}
