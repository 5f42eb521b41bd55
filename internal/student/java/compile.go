package java

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
	"github.com/locklab-dev/locklab/internal/student/source"
)

const maxProblems = 10

// javacOptions turn annotation processing off, since it would run code. Strings are joined
// with a StringBuilder, since the usual way costs milliseconds at each restart of a service.
var javacOptions = []string{"--release", "17", "-proc:none", "-implicit:none", "-parameters", "-XDstringConcat=inline"}

// Program is a lock's classes, checked and rewritten. It is safe for concurrent use.
type Program struct {
	toolchain        *Toolchain
	lock             lockClass
	resettable       bool
	classes, scripts map[string][]byte
}

// Size estimates the bytes that the program takes.
func (p *Program) Size() (size int) {
	for _, file := range slices.Concat(slices.Collect(maps.Values(p.classes)), slices.Collect(maps.Values(p.scripts))) {
		size += len(file)
	}
	return size
}

// Compile makes a program. For source that cannot be run, its error is source.Problems.
// Any options are javac's, such as -Xlint:all.
func (t *Toolchain) Compile(ctx context.Context, src source.Source, options ...string) (*Program, error) {
	files := src.WithRole(source.Lock)
	classes, err := t.javac(ctx, files, slices.Concat(javacOptions, options))
	if err != nil {
		return nil, err
	}
	list := allowList{own: map[string]*classfile.Class{}, runtime: t.classes}
	for _, class := range classes {
		useStandIns(class)
		list.own[class.Name()] = class
	}
	declared := func(class *classfile.Class) int {
		i := slices.IndexFunc(files, func(f source.File) bool { return f.Name == class.SourceFile() })
		return declarationLine(files[max(i, 0)].Text, class.Name())
	}

	p := &Program{toolchain: t, classes: map[string][]byte{}, scripts: map[string][]byte{}}
	var problems source.Problems
	var places int16
	for _, class := range classes {
		in := inspection{allowList: list, class: class, declared: declared(class)}
		if in.run(); addGuards(class, &places) != nil {
			in.report(in.declared, "java.too-complex")
		}
		problems = append(problems, in.problems...)
	}
	var problem *source.Problem
	if p.lock, problem = list.findLock(files[0].Name, declared); problem != nil {
		problems = append(problems, problem)
	}
	if len(problems) > 0 {
		return nil, oneForEachLine(problems)
	}
	p.resettable = makeResettable(classes, list.own[p.lock.name])
	for _, class := range classes {
		p.classes[strings.ReplaceAll(class.Name(), "/", ".")] = class.Bytes()
	}
	for _, script := range src.WithRole(source.Script) {
		p.scripts[script.Name] = []byte(script.Text)
	}
	return p, nil
}

func oneForEachLine(problems source.Problems) source.Problems {
	order := func(a, b *source.Problem) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) }
	slices.SortStableFunc(problems, order)
	problems = slices.CompactFunc(problems, func(a, b *source.Problem) bool { return order(a, b) == 0 })
	return problems[:min(len(problems), maxProblems)]
}

// javac has Compiler.java compile the files.
func (t *Toolchain) javac(ctx context.Context, files []source.File, options []string) ([]*classfile.Class, error) {
	vm, err := t.compilers.take(ctx)
	if err != nil {
		return nil, err
	}
	defer t.compilers.giveBack(vm)

	var classes []*classfile.Class
	var problems source.Problems
	err = vm.exchange(func(w *wire) {
		w.putStrings(options)
		writeList(w, files, func(f source.File) { w.putString(f.Name, prepare(f.Text, t.hasPackage)) })
		w.flush()
		for range w.length() {
			d := diagnostic{w.bool(), w.string(), w.int(), w.string(), w.string()}
			if d.isError || slices.Contains(options, "-Werror") {
				problems = append(problems, d.problem(files))
			}
		}
		for range w.length() {
			if file := w.bytes(); w.err == nil {
				classes = append(classes, classfile.Parse(file))
			}
		}
	})
	switch {
	case errors.Is(err, errCodeTooLarge):
		return nil, source.Problems{source.At(files[0].Name, 0, 0, "java.compiler-memory")}
	case err != nil:
		return nil, err
	case len(problems) > 0:
		return nil, oneForEachLine(problems)
	}
	return classes, nil
}

// diagnostic is one of javac's messages.
type diagnostic struct {
	isError       bool
	file          string
	line          int
	code, message string
}

var (
	missingSymbol = regexp.MustCompile(`symbol: +\w+ ([\w$]+).*\n +location: .*?([\w$.]+)(?:<.*>)?\s*$`)
	// standInName matches the libraries that there are only stand-ins for.
	standInName = regexp.MustCompile(`^(org\.(springframework|slf4j)|cn\.hutool)\.`)
)

// problem quotes javac, unless what javac cannot find is something that a real project has.
func (d diagnostic) problem(files []source.File) *source.Problem {
	if m := missingSymbol.FindStringSubmatch(d.message); m != nil && standInName.MatchString(m[2]) {
		return refusal(d.file, d.line, m[2]+"."+m[1])
	}
	i := slices.IndexFunc(files, func(f source.File) bool { return f.Name == d.file })
	if lines := strings.Split(files[max(i, 0)].Text, "\n"); d.code == "compiler.err.doesnt.exist" && d.line <= len(lines) {
		if m := importLine.FindStringSubmatch(lines[d.line-1]); m != nil && !strings.HasPrefix(m[1], "java.") {
			return refusal(d.file, d.line, m[1]+"."+m[2])
		}
	}
	return source.At(d.file, d.line, 0, source.CompilerKey, "error", d.message)
}
