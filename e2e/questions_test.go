package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// At lesson 3's first question, Buggy's key has no TTL and Fixed's has.
const (
	rightOnBuggy = ".question [data-choice=none]"
	rightOnFixed = ".question [data-choice=already]"
)

func openQuestion(t *testing.T) *tab {
	t.Helper()
	tb := openTab(t, startSite(t), "/lessons/atomic")
	tb.nextUntil(".question")
	return tb
}

func TestNothingGivesTheAnswerAwayBeforehand(t *testing.T) {
	tb := openQuestion(t)
	tb.await(`probe.want(() => document.querySelectorAll(".feedback, [data-right], .question [aria-pressed=true]").length, 0)`)
	tb.wantBroken("")

	// Here a verdict breaks before the question that the comment on the bug would answer.
	tb.visit("/lessons/token")
	tb.nextUntil("main:has(.broken) .question")
	tb.await(`probe.want(() => probe.text("main").includes("BUG:"), false)`)
	tb.toEnd()
	tb.wantText("#sources", "BUG:")
}

func TestTheRightAnswerDependsOnTheVersion(t *testing.T) {
	tb := openQuestion(t)
	asked := tb.step()
	tb.click(rightOnBuggy)
	tb.wantStep(asked + 1)
	tb.wantText(".feedback", say("question.right"))
	tb.wantHidden(".feedback .wrong")

	tb.click("#back", fixedSide, rightOnBuggy)
	tb.wantText(".feedback", say("question.wrong"))
	tb.click("#back", rightOnFixed)
	tb.wantText(".feedback", say("question.right"))
}

func TestEachWrongChoiceHasItsOwnExplanation(t *testing.T) {
	tb := openQuestion(t)
	const explanation = `probe.text(".feedback .wrong").replace(probe.text(".feedback s"), "")`
	tb.press("1")
	tb.wantShown(".feedback .wrong")
	first := evaluate[string](tb, explanation)
	tb.click("#back", rightOnFixed)
	tb.wantShown(".feedback .wrong")
	if second := evaluate[string](tb, explanation); first == second {
		t.Errorf("two choices are both explained by %q", first)
	}
}

func TestARefreshKeepsTheAnswer(t *testing.T) {
	tb := openQuestion(t)
	tb.click(rightOnFixed)
	tb.reload()
	tb.wantShown(".feedback .wrong[data-choice=already]")
	tb.click("#back")
	tb.wantShown(rightOnFixed + "[aria-pressed=true]")
}

func TestASkippedQuestionIsNotMarked(t *testing.T) {
	tb := openQuestion(t)
	asked := tb.step()
	tb.wantText("#ahead", say("control.skip"))
	tb.click("#ahead")
	tb.wantStep(asked + 1)
	tb.wantHidden(".feedback p")
}

func TestAnsweringByKeyboardLeavesTheFocusOnNext(t *testing.T) {
	tb := openQuestion(t)
	tb.await("document.querySelector(%s).focus()", rightOnBuggy)
	tb.press(kb.Enter)
	tb.wantShown("#ahead:focus")
}

func TestADoubleClickAnswersOneQuestion(t *testing.T) {
	tb := openQuestion(t)
	asked := tb.step()
	tb.click(rightOnBuggy)
	run(tb, tb.mouseOn(".question button", chromedp.ClickCount(2)))
	tb.settle()
	tb.wantStep(asked + 1)
}

func TestAnAnswerIsMarkedThoughItsOutcomeIsSkipped(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/setnx?step=1")
	tb.click(".question [data-choice=walks-in]")
	tb.press(kb.End)
	tb.follow(".brand")
	tb.wantText("[data-lesson=setnx]", say("home.score", "right", "1", "given", "1"))
}
