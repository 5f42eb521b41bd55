package bounds

import "go/ast"

// Join returns a package's files as one, in which each name leads to its declaration
// whichever file that is in. It returns a name instead if two of the files declare it.
//
//nolint:staticcheck // see declaration
func Join(files []*ast.File) (joined *ast.File, twice *ast.Ident) {
	joined = &ast.File{Package: files[0].Package, Name: files[0].Name}
	declared := map[string]*ast.Object{}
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
