package goeval_test

import (
	"context"
	"errors"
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

func compile(text string) (*goeval.Program, error) {
	src, err := source.New(source.File{Name: "lock.go", Text: text})
	if err != nil {
		return nil, err
	}
	return goeval.Compile(src)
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

// run compiles a lock and plays one sale. The newest thread always goes next, and Redis answers 1 to everything.
func run(ctx context.Context, text string) outcome {
	program, err := compile(text)
	if err != nil {
		return outcome{err: err}
	}
	return play(ctx, program)
}

func play(ctx context.Context, program *goeval.Program) (o outcome) {
	host := program.NewHost(ctx, shop.Sale(shop.Plain).Run, "yours")
	defer host.Close()
	call := process.Call{Restart: true, Config: process.Config{
		Identity: process.Identify(0, 0), Key: "lock", LockNodes: []string{"n1"}, TTL: time.Second, Retry: time.Millisecond, Workers: 1, Sales: 1,
	}}
	for range maxAnswers {
		snapshots, err := host.Advance(call)
		if o.err = err; err != nil {
			break
		}
		s := snapshots[0]
		for _, line := range s.Printed {
			o.printed = append(o.printed, line.Text)
		}
		if o.panicked = s.Panic; s.Panic != "" || len(s.Threads) == 0 {
			break
		}
		call.Restart, call.Answers = false, []process.Answer{{Position: len(s.Threads) - 1, Reply: ":1\r\n"}}
	}
	return o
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
