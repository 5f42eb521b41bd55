package goshape

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/goeval"
)

// typ is a type as a file writes it. A project need not compile here, so its types are read and never checked.
type typ struct {
	file *file
	expr ast.Expr
}

// kind is as much as the finder needs to know of a type.
type kind int

const (
	otherKind kind = iota
	contextKind
	durationKind
	textKind
	integerKind
	floatKind
	boolKind
	errorKind
	anyKind
	funcKind
	structKind    // of the project's
	interfaceKind // of the project's
)

var (
	kindsByName = map[string]kind{
		"context.Context": contextKind, "time.Duration": durationKind, "string": textKind, "float64": floatKind,
		"bool": boolKind, "error": errorKind, "any": anyKind, "context.CancelFunc": funcKind,
	}
	integerName = regexp.MustCompile(`^u?int(16|32|64)?$`)
)

func (t typ) of(expr ast.Expr) typ { return typ{t.file, expr} }

func (t typ) String() string { return t.file.spell(t.expr) }

func (t typ) isPointer() bool {
	_, is := t.expr.(*ast.StarExpr)
	return is
}

// base is what a pointer points to, and any other type itself.
func (t typ) base() typ {
	if pointer, ok := t.expr.(*ast.StarExpr); ok {
		return t.of(pointer.X)
	}
	return t
}

// own returns the project's type that this is or points to, or nil.
func (t typ) own() *decl {
	if d := t.file.declOf(t.base().expr); d != nil {
		if _, isType := d.node.(*ast.TypeSpec); isType {
			return d
		}
	}
	return nil
}

func (d *decl) definition() typ { return typ{d.file, d.node.(*ast.TypeSpec).Type} }

// under follows the project's names to what they stand for. It gives up on a cycle.
func (t typ) under() typ {
	for range 8 {
		if t.own() == nil {
			break
		}
		t = t.own().definition()
	}
	return t
}

// foreign returns the import path and the name of a type from outside the project.
func (t typ) foreign() (importPath, name string) {
	if selector, ok := t.base().expr.(*ast.SelectorExpr); ok && t.own() == nil {
		if spec := t.file.importFor(selector.X); spec != nil {
			return pathOf(spec), selector.Sel.Name
		}
	}
	return "", ""
}

func (t typ) kind() kind {
	under := t.under()
	switch expr := under.expr.(type) {
	case *ast.StructType:
		return structKind
	case *ast.FuncType:
		return funcKind
	case *ast.InterfaceType:
		if len(expr.Methods.List) == 0 {
			return anyKind
		}
		return interfaceKind
	case *ast.Ident:
		if integerName.MatchString(expr.Name) {
			return integerKind
		}
		return kindsByName[expr.Name]
	case *ast.SelectorExpr:
		importPath, name := under.foreign()
		return kindsByName[importPath+"."+name]
	}
	return otherKind
}

var redisPackage = regexp.MustCompile(`(?i)redis|redsync`)

func isRedis(importPath string) bool { return redisPackage.MatchString(importPath) }

// client returns the package and the name of the Redis client that a type is. An
// interface of the project's counts if it is made of that package's types.
func (t typ) client() (importPath, name string) {
	t = t.under()
	if importPath, name := t.foreign(); isRedis(importPath) && slices.Contains(clientTypes, name) {
		return importPath, name
	}
	if _, isInterface := t.expr.(*ast.InterfaceType); isInterface {
		for node := range ast.Preorder(t.expr) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if importPath, _ := t.of(selector).foreign(); isRedis(importPath) && goeval.HasPackage(importPath) {
					return importPath, "Client"
				}
			}
		}
	}
	return "", ""
}

var clientTypes = []string{"Client", "Cmdable", "UniversalClient", "Scripter", "ClusterClient", "Pool", "Conn"}

func (t typ) isClient() bool {
	importPath, _ := t.client()
	return importPath != ""
}

// variable is a parameter, a result or a field. An embedded field has the name of its type.
type variable struct {
	name string
	typ
}

func (f *file) variables(list *ast.FieldList) (all []variable) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		if len(field.Names) == 0 {
			all = append(all, variable{"", typ{f, field.Type}})
		}
		for _, name := range field.Names {
			all = append(all, variable{name.Name, typ{f, field.Type}})
		}
	}
	return all
}

// signature is that of a function, of a function type, or of an interface's method.
type signature struct {
	name            string
	params, results []variable
}

func (t typ) signature(name string) signature {
	t = t.under()
	fn, ok := t.expr.(*ast.FuncType)
	if !ok {
		return signature{name: name}
	}
	return signature{name, t.file.variables(fn.Params), t.file.variables(fn.Results)}
}

func (d *decl) signature() signature { return typ{d.file, d.function().Type}.signature(d.name) }

// fields returns those of a struct.
func (t typ) fields() []variable {
	t = t.under()
	body, ok := t.expr.(*ast.StructType)
	if !ok {
		return nil
	}
	fields := t.file.variables(body.Fields)
	for i, field := range fields {
		if written := field.base().String(); field.name == "" {
			fields[i].name = written[strings.LastIndex(written, ".")+1:]
		}
	}
	return fields
}

// methods returns those that one of the project's types declares.
func (d *decl) methods() []signature { return d.methodsWithin(deepest) }

func (d *decl) methodsWithin(depth int) (all []signature) {
	if body, ok := d.definition().expr.(*ast.InterfaceType); ok {
		for _, method := range d.file.variables(body.Methods) {
			if method.name != "" {
				all = append(all, method.signature(method.name))
			} else if embedded := method.own(); embedded != nil && depth > 0 && len(all) < mostObjects {
				all = append(all, embedded.methodsWithin(depth-1)...)
			}
		}
	}
	for _, method := range d.file.pkg.functions(d.name) {
		all = append(all, method.signature())
	}
	return all
}

// implements goes by the names of the methods.
func (d *decl) implements(wanted *decl) bool {
	has := d.methods()
	return len(wanted.methods()) > 0 && !slices.ContainsFunc(wanted.methods(), func(m signature) bool {
		return !slices.ContainsFunc(has, func(other signature) bool { return other.name == m.name })
	})
}
