package java

import (
	"context"
	"errors"
	"slices"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Parse returns the files' syntax. If one is not Java, its error is source.Problems.
func (t *Toolchain) Parse(ctx context.Context, files ...source.File) (trees []*syntax.File, err error) {
	diagnostics, err := t.askCompiler(ctx, true, files, []string{"-proc:none"}, func(w *wire) {
		for _, file := range files {
			tree := &syntax.File{File: file}
			w.bool() // which comes before any node
			tree.Root, trees = readNode(w, tree, nil, byteOffsets(file.Text)), append(trees, tree)
		}
	})
	if err == nil {
		err = refusalFor(diagnostics, trees, false)
	}
	return trees, err
}

// byteOffsets returns where each of a text's UTF-16 units is, since javac counts those.
func byteOffsets(text string) (offsets []int) {
	for at, letter := range text {
		if offsets = append(offsets, at); letter > 0xffff {
			offsets = append(offsets, at)
		}
	}
	return append(offsets, len(text))
}

// readNode reads what Outline.java writes.
func readNode(w *wire, file *syntax.File, parent *syntax.Node, offsets []int) *syntax.Node {
	n := &syntax.Node{Kind: syntax.Kind(w.string()), Role: syntax.Role(w.string()), Name: w.string(), File: file, Parent: parent}
	start, end := max(w.int(), 0), w.int()
	n.Start, n.End = offsets[min(start, len(offsets)-1)], offsets[min(max(start, end), len(offsets)-1)]
	for w.bool() {
		n.Children = append(n.Children, readNode(w, file, n, offsets))
	}
	return n
}

// javac compiles the files, once they have been prepared.
func (t *Toolchain) javac(ctx context.Context, trees []*syntax.File, options []string) (classes []*classfile.Class, err error) {
	diagnostics, err := t.askCompiler(ctx, false, t.prepare(trees), options, func(w *wire) {
		for range w.length() {
			if file := w.bytes(); w.err == nil {
				classes = append(classes, classfile.Parse(file))
			}
		}
	})
	if err == nil {
		err = refusalFor(diagnostics, trees, slices.Contains(options, "-Werror"))
	}
	return classes, err
}

// askCompiler sends one request to Compiler.java.
func (t *Toolchain) askCompiler(ctx context.Context, onlyParse bool, files []source.File, options []string, readResult func(*wire)) (diagnostics []diagnostic, err error) {
	vm, err := t.compilers.take(ctx)
	if err != nil {
		return nil, err
	}
	defer t.compilers.giveBack(vm)
	err = vm.exchange(func(w *wire) {
		w.putBool(onlyParse)
		w.putStrings(options)
		writeList(w, files, func(f source.File) { w.putString(f.Name, f.Text) })
		w.flush()
		readResult(w)
		diagnostics = readList(w, func() diagnostic { return diagnostic{w.bool(), w.string(), w.int(), w.string(), w.string()} })
	})
	if errors.Is(err, errCodeTooLarge) {
		return nil, source.Problems{source.At(files[0].Name, 0, 0, "java.compiler-memory")}
	}
	return diagnostics, err
}
