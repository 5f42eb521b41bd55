package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// questions returns those of the run that a test picks. Only the guided lesson asks any.
func (p page) questions(pick func(course.Asked) bool) []course.Asked {
	if !p.guided() || p.unasked {
		return nil
	}
	var picked []course.Asked
	for _, q := range p.main().Questions {
		if !q.Retired && pick(q) {
			picked = append(picked, q)
		}
	}
	return picked
}

func (p page) asking() []course.Asked {
	return p.questions(func(q course.Asked) bool { return q.Step == p.link.Step && p.script == nil })
}

func (p page) settling() []course.Asked {
	return p.questions(func(q course.Asked) bool { return q.SettledStep == p.link.Step && p.script == nil })
}

// leaps reports whether the main button goes to the next moment that matters. In a console lesson every step does.
func (p page) leaps() bool { return p.guided() && !p.link.Lesson.Console }

// leadsOn reports whether the run is over, and its ending has a next thing to go on to.
func (p page) leadsOn() bool {
	return p.atEnd() && p.leaps() && p.link.Challenge == nil && p.link.Side != links.Yours && p.link.HasFix() && !p.link.Unsolved()
}

// nextLabel returns the phrase for the main button.
func (p page) nextLabel() string {
	switch {
	case p.script != nil:
		return "control.next"
	case len(p.asking()) > 0:
		return "control.skip"
	case p.undone() >= 0:
		return "control.redo"
	case p.leaps():
		return "control.ahead"
	}
	return "control.next"
}

// undone returns the index of the student's own move that Next would make again, or -1.
func (p page) undone() int {
	run := p.main().Run
	i := slices.Index(run.MoveSteps, p.link.Step+1)
	if i < 0 || p.comparing() || p.link.Scripted(run.Moves[i]) {
		return -1
	}
	// A run that the search found has no scenario, and its moves are what Guided mode is showing.
	if p.link.Scenario == nil && !p.breaking() && run.Moves[i].Kind != sim.Type {
		return -1
	}
	return i
}

// bugShown reports whether the comment on the bug can be unfolded: something
// has broken, and no question is left for it to give away. A mystery explains
// its own bug, and a comment in its code may be about another lesson's.
func (p page) bugShown() bool {
	open := p.questions(func(q course.Asked) bool { return q.SettledStep > p.link.Step })
	return p.link.Side == links.Buggy && p.main().frame.Broken != nil && len(open) == 0 && p.link.Lesson.Mystery == nil
}

// pastFix reports whether the student has seen the fix through to the end.
func (p page) pastFix() bool {
	return p.atEnd() && (p.link.ShowsFixed() || p.link.Lesson.Console)
}

// closing reports whether the lesson's closing words are on show.
func (p page) closing() bool {
	return p.pastFix() && !p.offTour() && !p.breaking() && !p.inNewCase() && p.link.Challenge == nil
}

// offTour reports whether a console lesson's run lacks some of the lesson's own commands.
func (p page) offTour() bool {
	return p.link.Lesson.Console && len(p.link.Lesson.Scenarios[0].Faults) > 0 && p.link.Tour() == nil
}

func (p page) inNewCase() bool { return !p.comparing() && p.main().IsNewCase() }

// showsChange reports whether Fixed opens with what it does differently. That is written of the first scenario's versions.
func (p page) showsChange() bool {
	first := p.link.Lesson.Scenarios[0]
	return p.link.Lesson.Change != nil && p.link.Side == links.Fixed && p.link.Buggy.Name == first.Buggy && p.link.Fixed.Name == first.Fixed
}

// scenarios returns those that a student can choose from. The new case is reached from Fixed's ending.
func (p page) scenarios() []*course.Scenario {
	return slices.DeleteFunc(slices.Clone(p.link.Lesson.Scenarios), func(s *course.Scenario) bool { return s.NewCase })
}

// toolsToCome names those that the page leaves out. Only the guided lesson can do without any.
func (p page) toolsToCome() (names []string) {
	if p.guided() && p.link.Scenario != nil && p.link.Yours == nil && p.link.Challenge == nil {
		for _, tool := range p.main().Course.ToolsToCome(p.link.Lesson) {
			names = append(names, string(tool))
		}
	}
	return names
}

// toolsNeeded names those that are on show without being asked for.
func (p page) toolsNeeded() string {
	own := p.main().Version.Own()
	// What a student's code prints, and the text of its errors, are whole only in the log.
	prints := own && slices.ContainsFunc(p.main().Run.Frames, func(f sim.Frame) bool {
		return slices.ContainsFunc(f.Events, func(e sim.Event) bool { return e.IsOutput() || e.Error != "" })
	})
	return strings.Join([]string{
		when(len(p.link.Lesson.Measures) > 0, "timeline"), when(p.link.Lesson.Console || prints, "log"),
		when(p.link.Lesson.Console || p.breaking(), "console"), when(p.breaking(), "playback"), when(own, "code-tools"),
	}, " ")
}

func (p page) newTools() (names []string) {
	for _, tool := range p.link.Lesson.Introduces {
		names = append(names, p.Say("tool."+string(tool)))
	}
	return names
}

// brokenByOwnRun names the verdicts that Fixed has broken in a run that is not the lesson's
// own. The lesson's closing words tell of its own runs, and would be untrue of this one.
func (p page) brokenByOwnRun() (names []string) {
	fixed := slices.IndexFunc(p.panes, func(side pane) bool { return side.Side == links.Fixed })
	if fixed < 0 || p.link.AsWritten() || !p.link.HasFix() {
		return nil
	}
	for _, verdict := range shop.AllVerdicts {
		if p.panes[fixed].frame.Broken.Has(verdict) {
			names = append(names, p.Say("verdict."+string(verdict)))
		}
	}
	return names
}

// offeredSides leaves out Fixed where it is the same code as Buggy, unless the link opens there.
func (p page) offeredSides() []links.Side {
	return slices.DeleteFunc(p.link.Sides(), func(side links.Side) bool {
		needsFix := links.Link{Side: side, Against: p.link.Against}.ShowsFixed()
		return needsFix && !p.link.HasFix() && side != p.link.Side
	})
}

// notApplied describes the moves that this version never gets.
func (p pane) notApplied() []string {
	var moves []string
	for i, move := range p.Run.Moves {
		if said := transcript.Action(move.Action, p.Lang); !p.Run.Applied(i) && !slices.Contains(moves, said) {
			moves = append(moves, said)
		}
	}
	return moves
}

func (p pane) outcome() string {
	return p.Say("outcome", "stock", shop.StockText(p.frame.Data()), "sold", strconv.Itoa(p.frame.Sold))
}

// result sums up a run that has ended.
func (p pane) result() string {
	if len(p.Lesson.Measures) > 0 {
		return p.peaks()
	}
	return p.outcome()
}

// toType returns the command that the scenario will type at the next step, if it will.
func (p page) toType() string {
	run := p.main().Run
	if i := slices.Index(run.MoveSteps, p.link.Step+1); i >= 0 && p.link.Lesson.Console && p.link.Scripted(run.Moves[i]) {
		return run.Moves[i].Text
	}
	return ""
}

// scenarioURL leads to another scenario of the lesson, where a solved mystery stays solved.
func (p page) scenarioURL(scenario *course.Scenario) string {
	address := LessonURL(p.link.Lesson) + "?scenario=" + scenario.ID
	if accused := p.link.Accused; accused != nil && accused.Guilty {
		address += "&accused=" + accused.ID
	}
	return address
}
