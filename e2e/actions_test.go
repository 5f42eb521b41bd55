package e2e

import (
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The switches in a lesson's header.
const (
	buggySide   = "#switches .buggy"
	fixedSide   = "#switches .fixed"
	bothSides   = "#switches .compare"
	breakItMode = "#switches [data-name=break]"
)

// twoHolders selects the scene's sign that exclusion is broken, and clock its time.
const twoHolders, clock = "#scene .banner", "#scene .clock"

// move selects a button of Break it.
func move(action, target string) string {
	return "#moves [data-name=" + action + "][data-target='" + target + "']"
}

// settle waits until the server has answered all that the page sent.
func (tb *tab) settle() {
	tb.t.Helper()
	tb.await("probe.settled()")
}

func (tb *tab) visit(path string) {
	tb.t.Helper()
	run(tb, chromedp.Navigate(tb.site.URL+path))
	tb.settle()
}

func (tb *tab) reload() {
	tb.t.Helper()
	run(tb, chromedp.Reload())
	tb.settle()
}

// click uses the mouse, so it fails on an element that is covered, or that no button reveals.
func (tb *tab) click(selectors ...string) {
	tb.t.Helper()
	for _, selector := range selectors {
		run(tb, tb.mouseOn(selector))
		tb.settle()
	}
}

// follow clicks something that leads to another page.
func (tb *tab) follow(selector string) {
	tb.t.Helper()
	run(tb, chromedp.WaitEvent(page.LoadEventFired, nil, tb.mouseOn(selector)))
	tb.settle()
}

func (tb *tab) mouseOn(selector string, options ...chromedp.MouseOption) chromedp.Action[chromedp.Void] {
	tb.t.Helper()
	tb.reveal(selector)
	point := evaluate[[2]float64](tb, "probe.aim(%s)", selector)
	return chromedp.MouseClickXY(point[0], point[1], options...)
}

// reveal asks for the panel, the menu or the tab that an element is in, if it is hidden there.
func (tb *tab) reveal(selector string) {
	tb.t.Helper()
	tb.click(evaluate[[]string](tb, "probe.openers(%s)", selector)...)
}

// press takes characters, and the special keys of package kb.
func (tb *tab) press(keys ...string) {
	tb.t.Helper()
	for _, key := range strings.Join(keys, "") {
		// chromedp would send the character apart from the key, where preventDefault cannot stop it.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		run(tb, command(input.DispatchKeyEvent, *down))
		run(tb, command(input.DispatchKeyEvent, *up))
		tb.settle()
	}
}

// fill replaces a field's text as pasting does, and leaves the focus in it.
func (tb *tab) fill(selector, text string) {
	tb.t.Helper()
	tb.click(selector)
	tb.await("document.querySelector(%s).select()", selector)
	run(tb, command(input.InsertText, input.InsertTextParams{Text: text}))
}

// submit fills a field and presses Enter.
func (tb *tab) submit(selector, text string) {
	tb.t.Helper()
	tb.fill(selector, text)
	tb.press(kb.Enter)
}

// choose sets a select or a slider.
func (tb *tab) choose(selector, value string) {
	tb.t.Helper()
	tb.reveal(selector)
	tb.await("probe.choose(%s, %s)", selector, value)
	tb.settle()
}

// nextUntil presses Next, skipping any question, until something is on show.
func (tb *tab) nextUntil(selector string) {
	tb.t.Helper()
	tb.await("probe.nextUntil(%s)", selector)
}

// showEverything brings in the tools that an early lesson leaves out.
func (tb *tab) showEverything() {
	tb.t.Helper()
	tb.click("#more", "#everything", "#more")
}

// toEnd drags the scrubber to the run's last step.
func (tb *tab) toEnd() {
	tb.t.Helper()
	tb.choose("#scrubber", tb.attribute("#scrubber", "max"))
}
