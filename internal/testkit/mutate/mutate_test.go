package mutate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit/mutate"
)

func wantMutants(t *testing.T, mutants []mutate.Mutant, texts map[string]string) {
	t.Helper()
	for name, want := range texts {
		i := slices.IndexFunc(mutants, func(m mutate.Mutant) bool { return m.Name == name })
		if i < 0 {
			t.Errorf("there is no mutant %q", name)
		} else if got := strings.Join(strings.Fields(mutants[i].Files[0].Text), " "); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestEachKindOfChangeIsMadeInPlace(t *testing.T) {
	goFile := source.File{Name: "a.go", Text: "func f() {\n\t// why\n\tif a(x, y) || b {\n\t\tc(1)\n\t}\n\td()\n}\n"}
	wantMutants(t, mutate.Of([]source.File{goFile}, 0), map[string]string{
		"a.go f: drop c(1)":                    "func f() { if a(x, y) || b { } d() }",
		"a.go f: swap if a(x, y) || b { ⇄ d()": "func f() { d() if a(x, y) || b { c(1) } }",
		"a.go f: take a(x, y) as false":        "func f() { if ((a(x, y)) && false) || b { c(1) } d() }",
		"a.go f: call a(y)":                    "func f() { if a(y) || b { c(1) } d() }",
		"a.go f: call a(y, x)":                 "func f() { if a(y, x) || b { c(1) } d() }",
		"a.go f: write c(«2»)":                 "func f() { if a(x, y) || b { c(2) } d() }",
	})
	javaFile := source.File{Name: "A.java", Text: "class A {\n  void f() {\n    while (!g()) {\n      sleep(retry);\n    }\n  }\n}\n"}
	wantMutants(t, mutate.Of([]source.File{javaFile}, 0), map[string]string{
		"A.java f: drop sleep(retry);":        "class A { void f() { while (!g()) { } } }",
		"A.java f: take !g() as its opposite": "class A { void f() { while ((!(!g()))) { sleep(retry); } } }",
	})
	script := source.File{Name: "a.lua", Text: "if a\n  or b then\n  c()\nelse\n  d()\nend\nreturn 0\n"}
	wantMutants(t, mutate.Of([]source.File{script}, 0), map[string]string{
		"a.lua: drop if a":      "return 0",
		"a.lua: drop c()":       "if a or b then else d() end return 0",
		"a.lua: drop d()":       "if a or b then c() else end return 0",
		"a.lua: take b as true": "if a or ((b) or true) then c() else d() end return 0",
	})
}

func TestAGapGetsEverySingleSlipOnce(t *testing.T) {
	gap := &course.Gap{File: "a.lua", Mark: "«gap»", Lines: "a\nb\nc\n", Wrong: "x\n"}
	var got []string
	for _, m := range mutate.OfGap(&course.Puzzle{Gaps: []*course.Gap{gap}, Frame: []source.File{{Name: "a.lua", Text: gap.Mark}}}, gap) {
		got = append(got, strings.ReplaceAll(m.Files[0].Text, "\n", ""))
	}
	if slices.Sort(got); strings.Join(got, " ") != "ab abcx abx abxc ac acb axbc axc bac bc bca cab cba xabc xbc" {
		t.Errorf("got %s", got)
	}
}
