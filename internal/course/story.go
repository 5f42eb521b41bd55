package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Story is a run with the lesson and the version that are needed to narrate it.
type Story struct {
	Course  *Course
	Lesson  *Lesson
	Version *versions.Version
	Run     *replay.Run
}

// Narrate returns what is said at a step. It is empty if nothing happened.
func (st Story) Narrate(step int, lang i18n.Lang) narration.Narration {
	var own []narration.Note
	if st.Lesson.teaches(st.Version.Name) {
		own = st.Lesson.Notes
	}
	return narration.Tell(st.eventViews(step, lang), own, st.Course.notes)
}

func (st Story) eventViews(step int, lang i18n.Lang) []narration.View {
	return narration.Views(st.Version, st.Run, step, lang)
}

func checkNotes(notes []narration.Note, registry *versions.Registry) error {
	for i, note := range notes {
		texts := map[string]i18n.Text{"head": note.Head}
		if note.Text != nil {
			texts["text"] = note.Text
		}
		err := cmp.Or(inField("when", checkCondition(note.When, registry)), checkTexts(narration.FactNames, texts))
		if note.When["event"] == "" {
			err = fmt.Errorf("%q must name an event", "when")
		}
		if err != nil {
			return inItem(i, fmt.Errorf("note %d: %w", i+1, err))
		}
	}
	return nil
}

func checkCommonNotes(notes []narration.Note, registry *versions.Registry) error {
	for _, kind := range narration.ByImportance {
		if !slices.ContainsFunc(notes, func(n narration.Note) bool { return len(n.When) == 1 && n.When["event"] == string(kind) }) {
			return fmt.Errorf("no note that always fits the event %q", kind)
		}
	}
	return checkNotes(notes, registry)
}

func checkCondition(c narration.Condition, registry *versions.Registry) error {
	for name, wanted := range c {
		for value := range strings.SplitSeq(wanted, "|") {
			if err := narration.CheckFact(name, value, registry); err != nil {
				return inField(name, err)
			}
		}
	}
	return nil
}

// Peak returns the highest that a measure has been, up to a step.
func (st Story) Peak(m narration.Measure, step int) (peak int) {
	for i := range step + 1 {
		peak = max(peak, m.Of(st.Version, &st.Run.Frames[i]))
	}
	return peak
}
