package e2e

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/locklab-dev/locklab/internal/classroom/homework"
)

const storage = "JSON.stringify(Object.entries(localStorage).sort())"

// beginLesson3 gets its first question wrong and then right, and looks at the end of Fixed.
func (tb *tab) beginLesson3() {
	tb.t.Helper()
	tb.visit("/lessons/atomic")
	tb.nextUntil(".question")
	tb.click(rightOnFixed, "#back", rightOnBuggy, fixedSide)
	tb.toEnd()
}

func (tb *tab) wantLesson3Begun() {
	tb.t.Helper()
	tb.wantText("[data-lesson=atomic]", say("home.score", "right", "0", "given", "1"))
}

func (tb *tab) exportProgress() string {
	tb.t.Helper()
	return tb.download("#export", "locklab-progress.json")
}

// download clicks a button, and returns the file that the browser saved under a name.
func (tb *tab) download(button, name string) string {
	tb.t.Helper()
	folder, click := tb.t.TempDir(), tb.mouseOn(button)
	run(tb, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		// A tab hears only of its own downloads.
		_, err := cdp.Call(ctx, target, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, EventsEnabled: new(true),
			BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		})
		return err
	}))
	run(tb, chromedp.WaitEvent(browser.DownloadProgress, func(e browser.EventDownloadProgress) bool {
		return e.State == browser.DownloadProgressStateCompleted
	}, click))
	return contentOf(tb.t, filepath.Join(folder, name))
}

func contentOf(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// importProgress hands the page a file, and waits for the phrase that it should answer with.
func (tb *tab) importProgress(content, phrase string) {
	tb.t.Helper()
	file := filepath.Join(tb.t.TempDir(), "进度 (1).json")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		tb.t.Fatal(err)
	}
	tb.await(`document.querySelector("#import-result").replaceChildren()`)
	run(tb, chromedp.SetUploadFiles(chromedp.CSS("#import-file"), []string{file}))
	tb.wantText("#import-result", say(phrase))
}

func TestHomeShowsProgressMadeInOtherTabs(t *testing.T) {
	home := openTab(t, startSite(t), "/")
	home.wantHidden(".finished")
	first, second := home.openSibling("/"), home.openSibling("/lessons/commands")
	first.beginLesson3()
	home.wantLesson3Begun()
	second.walkToEnd()
	home.wantText("[data-lesson=commands]", say("home.finished"))
	home.wantLesson3Begun()

	home.wantText("#begin", say("home.resume"))
	home.await(`probe.want(() => document.querySelector("#begin").getAttribute("href"), %s)`, second.address())
	home.follow("#begin")
	home.wantShown("#onward")
}

func TestProgressMovesToAnotherBrowser(t *testing.T) {
	site := startSite(t)
	tb := blankTab(t, site)
	tb.beginLesson3()
	tb.follow(".brand")
	exported := tb.exportProgress()

	other := openTab(t, site, "/lessons/commands")
	other.walkToEnd()
	other.follow(".brand")
	// As Notepad would save it.
	other.importProgress("\ufeff"+strings.ReplaceAll(exported, "\n", "\r\n"), "progress.imported")
	other.wantLesson3Begun()
	other.wantText("[data-lesson=commands]", say("home.finished"))
}

// The samples are never rewritten: stored progress must mean the same for good.

const sampleQuestion = "/lessons/atomic?v=1&scenario=crash-between&buggy=expire&fixed=atomic&stock=10&ttl=3000&retry=50&renew=1000" +
	"&client=0.1000.1&client=1000.1000.1&move=crash.A.0_A.took.1.0.0&side=buggy&mode=guided&step=1"

func (tb *tab) wantSampleProgress() {
	tb.t.Helper()
	tb.wantText("[data-lesson=setnx]", say("home.finished"))
	tb.wantText("[data-lesson=setnx]", say("home.score", "right", "2", "given", "2"))
	tb.wantHidden("[data-lesson=atomic] .finished")
	tb.wantText("[data-lesson=atomic]", say("home.score", "right", "1", "given", "2"))
	tb.follow("#begin")
	tb.wantInAddress("side=fixed&mode=guided&step=2")
	tb.visit("/challenges")
	tb.wantText("[data-challenge=orphan]", say("challenges.won", "steps", "4"))
	tb.wantText("[data-challenge=one-command]", say("challenges.held"))
}

func openWithSampleStorage(t *testing.T) *tab {
	t.Helper()
	tb := openTab(t, startSite(t), "/")
	tb.await("Object.assign(localStorage, JSON.parse(%s)).length", contentOf(t, "testdata/storage-format-1.json"))
	tb.reload()
	return tb
}

func TestStorageOfFormat1StillShows(t *testing.T) {
	tb := openWithSampleStorage(t)
	tb.wantSampleProgress()
	tb.visit(sampleQuestion)
	tb.wantShown(".question [data-choice=none][aria-pressed=true]") // the latest answer
}

func TestAProgressFileOfFormat1StillImports(t *testing.T) {
	tb := openTab(t, startSite(t), "/")
	tb.importProgress(contentOf(t, "testdata/progress-format-1.json"), "progress.imported")
	tb.wantSampleProgress()
	tb.visit(sampleQuestion)
	tb.wantShown(".question [data-choice=already][aria-pressed=true]") // a file has only the first
}

func TestHandInMakesWhatGradingReads(t *testing.T) {
	read := func(file string) homework.HandIn {
		handIn, err := homework.Parse([]byte(file))
		if err != nil {
			t.Fatal(err)
		}
		return handIn
	}
	tb := openWithSampleStorage(t)
	tb.fill("#student-name", " Student 7 ")
	got := read(tb.download("#hand-in button", "locklab-Student 7.json"))
	want := read(contentOf(t, "../internal/classroom/homework/testdata/hand-in-format-1.json"))
	if len(got.Passes) == 0 {
		got.Passes = nil // the sample has no such field
	}
	if want.Name = "Student 7"; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABadProgressFileChangesNothing(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.beginLesson3()
	tb.follow(".brand")
	before := evaluate[string](tb, storage)
	// Were any of it kept, lesson 4 would be finished.
	good := strings.Replace(tb.exportProgress(), `"atomic"`, `"token"`, 1)
	altered := func(old, replacement string) string { return strings.ReplaceAll(good, old, replacement) }

	for _, c := range []struct{ content, phrase string }{
		{"", "progress.not-json"},
		{good[:len(good)/2], "progress.not-json"},
		{"null", "progress.not-progress"},
		{`{"name": "locklab"}`, "progress.not-progress"},
		{good + strings.Repeat(" ", 1<<20), "progress.too-big"},
		{altered(`"version": 1`, `"version": 2`), "progress.too-new"},
		{altered(`"choice"`, `"chosen"`), "progress.damaged"},
		{altered(`"wins": {}`, `"wins": {"orphan": {"link": "/lessons/workbench", "steps": -1}}`), "progress.damaged"},
		{altered(`"resume": "`, `"resume": "javascript:`), "progress.damaged"},
	} {
		tb.importProgress(c.content, c.phrase)
		if after := evaluate[string](tb, storage); after != before {
			t.Fatalf("%.80q changed the storage from\n%s\nto\n%s", c.content, before, after)
		}
	}
}

func TestLessonsWorkWithStorageBlocked(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.runOnEveryPage(`Object.defineProperty(window, "localStorage", { get() { throw new DOMException("blocked", "SecurityError") } })`)
	tb.visit("/")
	tb.follow("[data-lesson=atomic] a")
	tb.nextUntil(".question")
	tb.click(rightOnBuggy)
	tb.wantText("#notice", say("progress.not-stored"))
	tb.wantText(".feedback", say("question.right"))
}

func TestAWinInSomebodyElsesLinkIsNotKept(t *testing.T) {
	site := startSite(t)
	winner := openTab(t, site, "/challenges/orphan")
	winner.winByHints()
	copier := openTab(t, site, winner.address())
	copier.click("#back", "#next")
	copier.wantShown("#victory")
	copier.visit("/challenges")
	copier.wantHidden(".done")
}
