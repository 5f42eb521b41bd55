package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// wantInFirstScreen requires all of an element to be in view, above a lesson's controls, with no scrolling.
func (tb *tab) wantInFirstScreen(selectors ...string) {
	tb.t.Helper()
	for _, selector := range selectors {
		tb.wantShown(selector)
		const overhang = `probe.shown(%s).at(-1).getBoundingClientRect().bottom + scrollY - innerHeight + (document.querySelector("#controls")?.offsetHeight ?? 0)`
		if by := evaluate[float64](tb, overhang, selector); by > 0 {
			tb.t.Errorf("%s ends %.0f px below the first screen of %s", selector, by, tb.address())
		}
	}
}

// inWeChat is what is left of a phone's screen under WeChat's own bars.
var inWeChat = screen{"WeChat", 390, 720}

func TestAPhonesFirstScreensHaveWhatIsNeeded(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.resize(inWeChat)
	tb.visit("/?lang=zh")
	tb.wantInFirstScreen("#showcase .banner", "#begin", "[href='/join']", "#start-class")

	tb.visit("/challenges/orphan")
	tb.click("#next")
	tb.wantInFirstScreen("#scene", "#moves button")

	tb.visit("/lessons/timer-id")
	tb.nextUntil(".question")
	tb.wantText(".question .quote", "ThreadID")
	tb.wantInFirstScreen(".question [data-choice]")
}

func TestLessonOneOpensWithLittleAndASwitchShowsTheRest(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/setnx?step=2")
	tb.wantShown("#sources")
	tb.wantHidden(".timeline, #verdicts, .modes, #console, .compare, #play")
	tb.showEverything()
	tb.reload()
	tb.wantShown(".timeline")
	tb.await(`probe.want(() => /believes/i.test(probe.text("main")), false)`)
}

func TestTheMainButtonLeadsFromOneRunToTheNext(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.toEnd()
	tb.click("#ahead")
	tb.wantText("#change", "ErrNotHeld")
	tb.toEnd()
	tb.follow("#ahead")
	tb.wantInAddress("slow-and-alone")
}

func TestSkippingToTheEndFinishesNothing(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token")
	tb.press("c", kb.End)
	tb.wantShown("#unseen")
	for _, run := range []string{"", "?side=fixed", "?side=fixed&scenario=slow-and-alone"} {
		tb.visit("/lessons/token" + run)
		tb.toEnd()
	}
	tb.wantHidden("#finished, #unseen")
	tb.follow("#skipped")
	tb.wantShown(".question")
	tb.visit("/")
	tb.wantHidden(".finished")
}

func TestAWrongAnswerIsAskedAgainUntilItIsPutRight(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.beginLesson3()
	tb.visit("/review")
	tb.click(rightOnFixed, rightOnBuggy) // only the first try counts
	tb.wantShown(".again .feedback .wrong")
	tb.reload()
	tb.click(rightOnBuggy)
	tb.wantShown(".again .feedback .right")
	tb.reload()
	tb.wantText("#mistakes-note", say("review.mistakes.none"))
	tb.visit("/")
	tb.wantLesson3Begun()

	tb.visit("/lessons/atomic")
	tb.follow(".term")
	tb.wantShown(".glossary :target")
}

func TestTheMatrixKeepsAMysteryUntilItIsSolved(t *testing.T) {
	tb := openTab(t, startSite(t), "/matrix")
	tb.wantHidden("#idempotent, #seconds, #capped")
	tb.visit("/lessons/zero-ttl")
	tb.toEnd()
	tb.click("#give-up")
	tb.visit("/matrix")
	tb.wantShown("#seconds")
	tb.wantHidden("#idempotent")
}

func TestATTLCountsDownInRealTime(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/commands")
	tb.submit("#command", "SET lamp on EX 2")
	tb.click("#real-time")
	tb.wantText("#log", "lamp expired")
	tb.submit("#command", "TTL lamp")
	tb.wantText("#log", "(integer) -2")
	tb.wantHidden(".ending")
	tb.click("#real-time")
	tb.wantText("#to-type", "SET lock 111")
	tb.walkToEnd()
	tb.wantShown("#finished")
}

func TestALessonIsFinishedWhereBuggyFailedWhateverTheKnobs(t *testing.T) {
	site := startSite(t)
	tb := blankTab(t, site)
	walk := func(run string) {
		tb.visit("/lessons/fencing?" + run)
		tb.walkToEnd()
	}
	for _, run := range []string{"scenario=calm", "scenario=late-write", "scenario=calm&side=fixed"} {
		walk(run)
	}
	tb.wantShown("#unseen")
	tb.wantHidden("#finished")
	tb.visit("/lessons/fencing?scenario=late-write&side=fixed")
	walk(strings.Replace(strings.SplitN(tb.address(), "?", 2)[1], "retry=50", "retry=70", 1))
	tb.wantInAddress("retry=70")
	tb.wantShown("#finished")

	tb.visit("/")
	tb.fill("#student-name", "Li")
	other := openTab(t, site, "/")
	other.importProgress(tb.download("#hand-in button", "locklab-Li.json"), "progress.imported")
	other.wantText("[data-lesson=fencing]", say("home.finished"))
}

// oldBrowser takes away what Chromium 100 or iOS 15.4 lacks, and what WeChat drops.
const oldBrowser = `
	delete window.DecompressionStream;
	delete Navigator.prototype.clipboard;
	for (const name of ["showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
	URL.createObjectURL = () => "javascript:";
	HTMLAnchorElement.prototype.click = () => {};`

func TestAnOldBrowserWithNoDownloadsLearnsAndHandsIn(t *testing.T) {
	site := startSite(t)
	tb := blankTab(t, site)
	tb.runOnEveryPage(oldBrowser)
	tb.resize(inWeChat)
	tb.beginLesson3()
	tb.wantHidden("#too-old")
	tb.click("#more", "#share")
	tb.await(`probe.want(() => document.querySelector("#shared").value, location.href)`)

	tb.visit("/")
	tb.click("#export")
	tb.submit("#student-name", "李雷")
	handIn, err := homework.Parse([]byte(evaluate[string](tb, `document.querySelector("#handed-in textarea").value`)))
	if testkit.Must(t, err); handIn.Name != "李雷" || len(handIn.Answers) != 1 {
		t.Errorf("the text reads as %+v", handIn)
	}
	exported := evaluate[string](tb, `document.querySelector("#exported textarea").value`)
	other := openTab(t, site, "/")
	other.click("#paste summary")
	other.fill("#pasted", strings.Join([]string{"李雷 21:04", exported, "收到请回复"}, "\n"))
	other.click("#import-text")
	other.wantLesson3Begun()
	third := openTab(t, site, "/")
	third.importProgress(evaluate[string](tb, `document.querySelector("#handed-in textarea").value`), "progress.imported")
	third.wantLesson3Begun()
}
