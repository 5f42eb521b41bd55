package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestADoubleClickRemovesOneMove(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/atomic?scenario=calm&mode=break")
	tb.click(move("step", "A"), move("freeze", "A"), move("crash", "A"))
	const count = `document.querySelectorAll("#move-list li").length`
	before := evaluate[int](tb, count)
	tb.click("[data-op=drop]")
	run(tb, tb.mouseOn("[data-op=drop]", chromedp.ClickCount(2)))
	tb.settle()
	if after := evaluate[int](tb, count); after != before-1 {
		t.Errorf("%d moves became %d", before, after)
	}
}

func TestAKeyPressedTwiceAnswersOneQuestion(t *testing.T) {
	tb := openQuestion(t)
	asked := tb.step()
	tb.freezeClock()
	tb.press("2", "2")
	tb.wantStep(asked + 1)
}

// freezeClock makes all that follows count as one instant, however slow the machine.
func (tb *tab) freezeClock() {
	tb.t.Helper()
	tb.await("void (performance.now = () => 1e9)")
}

func TestALineSubmittedTwiceBeforeItsAnswerRunsOnce(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/atomic?scenario=calm")
	tb.fill("#command", "INCR stock")
	tb.await(`[1, 2].forEach(() => document.querySelector("#console").requestSubmit())`)
	tb.settle()
	tb.wantStep(1)
	tb.wantText("[data-key=stock]", "11")
}
