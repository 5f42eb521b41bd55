package tidy

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Imports adds the imports that a source lacks, and in Go drops those that it does not use.
// It changes nothing else, and nothing at all in Go that does not parse.
func Imports(src source.Source) (source.Source, error) {
	files, positions := src.Files(), token.NewFileSet()
	trees := map[int]*ast.File{}
	declared := map[string]bool{}
	for i, file := range files {
		if path.Ext(file.Name) == ".java" {
			files[i].Text = withJavaImports(file.Text)
		}
		if !isGo(file) {
			continue
		}
		tree, err := parser.ParseFile(positions, file.Name, file.Text, parser.SkipObjectResolution)
		if err != nil {
			return src, nil //nolint:nilerr // the compiler reports it
		}
		trees[i] = tree
		for _, name := range namesIn(tree).bare {
			declared[name] = true
		}
	}
	for i, tree := range trees {
		files[i].Text = withImports(files[i].Text, tree, positions.File(tree.Pos()), declared)
	}
	return source.New(files...)
}

// names are a file's identifiers. A package's name only ever stands before a dot,
// so one that also stands bare is the student's own variable or type.
type names struct {
	beforeDot map[string][]string // with the names that follow it
	bare      []string
}

func namesIn(tree *ast.File) (found names) {
	found.beforeDot = map[string][]string{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if left, ok := node.X.(*ast.Ident); ok {
				found.beforeDot[left.Name] = append(found.beforeDot[left.Name], node.Sel.Name)
			} else {
				ast.Inspect(node.X, visit)
			}
			return false
		case *ast.StructType:
			// A field called redis does not hide the package.
			for _, field := range node.Fields.List {
				ast.Inspect(field.Type, visit)
			}
			return false
		case *ast.Ident:
			found.bare = append(found.bare, node.Name)
		}
		return true
	}
	for _, declaration := range tree.Decls {
		ast.Inspect(declaration, visit)
	}
	return found
}

func withImports(text string, tree *ast.File, file *token.File, declared map[string]bool) string {
	var had []string
	for _, spec := range tree.Imports {
		had = append(had, text[file.Offset(spec.Pos()):file.Offset(spec.End())])
	}
	specs, used := slices.Clone(had), namesIn(tree).beforeDot
	for _, allowed := range goeval.Packages() {
		name, spec := goeval.PackageName(allowed), strconv.Quote(allowed)
		if used[name] == nil {
			specs = slices.DeleteFunc(specs, func(s string) bool { return s == spec })
		} else if !declared[name] && allowed == packageFor(name, used[name]) && !slices.ContainsFunc(specs, func(s string) bool { return mayBeCalled(s, name) }) {
			specs = append(specs, spec)
		}
	}
	if strings.Contains(text, "//go:embed") && !slices.ContainsFunc(specs, func(s string) bool { return pathOf(s) == `"embed"` }) {
		specs = append(specs, `_ "embed"`)
	}
	if slices.Equal(specs, had) {
		return text
	}

	// The old declarations follow the package clause, and give way to one new one.
	from := file.Offset(tree.Name.End())
	to, gap := from, "\n\n"
	for i, declaration := range tree.Decls {
		if general, ok := declaration.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
			if to = file.Offset(general.End()); i == 0 {
				from, gap = file.Offset(general.Pos()), ""
			}
		}
	}
	return text[:from] + gap + importBlock(specs) + text[to:]
}

// packageFor tells the packages called rand apart, by which has most of the members that are used.
func packageFor(name string, members []string) (best string) {
	most := -1
	for _, allowed := range goeval.Packages() {
		if goeval.PackageName(allowed) != name {
			continue
		}
		offered := slices.DeleteFunc(slices.Clone(members), func(member string) bool { return !goeval.Offers(allowed, member) })
		if len(offered) > most {
			best, most = allowed, len(offered)
		}
	}
	return best
}

// mayBeCalled reports whether an import may already give a name, as an older go-redis does.
func mayBeCalled(spec, name string) bool {
	return slices.Contains(strings.FieldsFunc(spec, func(r rune) bool { return strings.ContainsRune("\"`/- ", r) }), name)
}

func pathOf(spec string) string { return spec[strings.IndexAny(spec, "\"`"):] }

// importBlock groups imports as the stages do: the standard library, other modules, and Lock Lab.
func importBlock(specs []string) string {
	if len(specs) == 0 {
		return ""
	}
	slices.SortFunc(specs, func(a, b string) int { return strings.Compare(pathOf(a), pathOf(b)) })
	var groups [3]string
	for _, spec := range specs {
		group := 0
		if strings.Contains(spec, "/locklab/") {
			group = 2
		} else if strings.Contains(pathOf(spec), ".") {
			group = 1
		}
		groups[group] += "\t" + spec + "\n"
	}
	return "import (\n" + strings.Join(slices.DeleteFunc(groups[:], func(g string) bool { return g == "" }), "\n") + ")"
}
