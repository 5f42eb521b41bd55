package goshape

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/shape"
)

// deepest bounds a chain of objects that each need another, and mostObjects all of them.
const (
	deepest     = 5
	mostObjects = 50
)

var settingName = regexp.MustCompile(`(?i)(config|conf|cfg|options?|opts?|settings?|params?|args|request|req)$`)

func isSetting(typeName string) bool { return settingName.MatchString(typeName) }

// object makes a value of one of the project's structs or interfaces.
func (a *adapter) object(v variable) value {
	d := v.own()
	if d == nil {
		a.refuse(v)
		return value{code: "nil"}
	}
	made, isPointer, ok := a.make(d, false)
	switch {
	case !ok:
		a.refuse(v)
	case v.kind() == interfaceKind, isPointer == v.isPointer():
	case isPointer:
		return made.in("*%s")
	default:
		return made.in("new(%s)")
	}
	return made
}

// make returns an object of a type. With forHold, each acquisition has its own, whatever it is made from.
func (a *adapter) make(d *decl, forHold bool) (made value, isPointer, ok bool) {
	if a.objects++; slices.Contains(a.making, d) || len(a.making) == deepest || a.objects > mostObjects {
		return value{code: "nil"}, false, false
	}
	a.making = append(a.making, d)
	defer func() { a.making = a.making[:len(a.making)-1] }()

	maker, isStruct := a.constructorOf(d), d.definition().kind() == structKind
	wrapsClient := len(a.making) > 1 && slices.ContainsFunc(d.definition().fields(), isClient)
	if wrapsClient && maker != nil && !slices.ContainsFunc(maker.signature().params, isClient) {
		if a.guessed = true; a.guess.literals {
			maker = nil
		}
	}
	switch {
	case maker != nil:
		result := maker.signature().results[0]
		return a.construct(d, maker, forHold), result.isPointer() || result.kind() == interfaceKind, true
	case isStruct && a.canName(d):
		a.guessed = true
		literal := a.literal(d.definition(), a.name(d)).in("&%s")
		if len(a.making) == 1 && d.name == a.take.owner {
			literal = a.declare(d, value{literal.code, literal.ofHold || forHold}, false)
		}
		return literal, true, true
	}
	for _, other := range slices.Concat(d.file.pkg.decls(), a.take.file.pkg.decls()) {
		if _, isType := other.node.(*ast.TypeSpec); isType && !isStruct && other.definition().kind() == structKind && other.implements(d) && !isFake(other.name) {
			a.guessed = true
			return a.make(other, forHold)
		}
	}
	return value{code: "nil"}, false, false
}

func isClient(v variable) bool { return v.isClient() }

func isFake(name string) bool { return fakeName.MatchString(shape.Words(name)) }

var fakeName = regexp.MustCompile(`\b(mock|fake|stub|noop|nop|memory|mem|local|test)\b`)

// constructorOf returns the likeliest function or method that makes a type, or nil.
func (a *adapter) constructorOf(d *decl) (best *decl) {
	bestRank := 0
	for _, maker := range d.file.pkg.decls() {
		if maker.function() == nil || maker == a.take || maker.owner == d.name || !a.canName(maker) || !makes(maker, d) || isFake(maker.name) {
			continue
		}
		params, words := maker.signature().params, shape.Words(maker.name)
		if isSetting(d.name) && (len(params) > 0 || !strings.Contains(words, "default") && !strings.HasPrefix(words, "new")) {
			continue // it would read a file
		}
		// Each lack outweighs all that come before it.
		rank := len(params)
		for i, lacks := range []bool{
			!slices.ContainsFunc(params, isClient) && maker.owner == "",
			!strings.HasPrefix(words, "new"),
			!ast.IsExported(maker.name),
		} {
			if lacks {
				rank += 16 << i
			}
		}
		if best == nil || rank < bestRank {
			best, bestRank = maker, rank
		}
	}
	return best
}

// makes reports whether a function returns a type, perhaps as an interface, and perhaps with an error.
func makes(maker, d *decl) bool {
	results := maker.signature().results
	if len(results) == 0 || len(results) > 2 || len(results) == 2 && results[1].kind() != errorKind || maker.function().Body == nil {
		return false
	}
	if results[0].own() == d {
		return true
	}
	if results[0].kind() != interfaceKind && (results[0].kind() != otherKind || results[0].isPointer()) {
		return false
	}
	for node := range ast.Preorder(maker.function().Body) {
		if literal, ok := node.(*ast.CompositeLit); ok && literal.Type != nil && maker.file.declOf(literal.Type) == d {
			return true
		}
	}
	return false
}

func (a *adapter) construct(d, maker *decl, forHold bool) value {
	callee := value{code: a.name(maker)}
	if owner := maker.file.pkg.named[maker.owner]; owner != nil {
		factory, _, ok := a.make(owner, false)
		if callee = factory.in(receiver(factory) + "." + maker.name); !ok {
			a.refuse(variable{typ: typ{maker.file, maker.function().Recv.List[0].Type}})
		}
	}
	made := a.call(callee, maker.signature())
	made.ofHold = made.ofHold || forHold
	return a.declare(d, made, len(maker.signature().results) == 2)
}

// receiver is the format that lets a method be called on a value.
func receiver(v value) string {
	if strings.HasPrefix(v.code, "&") {
		return "(%s)"
	}
	return "%s"
}

// literal fills in the fields whose purpose is plain, of those that the lock's package uses.
func (a *adapter) literal(t typ, typeName string) value {
	var fields []value
	for _, field := range t.fields() {
		if field.file.pkg != a.take.file.pkg && !ast.IsExported(field.name) || !field.isClient() && !a.mentions(field.name) {
			continue
		}
		if filled, ok := a.field(field); ok {
			fields = append(fields, filled.in(field.name+": %s"))
		}
	}
	return list(fields).in(strings.ReplaceAll(typeName, "%", "%%") + "{%s}")
}

func (a *adapter) field(field variable) (value, bool) {
	_, isMap := field.expr.(*ast.MapType)
	switch known, ok := a.known(field); {
	case ok && field.kind() == boolKind && !ast.IsExported(field.name), // state, such as isRenewing
		ok && known.code == "2" && !ast.IsExported(field.name): // a count so far
		return value{}, false
	case ok:
		return known, true
	case isMap:
		return value{code: a.spell(field.typ) + "{}"}, true
	case field.own() != nil && (field.kind() == structKind || field.kind() == interfaceKind) && !isLogger(field.name) && !slices.Contains(a.making, field.own()):
		return a.object(field), true
	case field.kind() == structKind && field.own() == nil:
		return a.literal(field.typ, a.spell(field.typ)), true
	}
	return value{}, false
}

// mentions reports whether the lock's package selects a field of that name.
func (a *adapter) mentions(field string) bool {
	return slices.ContainsFunc(a.take.file.pkg.files, func(f *file) bool { return strings.Contains(f.text, "."+field) })
}
