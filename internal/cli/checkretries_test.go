package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// written saves a lock as a student might write it, given the bodies of its two methods.
func written(t *testing.T, lock, unlock string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "lock.go")
	testkit.Must(t, os.WriteFile(file, fmt.Appendf(nil, `package mine

import ("context"; "errors"; "github.com/locklab-dev/locklab/lock/stages")

type lock struct{ stages.Env; tries int }

var errBusy = errors.New("busy")

func New(_ context.Context, env stages.Env) stages.Lock { return &lock{Env: env} }

func (l *lock) try(ctx context.Context) bool { return l.Redis.SetNX(ctx, l.Key, stages.ThreadID(ctx), l.TTL).Val() }

func (l *lock) Lock(ctx context.Context) (context.Context, error) { %s }

func (l *lock) Unlock(ctx context.Context) error { %s }
`, lock, unlock), 0o644))
	return file
}

const (
	patientLock = `for !l.try(ctx) { l.Sleep(l.Retry) }; return ctx, nil`
	plainUnlock = `return l.Redis.Del(ctx, l.Key).Err()`
)

func TestARetryThatCountsIsFollowedToItsEnd(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ lock, faults string }{
		"five tries":           {`for range 5 { if l.try(ctx) { break }; l.Sleep(l.Retry) }; return ctx, nil`, "none"},
		"counted in a field":   {`for l.tries < 7 && !l.try(ctx) { l.tries++; l.Sleep(l.Retry) }; return ctx, nil`, "none"},
		"a deadline":           {`for end := l.Now().Add(10 * l.Retry); l.Now().Before(end) && !l.try(ctx); { l.Sleep(l.Retry) }; return ctx, nil`, "none"},
		"a back-off that ends": {`for d := l.Retry; d < 8*l.Retry && !l.try(ctx); d *= 2 { l.Sleep(d) }; return ctx, nil`, "none"},
		"by recursion":         {`if l.tries++; l.try(ctx) || l.tries > 4 { return ctx, nil }; l.Sleep(l.Retry); return l.Lock(ctx)`, "none"},
		"only after a crash":   {`for range 40 { if l.try(ctx) { break }; l.Sleep(l.Retry) }; return ctx, nil`, "crash --clients 3"},
	} {
		t.Run(name, func(t *testing.T) {
			report := decode[checkJSON](t, checked(t, written(t, tc.lock, plainUnlock)+" --json --faults "+tc.faults, 1))
			run := decode[struct{ Broken []string }](t, succeed(t, "run", report.Broken["exclusion"].Link, "--json"))
			if !slices.Contains(run.Broken, "exclusion") {
				t.Errorf("the link breaks %v, want exclusion", run.Broken)
			}
		})
	}
}

func TestACounterThatChangesNothingGetsItsAnswer(t *testing.T) {
	t.Parallel()
	for _, lock := range []string{
		patientLock,
		`for !l.try(ctx) { l.tries++; l.Sleep(l.Retry) }; return ctx, nil`,
		`for n := 0; !l.try(ctx); n++ { l.Sleep(l.Retry) }; return ctx, nil`,
	} {
		checked(t, written(t, lock, plainUnlock)+" --faults crash", 0)
	}
}

func TestALockThatGivesUpIsPassedWithAWarning(t *testing.T) {
	t.Parallel()
	lock := `for range 5 { if l.try(ctx) { return ctx, nil }; l.Sleep(l.Retry) }; return ctx, errBusy`
	wantAll(t, checked(t, written(t, lock, plainUnlock)+" --faults none", 0), "Lock gives up and the sale is lost: busy")
}
