package web

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
)

// The browser keeps a student's progress. This is what it is told of each step, for questions.js and finish.js.

const newCasePart = "new-case"

// rightChoices has the right choice for each question that the step is past. The
// browser marks an answer from it, even if the step that settles it is never shown.
func (p page) rightChoices() map[string]string {
	choices := map[string]string{}
	for _, q := range p.main().Questions {
		if q.Step < p.link.Step && !p.comparing() {
			choices[p.main().QuestionKey(q)] = q.Right.ID
		}
	}
	return choices
}

// parts names the runs that finish the lesson. The failure comes first.
func (p page) parts() string {
	parts := []string{string(links.Buggy)}
	if first := p.link.Lesson.Scenarios[0]; first.Fixed != first.Buggy && !p.link.Lesson.Console {
		parts = append(parts, string(links.Fixed))
	}
	if p.link.Lesson.NewCase() != nil {
		parts = append(parts, newCasePart)
	}
	return strings.Join(parts, " ")
}

// partSeen returns the part that ends at this step, if one does. Knobs may have been turned, but Buggy must have failed.
// Outside the first scenario a part has the scenario's id after it, since Fixed counts only where Buggy was seen to fail.
func (p page) partSeen() string {
	link, scenario := p.link, p.link.Scenario
	if !p.atEnd() || !p.guided() || link.Side == links.Yours || p.offTour() ||
		scenario == nil || link.Buggy.Name != scenario.Buggy || link.Fixed.Name != scenario.Fixed {
		return ""
	}
	switch {
	case link.Lesson.Console:
		return string(links.Buggy)
	case scenario.NewCase && link.Side == links.Fixed:
		return newCasePart
	case scenario.NewCase, link.Side == links.Buggy && !p.showsFailure():
		return ""
	case scenario == link.Lesson.Scenarios[0]:
		return string(link.Side)
	}
	return string(link.Side) + "." + scenario.ID
}

// showsFailure reports whether Buggy, at the end of a scenario, has gone wrong.
func (p page) showsFailure() bool {
	broke := p.main().frame.Broken != nil
	if p.link.Scenario != p.link.Lesson.Scenarios[0] {
		// Any run can be wrecked from the console, with none of the lesson's questions asked.
		return broke && slices.Equal(p.link.Moves, p.link.Scenario.Moves())
	}
	// Some lessons' failure is a cost that is measured, and breaks no verdict. Their questions come only where it shows.
	measured := len(p.link.Lesson.Measures) > 0 && len(p.questions(func(course.Asked) bool { return true })) > 0
	return broke || measured || p.link.AsWritten()
}

// questionLinks has the link to each question that the part on show needs answered, by its key.
func (p page) questionLinks() map[string]string {
	links := map[string]string{}
	if p.link.Scenario.NewCase && !p.inNewCase() {
		// A turned knob takes a new case's question away, but not the need to answer it.
		for _, q := range p.link.Lesson.Questions {
			if q.NewCase {
				links[p.main().QuestionKey(course.Asked{Question: q})] = p.scenarioURL(p.link.Scenario) + "&side=fixed"
			}
		}
		return links
	}
	for _, q := range p.questions(func(course.Asked) bool { return true }) {
		at := p.link
		at.Step = q.Step
		links[p.main().QuestionKey(q)] = at.String()
	}
	return links
}
