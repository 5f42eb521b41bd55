package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAGuidedLessonShowsFewControlsAndRemembersWhatWasAskedFor(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token?step=9")
	if n := evaluate[int](tb, `probe.shown("body :is(button, select, input, .button)").length`); n > 12 {
		t.Errorf("%d controls are on show: %s", n, tb.text("button"))
	}
	tb.wantHidden("#log, #timeline, #console, #speed, #reset")
	tb.click("[data-remembers=history]", "[data-remembers=playback]")
	tb.reload()
	tb.wantText("#log .latest", "DEL lock")
	tb.wantShown("#timeline")
	tb.wantShown("#reset")
	tb.wantFits()
	tb.click("[data-remembers=history]")
	tb.reload()
	tb.wantHidden("#log, #timeline")
}

func TestSteppingThroughAScript(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/lua?side=fixed&scenario=calm")
	tb.nextUntil("#script")
	step, closed := tb.step(), tb.text("#scene")
	tb.click("#script")
	tb.wantText("#sources .lua .here", "redis.call('GET', key)")
	tb.wantText("#scene", say("scene.script.alone"))
	tb.wantShown("[data-key=lock]")
	tb.press(kb.ArrowRight)
	tb.reload()
	tb.wantText("#sources .lua .here", "redis.call('DEL', key)")
	tb.wantHidden("[data-key=lock]")
	tb.wantAccessible()
	tb.click("#ahead")
	tb.wantStep(step)
	tb.wantShown("#sources .code")
	tb.wantText("#scene", closed)
}

func TestTappingAThreadOrAKeyGivesItsMoves(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/atomic?scenario=calm&side=fixed&mode=break&step=1")
	tb.wantHidden(move("crash", "B"))
	tb.click("[data-thread=B]")
	tb.wantShown(move("crash", "B"))
	tb.wantHidden(move("crash", "A"))
	tb.click("[data-key=lock]", "#moves [data-text='DEL lock']")
	tb.wantText("[data-thread=A]", say("scene.believes"))
	tb.wantShown("[data-picks=n1][aria-pressed=true]")
	tb.wantHidden("#moves [data-text='DEL lock']")
}

func TestArrowsTravelUnlessMotionIsReduced(t *testing.T) {
	const animation = `getComputedStyle(probe.shown(".travels")[0]).animationName`
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.click("#next")
	tb.await(`probe.want(() => ` + animation + `, "travel")`)
	tb.prefer("prefers-reduced-motion", "reduce")
	tb.await(`probe.want(() => ` + animation + `, "none")`)
}

func TestAProjectorsSceneIsLargeEnoughForTheBackRow(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.resize(screen{"projector", 1024, 768})
	tb.click("#more", "#projector")
	for _, step := range []string{"token?step=9", "redlock?side=fixed&scenario=clock-jump&step=20"} {
		tb.visit("/lessons/" + step)
		tb.wantFits()
		if size := evaluate[float64](tb, `probe.shown(".drawing > svg")[0].getScreenCTM().a * 13`); size < 18 {
			t.Errorf("%s has its words %.1f px high", step, size)
		}
	}
}

func TestTheSceneFollowsAPhoneThatIsTurned(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token?step=9")
	for _, c := range []struct {
		screen screen
		layout string
	}{{phone, "narrow"}, {screen{"on its side", 844, 390}, "wide"}} {
		tb.resize(c.screen)
		tb.wantShown(".drawing > ." + c.layout + ":only-of-type")
		tb.wantStep(9)
	}
}
