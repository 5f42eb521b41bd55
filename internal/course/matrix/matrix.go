// Package matrix is every version against every kind of fault, as the search finds it.
package matrix

import (
	"context"
	_ "embed"
	"encoding/json"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Columns has each kind of fault, after the empty one that stands for no fault.
var Columns = append([]sim.ActionKind{""}, sim.SearchFaults...)

// Row is one version.
type Row struct {
	Version string `json:"version"`
	Clients int    `json:"-"` // the services in each of its searches
	Cells   []Cell `json:"cells"`
}

// Cell is one search, with at most one fault.
type Cell struct {
	Fault  sim.ActionKind `json:"fault"` // empty for no fault
	Status search.Status  `json:"status"`
	States int            `json:"states"`
	// Broken has a link to a shortest run for each verdict that breaks.
	Broken map[sim.Verdict]string `json:"broken,omitempty"`
}

// The matrix takes seconds to work out, so it is stored, and a test works it out again.
//
//go:embed matrix.json
var stored []byte

// Rows returns the stored matrix.
var Rows = sync.OnceValue(func() (rows []Row) {
	if err := json.Unmarshal(stored, &rows); err != nil {
		panic(err)
	}
	for i, row := range rows {
		if version, err := versions.Find(row.Version); err == nil {
			rows[i].Clients = version.Clients()
		}
	}
	return rows
})

// Compute searches one row.
func Compute(ctx context.Context, player *play.Player, version *versions.Version) (Row, error) {
	row := Row{Version: version.Name, Clients: version.Clients()}
	for _, fault := range Columns {
		link := links.Workbench(player.Course, version, paramsFor(version, fault))
		found, err := player.Judge.Verdicts(ctx, link, judge.Trial{Faults: []sim.ActionKind{fault}, MaxFaults: 1})
		if err != nil {
			return Row{}, err
		}
		cell := Cell{Fault: fault, Status: found.Status(), States: found.States, Broken: map[sim.Verdict]string{}}
		for verdict, run := range found.Broken {
			cell.Broken[verdict] = run.Link.String()
		}
		row.Cells = append(row.Cells, cell)
	}
	return row, nil
}

// paramsFor returns the numbers of one cell. The usual work outlasts a short pause, so
// a pause could never span another's whole sale, and miss the release that ends it.
func paramsFor(version *versions.Version, fault sim.ActionKind) sim.Params {
	params := version.Params(version.Clients())
	if fault == sim.Pause {
		for i, client := range params.Clients {
			params.Clients[i].Work = (client.Work / 2).Truncate(time.Millisecond)
		}
	}
	return params
}
