package e2e

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

//go:embed testdata/layout.js
var layoutScript string

// crowdedSteps are those with the most to fit in.
var crowdedSteps = []string{
	"token?step=9", "lua?step=12", "timer-id?step=6", "redlock?step=6", "redlock?side=fixed&scenario=clock-jump&step=20",
	"fencing?side=fixed&step=2", "setnx?scenario=flash-sale&step=8", "renewal?side=fixed&step=1&call=2",
	"renewal?side=fixed&mode=break&step=6", "token?side=compare&step=9", "commands?step=3",
	"local?side=fixed&step=12", "read-write?side=fixed&step=35",
}

// layoutBatches returns calls of layout.js, which between them look at steps in every language.
// An exhaustive run adds a few steps from each side of every lesson.
func layoutBatches(t *testing.T) (calls []string) {
	const stepsOfARun, batch = 4, 20
	steps := slices.Clone(crowdedSteps)
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	for _, lesson := range testkit.Pick(nil, player.Course.Lessons) {
		for _, side := range []string{"buggy", "fixed"} {
			run := lesson.ID + "?side=" + side
			session, err := player.OpenText(t.Context(), "/lessons/"+run)
			testkit.Must(t, err)
			for i := range stepsOfARun {
				steps = append(steps, fmt.Sprint(run, "&step=", session.LastStep()*(i+1)/stepsOfARun))
			}
		}
	}
	var links []string
	for _, step := range steps {
		for _, lang := range i18n.Languages() {
			links = append(links, "/lessons/"+step+"&lang="+string(lang))
		}
	}
	for some := range slices.Chunk(links, batch) {
		list, _ := json.Marshal(some) // strings always encode
		calls = append(calls, fmt.Sprintf(`(%s)(%s, [[390, 844, ""], [1024, 768, ""], [1024, 768, "projector"], [1366, 768, ""]])`, layoutScript, list))
	}
	return calls
}

func reportLayout(t *testing.T, faults []string) {
	t.Helper()
	if len(faults) > 0 {
		t.Errorf("\n%s", strings.Join(faults, "\n"))
	}
}

func TestNoTextIsClippedOrOverlapsInChromium(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.prefer("prefers-reduced-motion", "reduce")
	tb.visit("/challenges")
	for _, call := range layoutBatches(t) {
		reportLayout(t, run(tb, chromedp.Evaluate[[]string](call, chromedp.EvalAwaitPromise)))
	}
}

func TestNoTextIsClippedOrOverlapsInWebKit(t *testing.T) {
	site := startSite(t)
	browser := startWebKit(t)
	browser.visit(site.URL + "/challenges")
	for _, call := range layoutBatches(t) {
		var faults []string
		browser.evaluate(call, &faults)
		reportLayout(t, faults)
	}

	// Its scripts run there too, and the scene gets the page's colours and fonts.
	browser.visit(site.URL + "/lessons/token")
	var drawn string
	browser.evaluate(`(async () => {
		const until = async (met) => {
			while (!met()) await new Promise((resume) => setTimeout(resume, 20));
		};
		const name = () => document.querySelector("[data-key=lock] [font-family]");
		await until(() => location.search); // which the page's scripts write once they have loaded
		document.querySelector("#next").click();
		await until(name);
		return getComputedStyle(name()).fill + getComputedStyle(name()).fontFamily;
	})()`, &drawn)
	if !strings.HasPrefix(drawn, "rgb(27, 33, 48)") || !strings.Contains(drawn, "monospace") {
		t.Errorf("the key's name is drawn in %s", drawn)
	}
}
