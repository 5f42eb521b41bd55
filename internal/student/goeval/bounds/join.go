package bounds

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/astutil"
)

// Join returns a package's files as one, in which each name leads to its declaration
// whichever file that is in. It returns a name instead if two of the files declare it.
func Join(files []*ast.File) (joined *ast.File, twice *ast.Ident) {
	joined = &ast.File{Package: files[0].Package, Name: files[0].Name, Scope: ast.NewScope(nil)}
	declared := joined.Scope.Objects
	for _, file := range files {
		for name, object := range file.Scope.Objects {
			if declared[name] != nil && (twice == nil || object.Pos() < twice.NamePos) {
				twice = &ast.Ident{NamePos: object.Pos(), Name: name}
			}
			declared[name] = object
		}
		joined.Decls, joined.Imports = append(joined.Decls, file.Decls...), append(joined.Imports, file.Imports...)
	}
	for _, file := range files {
		for _, name := range file.Unresolved {
			name.Obj = declared[name.Name]
		}
	}
	return joined, twice
}

// CheckPackages is CheckSyntax for several joined packages, as one file. across has each pkg.Name that leads to
// another of them, with that package. For as long as the check takes, each is a plain name that leads to its declaration.
func CheckPackages(all *ast.File, across map[*ast.SelectorExpr]*ast.File) token.Pos {
	plain, back := map[ast.Node]ast.Node{}, map[ast.Node]ast.Node{}
	for selector, p := range across {
		name := &ast.Ident{NamePos: selector.Pos(), Name: selector.Sel.Name, Obj: p.Scope.Lookup(selector.Sel.Name)}
		plain[selector], back[name] = name, selector
	}
	replace(all, plain)
	defer replace(all, back)
	return CheckSyntax(all)
}

func replace(file *ast.File, with map[ast.Node]ast.Node) {
	astutil.Apply(file, nil, func(at *astutil.Cursor) bool {
		if node := with[at.Node()]; node != nil {
			at.Replace(node)
		}
		return true
	})
}
