package goshape

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/goeval/bounds"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// index has the declarations of a project. It reads a folder when it is first asked about it.
type index struct {
	project   source.Project
	module    string
	positions *token.FileSet
	folders   map[string][]*pkg
	// unread has why each file that could not be parsed was passed over.
	unread map[string]error
}

// pkg is the files of a folder that have one package clause.
type pkg struct {
	*index
	folder, name string
	importPath   string // as the project's other packages write it, once one has
	files        []*file
	named        map[string]*decl
}

type file struct {
	pkg        *pkg
	path, text string
	tree       *ast.File
	decls      []*decl
}

// decl is a function, a method, a type, or some constants or variables that stand or fall together.
type decl struct {
	file  *file
	node  ast.Node
	group *ast.GenDecl // that has it, unless it is a function
	name  string
	owner string // the type of a method
}

func newIndex(project source.Project) *index {
	mod, _ := fs.ReadFile(project.Files, "go.mod") // loose files have none
	return &index{project, modfile.ModulePath(mod), token.NewFileSet(), map[string][]*pkg{}, map[string]error{}}
}

var ignored = regexp.MustCompile(`(?m)^//go:build ignore`)

func (x *index) packagesIn(folder string) []*pkg {
	if known, read := x.folders[folder]; read {
		return known
	}
	var packages []*pkg
	var checked *file
	if focus := x.project.Focus; path.Ext(focus) == ".go" && path.Dir(focus) == folder {
		checked, _ = x.read(focus) // the loop notes a failure
	}
	entries, _ := fs.ReadDir(x.project.Files, folder) // an import may lead nowhere
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if path.Ext(name) != ".go" || name != x.project.Focus && strings.HasSuffix(name, "_test.go") || source.IsAdapter(name) {
			continue
		}
		f, err := x.read(name)
		if x.unread[name] = err; err != nil || name != x.project.Focus && ignored.MatchString(f.text) {
			continue
		}
		if checked != nil && f.clashesWith(checked) {
			continue
		}
		i := slices.IndexFunc(packages, func(p *pkg) bool { return p.name == f.tree.Name.Name })
		if i < 0 {
			i, packages = len(packages), append(packages, &pkg{index: x, folder: folder, name: f.tree.Name.Name, named: map[string]*decl{}})
		}
		packages[i].add(f)
	}
	x.folders[folder] = packages
	return packages
}

// clashesWith reports whether a file beside the one to be checked declares one of its names
// again. It is then another copy or another platform's, and no part of the same build.
func (f *file) clashesWith(checked *file) bool {
	return f.path != checked.path && f.tree.Name.Name == checked.tree.Name.Name && slices.ContainsFunc(f.decls, func(d *decl) bool {
		return !slices.Contains([]string{"", "_", "init"}, d.name) &&
			slices.ContainsFunc(checked.decls, func(own *decl) bool { return own.name == d.name && own.owner == d.owner })
	})
}

func (x *index) read(name string) (*file, error) {
	text, err := x.project.Read(name)
	if err != nil {
		return nil, err
	}
	return x.parse(name, text)
}

func (x *index) parse(name, text string) (*file, error) {
	if line := bounds.CheckBrackets(text); line > 0 {
		return nil, source.Problems{source.At(name, line, 0, "go.too-complex")}
	}
	tree, err := parser.ParseFile(x.positions, name, text, parser.ParseComments)
	if err != nil {
		return nil, syntaxProblem(name, err)
	}
	f := &file{path: name, text: text, tree: tree}
	for _, each := range tree.Decls {
		switch each := each.(type) {
		case *ast.FuncDecl:
			f.decls = append(f.decls, &decl{file: f, node: each, name: each.Name.Name, owner: ownerOf(each)})
		case *ast.GenDecl:
			f.addGroup(each)
		}
	}
	return f, nil
}

func (f *file) addGroup(group *ast.GenDecl) {
	counts := slices.ContainsFunc(group.Specs, func(spec ast.Spec) bool {
		value, _ := spec.(*ast.ValueSpec)
		return group.Tok == token.CONST && (value.Values == nil || strings.Contains(f.spell(value), "iota"))
	})
	switch {
	case counts:
		f.decls = append(f.decls, &decl{file: f, node: group, group: group})
	case group.Tok != token.IMPORT:
		for _, spec := range group.Specs {
			f.decls = append(f.decls, &decl{file: f, node: spec, group: group, name: namesIn(spec)[0]})
		}
	}
}

func ownerOf(fn *ast.FuncDecl) string {
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}

func namesIn(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return []string{node.Name.Name}
	case *ast.TypeSpec:
		return []string{node.Name.Name}
	case *ast.ValueSpec:
		for _, name := range node.Names {
			names = append(names, name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			names = append(names, namesIn(spec)...)
		}
	}
	return names
}

func (p *pkg) add(f *file) {
	f.pkg, p.files = p, append(p.files, f)
	for _, d := range f.decls {
		for _, name := range namesIn(d.node) {
			if d.owner == "" && name != "_" && name != "init" {
				p.named[name] = d
			}
		}
	}
}

// functions returns those of a type, or with "" those that are no methods.
func (p *pkg) functions(owner string) []*decl {
	return slices.DeleteFunc(p.decls(), func(d *decl) bool { return d.function() == nil || d.owner != owner })
}

func (p *pkg) decls() (all []*decl) {
	for _, f := range p.files {
		all = append(all, f.decls...)
	}
	return all
}

// imported returns the project's package that an import leads to, or nil.
func (p *pkg) imported(importPath string) *pkg {
	if goeval.HasPackage(importPath) {
		return nil
	}
	var found []*pkg
	if rest, inModule := strings.CutPrefix(importPath+"/", p.module+"/"); inModule {
		found = p.packagesIn(path.Clean(rest))
	} else if p.module == "" {
		// Files that were sent have lost their folders.
		found = slices.DeleteFunc(slices.Clone(p.packagesIn(p.folder)), func(other *pkg) bool { return other.name != path.Base(importPath) })
	}
	for _, other := range found {
		if other != p && other.name != "main" {
			other.importPath = importPath
			return other
		}
	}
	return nil
}

func pathOf(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return unquoted
}

// importFor returns the import that an expression names, or nil.
// The parser's own resolution tells a variable from a package, with no need for types.
func (f *file) importFor(x ast.Expr) *ast.ImportSpec {
	name, _ := x.(*ast.Ident)
	if name == nil || name.Obj != nil {
		return nil
	}
	for _, spec := range f.tree.Imports {
		if spec.Name != nil && spec.Name.Name == name.Name || spec.Name == nil && goeval.PackageName(pathOf(spec)) == name.Name {
			return spec
		}
	}
	if f.pkg.named[name.Name] != nil {
		return nil
	}
	for _, spec := range f.tree.Imports {
		if own := f.pkg.imported(pathOf(spec)); spec.Name == nil && own != nil && own.name == name.Name {
			return spec
		}
	}
	return nil
}

// declOf returns the project's declaration that a name or a pkg.Name leads to, or nil.
func (f *file) declOf(x ast.Expr) *decl {
	switch x := x.(type) {
	case *ast.Ident:
		if !f.isLocal(x) {
			return f.pkg.named[x.Name]
		}
	case *ast.SelectorExpr:
		if spec := f.importFor(x.X); spec != nil {
			if own := f.pkg.imported(pathOf(spec)); own != nil {
				return own.named[x.Sel.Name]
			}
		}
	}
	return nil
}

func (f *file) isLocal(name *ast.Ident) bool {
	return name.Obj != nil && name.Obj != f.tree.Scope.Lookup(name.Name)
}

func (f *file) offset(pos token.Pos) int { return int(pos - f.tree.FileStart) }

func (f *file) spell(node ast.Node) string { return f.text[f.offset(node.Pos()):f.offset(node.End())] }

func (f *file) problem(node ast.Node, key string, pairs ...string) error {
	line := 1 + strings.Count(f.text[:f.offset(node.Pos())], "\n")
	return source.Problems{source.At(path.Base(f.path), line, 0, key, pairs...)}
}

func (d *decl) function() *ast.FuncDecl {
	fn, _ := d.node.(*ast.FuncDecl)
	return fn
}

// fullName is what a wish calls a function.
func (d *decl) fullName() string { return strings.TrimPrefix(d.owner+"."+d.name, ".") }
