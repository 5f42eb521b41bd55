package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// lockReport is what check PATH --json prints. A verdict in it is broken only by a bug.
type lockReport struct {
	checkReport
	Calls     []string        `json:"calls,omitempty"`
	Findings  []findingReport `json:"findings"`
	NotJudged string          `json:"not_judged,omitempty"`
}

type findingReport struct {
	ID      string       `json:"id"`
	Group   course.Group `json:"group"`
	Message string       `json:"message"`
	File    string       `json:"file,omitempty"`
	Line    int          `json:"line,omitempty"`
	Lesson  string       `json:"lesson,omitempty"`
	Link    string       `json:"link,omitempty"`
}

func (c checkCommand) report(env environment, player *play.Player, lock lockToCheck, lang i18n.Lang) error {
	var progress atomic.Pointer[string]
	progress.Store(new(lang.Say("report.starting")))
	stopStatus := showStatus(env.stderr, func() string { return *progress.Load() })
	report, err := player.Judge.ReportFound(env.ctx, player.Course, lock.found, func(done, all int) {
		progress.Store(new(lang.Say("report.progress", "done", strconv.Itoa(done), "all", strconv.Itoa(all))))
	})
	stopStatus()
	switch {
	case err != nil:
		return err
	case c.JSON:
		err = printJSON(env.stdout, newLockReport(lock, report, lang))
	default:
		_, err = fmt.Fprint(env.stdout, reportText(lock, report, lang))
	}
	return cmp.Or[error](err, checkStatuses[report.Status()])
}

func newLockReport(lock lockToCheck, r judge.Report, lang i18n.Lang) lockReport {
	out := lockReport{Calls: lock.found.Calls(lang), Findings: []findingReport{}, checkReport: checkReport{
		Version: lock.name, Notes: append(lock.found.Notes(lang), inWords(r.Caveats, lang)...), Result: r.Status(), States: r.States, Faults: r.Faults(), MaxFaults: 1, Bounds: r.Bounds(lang),
		Verdicts: map[sim.Verdict]search.Status{}, Broken: map[sim.Verdict]counterexample{},
	}}
	for _, p := range r.Tried {
		for _, trial := range p.Searches {
			out.Clients = max(out.Clients, trial.Clients)
		}
	}
	// One bug may hide another, so a verdict holds only for a lock that has none.
	for _, verdict := range shop.Verdicts {
		if out.Verdicts[verdict] = search.Unknown; r.Status() == search.Holds {
			out.Verdicts[verdict] = search.Holds
		}
	}
	if r.NotJudged != nil {
		out.NotJudged = explain.In(lang, r.NotJudged)
	}
	for _, f := range r.Findings {
		finding := findingReport{ID: f.ID, Group: f.Group, Message: strings.Join(append([]string{f.Message(lang)}, f.Details(lang)...), " "), Link: f.Run.Link.String()}
		if f.Lesson != nil {
			finding.Lesson = f.Lesson.ID
		}
		if f.Group == course.Bug {
			finding.File, finding.Line = f.Place()
			out.noteBug(f, finding)
		}
		out.Findings = append(out.Findings, finding)
	}
	return out
}

func (r *lockReport) noteBug(f judge.Finding, finding findingReport) {
	if verdict := sim.Verdict(f.Reason); r.Verdicts[verdict] == search.Unknown {
		r.Verdicts[verdict], r.Broken[verdict] = search.Broken, counterexample{finding.Link, f.Run.Link.Step}
	}
	if f.ID == judge.AloneID {
		r.Defect = &defectReport{judge.DefectKind(f.Reason), finding.File, finding.Line, finding.Message, finding.Link}
	}
}

func reportText(lock lockToCheck, r judge.Report, lang i18n.Lang) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", lock.name, r.Headline(lang))
	for _, line := range slices.Concat(lock.found.Calls(lang), lock.found.Notes(lang), []string{r.Bounds(lang)}) {
		fmt.Fprintln(&out, line)
	}
	if r.NotJudged != nil {
		fmt.Fprintln(&out, explain.In(lang, r.NotJudged))
	}
	for _, caveat := range r.Caveats {
		fmt.Fprintln(&out, caveat.In(lang))
	}
	for i, f := range r.Findings {
		if i == 0 || f.Group != r.Findings[i-1].Group {
			fmt.Fprintf(&out, "\n== %s: %s\n", lang.Say("report.group."+string(f.Group)), lang.Say("report.group."+string(f.Group)+".about"))
		}
		if f.Group == course.Bug {
			fmt.Fprintf(&out, "\n%s\n", placed(f.Failure, f.Message(lang)))
		} else {
			fmt.Fprintf(&out, "- %s: %s\n", f.ID, f.Message(lang))
		}
		for _, sentence := range f.Details(lang) {
			fmt.Fprintf(&out, "  %s\n", sentence)
		}
		if f.Lesson != nil {
			fmt.Fprintf(&out, "  %s\n", lang.Say("report.lesson", "number", strconv.Itoa(f.Lesson.Number), "title", f.Lesson.Title.In(lang, nil)))
		}
		if f.Group == course.Bug {
			fmt.Fprintf(&out, "\n%s", runText(*f.Run, lang))
		}
	}
	if r.Count(course.Bug) > 0 {
		fmt.Fprintf(&out, "\n%s\n", lang.Say("report.open"))
	}
	return out.String()
}

func inWords(problems source.Problems, lang i18n.Lang) (sentences []string) {
	for _, p := range problems {
		sentences = append(sentences, p.In(lang))
	}
	return sentences
}

// placed puts a failure's file and line before a message, as a compiler does.
func placed(f *judge.Failure, message string) string {
	switch file, line := f.Place(); {
	case line > 0:
		return fmt.Sprintf("%s:%d: %s", file, line, message)
	case file != "":
		return file + ": " + message
	}
	return message
}
