package goeval_test

import (
	"strings"
	"testing"
)

func TestEachFileHasItsOwnLines(t *testing.T) {
	lock := lockWith(t, "first()", "")
	if got := run(t.Context(), lock, "package mine\nfunc first() { second() }", "package mine\n\nfunc second() { panic(1) }\n"); got.panicked != "1 (yours/2.go:3)" {
		t.Errorf("got %+v", got)
	}
	for _, c := range []struct{ place, key, text string }{
		{"1.go:2", "go.loop", "package mine\nfunc first() { for {} }"},
		{"1.go:3:16", "source.compiler", "package mine\n\nfunc first() { fmt.Println() }"},
		{"1.go:2:6", "source.compiler", "package mine\ntype lock int\nfunc first() {}"},
		{"1.go:2:8", "go.outside", "package mine\nimport \"unsafe\""},
		{"1.go:2", "go.too-complex", "package mine\nfunc first() {" + strings.Repeat("{};", 1980) + "}"},
	} {
		got := run(t.Context(), lock, c.text)
		if problem := firstProblem(got.err); problem == nil || problem.Place() != c.place || problem.Message.Key != c.key {
			t.Errorf("%.50q: got %+v, want %s at %s", c.text, got, c.key, c.place)
		}
	}
}

func TestSourceThatWouldStallTheCompilerIsRefusedAcrossFiles(t *testing.T) {
	files := []string{lockWith(t, "_ = c60", ""), "package mine\n", "package mine\n"}
	for i, line := range strings.Split(doubling(`const c0 = "ab"`, "const c%d = c%d + c%[2]d"), "\n") {
		files[1+i%2] += line + "\n"
	}
	if got := run(t.Context(), files...); firstProblem(got.err) == nil || firstProblem(got.err).Message.Key != "go.too-complex" {
		t.Errorf("got %+v", got)
	}
}
