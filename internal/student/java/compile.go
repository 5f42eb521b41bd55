package java

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// javacOptions turn annotation processing off, since it would run code. Strings are joined
// with a StringBuilder, since the usual way costs milliseconds at each restart of a service.
var javacOptions = []string{"--release", "17", "-proc:none", "-implicit:none", "-parameters", "-XDstringConcat=inline"}

// Program is a lock's classes, checked and rewritten. It is safe for concurrent use.
type Program struct {
	toolchain        *Toolchain
	digest           string
	lock             lockClass
	resettable       bool
	places           []place // the sales' come first
	classes, scripts map[string][]byte

	mu      sync.Mutex
	caveats source.Problems
}

// Size estimates the bytes that the program takes.
func (p *Program) Size() (size int) {
	for _, file := range slices.Concat(slices.Collect(maps.Values(p.classes)), slices.Collect(maps.Values(p.scripts))) {
		size += len(file)
	}
	return size
}

// Compile makes a program. For source that cannot be run, its error is source.Problems, within a
// *notjudged.Error if the source uses what the stand-ins lack. Any options are javac's, such as -Xlint:all.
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
	textOf := func(class *classfile.Class) string {
		return files[max(slices.IndexFunc(files, func(f source.File) bool { return f.Name == class.SourceFile() }), 0)].Text
	}

	p := &Program{toolchain: t, classes: maps.Clone(t.sales), scripts: map[string][]byte{}}
	var problems source.Problems
	var problem *source.Problem
	if p.lock, problem = list.findLock(files[0].Name, textOf); problem != nil {
		problems = append(problems, problem)
	}
	var rewriter *instrumenter
	rewriter, p.resettable = newInstrumenter(list.own, t.classes, t.salePlaces)
	for _, class := range classes {
		in := inspection{allowList: list, class: class, declared: declarationLine(textOf(class), class.Name())}
		if in.run(); rewriter.instrument(class) != nil {
			in.report(in.declared, "java.too-complex")
		}
		problems = append(problems, in.problems...)
		p.classes[loaderName(class.Name())] = class.Bytes()
	}
	if len(problems) > 0 {
		return nil, refuse(problems)
	}
	for _, file := range files {
		p.noteSettings(file)
	}
	for _, script := range src.WithRole(source.Script) {
		p.scripts[script.Name] = []byte(script.Text)
	}
	p.places, p.digest = rewriter.places, fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", src.Files())))
	return p, nil
}

// loaderName writes a class's name as a ClassLoader takes it.
func loaderName(class string) string { return strings.ReplaceAll(class, "/", ".") }

// javac has Compiler.java compile the files.
func (t *Toolchain) javac(ctx context.Context, files []source.File, options []string) ([]*classfile.Class, error) {
	vm, err := t.compilers.take(ctx)
	if err != nil {
		return nil, err
	}
	defer t.compilers.giveBack(vm)

	hasPackage := func(name string) bool {
		return t.hasPackage(name) || slices.ContainsFunc(files, func(f source.File) bool { return declaresPackage(f.Text, name) })
	}
	var classes []*classfile.Class
	var problems source.Problems
	err = vm.exchange(func(w *wire) {
		w.putStrings(options)
		writeList(w, files, func(f source.File) { w.putString(f.Name, prepare(f.Text, hasPackage)) })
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
		return nil, refuse(problems)
	}
	return classes, nil
}
