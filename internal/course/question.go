package course

import (
	"cmp"
	"errors"
	"slices"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Question asks for a prediction. It stores no right answer: that is the one
// choice whose condition holds in the run that is showing.
type Question struct {
	ID string
	// Before picks the first step with such an event. The question comes just before it.
	Before narration.Condition
	// SettledBy picks the step, from that one on, whose event the choices are
	// tested on. Left out, it is the same step.
	SettledBy narration.Condition `yaml:"settled-by"`
	Ask       i18n.Text
	Lines     Passages // that decide the answer
	Choices   []*Choice
	// RetiredIn has the versions in which it is no longer asked. An answer that was given there still counts.
	RetiredIn []string `yaml:"retired-in"`
	// Again says that Fixed asks it although the answer is Buggy's, since that is the lesson.
	Again bool
	// NewCase marks the question of the lesson's new case, which no other run asks.
	NewCase bool `yaml:"new-case"`
}

// Choice is one answer.
type Choice struct {
	ID      string
	RightIf narration.Condition `yaml:"right-if"`
	Text    i18n.Text
	// Wrong says why the choice is wrong, in a run where it is.
	Wrong i18n.Text
	// Misconception is the belief that leads people to it, if it has a name.
	Misconception i18n.Text
}

// Asked is a question with its place and its right answer in one run.
type Asked struct {
	*Question
	Step        int // at which it is shown
	SettledStep int
	Right       *Choice
	Retired     bool

	askedAt, settledAt narration.View
}

// Questions returns the lesson's questions that this run settles, in order. One
// whose moment never comes, or that has no single right choice here, is left out.
// So is one that would fall on step 0, which belongs to the introduction.
func (st Story) Questions() []Asked {
	if !st.Lesson.teaches(st.Version.Name) {
		return nil
	}
	var asked []Asked
	isNewCase := st.IsNewCase()
	for _, q := range st.Lesson.Questions {
		if q.NewCase && !isNewCase {
			continue
		}
		a, ok := st.ask(q)
		a.Retired = slices.Contains(q.RetiredIn, st.Version.Name) || isNewCase && !q.NewCase
		if ok && a.Step > 0 && !slices.ContainsFunc(asked, func(b Asked) bool { return b.Step == a.Step && !q.NewCase }) {
			asked = append(asked, a)
		}
	}
	slices.SortStableFunc(asked, func(a, b Asked) int { return cmp.Compare(a.Step, b.Step) })
	return asked
}

// IsNewCase reports whether the run is the lesson's new case as written, in Fixed.
func (st Story) IsNewCase() bool {
	s := st.Lesson.NewCase()
	return s != nil && st.Version.Name == s.Fixed && st.Run.Equal(s.Params()) && slices.Equal(st.Run.Moves, s.Moves())
}

func (st Story) ask(q *Question) (Asked, bool) {
	step, askedAt, found := st.first(q.Before, 1, "")
	a := Asked{Question: q, Step: step - 1, SettledStep: step, askedAt: askedAt, settledAt: askedAt}
	if found && q.SettledBy != nil {
		a.SettledStep, a.settledAt, found = st.first(q.SettledBy, step, sim.WorkerOf(askedAt.Thread))
	}
	if !found || !q.NewCase && st.isDisrupted(step, a.SettledStep) {
		return a, false
	}
	right := slices.DeleteFunc(slices.Clone(q.Choices), func(c *Choice) bool { return !c.RightIf.Holds(a.settledAt) })
	if len(right) != 1 {
		return a, false
	}
	a.Right = right[0]
	return a, true
}

// disruptions maps events to the moves that cause them. A question whose author
// did not have such an event in mind may be wrong once it has happened.
var disruptions = map[sim.Kind]sim.ActionKind{
	sim.Typed: sim.Type, sim.Resent: sim.LostReply, sim.Hung: sim.Hang,
	sim.FailedOver: sim.Failover, sim.NodeDied: sim.Failover,
	sim.NodeRestarted: sim.NodeRestart, sim.ClockJumped: sim.ClockJump, sim.NodeCutOff: sim.Outage,
}

// isDisrupted reports whether a step in the range has a disruption that none of
// the lesson's scenarios has.
func (st Story) isDisrupted(from, to int) bool {
	for _, frame := range st.Run.Frames[from : to+1] {
		for _, e := range frame.Events {
			if move, is := disruptions[e.Kind]; is && !st.Lesson.hasFault(move) {
				return true
			}
		}
	}
	return false
}

// first returns the first event, from a step on, that meets a condition.
func (st Story) first(c narration.Condition, from int, subject string) (int, narration.View, bool) {
	for step := from; step < len(st.Run.Frames); step++ {
		for _, v := range st.eventViews(step, i18n.English) {
			if v = v.About(subject); c.Holds(v) {
				return step, v, true
			}
		}
	}
	return 0, narration.View{}, false
}

// Posed fills in the placeholders of the question or of a choice. It uses the facts
// of the step on screen, so that they cannot give away what the next step does.
func (a Asked) Posed(text i18n.Text, lang i18n.Lang) narration.Line {
	return a.askedAt.Beforehand().In(lang).Line(text)
}

// Explained fills in the placeholders of an explanation, with the facts of the
// step that settles the question.
func (a Asked) Explained(text i18n.Text, lang i18n.Lang) narration.Line {
	return a.settledAt.In(lang).Line(text)
}

func (q *Question) check(l *Lesson) error {
	if len(q.Before) == 0 || len(q.Choices) < 2 {
		return errors.New(`it needs "before" and at least two choices`)
	}
	spoilers := []string{"event", "cause", "verdict", "reply", "error", "failed", "count", "rejected", "sent-id", "delivery", "ayes", "last-loss"}
	known := slices.DeleteFunc(slices.Clone(narration.FactNames), func(name string) bool { return slices.Contains(spoilers, name) })
	if err := checkIDs(q.Choices, func(c *Choice) string { return c.ID }); err != nil {
		return inField("choices", err)
	}
	err := cmp.Or(inField("before", checkCondition(q.Before, l.registry)), inField("settled-by", checkCondition(q.SettledBy, l.registry)), within("ask", q.Ask.Check(known)))
	for _, version := range q.RetiredIn {
		err = cmp.Or(err, l.checkVersion("retired-in", version))
	}
	for i, c := range q.Choices {
		err = cmp.Or(err, withinItem("choices", i, "choice "+c.ID, c.check(known, l.registry)))
	}
	return err
}

func (c *Choice) check(known []string, registry *versions.Registry) error {
	if len(c.RightIf) == 0 {
		return errors.New(`it needs "right-if"`)
	}
	err := cmp.Or(within("text", c.Text.Check(known)), within("wrong", c.Wrong.Check(narration.FactNames)))
	if c.RightIf["event"] != narration.Never {
		err = cmp.Or(inField("right-if", checkCondition(c.RightIf, registry)), err)
	}
	if c.Misconception != nil {
		err = cmp.Or(err, within("misconception", c.Misconception.Check(nil)))
	}
	return err
}
