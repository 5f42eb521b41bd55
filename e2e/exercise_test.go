package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// place taps the line that has some text, among a gap's lines.
func (tb *tab) place(parts ...string) {
	tb.t.Helper()
	for _, part := range parts {
		tb.click(".pool [value*='" + part + "'][aria-disabled=false]")
	}
}

// checkExercise presses Check, and waits for the judge to finish.
func (tb *tab) checkExercise() {
	tb.t.Helper()
	tb.click("#check")
	tb.await(`probe.want(() => document.body.matches(".checking"), false)`)
}

func TestAnExerciseIsFailedSteppedAndPassedByTyping(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/expire")
	tb.toEnd()
	tb.follow("#fix-it")
	tb.retype("if took ||", "l.Redis.Expire(ctx, l.Key, l.TTL); if took ||")
	tb.checkExercise()
	tb.wantShown("[data-goal=rivals].met")
	tb.wantText("#failure", "B can never get the lock")
	tb.wantAccessible()
	tb.wantHidden("#hints .prose")
	run(tb, tb.mouseOn("#hint"))
	run(tb, tb.mouseOn("#hint", chromedp.ClickCount(2)))
	tb.wantText("#hint", "2 of 3")

	tb.follow("#see-failure")
	tb.wantBroken("progress")
	tb.wantText("#sources", "l.TTL); if took")
	tb.click("#back")
	tb.wantBroken("")
	tb.follow("#back-to-exercise")
	tb.wantShown("#failure")
	tb.retype("l.Redis.Expire(ctx, l.Key, l.TTL);", "if took { l.Redis.Expire(ctx, l.Key, l.TTL) };")
	tb.wantShown(".if-outdated")
	tb.checkExercise()
	tb.wantShown("#passed")

	tb.visit("/")
	tb.wantShown("[data-passed=expire]")
	exported := tb.exportProgress()
	var progress struct {
		Passes map[string]struct {
			Files []struct{ Text string }
			Hints int
		}
	}
	if err := json.Unmarshal([]byte(exported), &progress); err != nil || progress.Passes["expire"].Hints != 1 ||
		!strings.Contains(progress.Passes["expire"].Files[0].Text, "if took { l.Redis.Expire") {
		t.Errorf("exported %s: %v", exported, err)
	}
	other := openTab(t, tb.site, "/")
	other.importProgress(exported, "progress.imported")
	other.visit("/exercises")
	other.wantShown("[data-exercise=expire].done")
	other.wantHidden("[data-exercise=setnx].done")
}

func TestAMissOfTheLastGoalIsExplainedAndHasItsOwnHint(t *testing.T) {
	tb := openTab(t, startSite(t), "/exercises/expire")
	tb.retype("if took ||", "if took { l.Redis.Expire(ctx, l.Key, l.TTL) }; if err != nil { return ctx, nil }; if took ||")
	tb.checkExercise()
	tb.wantText("[data-goal=withstands].missed #lacks", "An error from Redis counts as having the lock")
	tb.wantText("#hint", "1 of 1")
	tb.click("#hint")
	tb.wantText("#hints [data-goal=withstands-errors]", "Keep the error")
	tb.retype("return ctx, nil", "return ctx, err")
	tb.checkExercise()
	tb.wantShown("#passed")
}

func TestAnExerciseIsFailedSteppedAndPassedByTapsOnAPhone(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.resize(phone)
	tb.visit("/exercises/atomic")
	tb.wantHidden("#source")
	tb.place("for {", "SETNX", "if took { err", "l.Sleep", "if took ||")
	tb.click(".moves [value=up]")
	tb.checkExercise()
	tb.wantShown("#problems li") // the loop is not closed
	tb.click(".placed li:last-child button", ".pool [value='}']")
	tb.wantFits()
	tb.wantAccessible()
	tb.checkExercise()
	tb.wantText("#failure", "Crash A")

	tb.follow("#see-failure")
	tb.wantBroken("progress")
	tb.click("#back")
	tb.wantBroken("")
	tb.follow("#back-to-exercise")
	tb.click(".placed li:nth-child(3) button", ".moves [value=remove]", ".moves [value=remove]")
	tb.place("SetNX")
	tb.reload()
	tb.checkExercise()
	tb.wantShown("#passed")

	tb.click("#ways [value=typing]")
	tb.wantCode("l.Redis.Expire") // the typed draft is another one
	tb.wantShown(".if-outdated")
	tb.wantShown("#passed-before")
}
