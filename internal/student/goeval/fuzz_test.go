package goeval_test

import (
	"go/scanner"
	"go/token"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/engine/process/hosttest/locks"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func seeds(t testing.TB) []string {
	t.Helper()
	programs := languagePrograms(t)
	var all []string
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		all = append(all, programs[name])
	}
	for _, file := range threadFiles {
		all = append(all, asLock(read(t, "testdata/threads/"+file+".go"), "for _, program := range "+file+"Programs { println(program()) }"))
	}
	paths, err := filepath.Glob("testdata/locks/*/lock.go")
	testkit.Must(t, err)
	for _, path := range append(paths, "testdata/redis/lock.go") {
		all = append(all, read(t, path))
	}
	return append(all, locks.Watchdog.Source(), locks.Deadline.Source(), locks.Handover.Source(), locks.Listening.Source())
}

// wantContained checks what must be true of any source: it ends, the evaluator does
// not fail, each problem has a line, and a second run is the same. It reports whether the source compiled.
func wantContained(t *testing.T, text string) bool {
	t.Helper()
	program, err := compile(text)
	if err == nil {
		first, second := play(t.Context(), program), play(t.Context(), program)
		if err = first.err; !reflect.DeepEqual(first, second) {
			t.Fatalf("two runs differ:\n%+v\n%+v\n%s", first, second, text)
		}
	}
	problem := firstProblem(err)
	if err != nil && (problem == nil || strings.HasPrefix(problem.Message.Key, "go.") && problem.Line == 0) {
		t.Fatalf("%v\n%s", err, text)
	}
	return program != nil
}

func FuzzSource(f *testing.F) {
	for _, text := range seeds(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { wantContained(t, text) })
}

// FuzzEdits gets further than FuzzSource, most of whose inputs do not parse. It makes
// one edit after another to a program, and keeps each that still compiles.
func FuzzEdits(f *testing.F) {
	programs := seeds(f)
	for _, m := range runaways {
		programs = append(programs, lockWith(f, m.body, m.declarations))
	}
	for seed := range testkit.Pick[uint64](4, 200) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := programs[random.IntN(1+random.IntN(len(programs)))] // mostly the first ones, which are long and quick
		for range 20 {
			if edited := edit(random, text); wantContained(t, edited) {
				text = edited
			}
		}
	})
}

// substitutes are put in the place of one another.
var substitutes = [][]string{
	strings.Fields("0 1 2 -1 63 64 255 99999 2097152 9223372036854775807"),
	strings.Fields("+ - * / % & | ^ << >> &^"),
	strings.Fields("== != < <= > >="),
	strings.Fields("= := += -= <<= /="),
	strings.Fields("int int8 uint8 uint64 float32 string any error struct{} [0]int [3]any *int []int map[any]any func()"),
	strings.Fields("len cap append copy clear delete close min max new make panic recover println"),
	strings.Fields("break continue return fallthrough"),
}

// edit drops a line, copies one, or replaces a token by one like it.
func edit(random *rand.Rand, text string) string {
	lines := strings.SplitAfter(text, "\n")
	switch at := random.IntN(len(lines)); random.IntN(6) {
	case 0:
		return strings.Join(slices.Delete(lines, at, at+1), "")
	case 1:
		copied := []string{"", "defer ", "go "}[random.IntN(3)] + lines[at]
		return strings.Join(slices.Insert(lines, min(at+random.IntN(5), len(lines)), copied), "")
	}
	all := tokensOf(text)
	at := random.IntN(len(all))
	old := all[at]
	var like []string
	for _, near := range all[max(at-30, 0):min(at+30, len(all))] {
		if near.kind == old.kind {
			like = append(like, near.text)
		}
	}
	if i := slices.IndexFunc(substitutes, func(group []string) bool { return slices.Contains(group, old.text) }); i >= 0 {
		like = substitutes[i]
	}
	return text[:old.offset] + like[random.IntN(len(like))] + text[old.offset+len(old.text):]
}

type word struct {
	offset int
	kind   token.Token
	text   string
}

// tokensOf returns the names, the literals, and all else that has substitutes.
func tokensOf(text string) (words []word) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, 0)
	replaceable := slices.Concat(substitutes...)
	for {
		switch pos, kind, literal := s.Scan(); {
		case kind == token.EOF:
			return words
		case kind.IsLiteral():
			words = append(words, word{file.Offset(pos), kind, literal})
		case slices.Contains(replaceable, kind.String()):
			words = append(words, word{file.Offset(pos), kind, kind.String()})
		}
	}
}
