package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestPhonesAreLetInAndShutOutFromTheClassPage(t *testing.T) {
	site := startSite(t)
	teacher, li := openTab(t, site, "/"), blankTab(t, site)
	teacher.tap("#start-class", "#let-in")
	teacher.wantAccessible()
	second := teacher.openSibling("/teach/class")
	second.tap("#let-in", "#shut-out")

	t.Log("the first tab catches up when it is looked at")
	run(teacher, chromedp.Evaluate[chromedp.Void](`setTimeout(() => dispatchEvent(new Event("focus")))`))
	teacher.reach("#shut-out")
	join := teacher.text(".address")
	if strings.HasPrefix(join, site.URL+"/") {
		t.Fatalf("students are still sent to %s", join)
	}
	run(li, chromedp.Navigate(join+"/"+teacher.text("#code")))
	li.fill("[name=name]", "李雷")
	li.tap(".fields button", "#class")
	second.wantText(".roster", "李雷")

	li.tolerate("ERR_CONNECTION_REFUSED")
	second.tap("#shut-out", "#let-in")
	li.reachWhere(`document.body.innerText.includes("The connection to the server is down")`)
}
