package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// searchFlags ask for one search. They have no default tags, since giving any of them turns the report off.
type searchFlags struct {
	Faults    *string        `placeholder:"KINDS" help:"The kinds of fault to place: none, all, or some of crash, freeze, slow, hang, pause, error, lost-reply, failover, node-restart, clock-jump. Default: crash,freeze."`
	Clients   *int           `placeholder:"N" help:"The number of services. Default: 2, or 3 for a lock with a queue or readers."`
	Threads   *int           `placeholder:"N" help:"The number of threads that sell in each service. Default: 1."`
	Sales     *int           `placeholder:"N" help:"The number of sales that each thread makes. Default: 1."`
	MaxFaults *int           `placeholder:"N" help:"The most faults in one run. Default: 1."`
	MaxStates *int           `placeholder:"N" help:"Give up, as unknown, after this many states. Default: 3000000."`
	Timeout   *time.Duration `placeholder:"TIME" help:"Give up, as unknown, after this long. Default: 2m."`
}

// oneSearch is searchFlags with the defaults filled in.
type oneSearch struct {
	judge.Trial
	clients, threads, sales int
}

func (f searchFlags) trial() (oneSearch, error) {
	faults, err := search.ParseFaults(*cmp.Or(f.Faults, new("crash,freeze")))
	limits := &judge.Limits{States: *cmp.Or(f.MaxStates, new(3_000_000)), Time: *cmp.Or(f.Timeout, new(2*time.Minute))}
	s := oneSearch{
		judge.Trial{Faults: faults, MaxFaults: *cmp.Or(f.MaxFaults, new(1)), Limits: limits},
		*cmp.Or(f.Clients, new(2)), *cmp.Or(f.Threads, new(1)), *cmp.Or(f.Sales, new(1)),
	}
	switch {
	case err != nil:
		return s, explain.Translate(err)
	case s.clients < 1 || s.clients > sim.MaxClients:
		return s, fmt.Errorf("--clients must be from 1 to %d", sim.MaxClients)
	case s.threads < 1 || s.threads > sim.MaxThreads:
		return s, fmt.Errorf("--threads must be from 1 to %d", sim.MaxThreads)
	case s.sales < 1 || s.sales > sim.MaxSales:
		return s, fmt.Errorf("--sales must be from 1 to %d", sim.MaxSales)
	case s.MaxFaults < 0 || s.MaxFaults > search.MaxFaults:
		return s, fmt.Errorf("--max-faults must be from 0 to %d", search.MaxFaults)
	case limits.States < 1:
		return s, fmt.Errorf("--max-states is %d, and must be at least 1", limits.States)
	case len(faults) == 0:
		s.MaxFaults = 0
	}
	return s, nil
}

func (c checkCommand) searchOnce(env environment, player *play.Player, version *versions.Version, name string, s oneSearch) error {
	if c.Clients == nil {
		s.clients = version.Clients()
	}
	stopStatus := showStatus(env.stderr, func() string { return fmt.Sprintf("searching: %d states", s.Limits.Seen.Load()) })
	found, warnings, err := s.run(env.ctx, player, links.Workbench(player.Course, version, sim.Params{}))
	stopStatus()
	switch {
	case err != nil:
		return err
	case found.Defect != nil && found.Defect.StopsSales() && len(found.Broken) == 0:
		return source.Problems{found.Defect.Problem}
	case found.Status() == search.Holds && warnings.LeftOpen() != nil:
		return warnings.LeftOpen()
	case c.JSON:
		err = printJSON(env.stdout, newCheckReport(name, found, warnings))
	default:
		_, err = fmt.Fprint(env.stdout, checkText(name, found, warnings))
	}
	return cmp.Or[error](err, checkStatuses[found.Status()])
}

// run also warns of what a Java lock does wrong that this search cannot show, whatever its bounds.
func (s oneSearch) run(ctx context.Context, player *play.Player, link links.Link) (found judge.Judgement, warnings judge.Report, err error) {
	numbers, err := player.Judge.NumbersFor(ctx, link)
	if err != nil {
		return found, warnings, err
	}
	if link.Params, s.Lease = numbers.For(s.clients), numbers.Lease; s.threads > 1 {
		link.Threads = s.threads
	}
	for i := range link.Clients {
		link.Clients[i].Sales = s.sales
	}
	if found, err = player.Judge.Verdicts(ctx, link, s.Trial); err != nil || link.Yours == nil || link.Yours.Language() != source.Java {
		return found, warnings, err
	}
	c := player.Course
	warnings, err = player.Judge.ReportOn(ctx, c, link, []*course.Property{c.Property("try-lock"), c.Property("threads"), c.Property("lease-length")}, nil)
	warnings.Findings = slices.DeleteFunc(warnings.Findings, func(f judge.Finding) bool { return f.Lesson == nil })
	return found, warnings, err
}

// notes say what a reader must know before trusting a search.
func notes(j judge.Judgement, warnings judge.Report) []string {
	return append(transcript.Caveats(j.Query, j.Result, i18n.English), inWords(warnings.Caveats, i18n.English)...)
}

// checkText is what check prints for a person.
func checkText(name string, j judge.Judgement, warnings judge.Report) string {
	var out strings.Builder
	printRun := func(title string, run judge.Counterexample) {
		fmt.Fprintf(&out, "\n%s\n\n%s", title, runText(run, i18n.English))
	}
	fmt.Fprintf(&out, "%s: %s\n", name, j.Status())
	if len(j.Findings) > 0 {
		fmt.Fprintf(&out, "%d states. %s\n", j.States, transcript.Bounds(j.Query, j.Result, i18n.English))
		for _, caveat := range notes(j, warnings) {
			fmt.Fprintln(&out, caveat)
		}
		fmt.Fprintln(&out)
	}
	for _, verdict := range shop.AllVerdicts {
		if finding, found := j.Findings[verdict]; found {
			fmt.Fprintf(&out, "%-7s  %-9s  %s\n", finding.Status, verdict, i18n.English.Say("verdict."+string(verdict)))
		}
	}
	for _, w := range warnings.Findings {
		fmt.Fprintf(&out, "\n%s\n%s\n", i18n.English.Say("report.warning"), placed(w.Failure, w.Message(i18n.English)+" "+w.Cause(i18n.English)))
	}
	if j.Defect != nil {
		printRun(j.Defect.Problem.In(i18n.English), j.Defect.Counterexample)
	}
	for _, verdict := range shop.AllVerdicts {
		if run, found := j.Broken[verdict]; found {
			printRun(fmt.Sprintf("A shortest run that breaks %s:", verdict), run)
		}
	}
	if j.Status() == search.Broken {
		out.WriteString("\nOpen a link while locklab serves, or replay it with: locklab run 'LINK'\n")
	}
	return out.String()
}
