package javashape

import (
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

// functions has how many parameters each of the JDK's takes, and whether it has a result.
var functions = map[string]struct {
	parameters int
	result     string
}{
	"Runnable": {0, "void"}, "Supplier": {0, "T"}, "BooleanSupplier": {0, "boolean"}, "Callable": {0, "T"},
	"Consumer": {1, "void"}, "Function": {1, "T"},
}

var (
	isForNo = regexp.MustCompile(`fail|time ?out|fallback|busy|else|error|exception|reject|denied|\b(not|no|un ?acquired|miss|missed)\b`)
	isHook  = regexp.MustCompile(`\b(before|after|pre|post|finally|complete|completed|release|released|unlock|unlocked)\b`)
)

// unwritten returns the methods that whoever implements a type must write.
func (x *index) unwritten(class *node) []*node {
	if isConcrete(class) {
		return nil
	}
	return slices.DeleteFunc(x.methods(class), func(m *node) bool { return m.The(syntax.Body) != nil })
}

// soleMethod returns an interface's one abstract method, or nil.
func (x *index) soleMethod(class *node) *node {
	if all := x.unwritten(class); class.Is(syntax.Interface) && len(all) == 1 {
		return all[0]
	}
	return nil
}

// givesSetting reports whether a callback's method tells the lock its key or its lease.
func givesSetting(method *node) bool {
	kind := kindOf(method.The(syntax.Type))
	return len(parameters(method)) == 0 && (method.TypeName() == "String" && shape.TextRole(method.Name) == shape.Key ||
		(kind == numberKind || kind == durationKind) && shape.NumberRole(method.Name) != shape.Unknown)
}

// saleMethod returns the method of a callback that does the work, or nil if the names leave a doubt.
func (x *index) saleMethod(class *node) *node {
	all := x.unwritten(class)
	if len(all) > 1 {
		all = slices.DeleteFunc(all, func(m *node) bool {
			return isForNo.MatchString(shape.Words(m.Name)) || isHook.MatchString(shape.Words(m.Name)) || givesSetting(m)
		})
	}
	if len(all) != 1 {
		return nil
	}
	return all[0]
}

func (x *index) isCallback(p *node) bool {
	_, ofJDK := functions[p.TypeName()]
	return ofJDK || x.saleMethod(x.class(p.The(syntax.Type))) != nil
}

// callback is the sale's place in a lock that takes one. Any later callback is for a no, and does nothing.
func (a *adapter) callback(p *node) value {
	body := ""
	if !a.hasSale && !isForNo.MatchString(shape.Words(p.Name)) {
		a.hasSale, body = true, "hold(); "
	}
	function, class := functions[p.TypeName()], a.class(p.The(syntax.Type))
	if method := a.soleMethod(class); method != nil && method.First(typeParameter) == nil {
		a.member(method)
		function.parameters, function.result = len(parameters(method)), method.TypeName()
	} else if class != nil {
		return value{a.anonymous(class, body), true}
	}
	names := strings.Split("a b c d e f", " ")[:min(function.parameters, 6)]
	return value{"(" + strings.Join(names, ", ") + ") -> { " + body + leaving(function.result) + "}", true}
}

const typeParameter syntax.Kind = "TYPE_PARAMETER"

// anonymous writes a callback that no lambda can be. It is of the raw type, so that no type argument need be known.
func (a *adapter) anonymous(class *node, sale string) string {
	a.construct(class, 0)
	parts := []string{"new " + a.spell(class) + "() {"}
	for _, method := range a.unwritten(class) {
		a.member(method)
		var given []string
		for _, p := range parameters(method) {
			given = append(given, a.erased(p.The(syntax.Type))+" "+p.Name+"_")
		}
		body := leaving(method.TypeName())
		if method == a.saleMethod(class) {
			body = sale + body
		} else if givesSetting(method) {
			body = "return " + a.argument(method, false).code + "; "
		}
		parts = append(parts, "public "+a.erased(method.The(syntax.Type))+" "+method.Name+"("+strings.Join(given, ", ")+") { "+body+"}")
	}
	return strings.Join(parts, " ") + " }"
}

// erased returns a type without its arguments, as the adapter can write it.
func (a *adapter) erased(typ *node) string {
	declaresIt := func(n *node) bool {
		return first(n.Each(typeParameter), func(p *node) bool { return strings.Fields(p.Text())[0] == typ.Simple() }) != nil
	}
	switch class, imported := a.class(typ), typ.File.Imported(typ.Simple()); {
	case typ.Around(declaresIt) != nil:
		return "Object"
	case class != nil:
		return a.spell(class)
	case imported != "":
		return a.imported(imported)
	}
	return typ.Simple()
}

// leaving returns the statement that ends a method whose result nobody needs. That is "" if it has none.
func leaving(result string) string {
	if result == "void" {
		return ""
	}
	return "return " + zeroOf(result) + "; "
}

func zeroOf(typeName string) string {
	switch typeName {
	case "boolean":
		return "false"
	case "int", "long", "short", "byte", "double", "float", "char":
		return "0"
	}
	return "null"
}
