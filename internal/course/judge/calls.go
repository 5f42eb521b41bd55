package judge

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// What can be wrong with a call to tryLock, or with a TTL. Each is the key of its phrase too.
const (
	TrueWhenHeld   Reason = "try-lock.true-when-held"
	FalseWhenTaken Reason = "try-lock.false-when-taken"
	FalseWhenFree  Reason = "try-lock.false-when-free"
	Blocks         Reason = "try-lock.blocks"
	Impatient      Reason = "try-lock.impatient"
	Throws         Reason = "try-lock.throws"
	// NotOffered is no bug: the method says that it is not there.
	NotOffered Reason = "try-lock.not-offered"
	WrongUnit  Reason = "ttl.unit"
)

// stretched returns the start of a run, with its times in proportion to the lock's lease.
func (s *subject) stretched(run course.Run, sale string) links.Link {
	params := s.numbers.Params
	params.Clients = run.Scenario().Params().Clients
	for i := range params.Clients {
		client := &params.Clients[i]
		client.Arrive, client.Work = s.numbers.stretch(client.Arrive), s.numbers.stretch(client.Work)
	}
	return s.link(sale, params)
}

// playCalls checks what tryLock answers, which only Java has.
func (s *subject) playCalls(ctx context.Context, run course.Run) (*Failure, error) {
	if s.from.Yours.Language() != source.Java {
		return nil, nil
	}
	link := s.stretched(run, "plain")
	link = link.WithYours(link.Yours.Under(versions.Probe(run.Sale)))
	story, err := s.judge.replay(ctx, link)
	if err != nil {
		return nil, err
	}
	for _, want := range run.Answers {
		want.After, want.By = s.numbers.stretch(want.After), s.numbers.stretch(want.By)
		if failure, step := wrongAnswer(story, want); failure != nil {
			link.Step = step
			failure.Run, failure.at = &Counterexample{link, story}, cmp.Or(failure.at, declaration(story.Version, versions.Probe(run.Sale)))
			return failure, nil
		}
	}
	return nil, nil
}

var declares = map[versions.Probe]*regexp.Regexp{
	"try-once":  regexp.MustCompile(`boolean\s+tryLock\s*\(\s*\)`),
	"try-timed": regexp.MustCompile(`boolean\s+tryLock\s*\(\s*\w`),
}

// declaration finds the method that a probe calls, for one that answers with no command or sleep to point to.
func declaration(version *versions.Version, probe versions.Probe) process.Line {
	for _, file := range version.Files {
		if at := declares[probe].FindStringIndex(file.Text); at != nil && file.Role == versions.LockRole {
			return process.Line{File: file.Path, Number: 1 + strings.Count(file.Text[:at[0]], "\n")}
		}
	}
	return process.Line{}
}

// wrongAnswer follows a worker until its call to tryLock returns.
func wrongAnswer(story course.Story, want course.Answer) (*Failure, int) {
	var at process.Line
	for step := range story.Run.Frames {
		frame := &story.Run.Frames[step]
		caller := frame.Worker(want.Thread)
		if lines := ownLines(story.Version, caller.Stack); caller.Phase == process.Locking && len(lines) > 0 {
			at = lines[len(lines)-1] // in the method that was called
		}
		var reason Reason
		switch returned := caller.Status == sim.Done || caller.Status == sim.Gone; {
		case want.By > 0 && frame.Time > want.By:
			reason = Blocks
		case caller.Believes && !want.Gets:
			reason = TrueWhenHeld
		case caller.Believes:
			return nil, 0
		case !returned:
			continue
		case strings.Contains(errorIn(frame), "UnsupportedOperationException"):
			reason = NotOffered
		case errorIn(frame) != "":
			reason = Throws
		case want.Gets && len(frame.Votes(caller.Name)) > 0:
			reason = FalseWhenTaken
		case want.Gets && frame.Lock().Name == "":
			reason = FalseWhenFree
		case want.Gets, frame.Time < want.After:
			reason = Impatient
		default:
			return nil, 0
		}
		return &Failure{Reason: reason, service: caller.Name, text: errorIn(frame), at: at}, step
	}
	return &Failure{Reason: Blocks, service: want.Thread, at: at}, len(story.Run.Frames) - 1
}

// mostGrowth is how many times its first TTL a renewal may give the key.
const mostGrowth = 10

func (s *subject) playForTTL(ctx context.Context, run course.Run) (*Failure, error) {
	link := s.stretched(run, run.Sale)
	story, err := s.judge.replay(ctx, link)
	if err != nil {
		return nil, err
	}
	var last time.Duration
	for step := range story.Run.Frames {
		ttl := story.Run.Frames[step].Lock().TTL
		if ttl > last && (ttl < run.TTLWithin[0] || ttl > min(run.TTLWithin[1], mostGrowth*s.numbers.Lease)) {
			link.Step = step
			failure := &Failure{Reason: WrongUnit, Run: &Counterexample{link, story}, by: ttl}
			if acts := actsIn(story, step); len(acts) > 0 {
				failure.at = tellingLine(acts[len(acts)-1], acts)
			}
			return failure, nil
		}
		last = ttl
	}
	return nil, nil
}
