package goeval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// runWith plays a lock that imports a package as other, with some more files.
func runWith(t *testing.T, imported, body string, files ...source.File) outcome {
	t.Helper()
	text := strings.Replace(lockWith(t, body, ""), "import (", "import (\nother `"+imported+"`", 1)
	src, err := source.New(append(files, source.File{Name: "lock.go", Text: text})...)
	testkit.Must(t, err)
	program, err := goeval.Compile(src)
	if err != nil {
		return outcome{err: err}
	}
	return play(t.Context(), program)
}

func TestAPackageIsInitialisedAfterThoseThatItImports(t *testing.T) {
	got := runWith(t, "shop/a", "println(other.Count)",
		source.File{Name: "shop/a/a.go", Text: "package a\nimport `shop/b`\nvar Count = b.Count + 1"},
		source.File{Name: "shop/b/b.go", Text: "package b\nvar Count int\nfunc init() { Count = 41 }"},
	)
	if got.err != nil || !slices.Equal(got.printed, []string{"42"}) {
		t.Errorf("got %+v", got)
	}
}

func TestOtherPackagesLeadNowhereNew(t *testing.T) {
	// Each package alone is far within the bound on a constant.
	var doubling []source.File
	for i := range 8 {
		text := fmt.Sprintf("package p\nimport q `p%d`\nconst C = q.C%s", i+1, strings.Repeat(" + q.C", 30))
		doubling = append(doubling, source.File{Name: fmt.Sprintf("p%d/p.go", i), Text: text})
	}
	for _, c := range []struct {
		name, imported, body, key string
		files                     []source.File
	}{
		{"a constant that grows in each", "p0", "println(other.C)", "go.too-complex", append(doubling, source.File{Name: "p8/p.go", Text: "package p\nconst C = `x`"})},
		{"a cycle", "a", "other.F()", source.CompilerKey, []source.File{{Name: "a/a.go", Text: "package a\nimport _ `a`\nfunc F() {}"}}},
		{"the evaluator's own path", "locklab/host", "other.Print(``)", "go.unsupported", []source.File{{Name: "locklab/host/h.go", Text: "package host\nfunc Print(string)"}}},
		{"a pause with no call", "locklab/lab", "other.Pause()", "go.callback", nil},
		{"calls that are never finished", "locklab/lab", "for { other.Begin(other.Pause) }", "go.threads", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := runWith(t, c.imported, c.body, c.files...)
			if problem := firstProblem(got.err); problem == nil || problem.Message.Key != c.key {
				t.Errorf("got %+v, want %s", got, c.key)
			}
		})
	}
}

func TestAPausedCallKeepsItsDeferredCallsAndPassesOnItsPanic(t *testing.T) {
	got := runWith(t, "locklab/lab", `
		defer func() { println(recover().(string)) }()
		call := other.Begin(func() {
			defer println("deferred")
			other.Pause()
			time.Sleep(time.Second)
			panic("thrown")
		})
		println("paused")
		call.Finish()`)
	if want := []string{"paused", "deferred", "thrown"}; !slices.Equal(got.printed, want) {
		t.Errorf("got %+v, want %v", got, want)
	}
}
