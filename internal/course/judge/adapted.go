package judge

import (
	"context"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/rules"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/shape/javashape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// propertiesFor leaves out what cannot be asked of a source. An adapter's tryLock is the person's only if it wraps a Lock.
// Nobody knows when a whole sale believes that it holds the lock, so there the stock stands in for exclusion.
func propertiesFor(src source.Source, all []*course.Property) (fitting []*course.Property) {
	for _, p := range all {
		switch {
		case src.Adapted() && !javashape.WrapsLock(src) && slices.ContainsFunc(p.Runs, func(run course.Run) bool { return len(run.Answers) > 0 }):
		case !src.IsWholeSale():
			fitting = append(fitting, p)
		case p.ID != string(course.Fencing) && !slices.ContainsFunc(p.Searches, func(trial course.Search) bool { return trial.Sale != "plain" }):
			byStock := *p
			byStock.Verdicts, byStock.Searches = withoutExclusion(p.Verdicts), slices.Clone(p.Searches)
			for i, trial := range p.Searches {
				byStock.Searches[i].Verdicts = withoutExclusion(trial.Verdicts)
			}
			fitting = append(fitting, &byStock)
		}
	}
	return fitting
}

func withoutExclusion(verdicts []sim.Verdict) []sim.Verdict {
	verdicts = slices.Clone(verdicts)
	if i := slices.Index(verdicts, sim.Exclusion); i >= 0 {
		verdicts[i] = shop.AddsUp
	}
	return verdicts
}

var (
	errInAdapter = notjudged.Because("shape.in-adapter")
	errNilGiven  = notjudged.Because("shape.nil-given")
)

// ReportFound is Report for a lock that Find has picked.
func (j *Judge) ReportFound(ctx context.Context, c *course.Course, found Found, onProgress func(done, all int)) (Report, error) {
	report, err := j.Report(ctx, c, Workbench(c, found.Source), onProgress)
	if err == nil && found.Source.Adapted() && !found.Sure {
		report.withdraw(errNilGiven, func(f Finding) bool {
			if f.Reason != Reason(rules.NoPanic) {
				return false
			}
			text := errorIn(&f.Run.Story.Run.Frames[f.Run.Link.Step])
			return strings.Contains(text, "nil ") || strings.Contains(text, "NullPointerException")
		})
	}
	// A pass for a less likely function must not be taken for one on the lock that the person means.
	if err == nil && found.passedOver != nil && report.Status() == search.Holds {
		report.NotJudged = notjudged.Because("shape.likelier", "name", found.passedOver.Names.Lock, "other", found.Names.Lock)
	}
	return report, err
}

func inAdapter(f Finding) bool {
	file, _ := f.Place()
	return source.IsAdapter(file)
}

// withdraw takes back the bugs that may be the adapter's doing.
func (r *Report) withdraw(why error, is func(Finding) bool) {
	before := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.Group == course.Bug && is(f) })
	if len(r.Findings) < before && r.Count(course.Bug) == 0 {
		r.NotJudged = why
	}
}
