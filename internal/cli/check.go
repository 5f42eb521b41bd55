package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/source"
)

var checkStatuses = map[search.Status]exit{search.Holds: 0, search.Broken: 1, search.Unknown: 3}

type checkCommand struct {
	Version   string        `arg:"" name:"version|path" help:"A stage such as token, STAGE+SALE such as lua+nested, or the file or folder of your own lock, in Go or Java."`
	Like      string        `placeholder:"VERSION" help:"For a path: the version whose sale, nodes and TTL it runs with, such as reentrant+nested, fencing or redlock."`
	Exercise  string        `placeholder:"ID" help:"Judge the lock against an exercise's goals, such as token or from-scratch, in place of one search."`
	Faults    string        `default:"crash,freeze" help:"The kinds of fault to place: none, all, or some of crash, freeze, slow, hang, pause, error, lost-reply, failover, node-restart, clock-jump."`
	Clients   int           `default:"2" help:"The number of services."`
	Threads   int           `default:"1" help:"The number of threads that sell in each service."`
	Sales     int           `default:"1" help:"The number of sales that each thread makes."`
	MaxFaults int           `default:"1" help:"The most faults in one run."`
	MaxStates int           `default:"3000000" help:"Give up, as unknown, after this many states."`
	Timeout   time.Duration `default:"2m" help:"Give up, as unknown, after this long."`
	redisFlag
	JSON bool `help:"Print JSON."`
}

func (checkCommand) Help() string {
	return `The exit status is 0 if every verdict holds, 1 if one is broken or the lock fails even
alone, 2 for code that cannot be run or never sells, and 3 if the search gave up or
the lock was not judged, as when a JVM dies.

Examples:

    locklab check token --faults freeze
    locklab check renewal --faults all --clients 3
    locklab check cancel --faults error --threads 2 --sales 2
    locklab check ./lock.go --faults none
    locklab check MyLock.java
    locklab check ./mylock --like reentrant+nested
    locklab check ./mylock --exercise from-scratch`
}

func (c checkCommand) Run(env environment) error {
	version, name, err := findLock(env, strings.TrimSpace(c.Version), c.Like)
	if err != nil {
		return err
	}
	err = c.check(env, version, name)
	if failure, ok := errors.AsType[*notjudged.Error](err); ok && !java.IsMissing(err) {
		return c.reportNotJudged(env, name, failure)
	}
	return notjudged.Explain(err) // having no JDK is a fault in the set-up, as having no Redis is
}

func (c checkCommand) reportNotJudged(env environment, name string, failure *notjudged.Error) (err error) {
	if c.JSON {
		err = printJSON(env.stdout, notJudgedReport{name, c.Exercise, search.Unknown, failure.Error()})
	} else {
		_, err = fmt.Fprintf(env.stdout, "%s: %s\n%s\n", cmp.Or(c.Exercise, name), search.Unknown, notjudged.Explain(failure))
	}
	return cmp.Or[error](err, checkStatuses[search.Unknown])
}

func (c checkCommand) check(env environment, version *versions.Version, name string) error {
	trial, err := c.trial()
	if err != nil {
		return err
	}
	player, err := c.player(env)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	if err := player.Compiler.Build(env.ctx, version); err != nil {
		return err
	}
	if c.Exercise != "" {
		return c.judgeExercise(env, player, version.Editable())
	}
	stopStatus := showStatus(env.stderr, func() string { return fmt.Sprintf("searching: %d states", trial.Limits.Seen.Load()) })
	found, warnings, err := c.judge(env.ctx, player, version, trial)
	stopStatus()
	switch {
	case err != nil:
		return err
	case found.Defect != nil && found.Defect.StopsSales() && len(found.Broken) == 0:
		return source.Problems{found.Defect.Problem}
	case c.JSON:
		err = printJSON(env.stdout, newCheckReport(name, found, warnings))
	default:
		_, err = fmt.Fprint(env.stdout, checkText(name, found, warnings))
	}
	if err != nil {
		return err
	}
	return checkStatuses[found.Status()]
}

func (c checkCommand) judge(ctx context.Context, player *play.Player, version *versions.Version, trial judge.Trial) (found judge.Judgement, warnings []*source.Problem, err error) {
	link := links.Workbench(player.Course, version, sim.Params{})
	if link.Params, err = player.Judge.ParamsFor(ctx, link, c.Clients); err != nil {
		return found, nil, err
	}
	link.Threads = c.Threads
	for i := range link.Clients {
		link.Clients[i].Sales = c.Sales
	}
	if found, err = player.Judge.Verdicts(ctx, link, trial); err != nil {
		return found, nil, err
	}
	warnings, err = player.Judge.Warnings(ctx, link)
	return found, warnings, err
}

func (c checkCommand) trial() (judge.Trial, error) {
	faults, err := search.ParseFaults(c.Faults)
	switch {
	case err != nil:
		return judge.Trial{}, explain.Translate(err)
	case c.Clients < 1 || c.Clients > sim.MaxClients:
		return judge.Trial{}, fmt.Errorf("--clients must be from 1 to %d", sim.MaxClients)
	case c.Threads < 1 || c.Threads > sim.MaxThreads:
		return judge.Trial{}, fmt.Errorf("--threads must be from 1 to %d", sim.MaxThreads)
	case c.Sales < 1 || c.Sales > sim.MaxSales:
		return judge.Trial{}, fmt.Errorf("--sales must be from 1 to %d", sim.MaxSales)
	case c.MaxFaults < 0 || c.MaxFaults > search.MaxFaults:
		return judge.Trial{}, fmt.Errorf("--max-faults must be from 0 to %d", search.MaxFaults)
	case c.MaxStates < 1:
		return judge.Trial{}, fmt.Errorf("--max-states is %d, and must be at least 1", c.MaxStates)
	case len(faults) == 0:
		c.MaxFaults = 0
	}
	return judge.Trial{Faults: faults, MaxFaults: c.MaxFaults, Limits: &judge.Limits{States: c.MaxStates, Time: c.Timeout}}, nil
}
