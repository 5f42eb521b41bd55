package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/source"
)

var checkStatuses = map[search.Status]exit{search.Holds: 0, search.Broken: 1, search.Unknown: 3}

type checkCommand struct {
	Version  string `arg:"" name:"version|path" help:"The file or folder of your own lock, in Go or Java, as it is in your project; or a stage such as token, or STAGE+SALE such as lua+nested."`
	Exercise string `placeholder:"ID" help:"Judge the lock against an exercise's goals, such as token or from-scratch."`
	Lang     string `default:"en" help:"The language of a report or an exercise's result: ${languages}."`
	shapeFlags
	searchFlags
	Like string `placeholder:"VERSION" help:"For one search of a path: the version whose sale, nodes and TTL it runs with, such as reentrant+nested, fencing or redlock."`
	redisFlag
	JSON bool `help:"Print JSON."`
}

func (checkCommand) Help() string {
	return `Given only a path, it reports what is wrong with that lock: its bugs, what it does not set
out to do, and the limits that any such lock has. The exit status is 1 if it has a bug, 3 if it
has none and something was not judged, and otherwise 0.

Given a stage, or --faults or any of the bounds, it runs that one search. The exit status is 0 if every
verdict holds, 1 if one is broken or the lock fails even alone, and 3 if the search gave up or
the lock was not judged, as when a JVM dies. It is always 2 for code that cannot be run.

Examples:

    locklab check ./mylock
    locklab check internal/lock/redis.go --lock TryLock --unlock Release
    locklab check shop.go --entry Sell --stock goods:1001
    locklab check MyLock.java --lang zh
    locklab check ./mylock --exercise from-scratch
    locklab check token --faults freeze
    locklab check renewal --faults all --clients 3
    locklab check cancel --faults error --threads 2 --sales 2
    locklab check ./mylock --like reentrant+nested --faults crash`
}

func (c checkCommand) Run(env environment) error {
	name := strings.TrimSpace(c.Version)
	err := c.check(env, name)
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

func (c checkCommand) check(env environment, argument string) error {
	lang, err := parseLang(c.Lang)
	if err != nil {
		return err
	}
	trial, err := c.trial()
	if err != nil {
		return err
	}
	player, err := c.player(env)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	lock, err := findLock(env, player, argument, c.Like, c.shapeFlags)
	if err != nil {
		return inLanguage(err, lang)
	}
	if err := player.Compiler.Build(env.ctx, lock.Version); err != nil {
		return err
	}
	switch {
	case c.Exercise != "":
		return c.judgeExercise(env, player, lock.Editable(), lang)
	case lock.Stage == versions.Yours && c.searchFlags == searchFlags{}:
		return c.report(env, player, lock, lang)
	}
	for _, line := range lock.found.Calls(lang) {
		fmt.Fprintln(env.stderr, line)
	}
	return c.searchOnce(env, player, lock.Version, lock.name, trial)
}

// inLanguage words a refusal for the reader of a report.
func inLanguage(err error, lang i18n.Lang) error {
	if problems, ok := errors.AsType[source.Problems](err); ok && lang != i18n.English && !notjudged.Is(err) {
		return errors.New(problems.In(lang))
	}
	return err
}

// runText is a run's commands up to where it goes wrong, and its link.
func runText(run judge.Counterexample, lang i18n.Lang) string {
	return fmt.Sprintf("%s\nhttp://127.0.0.1:8080%s\n", transcript.UpTo(run.Story, run.Link.Step, lang), run.Link)
}
