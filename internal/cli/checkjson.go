package cli

import (
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// checkReport is what check --json prints.
type checkReport struct {
	Version   string                         `json:"version"`
	Result    search.Status                  `json:"result"`
	States    int                            `json:"states"`
	Clients   int                            `json:"clients"`
	Faults    []sim.ActionKind               `json:"faults"`
	MaxFaults int                            `json:"max_faults"`
	Verdicts  map[sim.Verdict]search.Status  `json:"verdicts"`
	Broken    map[sim.Verdict]counterexample `json:"broken"`
	Defect    *defectReport                  `json:"defect,omitempty"`
	Untried   []sim.ActionKind               `json:"untried,omitempty"`
	GaveUp    search.Limit                   `json:"gave_up,omitempty"`
	Bounds    string                         `json:"bounds"`
	Notes     []string                       `json:"notes,omitempty"`
	Warnings  []warningReport                `json:"warnings,omitempty"`
}

// notJudgedReport is what check --json prints if the machine is why there is no result.
type notJudgedReport struct {
	Version   string        `json:"version"`
	Exercise  string        `json:"exercise,omitempty"`
	Result    search.Status `json:"result"`
	NotJudged string        `json:"not_judged"` // the cause
}

type counterexample struct {
	Link  string `json:"link"`
	Steps int    `json:"steps"`
}

type warningReport struct {
	Kind    string `json:"kind"`
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

type defectReport struct {
	Kind    judge.DefectKind `json:"kind"`
	File    string           `json:"file,omitempty"`
	Line    int              `json:"line,omitempty"`
	Message string           `json:"message"`
	Link    string           `json:"link"`
}

func newCheckReport(name string, j judge.Judgement, warnings judge.Report) checkReport {
	report := checkReport{
		Version: name, Result: j.Status(), States: j.States,
		Clients: len(j.Query.Clients), Faults: j.Query.Faults, MaxFaults: j.Query.MaxFaults,
		Verdicts: map[sim.Verdict]search.Status{}, Broken: map[sim.Verdict]counterexample{},
		Untried: j.Untried, GaveUp: j.GaveUp,
		Bounds: transcript.Bounds(j.Query, j.Result, i18n.English), Notes: notes(j, warnings),
	}
	for _, verdict := range j.Query.Verdicts() {
		report.Verdicts[verdict] = search.Unknown
		if finding, found := j.Findings[verdict]; found {
			report.Verdicts[verdict] = finding.Status
		}
	}
	for verdict, run := range j.Broken {
		report.Broken[verdict] = counterexample{run.Link.String(), run.Link.Step}
	}
	if d := j.Defect; d != nil {
		report.Defect = &defectReport{d.Kind, d.Problem.File, d.Problem.Line, d.Problem.Message.In(i18n.English), d.Link.String()}
	}
	for _, w := range warnings.Findings {
		kind := string(w.Reason)
		if w.ID == "threads" {
			kind = "try-lock.second-thread"
		}
		file, line := w.Place()
		report.Warnings = append(report.Warnings, warningReport{kind, file, line, w.Message(i18n.English) + " " + w.Cause(i18n.English)})
	}
	return report
}
