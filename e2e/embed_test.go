package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestAnEmbeddedRunStepsAndLeavesNoTrace(t *testing.T) {
	tb := openTab(t, startSite(t), "/embed/lessons/token?step=2&lang=zh&code=java")
	entries := evaluate[int](tb, "history.length")
	tb.await("[1, 2, 3].forEach(() => document.querySelector('#next').click())")
	tb.reach(`#scrubber[value="5"]`)
	tb.wantText(".narration", "两个线程同时持锁")
	tb.wantFits()
	tb.wantAccessible()
	tb.press(kb.ArrowLeft)
	tb.reach(`#scrubber[value="4"]`)
	tb.await("document.querySelector('#scrubber').focus()")
	tb.press(kb.End)
	tb.reach(`#next[aria-disabled=true]`)

	tb.tolerate("ERR_CONNECTION_REFUSED")
	tb.site.Stop()
	tb.click("#back")
	tb.wantText("#notice", "连不上")
	tb.site.Restart()
	tb.tap("#back", `#next[aria-disabled=false]`)
	tb.wantHidden("#notice")

	if left := evaluate[string](tb, "document.cookie + Object.keys({...localStorage, ...sessionStorage})"); left != "" || evaluate[int](tb, "history.length") != entries {
		t.Errorf("it stored %q, or added to the history", left)
	}
}

func TestTheMenuGivesTheStepOnShowAsAFrameAndAsAPicture(t *testing.T) {
	site := startSite(t)
	tb := openTab(t, site, "/lessons/token?step=4")
	tb.click("#next", "#embed", "#embed")
	tb.wantShown("#embed-about")
	if picture := evaluate[string](tb, "fetch(document.querySelector('#save-picture').href).then((r) => r.text())"); !strings.Contains(picture, "Two holders at once.") {
		t.Errorf("the picture is %s", picture)
	}

	// Another port is another origin, and the same site, so the test can reach into its frames.
	frame := evaluate[string](tb, "document.querySelector('#shared').value")
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html>%s<iframe src="%s/lessons/token"></iframe>`, strings.Replace(frame, "lazy", "eager", 1), site.URL)
	}))
	defer blog.Close()
	tb.tolerate("frame-ancestors")
	run(tb, chromedp.Navigate(blog.URL))
	tree := run(tb, command(page.GetFrameTree, cdp.Empty{})).FrameTree
	var shown []string
	for _, child := range tree.ChildFrames {
		if child.Frame.UnreachableURL == "" {
			shown = append(shown, child.Frame.URL)
		}
	}
	if len(shown) != 1 || !strings.Contains(shown[0], "/embed/lessons/token?") || !strings.Contains(shown[0], "step=5") {
		t.Errorf("the frames show %q", shown)
	}
}
