package cli

import (
	"fmt"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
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

func newCheckReport(name string, j judge.Judgement, warnings []*source.Problem) checkReport {
	report := checkReport{
		Version: name, Result: j.Status(), States: j.States,
		Clients: len(j.Query.Clients), Faults: j.Query.Faults, MaxFaults: j.Query.MaxFaults,
		Verdicts: map[sim.Verdict]search.Status{}, Broken: map[sim.Verdict]counterexample{},
		Untried: j.Untried, GaveUp: j.GaveUp,
		Bounds: transcript.Bounds(j.Query, j.Result, i18n.English), Notes: transcript.Caveats(j.Query, j.Result, i18n.English),
	}
	for _, verdict := range shop.Verdicts {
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
	for _, w := range warnings {
		report.Warnings = append(report.Warnings, warningReport{w.Message.Key, w.File, w.Line, w.Message.In(i18n.English)})
	}
	return report
}

// runText is a run's commands up to where it goes wrong, and its link.
func runText(run judge.Counterexample) string {
	return fmt.Sprintf("%s\nhttp://127.0.0.1:8080%s\n", transcript.UpTo(run.Story, run.Link.Step, i18n.English), run.Link)
}

// checkText is what check prints for a person.
func checkText(name string, j judge.Judgement, warnings []*source.Problem) string {
	var out strings.Builder
	printRun := func(title string, run judge.Counterexample) {
		fmt.Fprintf(&out, "\n%s\n\n%s", title, runText(run))
	}
	fmt.Fprintf(&out, "%s: %s\n", name, j.Status())
	if len(j.Findings) > 0 {
		fmt.Fprintf(&out, "%d states. %s\n", j.States, transcript.Bounds(j.Query, j.Result, i18n.English))
		for _, caveat := range transcript.Caveats(j.Query, j.Result, i18n.English) {
			fmt.Fprintln(&out, caveat)
		}
		fmt.Fprintln(&out)
	}
	for _, verdict := range shop.Verdicts {
		if finding, found := j.Findings[verdict]; found {
			fmt.Fprintf(&out, "%-7s  %-9s  %s\n", finding.Status, verdict, i18n.English.Say("verdict."+string(verdict)))
		}
	}
	for _, w := range warnings {
		fmt.Fprintf(&out, "\n%s\n%s\n", i18n.English.Say("try-lock.no-verdict"), w.In(i18n.English))
	}
	if j.Defect != nil {
		printRun(j.Defect.Problem.In(i18n.English), j.Defect.Counterexample)
	}
	for _, verdict := range shop.Verdicts {
		if run, found := j.Broken[verdict]; found {
			printRun(fmt.Sprintf("A shortest run that breaks %s:", verdict), run)
		}
	}
	if j.Status() == search.Broken {
		out.WriteString("\nOpen a link while locklab serves, or replay it with: locklab run 'LINK'\n")
	}
	return out.String()
}
