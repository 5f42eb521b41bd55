package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// say returns a phrase of the interface, so that rewording one breaks no test.
var say = i18n.English.Say

func TestWalkingALessonAndTogglingToItsFix(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/atomic")
	tb.reveal("#log")
	tb.click("#next")
	tb.wantText("#log .latest", "SETNX lock 111 (integer) 1")
	tb.wantText("[data-key=lock][data-owner=A]", `"111"`)
	tb.wantText("#sources .ran", "SETNX")
	tb.wantBroken("")

	tb.nextUntil("#verdicts .broken")
	tb.wantBroken("progress")
	step, time := tb.step(), tb.text(clock)
	tb.click(fixedSide)
	tb.wantBroken("")
	tb.wantText(clock, time)
	tb.wantText("#log", "SET lock 111 EX 3 NX")
	tb.click(buggySide)
	tb.wantStep(step)

	tb.click("#tab-diff")
	tb.wantText("#diff .delete", "SETNX")
	tb.click("#back")
	tb.wantStep(step - 1)
	tb.click("#reset")
	tb.wantStep(0)
}

func TestBreakingALockByHand(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/atomic?scenario=calm")
	tb.click(breakItMode, move("step", "A"), move("crash", "A"))
	tb.wantText("[data-thread=A]", say("scene.crashed"))

	tb.click("#back")
	tb.wantShown(move("crash", "A"))
	tb.wantText("#next", say("control.redo"))
	tb.nextUntil("#verdicts .broken")
	tb.wantBroken("progress")

	tb.reload()
	tb.wantBroken("progress")
	tb.click(move("crash", "B"), move("step", "B"))
	tb.wantText("#notice", say("error.impossible.step", "target", "B"))
	tb.wantHidden(move("freeze", "B"))
	tb.click("[data-op=drop][data-number='2']")

	tb.click(fixedSide)
	tb.toEnd()
	tb.wantText("[data-thread=A]", say("scene.crashed"))
	tb.wantText("[data-key=stock]", say("scene.sold", "start", "10", "sold", "1"))
	tb.wantBroken("")
}

func TestFreezingAHolderMakesTwo(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/lua?scenario=calm&side=fixed&mode=break")
	tb.click(move("step", "A"))
	tb.fill("#span", "7")
	tb.click(move("freeze", "A"))
	tb.wantText("[data-thread=A]", say("scene.frozen", "left", "7 s"))
	tb.nextUntil(twoHolders)
	tb.wantBroken("exclusion")
	tb.reveal("#timeline")
	tb.wantText("#timeline", say("timeline.two"))
}

func TestTheKeyboardDrivesALesson(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.press(kb.ArrowRight, kb.PageDown, kb.ArrowRight)
	tb.wantStep(3)
	tb.press(kb.ArrowLeft, kb.PageUp)
	tb.wantStep(1)
	for _, c := range [][2]string{{"f", "side=fixed"}, {"F", "side=buggy"}, {"c", "side=compare"}, {"b", "mode=break"}, {"b", "mode=guided"}} {
		tb.press(c[0])
		tb.wantInAddress(c[1])
	}

	tb.press(kb.End)
	tb.wantShown("#watch")
	tb.press(kb.PageDown)
	tb.wantInAddress("side=fixed&mode=guided&step=0")
	tb.press(kb.End, kb.Home)
	tb.wantStep(0)

	tb.press("/", "f", "c", "b", " ", "r")
	tb.wantValue("#command", "fcb r")
	tb.press(kb.Escape, kb.ArrowRight)
	tb.wantInAddress("side=fixed&mode=guided&step=1")
}

func TestFocusStaysOnNextFromStepToStep(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.click("#next")
	tb.press(kb.Enter, " ", kb.Enter)
	tb.wantStep(4)
	tb.wantText("#narrative[aria-live]", "Step 4")
}

func TestPlayStopsAtAQuestionAndAtTheEnd(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.choose("#speed", "16")
	tb.click("#play")
	tb.wantShown("body:not(.playing) .question")

	tb.click(breakItMode, "#play")
	tb.wantShown("body:not(.playing) .ending")
	tb.wantValue("#speed", "16")
	tb.wantValue("#scrubber", tb.attribute("#scrubber", "max"))
}

func TestTheScrubberSeeksAndFollows(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/renewal?scenario=long-work&side=fixed")
	tb.choose("#scrubber", "150")
	tb.wantStep(150)
	tb.click("#next")
	tb.wantValue("#scrubber", "151")

	tb.click("#scrubber")
	if step := tb.step(); step < 90 || step > 115 {
		t.Errorf("a click in the middle of the scrubber went to step %d", step)
	}
	tb.toEnd()
	tb.wantShown("#onward")
	tb.wantFits()
}

func TestCompareJumpsToTheFirstDifference(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.click(bothSides, "#jump")
	tb.wantShown("#parted")
	tb.reveal("#versus")
	tb.wantShown("#versus text.divergence")
	tb.wantText("#verdicts-buggy .broken", say("verdict.ownership"))
	tb.wantHidden("#verdicts-fixed .broken[data-verdict=ownership]")
	tb.wantFits()

	time := tb.text("#scene .buggy .clock")
	tb.wantText("#scene .fixed .clock", time)
	tb.reload()
	tb.click(fixedSide)
	tb.wantText(clock, time)
	tb.wantShown("#sources li")
}

func TestKnobsRedoTheRunAndLiveInTheLink(t *testing.T) {
	const ttl = "[data-knob=ttl]"
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.toEnd()
	tb.wantShown("#verdicts .broken")
	tb.click("#menu [data-toggles=knobs]")
	tb.submit(ttl, "６０秒")
	tb.wantInAddress("ttl=60000")
	tb.wantValue(ttl, "60")
	tb.wantBroken("")

	tb.choose("[data-knob=services]", "5")
	tb.submit("[data-knob=work][data-target=E]", "2.5")
	tb.wantInAddress(".2500.1&")
	link := tb.address()
	for _, bad := range []string{"soon", "-1", "0", "99999999"} {
		tb.submit(ttl, bad)
		tb.wantText("#notice", bad)
		tb.wantShown(ttl + "[aria-invalid=true]")
	}
	if tb.address() != link {
		t.Errorf("bad values changed the run from %s to %s", link, tb.address())
	}
	// Once the run moves on, the knob shows what the run has.
	tb.click("#knobs [data-toggles]", "#back", "#menu [data-toggles=knobs]")
	tb.wantValue(ttl, "60")

	other := openTab(t, tb.site, link)
	other.wantValue(ttl, "60")
	other.wantValue("[data-knob=services]", "5")
}

func TestTheLanguageSwitchKeepsTheStep(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/lua?side=fixed&step=4")
	link := tb.address()
	tb.follow("[data-lang=zh]")
	tb.wantInAddress(link)
	tb.click("#next")
	tb.wantText("#back", i18n.Lang("zh").Say("control.back"))
	tb.wantStep(5)

	tb.follow(".brand")
	tb.wantShown("html[lang=zh]")
}

func TestThemeAndProjectorModeAreRemembered(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token?step=9")
	tb.click("#more", "#theme", "#projector")
	tb.reload()
	tb.wantShown("html.projector")
	tb.await(`probe.want(() => getComputedStyle(document.documentElement).colorScheme, "dark")`)
	tb.wantFits()
}

// The server sends only what changed, so a slip there would leave something stale.
func TestUpdatesAddUpToWhatAFreshPageShows(t *testing.T) {
	site := startSite(t)
	tb, fresh := openTab(t, site, "/lessons/renewal"), blankTab(t, site)
	const markup = `[...document.querySelectorAll("#switches, .column, #knob-fields, #controls")]
		.flatMap((panel) => [panel, ...panel.querySelectorAll("*")]).filter((e) => e.checkVisibility())
		.map((e) => [e.tagName, ...[...e.attributes].map((a) => a.name + "=" + a.value).sort(), e.children.length || e.textContent].join(" "))`
	for _, clicks := range []string{
		"#next, #next, #next, #next, #next", fixedSide, "#next, #next, #back", bothSides + ", #next", fixedSide + ", #next",
		breakItMode + ", " + move("crash", "A"), "#back, #back", buggySide, "#reset",
	} {
		tb.click(strings.Split(clicks, ", ")...)
		fresh.visit(tb.address())
		got, want := evaluate[[]string](tb, markup), evaluate[[]string](fresh, markup)
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Fatalf("after %s the page has\n%s\nwhere a fresh one has\n%s", clicks, got[i], want[i])
			}
		}
		if len(got) != len(want) {
			t.Fatalf("after %s the page has %d elements, and a fresh one %d", clicks, len(got), len(want))
		}
	}
}

func TestAPhoneReachesTheKnobsThroughTheMenu(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.resize(phone)
	tb.click("#more", "#menu [data-toggles=knobs]")
	tb.wantHidden("#menu")
	tb.submit("[data-knob=ttl]", "9")
	tb.wantInAddress("ttl=9000")
	tb.wantFits()
}
