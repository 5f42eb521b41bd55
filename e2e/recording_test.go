package e2e

import (
	"encoding/csv"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/web/recording"
)

// exportCourse returns a folder with some of the course's runs.
func exportCourse(t *testing.T, server string, only func(links.Link) bool) string {
	t.Helper()
	findProgram(t, chromiums...)
	dir := filepath.Join(t.TempDir(), "锁 course")
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	_, err := recording.Export{Player: player, LockSource: servertest.LockSource(), Server: server, Only: only}.Write(t.Context(), dir)
	testkit.Must(t, err)
	return dir
}

// offlineTab has no network. Its visits are queries to put after a file's address.
func offlineTab(t *testing.T, file string) *tab {
	t.Helper()
	tb := blankTab(t, &servertest.Site{URL: "file://" + file})
	run(tb, command(network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: true, DownloadThroughput: -1, UploadThroughput: -1}},
	}))
	return tb
}

// subPathTab visits a plain file server that has a folder under a sub-path. Any request for something else fails the test.
func subPathTab(t *testing.T, dir string) *tab {
	t.Helper()
	const subPath = "/~teacher/locks/"
	files := http.StripPrefix(subPath, http.FileServer(http.Dir(dir)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, subPath) {
			t.Errorf("the page asked for %s", r.URL)
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; connect-src 'none'")
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	return blankTab(t, &servertest.Site{URL: host.URL + subPath})
}

// gradeOf returns the cells that `locklab grade` gives a hand-in, by column.
func gradeOf(t *testing.T, handIn string) map[string]string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "hand-in.json")
	testkit.Must(t, os.WriteFile(file, []byte(handIn), 0o600))
	var stdout, stderr strings.Builder
	status := cli.Program{}.Main(t.Context(), []string{"grade", file}, &stdout, &stderr)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(stdout.String(), "\uFEFF"))).ReadAll()
	if status != 0 || stderr.Len() > 0 || err != nil || len(rows) != 2 {
		t.Fatalf("grade exited %d with %q and %q", status, &stdout, &stderr)
	}
	cells := map[string]string{}
	for i, column := range rows[0] {
		cells[column] = rows[1][i]
	}
	return cells
}

// wrongAnswers returns the questions that the browser has marked wrong, and how many it has marked.
func (tb *tab) wrongAnswers() (wrong, marked int) {
	tb.t.Helper()
	marks := evaluate[[]bool](tb, `Object.entries(localStorage).filter(([key]) => key.includes(".first.")).map(([, text]) => JSON.parse(text).right)`)
	marked = len(marks)
	return len(slices.DeleteFunc(marks, func(right bool) bool { return right })), marked
}

func TestLessons1To4WithNoServer(t *testing.T) {
	site, lessons := startSite(t), coursetest.Load(t).Lessons[:4]
	dir := exportCourse(t, "", func(link links.Link) bool {
		return slices.Contains(lessons, link.Lesson) && (link.Scenario == link.Lesson.Scenarios[0] || link.Scenario == link.Lesson.NewCase())
	})
	for name, way := range map[string]struct {
		open   func(*testing.T) *tab
		screen screen
		query  string
	}{
		"from a folder":   {func(t *testing.T) *tab { return offlineTab(t, filepath.Join(dir, "index.html")) }, phone, "?lang=zh&code=java"},
		"from a sub-path": {func(t *testing.T) *tab { return subPathTab(t, dir) }, desktop, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tb := way.open(t)
			tb.resize(way.screen)
			tb.prefer("prefers-reduced-motion", "reduce")
			tb.visit(way.query)
			tb.wantShown("#recorded")
			tb.follow("#begin")
			for i, lesson := range lessons {
				if i > 0 {
					tb.follow("#onward")
				}
				tb.wantInAddress("?at=/lessons/" + lesson.ID + "&")
				tb.finishLesson(lesson)
			}
			tb.follow(".brand")
			tb.wantShown(map[bool]string{true: "html[lang=en][data-code=go]", false: "html[lang=zh][data-code=java]"}[way.query == ""])
			tb.wantShown("[data-lesson=token].done")
			tb.fill("#student-name", "李雷")
			handIn := tb.download("#hand-in button", "locklab-李雷.json")
			wrong, marked := tb.wrongAnswers()
			if marks := gradeOf(t, handIn); wrong == 0 || wrong == marked || marks["answered"] != strconv.Itoa(marked) || marks["right"] != strconv.Itoa(marked-wrong) {
				t.Errorf("%d of %d answers were wrong, and the marks are %v", wrong, marked, marks)
			}

			progress := tb.exportProgress()
			tb.follow(`[href$="/review"]`)
			tb.await(`probe.want(() => String(probe.shown(".again").length), %s)`, strconv.Itoa(wrong))
			onServer := openTab(t, site, "/")
			onServer.importProgress(progress, "progress.imported")
			onServer.wantShown("[data-lesson=token].done")
			onServer.follow("#begin")
			onServer.wantShown("#finished")
		})
	}
}

func TestWanderingThroughAnExport(t *testing.T) {
	site := startSite(t)
	dir := exportCourse(t, site.URL, func(link links.Link) bool {
		if link.Scenario == nil {
			return link.Buggy.Name == "nolock" && len(link.Moves) == 0
		}
		return slices.Contains([]string{"atomic", "commands", "zero-ttl"}, link.Lesson.ID) && link.Scenario == link.Lesson.Scenarios[0]
	})
	tb, onServer := offlineTab(t, filepath.Join(dir, "index.html")), blankTab(t, site)

	// An address names a step, whatever a chat app adds to it, and the choices of the menu last.
	tb.visit("?at=/lessons/atomic&side=fixed&step=2&from=groupmessage")
	tb.showEverything()
	tb.click("#next", buggySide, fixedSide)
	tb.wantStep(3)
	tb.click(bothSides, buggySide)
	tb.resize(phone)
	tb.wantShown("#scene .drawing > svg")
	tb.wantHidden("#needs-server")
	tb.resize(desktop)
	step := tb.step()
	tb.follow("[data-lang=zh]")
	tb.wantShown("html[lang=zh].everything")
	tb.wantStep(step)
	tb.follow("[data-lang=en]")

	// What needs a server opens there, at the same step.
	tb.click(breakItMode)
	tb.wantText("#needs-server", say("recording.needs-server"))
	onServer.visit(strings.TrimPrefix(tb.attribute("#on-server", "href"), site.URL))
	onServer.wantShown("#moves button")
	onServer.wantStep(step)
	for _, control := range []string{"#edit", "[data-toggles=knobs]", "#save-run"} {
		tb.click("#needs-server button")
		tb.wantHidden("#needs-server")
		tb.click(control)
		tb.wantShown("#on-server")
	}
	tb.click("#needs-server button", "#back")
	tb.wantStep(step - 1)
	tb.follow(".brand")
	tb.click("#start-class")
	tb.wantShown("#on-server")
	run(tb, chromedp.NavigateBack())
	tb.wantStep(step - 1)

	// A run that is not recorded is never passed off as one that is.
	tb.visit("?at=" + strings.NewReplacer("?", "&", "ttl=3000", "ttl=2000").Replace(tb.attribute("#state", "data-link")))
	tb.wantShown("#on-server[href*='ttl=2000']")

	tb.visit("?at=/lessons/zero-ttl")
	tb.click(fixedSide)
	tb.wantText("#notice", say("error.unsolved"))
	tb.toEnd()
	tb.click("#give-up", "#watch")
	tb.wantShown(fixedSide + "[aria-pressed=true]")

	tb.visit("?at=/lessons/commands")
	tb.submit("#command", strings.ToLower(tb.text("#to-type code")))
	tb.wantStep(1)
	tb.submit("#command", "DEL stock")
	tb.wantShown("#on-server")

	tb.visit("?at=/matrix")
	tb.click("#nolock .broken button")
	tb.follow("#detail a")
	tb.wantShown(twoHolders + ", #verdicts .broken")

	tb.visit("?at=/review#term-ttl")
	tb.wantText(":target", "TTL")
	tb.visit("?at=/take-home")
	if got := tb.download("#download-java", "RedisLock.java"); got != versions.FinishedJava().Text {
		t.Errorf("the lock to take home is %.100q", got)
	}

	// Progress comes from a server too.
	onServer.beginLesson3()
	onServer.visit("/")
	tb.visit("")
	tb.importProgress(onServer.exportProgress(), "progress.imported")
	tb.wantLesson3Begun()
	tb.follow("#begin")
	tb.wantShown(".ending")
}

func TestASavedRunStepsAloneAndKeepsAStudentsTextAsText(t *testing.T) {
	site := startSite(t)
	const markup = `</script><!--<script></style><img src=x onerror=alert(1)>`
	link, err := links.Parse(coursetest.Load(t), "/lessons/atomic")
	testkit.Must(t, err)
	files := link.Fixed.Editable().Files()
	files[0].Text = strings.Replace(files[0].Text, `"111"`, `"`+markup+`\x1e\xff"`, 1) + "\n// " + markup + "\n"
	src, err := source.New(files...)
	testkit.Must(t, err)

	tb := openTab(t, site, link.WithYours(versions.FromSource(src, link.Fixed)).String())
	tb.click("#next", "#next")
	file := filepath.Join(t.TempDir(), "run.html")
	testkit.Must(t, os.WriteFile(file, []byte(tb.download("#save-run", "locklab-atomic.html")), 0o600))
	tb.toEnd()

	saved := offlineTab(t, file)
	saved.visit("")
	saved.wantStep(2)
	saved.wantText("#sources", "// "+markup)
	saved.reveal("#log")
	saved.wantText("#log", markup)
	saved.click("#next")
	saved.reload()
	saved.wantStep(3)
	saved.toEnd()
	saved.wantText("#story", tb.text("#narrative"))
	saved.wantHidden("img, [data-lang]")
	saved.click(".brand")
	saved.wantText("#needs-server", say("recording.run"))
	if kept := evaluate[string](saved, storage); kept != "[]" {
		t.Errorf("the saved run stored %s", kept)
	}
}

// WebKit has rules of its own for what a page may do when it is opened from a file.
func TestAnExportStepsFromAFolderInWebKit(t *testing.T) {
	t.Parallel()
	browser := startWebKit(t)
	dir := exportCourse(t, "", func(link links.Link) bool {
		return link.Lesson.ID == "setnx" && link.Scenario == link.Lesson.Scenarios[0]
	})
	const reachStep = `(async () => {
		const until = async (met) => {
			while (!met()) await new Promise((resume) => setTimeout(resume, 20));
		};
		await until(() => !document.documentElement.hasAttribute("aria-busy"));
		document.querySelector("#next")?.click();
		await until(() => document.querySelector("#begin") || location.search.endsWith("step=1"));
		return document.querySelector("#begin")?.getAttribute("href") ?? location.search;
	})()`
	var stepped, resumed string
	page := (&url.URL{Scheme: "file", Path: filepath.Join(dir, "index.html")}).String()
	browser.visit(page + "?at=/lessons/setnx")
	browser.evaluate(reachStep, &stepped)
	browser.visit(page)
	browser.evaluate(reachStep, &resumed)
	if resumed != stepped {
		t.Errorf("the lesson was left at %s, and the home page goes on at %s", stepped, resumed)
	}
}
