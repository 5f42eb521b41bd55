package transcript

import (
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Report is a run as `locklab run --json` prints it.
type Report struct {
	Version    string        `json:"version"`
	Link       string        `json:"link"`
	Steps      []Step        `json:"steps"`
	Events     []Remark      `json:"events"`
	NotApplied []string      `json:"not_applied"`
	Ending     replay.Ending `json:"ending"`
	Broken     []sim.Verdict `json:"broken"`
	Stock      int           `json:"stock"`
	StockText  string        `json:"stock_text"`
	Sold       int           `json:"sold"`
}

// Step is one command, or a waiter's folded retries.
type Step struct {
	Millis  int64          `json:"ms"`
	Thread  string         `json:"thread"`
	Node    string         `json:"node"`
	Command []string       `json:"command"`
	Reply   keyspace.Reply `json:"reply"`
	Times   int            `json:"times,omitempty"`
	*Retries
}

// Retries is when the first and the last of a step's folded retries were sent.
// The step's own time is then the end of that wait.
type Retries struct {
	FirstMillis int64 `json:"first_ms"`
	LastMillis  int64 `json:"last_ms"`
}

// Remark is something that happened and was not a command.
type Remark struct {
	Millis int64    `json:"ms"`
	Thread string   `json:"thread,omitempty"`
	Event  sim.Kind `json:"event"`
	Text   string   `json:"text"`
}

// NewReport describes a whole run.
func NewReport(story course.Story, link string) Report {
	run, last := story.Run, story.Run.Last()
	report := Report{
		Version: story.Version.Label(), Link: link, Steps: []Step{}, Events: []Remark{}, NotApplied: []string{},
		Ending: run.Ending, Broken: last.Broken.List(), Stock: shop.StockIn(last.Data()), StockText: shop.StockText(last.Data()), Sold: last.Sold,
	}
	for _, frame := range run.Frames {
		for _, e := range frame.Events {
			if e.Command != nil {
				step := Step{frame.Time.Milliseconds(), e.Thread, e.Node, story.Version.Abbreviate(e.Command), e.Reply, e.Count, nil}
				if e.Kind == sim.Retried {
					step.Retries = &Retries{e.At.Milliseconds(), e.LastAt.Milliseconds()}
				}
				report.Steps = append(report.Steps, step)
			} else if text := Describe(e, i18n.English); text != "" {
				report.Events = append(report.Events, Remark{e.At.Milliseconds(), e.Thread, e.Kind, text})
			}
		}
	}
	for i, move := range run.Moves {
		if !run.Applied(i) {
			report.NotApplied = append(report.NotApplied, Move(move, i18n.English))
		}
	}
	return report
}
