package goeval_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// languagePrograms returns each program in testdata/language as a lock that runs it, by name.
func languagePrograms(t testing.TB) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("testdata/language/*.go")
	testkit.Must(t, err)
	programs := map[string]string{}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".go")
		programs[name] = asLock(read(t, path), name+"()")
	}
	delete(programs, "main")
	return programs
}

// asLock makes a file of package main into a lock that runs a statement, and is never taken.
func asLock(text, statement string) string {
	return strings.Replace(text, "package main", `package main; import (c_ "context"; s_ "github.com/locklab-dev/locklab/lock/stages")`, 1) + `
type idle struct{}
func (idle) Lock(ctx c_.Context) (c_.Context, error) { return ctx, s_.ErrNotHeld }
func (idle) Unlock(c_.Context) error { return nil }
func New(c_.Context, s_.Env) s_.Lock { ` + statement + `; return idle{} }
`
}

func TestProgramsPrintWhatGoRunPrints(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "run", "./testdata/language").CombinedOutput()
	if err != nil {
		t.Fatalf("go run: %v\n%s", err, output)
	}
	compiled := map[string][]string{}
	for _, section := range strings.Split(string(output), "\f")[1:] {
		lines := strings.Split(strings.TrimSuffix(section, "\n"), "\n")
		compiled[lines[0]] = lines[1:]
	}
	for name, text := range languagePrograms(t) {
		t.Run(name, func(t *testing.T) {
			got, want := run(t.Context(), text), compiled[name]
			if got.err != nil || got.panicked != "" || len(got.printed) != len(want) {
				t.Errorf("%d lines, want %d; error %v, panic %q", len(got.printed), len(want), got.err, got.panicked)
			}
			for i := range min(len(got.printed), len(want)) {
				if got.printed[i] != want[i] {
					t.Errorf("line %d\nevaluated: %s\n   go run: %s", i+1, got.printed[i], want[i])
				}
			}
		})
	}
}
