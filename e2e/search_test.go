package e2e

import "testing"

const orphanedKey = "[data-challenge=orphan] a"

// findFailures searches with the faults that the drawer offers at first.
func (tb *tab) findFailures() {
	tb.t.Helper()
	tb.showEverything()
	tb.click("#menu [data-toggles=find]", "#find-form .primary")
	tb.wantShown(".finding")
}

func (tb *tab) winByHints() {
	tb.t.Helper()
	const longestPar = 40
	for range longestPar {
		if tb.text("#victory") != "" {
			return
		}
		if tb.text("#show-idea") != "" {
			tb.click("#show-idea")
		}
		if tb.text("#follow-hint") == "" {
			tb.click("#hint")
		}
		tb.click("#follow-hint")
	}
	tb.t.Fatalf("the hints lead to no win at %s", tb.address())
}

// visitOnBothScreens checks that the page fits a laptop, and leaves it on a phone.
func (tb *tab) visitOnBothScreens(path string) {
	tb.t.Helper()
	tb.visit(path)
	tb.wantFits()
	tb.wantAccessible()
	tb.resize(phone)
}

func TestSteppingThroughAFailureThatWasFound(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/expire")
	tb.findFailures()
	tb.click("[data-op=found][data-name=progress]")
	tb.wantHidden("#find")
	tb.wantText("#own-faults", "rash")
	tb.wantBroken("")
	tb.toEnd()
	tb.wantBroken("progress")
}

func TestAChallengeIsWonKeptAndReplayedAgainstItsFix(t *testing.T) {
	tb := openTab(t, startSite(t), "/challenges")
	tb.follow(orphanedKey)
	tb.winByHints()
	tb.wantBroken("progress")

	tb.choose("#speed", "16")
	tb.click("#watch")
	tb.wantText("#story", "does not break")
	tb.wantInAddress("side=fixed")
	tb.wantBroken("")

	tb.visit("/challenges")
	tb.wantText(orphanedKey, "Won in")
}

func TestARedCellOpensItsCounterexample(t *testing.T) {
	tb := openTab(t, startSite(t), "/matrix")
	tb.click("#setnx td:nth-of-type(2) button")
	tb.wantText("#detail", "crash")
	tb.follow("#detail a:not(.muted)")
	tb.toEnd()
	tb.wantBroken("progress")
}

func TestBackLeavesAFoundRunForTheLesson(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/expire?step=2")
	lesson := tb.address()
	tb.findFailures()
	tb.click("[data-op=found][data-name=progress]")
	tb.await("void setTimeout(() => history.back())")
	tb.reach(at("buggy", 2))
	tb.wantInAddress(lesson)
}
