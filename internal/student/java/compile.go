package java

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
	"github.com/locklab-dev/locklab/internal/student/java/syntax"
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
	misuses          source.Problems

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
	trees, err := t.Parse(ctx, src.WithRole(source.Lock)...)
	if err != nil {
		return nil, err
	}
	classes, err := t.javac(ctx, trees, slices.Concat(javacOptions, options))
	if err != nil {
		return nil, err
	}
	list := allowList{own: map[string]*classfile.Class{}, runtime: t.classes}
	for _, class := range classes {
		useStandIns(class)
		list.own[class.Name()] = class
	}
	declared := func(class *classfile.Class) *syntax.Node { return declaration(trees, class.SourceFile(), class.Name()) }

	p := &Program{toolchain: t, classes: maps.Clone(t.sales), scripts: map[string][]byte{}, misuses: findMisuses(trees)}
	var problems source.Problems
	var problem *source.Problem
	if p.lock, problem = list.findLock(trees[0].Name, declared); problem != nil {
		problems = append(problems, problem)
	}
	var rewriter *instrumenter
	rewriter, p.resettable = newInstrumenter(list.own, t.classes, t.salePlaces)
	for _, class := range classes {
		in := inspection{allowList: list, class: class, declared: lineOf(declared(class))}
		if in.run(); rewriter.instrument(class) != nil {
			in.report(in.declared, "java.too-complex")
		}
		problems = append(problems, in.problems...)
		p.classes[loaderName(class.Name())] = class.Bytes()
	}
	if len(problems) > 0 {
		return nil, refuse(problems)
	}
	for _, tree := range trees {
		p.noteSettings(tree)
	}
	for _, script := range src.WithRole(source.Script) {
		p.scripts[script.Name] = []byte(script.Text)
	}
	p.places, p.digest = rewriter.places, fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", src.Files())))
	return p, nil
}

// loaderName writes a class's name as a ClassLoader takes it.
func loaderName(class string) string { return strings.ReplaceAll(class, "/", ".") }
