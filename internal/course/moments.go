package course

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// NextMoment returns the next step after one that is worth stopping at, or else the last.
// asked is the run's questions.
//
// In a run that the lesson has words for, that is a question, its answer, a fault, a broken
// verdict, or the first time that one of the lesson's own notes is said. In any other it is each command.
// A new case stops only for its question.
func (st Story) NextMoment(from int, asked []Asked) int {
	last := len(st.Run.Frames) - 1
	taught := st.Lesson.teaches(st.Version.Name) && len(st.Lesson.Notes) > 0
	isNewCase := st.IsNewCase()
	said := map[int]bool{}
	for step := 1; step < last; step++ {
		frame := &st.Run.Frames[step]
		matters := slices.ContainsFunc(asked, func(a Asked) bool { return !a.Retired && (a.Step == step || a.SettledStep == step) })
		switch note := st.keyNote(step); {
		case isNewCase:
		case st.Lesson.Console, frame.Event(sim.Broke) != nil, slices.Contains(st.Run.MoveSteps, step):
			matters = true
		case !taught:
			matters = slices.ContainsFunc(frame.Events, func(e sim.Event) bool { return e.Command != nil && e.Kind != sim.Retried })
		case note != 0 && !said[note]:
			matters, said[note] = true, true
		}
		if matters && step > from {
			return step
		}
	}
	return last
}

// keyNote identifies the lesson's own note that heads a step, unless that is only said in passing. It is 0 if there is none.
func (st Story) keyNote(step int) int {
	views := st.eventViews(step, i18n.English)
	if len(views) == 0 {
		return 0
	}
	i := slices.IndexFunc(st.Lesson.Notes, func(n narration.Note) bool { return n.When.Holds(views[0]) })
	if i < 0 || st.Lesson.Notes[i].Passing {
		return 0
	}
	return i + 1
}
