package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// heldLock is a step at which A has just taken the lock.
const heldLock = "/lessons/lua?scenario=calm&side=fixed&step=1"

func TestDeletingTheLockUnderItsHolder(t *testing.T) {
	tb := openTab(t, startSite(t), heldLock)
	tb.submit("#command", "127.0.0.1:6379> del　lock")
	tb.wantText(".arrows", "DEL lock 1")
	tb.wantHidden("[data-key=lock]")
	tb.wantValue("#command", "")
	tb.nextUntil(twoHolders)
	tb.wantBroken("exclusion")

	tb.choose("#scrubber", "1")
	tb.wantShown("[data-key=lock]")
}

func TestARefusedLineStaysToBeCorrected(t *testing.T) {
	tb := openTab(t, startSite(t), heldLock)
	tb.submit("#command", "FLUSHALL")
	tb.wantText("#notice", "SETNX")
	tb.wantValue("#command", "FLUSHALL")
	tb.wantStep(1)
	tb.submit("#command", "TTL lock")
	tb.wantHidden("#notice")
	tb.wantText(".arrows", "TTL lock 3")
}

func TestConsoleHistoryAndCompletion(t *testing.T) {
	tb := openTab(t, startSite(t), heldLock)
	tb.press("/", "pt", kb.Tab)
	tb.wantText("#usage", "PTTL key")
	tb.press("l", kb.Tab)
	tb.wantValue("#command", "PTTL lock ")
	tb.press(kb.Enter, "hg")
	tb.click("[data-command=HGETALL]")
	tb.wantValue("#command", "HGETALL ")
	tb.submit("#command", "GET stock")

	tb.reload()
	tb.press("/", kb.ArrowUp, kb.ArrowUp)
	tb.wantValue("#command", "PTTL lock ")
	tb.press(kb.ArrowDown)
	tb.wantValue("#command", "GET stock")
	tb.press(kb.ArrowDown)
	tb.wantValue("#command", "")
}

func TestTypedMarkupStaysTextForEveryone(t *testing.T) {
	const key, value = `<img/src=x>`, `<script>alert(1)</script>`
	site := startSite(t)
	author := openTab(t, site, heldLock)
	for _, line := range []string{
		`SET ` + key + ` '"><u onclick="x">'`,
		`HSET h ` + key + ` "' & *a* {thread}"`,
		`SET lock ` + value,
		`GET lock`,
	} {
		author.submit("#command", line)
		author.wantValue("#command", "")
	}
	author.press(kb.Escape)

	for _, tb := range []*tab{author, openTab(t, site, author.address())} {
		for _, view := range []string{fixedSide, breakItMode, bothSides} {
			tb.click(view)
			tb.reveal(".log")
			tb.wantText(".drawing li", key)
			tb.wantText(".drawing li", `' & *a* {thread}`)
			tb.wantText(".log", value)
			tb.await(`probe.want(() => document.querySelectorAll("body script, img, u, [onclick]").length, 0)`)
		}
	}
}
