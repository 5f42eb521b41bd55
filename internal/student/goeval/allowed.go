package goeval

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// reasons explains why some imports and names are left out of the library. An entry
// for an import covers its names and the packages below it as well. All other names are simply
// not offered, so nothing depends on this table being complete.
var reasons = map[reason]string{
	reachesOutside: `os io bufio net syscall unsafe reflect runtime plugin C
		Client.Options Client.Conn Client.AddHook Client.WithTimeout Client.PoolStats Client.Process`,
}

func reasonFor(name string, otherwise reason) reason {
	for why, names := range reasons {
		for listed := range strings.FieldsSeq(names) {
			if name == listed || strings.HasPrefix(name, listed+"/") || strings.HasPrefix(name, listed+".") {
				return why
			}
		}
	}
	return otherwise
}

func pathOf(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return unquoted
}

func (c *compiler) checkImports() {
	for _, p := range c.own {
		for _, file := range p.files {
			for _, spec := range file.Imports {
				c.checkImport(file, spec)
			}
		}
	}
}

func (c *compiler) checkImport(file *ast.File, spec *ast.ImportSpec) {
	switch imported := pathOf(spec); {
	case HasPackage(imported):
	case c.importedOwn(imported) != nil:
		if c.nameGivenBy(spec) == "." { // package bounds could not follow its names
			c.report(spec.Pos(), unsupported, "import .")
		}
	case c.adapted:
		c.standIn(file, spec)
	default:
		c.report(spec.Path.Pos(), reasonFor(imported, noPackage), imported, strings.Join(Packages(), ", "))
	}
}

// lacksMethod matches what Go says of a method that is asked for through an interface or an embedded field.
var lacksMethod = regexp.MustCompile(`\((?:missing method|type .* has no field or method) (\w+)[,)]`)

// reportTypeError uses our own words for an error that only says that the library
// lacks a name, which may well exist in the real package.
func (c *compiler) reportTypeError(failure types.Error) {
	if importPath, name := c.opaqueIn(failure.Msg); name != "" {
		c.reportNeeded(failure.Pos, importPath, name)
		return
	}
	var receiver types.Type
	for node := range ast.Preorder(c.syntax) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok || selector.Sel.Pos() != failure.Pos {
			continue
		}
		receiver = c.info.TypeOf(selector.X)
		if owner, offered := c.offeredBy(selector.X); owner != "" && !slices.Contains(offered, selector.Sel.Name) {
			c.reportLack(failure.Pos, owner, selector.Sel.Name, offered)
			return
		}
	}
	if match := lacksMethod.FindStringSubmatch(failure.Msg); match != nil && (hasCommands(receiver) || strings.Contains(failure.Msg, "*redis.Client")) {
		offered := exported(memberNames(library().packages[redisPath].types.Scope().Lookup("Client").Type().(*types.Named)))
		if _, exists := reflect.TypeFor[*redis.Client]().MethodByName(match[1]); exists && !slices.Contains(offered, match[1]) {
			c.reportLack(failure.Pos, "Client", match[1], offered)
			return
		}
	}
	c.report(failure.Pos, goError, failure.Msg)
}

func (c *compiler) reportLack(pos token.Pos, owner, member string, offered []string) {
	name := owner + "." + member
	if c.adapted {
		c.report(pos, needed, name)
	} else {
		c.report(pos, reasonFor(name, noName), name, strings.Join(offered, ", "))
	}
}

// hasCommands reports whether a type, which may be nil, has go-redis's commands from something that it embeds.
func hasCommands(typ types.Type) bool {
	if typ == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(typ, true, nil, "SetNX")
	return method != nil && method.Pkg().Path() == redisPath
}

// offeredBy names the package or type of the library that x is, and lists its members.
// Package stages is there in full, so Go's own message is true of it.
func (c *compiler) offeredBy(x ast.Expr) (owner string, members []string) {
	partial := func(p *types.Package) bool {
		return p != nil && !strings.HasPrefix(p.Path(), ownPath) && p.Path() != stagesPath
	}
	name, _ := x.(*ast.Ident)
	if imported, ok := c.info.Uses[name].(*types.PkgName); ok && partial(imported.Imported()) {
		owner, members = imported.Imported().Name(), imported.Imported().Scope().Names()
	}
	typ := c.info.TypeOf(x)
	if pointer, ok := types.Unalias(typ).(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	if named, ok := types.Unalias(typ).(*types.Named); ok && partial(named.Obj().Pkg()) {
		owner, members = named.Obj().Name(), memberNames(named)
	}
	return owner, exported(members)
}

func exported(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
}

func memberNames(named *types.Named) (names []string) {
	methods := named.Methods()
	switch u := named.Underlying().(type) {
	case *types.Interface:
		methods = u.Methods()
	case *types.Struct:
		for f := range u.Fields() {
			names = append(names, f.Name())
		}
	}
	for m := range methods {
		names = append(names, m.Name())
	}
	for promoted := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if len(promoted.Index()) > 1 {
			names = append(names, promoted.Obj().Name())
		}
	}
	return names
}
