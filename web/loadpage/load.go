// Package loadpage renders the load lab's page. Like package web, it offers no API.
package loadpage

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/loadlab"
	"github.com/locklab-dev/locklab/web"
)

// Panels renders the parts of the load page that change. runs are oldest first.
func Panels(r web.Reader, runs []loadlab.Run) []string {
	run := LatestRun(runs)
	var panels []string
	for _, panel := range []templ.Component{loadButtons(r, run), loadShops(r, run), loadFigures(r, run), loadNotes(r, run), loadCharts(r, run), loadTable(r, runs)} {
		panels = append(panels, web.Render(panel))
	}
	return panels
}

// LatestRun returns an empty run, numbered 0, if there has been none.
func LatestRun(runs []loadlab.Run) loadlab.Run {
	if len(runs) > 0 {
		return runs[len(runs)-1]
	}
	run := loadlab.Run{Settings: loadlab.Defaults()}
	run.Stock = run.Settings.Stock
	run.Samples = []loadlab.Sample{run.Sample}
	return run
}

func isRunning(run loadlab.Run) bool { return run.Number > 0 && run.Ending == "" }

// finishedRuns are newest first.
func finishedRuns(runs []loadlab.Run) []loadlab.Run {
	finished := slices.DeleteFunc(slices.Clone(runs), isRunning)
	slices.Reverse(finished)
	return finished
}

// offeredVersions adds one that a link asks for, such as lua+nested, to the usual ones.
func offeredVersions(chosen string) []string {
	offered := loadlab.Versions()
	if !slices.Contains(offered, chosen) {
		return append(offered, chosen)
	}
	return offered
}

func counterexampleURL(version string) string {
	if loadlab.IsFinal(version) {
		return "/lessons/fencing"
	}
	return "/matrix#" + version
}

func shopState(r web.Reader, run loadlab.Run, shop int) string {
	if !isRunning(run) {
		return r.Say("load.shop.closed")
	}
	return r.Say("load.shop." + cmp.Or(string(run.Shops[shop]), "starting"))
}

func redisName(r web.Reader, run loadlab.Run) string {
	if run.Redis == keyspace.EmbeddedVersion {
		return r.Say("redis.embedded")
	}
	return run.Redis
}

func strikeList(r web.Reader, run loadlab.Run) string {
	var strikes []string
	for _, strike := range run.Strikes {
		strikes = append(strikes, r.Say("load."+string(strike.Fault), "shop", strike.Shop))
	}
	return cmp.Or(r.Lang.List(strikes), "–")
}

func loadLimits(r web.Reader) string {
	return r.Say("load.limits", "stock", strconv.Itoa(loadlab.MaxStock), "clients", strconv.Itoa(loadlab.MaxClients),
		"time", r.Lang.Duration(loadlab.TimeLimit), "runs", strconv.Itoa(loadlab.KeptRuns))
}

func wholeMilliseconds(d time.Duration) int { return int(d.Milliseconds()) }

// counted returns a figure, or a dash for a run that failed.
func counted(run loadlab.Run, figure float64) string {
	if !run.Counted() {
		return "–"
	}
	return shortNumber(figure)
}
