package goeval

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ownPath begins the path of each of the source's packages. It is none of the
// library's, so no folder's name can bind a function to one of the evaluator's.
const ownPath = "locklab/yours"

// ownPackage is the files of one folder. The lock's own package is in ".", and
// the folder of any other is its import path.
type ownPackage struct {
	checkedPackage
	folder  string
	joined  *ast.File // its files as one
	started bool      // being checked
}

func (c *compiler) addFile(name string, tree *ast.File) {
	p := c.ownPackage(path.Dir(name))
	if p == nil {
		p = &ownPackage{folder: path.Dir(name)}
		// Its copy shares the maps, and has an order of initialisation of its own.
		p.types, p.info = types.NewPackage(path.Join(ownPath, p.folder), tree.Name.Name), new(*c.info)
		c.own = append(c.own, p)
	}
	p.files = append(p.files, tree)
}

func (c *compiler) ownPackage(folder string) *ownPackage {
	if i := slices.IndexFunc(c.own, func(p *ownPackage) bool { return p.folder == folder }); i >= 0 {
		return c.own[i]
	}
	return nil
}

// importedOwn returns the source's package that an import leads to, or nil. The library comes first.
func (c *compiler) importedOwn(importPath string) *ownPackage {
	if HasPackage(importPath) || importPath == "." {
		return nil
	}
	return c.ownPackage(importPath)
}

// Import is for the type checker. checkImports has passed the path.
func (c *compiler) Import(importPath string) (*types.Package, error) {
	if opaque := c.opaque[importPath]; opaque != nil {
		return opaque, nil
	}
	p := c.importedOwn(importPath)
	switch {
	case p == nil:
		return library().Import(importPath)
	case p.started && !slices.Contains(c.checked, p):
		return nil, errors.New("import cycle not allowed")
	}
	c.checkPackage(p)
	return p.types, nil
}

var versionSuffix = regexp.MustCompile(`[/.]v\d+$`)

// PackageName returns the name that an import gives by custom, which for those of the library is the true one.
func PackageName(importPath string) string {
	name := path.Base(versionSuffix.ReplaceAllString(importPath, ""))
	name = strings.TrimSuffix(name, "-go")
	return name[strings.LastIndexAny(name, "-.")+1:]
}

// nameGivenBy returns what a file calls the package that it imports.
func (c *compiler) nameGivenBy(spec *ast.ImportSpec) string {
	switch own := c.importedOwn(pathOf(spec)); {
	case spec.Name != nil:
		return spec.Name.Name
	case own != nil:
		return own.types.Name()
	}
	return PackageName(pathOf(spec))
}

// namesAcross finds each pkg.Name that leads to one of the source's own packages.
func (c *compiler) namesAcross() map[*ast.SelectorExpr]*ast.File {
	across := map[*ast.SelectorExpr]*ast.File{}
	for _, p := range c.own {
		for _, file := range p.files {
			imported := map[string]*ownPackage{}
			for _, spec := range file.Imports {
				imported[c.nameGivenBy(spec)] = cmp.Or(imported[c.nameGivenBy(spec)], c.importedOwn(pathOf(spec)))
			}
			for node := range ast.Preorder(file) {
				if selector, ok := node.(*ast.SelectorExpr); ok {
					if name, _ := selector.X.(*ast.Ident); name != nil && imported[name.Name] != nil && isPackage(name, name.Name) {
						across[selector] = imported[name.Name].joined
					}
				}
			}
		}
	}
	return across
}

// standIn lets code from a project name the types of a package that is not here, such as that of
// a field which the lock never touches. Each becomes an empty interface. Any other use is refused.
func (c *compiler) standIn(file *ast.File, spec *ast.ImportSpec) {
	importPath, name := pathOf(spec), c.nameGivenBy(spec)
	if c.opaque[importPath] == nil {
		c.opaque[importPath] = types.NewPackage("locklab/opaque/"+importPath, PackageName(importPath))
		c.opaque[importPath].MarkComplete()
	}
	p, used := c.opaque[importPath], false
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		selector, _ := node.(*ast.SelectorExpr)
		if selector == nil || !isPackage(selector.X, name) {
			return true
		}
		if used = true; !declaresType(selector, stack) {
			c.reportNeeded(selector.Pos(), importPath, name+"."+selector.Sel.Name)
		}
		typeName := types.NewTypeName(token.NoPos, p, selector.Sel.Name, nil)
		types.NewNamed(typeName, types.NewInterfaceType(nil, nil).Complete(), nil)
		p.Scope().Insert(typeName)
		return true
	})
	if !used {
		c.reportNeeded(spec.Path.Pos(), importPath, importPath)
	}
}

// isPackage relies on the parser, which resolves no name to an import, so one that it has resolved is a variable.
func isPackage(x ast.Expr, name string) bool {
	ident, _ := x.(*ast.Ident)
	return ident != nil && ident.Name == name && ident.Obj == nil
}

// declaresType reports whether an expression is in the type of a field, a parameter or a variable.
func declaresType(node ast.Node, stack []ast.Node) bool {
	for _, outer := range slices.Backward(stack) {
		switch outer := outer.(type) {
		case *ast.StarExpr, *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.Ellipsis:
			node = outer
		case *ast.Field:
			return true
		case *ast.ValueSpec:
			return outer.Type == node
		default:
			return false
		}
	}
	return false
}

func (c *compiler) reportNeeded(pos token.Pos, importPath, name string) {
	if strings.Contains(strings.ToLower(importPath), "redis") && strings.Contains(importPath, ".") {
		c.report(pos, otherClient, importPath)
	} else {
		c.report(pos, needed, name)
	}
}

// opaqueIn returns the type that has a stand-in and that a message of the type checker's is about, or "".
func (c *compiler) opaqueIn(message string) (importPath, name string) {
	for each, p := range c.opaque {
		for _, member := range p.Scope().Names() {
			if full := p.Name() + "." + member; strings.Contains(message, full) && full > name {
				importPath, name = each, full
			}
		}
	}
	return importPath, name
}
