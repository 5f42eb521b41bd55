package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestBackForgetsATypoInTheConsoleLesson(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/commands?step=2")
	tb.press("expire lokc 20", kb.Enter) // with no click on the field first
	tb.wantText("#log", "EXPIRE lokc 20")
	tb.click("#back")
	tb.wantInAddress("side=buggy&mode=guided&step=2")
	tb.click("#next")
	tb.wantText("#log .latest", "EXPIRE lock 20")

	tb.click("#more", "#projector")
	tb.press(kb.Escape)
	tb.wantShown("#console")
}

func TestGuidedModeSaysWhenNextRepeatsAMove(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/atomic?scenario=calm")
	tb.submit("#command", "DEL stock")
	tb.click("#back")
	tb.wantText("#undone", "DEL stock")
	tb.click("#undone button")
	tb.wantHidden("#undone")
}

func TestKeysLeaveTheRunAloneBehindTheNotes(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token?step=3")
	tb.click("#menu [data-toggles=notes]")
	tb.press(kb.Home, "r")
	tb.wantStep(3)
}

func TestASolvedMysteryStaysSolvedInItsOtherScenario(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/lost-reply?side=fixed")
	tb.click(buggySide)
	tb.follow("#story .scenarios a[aria-current=false]")
	tb.click(fixedSide)
	tb.wantInAddress("side=fixed")
}

func TestAResultGoesWhenOtherFaultsAreTicked(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/setnx?side=fixed")
	tb.showEverything()
	tb.click("#menu [data-toggles=find]", "#find-form button")
	tb.wantShown(".finding")
	tb.click("#find-form [value=hang]")
	tb.wantHidden(".finding")
}
