package goeval_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// compile names the first text lock.go, and the others 1.go, 2.go and so on.
func compile(texts ...string) (*goeval.Program, error) {
	src, err := sourceOf(texts...)
	if err != nil {
		return nil, err
	}
	return goeval.Compile(src)
}

func sourceOf(texts ...string) (source.Source, error) {
	files := []source.File{{Name: "lock.go", Text: texts[0]}}
	for i, text := range texts[1:] {
		files = append(files, source.File{Name: fmt.Sprint(i+1, ".go"), Text: text})
	}
	return source.New(files...)
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(text)
}

// lockWith returns a lock whose Lock method begins with body, and the imports that it needs.
func lockWith(t testing.TB, body, declarations string) string {
	t.Helper()
	src, err := source.New(source.File{Name: "lock.go", Text: `package mine

type lock struct{ stages.Env }

func New(_ context.Context, env stages.Env) stages.Lock { return &lock{env} }

func (l *lock) Unlock(ctx context.Context) error { return nil }

func (l *lock) Lock(ctx context.Context) (context.Context, error) {
` + body + "\nreturn ctx, nil\n}\n" + declarations + "\n"})
	testkit.Must(t, err)
	src, err = tidy.Imports(src)
	testkit.Must(t, err)
	return src.Files()[0].Text
}

// outcome is what became of a service.
type outcome struct {
	printed  []string
	panicked string
	err      error
}

// maxAnswers ends a run of a lock that waits for ever.
const maxAnswers = 1000

// run compiles a lock and plays one sale.
func run(ctx context.Context, texts ...string) outcome {
	program, err := compile(texts...)
	if err != nil {
		return outcome{err: err}
	}
	return play(ctx, program)
}

// play takes the last of the ways on each time, so the newest thread that is ready goes next.
func play(ctx context.Context, program *goeval.Program) outcome {
	return playAs(ctx, program, oneWorker(0), func(ways int) int { return ways - 1 })
}

func oneWorker(service int) process.Config {
	return process.Config{
		Identity: process.Identify(service, 0), Key: "lock", LockNodes: []string{"n1"}, TTL: time.Second, Retry: time.Millisecond, Workers: 1, Sales: 1,
	}
}

// playAs runs one service on a virtual clock. Redis answers 1 to everything.
func playAs(ctx context.Context, program *goeval.Program, config process.Config, choose func(ways int) int) (o outcome) {
	host := program.NewHost(ctx, shop.Sale(shop.Plain).Run, "yours")
	defer host.Close()
	call, clock := process.Call{Restart: true, Config: config}, schedule{due: map[int]time.Duration{}}
	for range maxAnswers {
		snapshots, err := host.Advance(call)
		if o.err = err; err != nil {
			break
		}
		s := snapshots[0]
		for _, line := range s.Printed {
			o.printed = append(o.printed, line.Text)
		}
		answers := clock.answers(s.Threads)
		if o.panicked = s.Panic; s.Panic != "" || len(answers) == 0 {
			break
		}
		call.Restart, call.Answers = false, []process.Answer{answers[choose(len(answers))]}
		delete(clock.due, s.Threads[call.Answers[0].Position].ID)
	}
	return o
}

type schedule struct {
	now time.Duration
	due map[int]time.Duration // by thread
}

// answers returns all that could happen next, once enough time has passed for there to be something.
func (s *schedule) answers(threads []process.Thread) (answers []process.Answer) {
	var later []time.Duration
	for i, t := range threads {
		if _, known := s.due[t.ID]; !known {
			s.due[t.ID] = s.now + t.Delay
		}
		switch {
		case t.Wants == process.Reading:
			return []process.Answer{{Position: i, Now: s.now}}
		case t.Ways > 0:
			for way := range t.Ways {
				answers = append(answers, process.Answer{Position: i, Way: way})
			}
		case t.Blocked() && t.Delay == 0:
		case s.due[t.ID] <= s.now:
			answers = append(answers, process.Answer{Position: i, Reply: ":1\r\n", TimedOut: t.Blocked()})
		default:
			later = append(later, s.due[t.ID])
		}
	}
	if answers == nil && later != nil {
		s.now = slices.Min(later)
		return s.answers(threads)
	}
	return answers
}

func firstProblem(err error) *source.Problem {
	if problems, ok := errors.AsType[source.Problems](err); ok {
		return problems[0]
	}
	return nil
}

// markedLine returns the number of the line that ends with "// here".
func markedLine(text string) int {
	return 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasSuffix(line, "// here") })
}
