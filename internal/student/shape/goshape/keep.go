package goshape

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// kept is all of a project that an adapter leads to. It goes by names, so it may keep a little too much.
type kept struct {
	adapter *file
	decls   map[*decl]bool
	files   []*file
	imports map[*ast.ImportSpec]bool
	edits   map[*file][]edit
	written map[*decl]bool // variables

	// selected has the names that follow a dot. A method, or a field that would bring more with it, waits for its name.
	selected map[string]bool
	waiting  map[string][]func()
	members  map[*ast.Field]*file // that are still waiting
	// inits has a file for each other package whose client must be set from inside.
	inits map[*pkg]string
}

// calledByLibrary has the methods that are called with no selector in the source.
const calledByLibrary = "Error String Unwrap Is As Timeout Deadline Done Err Value"

func keep(adapter *file) *kept {
	k := &kept{
		adapter: adapter, decls: map[*decl]bool{}, imports: map[*ast.ImportSpec]bool{}, edits: map[*file][]edit{}, written: map[*decl]bool{},
		selected: map[string]bool{}, waiting: map[string][]func(){}, members: map[*ast.Field]*file{}, inits: map[*pkg]string{},
	}
	for name := range strings.FieldsSeq(calledByLibrary) {
		k.selected[name] = true
	}
	// The rest of the adapter is the same for every lock, and its own Lock and Unlock must not bring in any others.
	k.add(adapter.decls[0])
	for k.addInits() {
	}
	return k
}

func (k *kept) add(d *decl) {
	if d == nil || k.decls[d] {
		return
	}
	if k.decls[d] = true; !slices.Contains(k.files, d.file) {
		k.files = append(k.files, d.file)
	}
	spec, isType := d.node.(*ast.TypeSpec)
	if !isType {
		k.walk(d.file, d.node)
		return
	}
	k.deferMembers(d)
	k.walk(d.file, spec)
	for _, method := range d.file.pkg.functions(d.name) {
		k.when(method.name, func() { k.add(method) })
	}
}

// deferMembers leaves out what a large interface or a struct has for the sake of other code.
func (k *kept) deferMembers(d *decl) {
	var members []*ast.Field
	switch body := d.definition().expr.(type) {
	case *ast.InterfaceType:
		if len(body.Methods.List) > 2 { // a smaller one may be there to tell types apart
			members = body.Methods.List
		}
	case *ast.StructType:
		members = slices.DeleteFunc(slices.Clone(body.Fields.List), func(field *ast.Field) bool { return !d.file.bringsMore(field.Type) })
	}
	for _, member := range members {
		if len(member.Names) != 1 {
			continue
		}
		k.members[member] = d.file
		include := func() {
			if k.members[member] != nil {
				delete(k.members, member)
				k.walk(d.file, member)
			}
		}
		k.when(member.Names[0].Name, include)
		k.when(allOf(d), include)
	}
}

// allOf is selected by a literal that gives a struct's fields in order.
func allOf(d *decl) string { return d.name + "{}" }

// bringsMore reports whether a type names anything outside the evaluator's library.
func (f *file) bringsMore(t ast.Expr) bool {
	for node := range ast.Preorder(t) {
		if expr, ok := node.(ast.Expr); ok {
			if importPath, _ := (typ{f, expr}).foreign(); f.declOf(expr) != nil || importPath != "" && !goeval.HasPackage(importPath) {
				return true
			}
		}
	}
	return false
}

func (k *kept) when(name string, work func()) {
	if k.selected[name] {
		work()
	} else {
		k.waiting[name] = append(k.waiting[name], work)
	}
}

func (k *kept) selects(name string) {
	waiting := k.waiting[name]
	k.selected[name], k.waiting[name] = true, nil
	for _, work := range waiting {
		work()
	}
}

func (k *kept) walk(f *file, root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		if change, ok := f.passOver(node); ok {
			k.edits[f] = append(k.edits[f], change)
			return false
		}
		for _, v := range f.writtenBy(node) {
			k.written[v] = true
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			k.walkFunction(f, node)
			return false
		case *ast.Field:
			if k.members[node] == nil {
				k.walkField(f, node)
			}
			return false
		case *ast.CompositeLit:
			k.noteFields(f, node)
		case *ast.CallExpr:
			return !k.passOverOptions(f, node)
		case *ast.SelectorExpr:
			k.walkSelector(f, node)
			return false
		case *ast.Ident:
			k.add(f.declOf(node))
		}
		return true
	})
}

// walkFunction leaves out its name, which for a method may be that of something else in the package.
func (k *kept) walkFunction(f *file, fn *ast.FuncDecl) {
	if fn.Recv != nil {
		k.walk(f, fn.Recv)
	}
	if k.walk(f, fn.Type); fn.Body != nil && !k.passOverConnecting(f, fn) {
		k.walk(f, fn.Body)
	}
}

func (k *kept) walkField(f *file, field *ast.Field) {
	k.walk(f, field.Type)
	if _, mayBeMethod := field.Type.(*ast.FuncType); mayBeMethod && len(field.Names) == 1 {
		k.selects(field.Names[0].Name) // whatever stands for the interface must have it
	}
	if importPath, name := (typ{f, field.Type}).foreign(); importPath == "sync" && name == "Locker" {
		k.selects("Lock")
		k.selects("Unlock")
	}
}

func (k *kept) walkSelector(f *file, selector *ast.SelectorExpr) {
	if spec := f.importFor(selector.X); spec != nil {
		k.imports[spec] = true
		k.add(f.declOf(selector))
		return
	}
	if k.walk(f, selector.X); !f.isForeignValue(selector.X) {
		k.selects(selector.Sel.Name)
	}
}

// isForeignValue reports whether a variable or a field is plainly of a type from outside the
// project. Then client.Get does not keep a Get of the project's own, with all that it needs.
func (f *file) isForeignValue(x ast.Expr) bool {
	var declared []typ
	switch x := x.(type) {
	case *ast.Ident:
		if x.Obj != nil {
			if param, ok := x.Obj.Decl.(*ast.Field); ok {
				declared = append(declared, typ{f, param.Type})
			}
		}
	case *ast.SelectorExpr:
		for _, d := range f.pkg.decls() {
			if _, isType := d.node.(*ast.TypeSpec); isType {
				for _, field := range d.definition().fields() {
					if field.name == x.Sel.Name {
						declared = append(declared, field.typ)
					}
				}
			}
		}
	}
	if d := f.declOf(x); d != nil {
		if spec, ok := d.node.(*ast.ValueSpec); ok && spec.Type != nil {
			declared = append(declared, typ{d.file, spec.Type})
		}
	}
	return len(declared) > 0 && !slices.ContainsFunc(declared, func(t typ) bool {
		importPath, name := t.foreign()
		return importPath == "" || name == "Locker"
	})
}

func (k *kept) noteFields(f *file, literal *ast.CompositeLit) {
	inOrder := false
	for node := range ast.Preorder(literal) {
		if inner, ok := node.(*ast.CompositeLit); ok && (inner == literal || inner.Type == nil) {
			for _, element := range inner.Elts {
				pair, keyed := element.(*ast.KeyValueExpr)
				if inOrder = inOrder || !keyed; keyed && inner == literal {
					k.selects(f.spell(pair.Key))
				}
			}
		}
	}
	if !inOrder || literal.Type == nil {
		return
	}
	for node := range ast.Preorder(literal.Type) {
		if expr, ok := node.(ast.Expr); ok && f.declOf(expr) != nil {
			k.selects(allOf(f.declOf(expr)))
		}
	}
}

// writtenBy returns the package variables that a statement or an expression may change.
func (f *file) writtenBy(node ast.Node) (variables []*decl) {
	var targets []ast.Expr
	switch node := node.(type) {
	case *ast.AssignStmt:
		targets = node.Lhs
	case *ast.IncDecStmt:
		targets = []ast.Expr{node.X}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			targets = []ast.Expr{node.X}
		}
	}
	for _, target := range targets {
		if d := f.declOf(target); d != nil {
			variables = append(variables, d)
		}
	}
	return variables
}

// unsetVariables returns those that are declared with no value, and that nothing which is kept sets. The
// project sets them when it starts. To leave them zero would be to judge some other lock than the one that it runs.
func (k *kept) unsetVariables() (unset []*decl) {
	for _, f := range k.files {
		for _, d := range f.decls {
			spec, ok := d.node.(*ast.ValueSpec)
			if !ok || !k.decls[d] || k.written[d] || spec.Values != nil || spec.Type == nil || d.embeds() != "" {
				continue
			}
			t := typ{f, spec.Type}
			if importPath, _ := t.foreign(); !strings.HasPrefix(importPath, "sync") || t.isPointer() {
				unset = append(unset, d)
			}
		}
	}
	return unset
}

// addInits keeps each init that sets one of those, and reports whether there was any. A client needs none.
func (k *kept) addInits() (added bool) {
	for _, v := range k.unsetVariables() {
		for _, init := range v.file.pkg.functions("") {
			if init.name != "init" || k.decls[init] || (typ{v.file, v.node.(*ast.ValueSpec).Type}).isClient() {
				continue
			}
			for node := range ast.Preorder(init.node) {
				if slices.Contains(init.file.writtenBy(node), v) {
					k.add(init)
					added = true
				}
			}
		}
	}
	return added
}

func (k *kept) usesRedis() bool {
	for spec := range k.imports {
		if isRedis(pathOf(spec)) {
			return true
		}
	}
	return strings.Contains(k.adapter.text, "env.Redis")
}

func (k *kept) speaksOfReentry() bool {
	for d := range k.decls {
		if shape.SpeaksOfReentry(d.file.text[d.file.offset(d.start()):d.file.offset(d.node.End())]) {
			return true
		}
	}
	scripts, _ := k.scripts() // source reports a script that cannot be read
	return slices.ContainsFunc(scripts, func(script source.File) bool { return shape.SpeaksOfReentry(script.Text) })
}
