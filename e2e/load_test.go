package e2e

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTakingTheLockHomeAndKillingAShopUnderLoad(t *testing.T) {
	site := startSite(t)
	tb := openTab(t, site, "/")
	tb.follow("a[href='/take-home']")
	tb.wantText(".listing", "func (l *Locker) Lock(")
	tb.wantShown(".explains[href='/lessons/fencing']")
	tb.wantFits()
	tb.wantAccessible()

	tb.follow("main .primary")
	tb.wantValue("[name=version]", "final")
	watcher := blankTab(t, site)
	watcher.resize(phone)
	watcher.visit("/load?lang=zh")

	tb.choose("[name=version]", "setnx")
	tb.fill("[name=clients]", "4")
	tb.fill("[name=work]", "20")
	tb.press(kb.Enter)
	tb.click("#kill-A[aria-disabled=false]")
	tb.wantText("#load-notes", say("load.note.stalled"))
	tb.wantText("#lost", "0")
	tb.wantShown("#charts .strike")
	tb.wantShown("#load-notes a[href='/matrix#setnx']")
	tb.wantFits()
	tb.wantAccessible()

	watcher.wantText("#runs", "卡死")
	watcher.click("#start")
	watcher.reach("#kill-A[aria-disabled=false]") // until the shops are selling, the page is still moving
	watcher.click("#cancel")
	tb.wantText("#runs", "2. renewal")
	watcher.wantFits()
}

func TestThatALoadIsRunningIsSaidOnlyWhileItIs(t *testing.T) {
	site := startSite(t)
	tb := openTab(t, site, "/load")
	tb.tolerate("400")
	rival := site.Visit()
	rival.Post("/load/start", "version", "final", "stock", "50000", "clients", "1", "work", "100").Want(http.StatusNoContent)
	tb.reach("#start[aria-disabled=true]")
	// As for a press that came before the news of the other load.
	tb.await(`(() => { const start = document.querySelector("#start"); start.setAttribute("aria-disabled", "false"); start.click(); start.setAttribute("aria-disabled", "true") })()`)
	tb.wantText("#refusal", say("load.error.busy"))

	rival.Post("/load/cancel").Want(http.StatusNoContent)
	tb.reach("#start[aria-disabled=false]")
	if refusal := evaluate[string](tb, `document.querySelector("#refusal").textContent`); refusal != "" {
		t.Errorf("the page still says %q", refusal)
	}
}
