package javashape

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

// object returns an expression that makes one of a class. It is the service's only one, unless it is given the key or an id.
func (a *adapter) object(class *node) value {
	name := a.spell(class)
	if class.IsComponent() && !a.namesKey(a.constructorOf(class)) {
		a.keepBean(class)
		return value{code: "bean(" + name + ".class)"}
	}
	if methods := a.factories(class.Name); len(methods) == 1 && methods[0].Annotated("Scope") == nil && !a.guess.byHand && !a.namesKey(a.constructorOf(class)) {
		a.usesBeanMethod, a.guessed = true, true
		a.keepBean(methods[0].Parent)
		a.member(methods[0])
		return value{code: "bean(" + name + ".class)"}
	}
	if constants := class.Each(syntax.Variable); class.Is(syntax.Enum) && len(constants) > 0 {
		a.guessed = a.guessed || class != a.owner
		return value{code: name + "." + constants[0].Name}
	}
	if slices.Contains(a.making, class) || !isConcrete(class) {
		a.refuse(class.Problem("shape.cannot-call", "name", class.Name))
		return value{code: "null"}
	}
	a.making = append(a.making, class)
	defer func() { a.making = a.making[:len(a.making)-1] }()

	var made value
	given := a.constructorOf(class)
	if factory := a.factoryOf(class); factory != nil {
		a.member(factory)
		given = parameters(factory)
		made = a.arguments(given).in(name + "." + factory.Name + "(%s)")
	} else {
		a.construct(class, len(given))
		made = a.arguments(given).in("new " + name + "(%s)")
	}
	if fields := a.leftToSetters(class, given); len(fields) > 0 {
		return a.setUp(class, made, fields)
	}
	if made.ofHold {
		return made.in("wired(%s)")
	}
	return made.in("once(" + name + ".class, () -> %s)")
}

// setterOf returns the name of the public method that sets a field, or "".
func setterOf(field *node) string {
	written := first(field.Parent.Each(syntax.Method), func(m *node) bool {
		return strings.EqualFold(m.Name, "set"+field.Name) && len(parameters(m)) == 1 && isPublic(m)
	})
	if written != nil {
		return written.Name
	}
	return field.Setter()
}

// leftToSetters returns the fields that only a setter fills in, if that is the only way to tell an object its key.
func (a *adapter) leftToSetters(class *node, given []*node) []*node {
	hasKey := func(field *node) bool {
		return a.namesKey([]*node{field}) || a.namesKey(a.class(field.The(syntax.Type)).InstanceFields())
	}
	fields := slices.DeleteFunc(class.InstanceFields(), func(field *node) bool {
		setElsewhere := class.Find(func(n *node) bool {
			return n.Is(syntax.Assignment) && n.Children[0].Declaration() == field && (n.InMethod() == nil || n.InMethod().Name != setterOf(field))
		}) != nil
		kind := kindOf(field.The(syntax.Type))
		isNeeded := hasKey(field) || kind == unitKind || kind == textKind && shape.TextRole(field.Name) == shape.ID ||
			(kind == numberKind || kind == durationKind) && shape.NumberRole(field.Name) != shape.Unknown
		return !isNeeded || setElsewhere || setterOf(field) == "" || field.The(syntax.Value) != nil || field.Injection() != nil ||
			field.Annotated("Value") != nil || first(given, named(field.Name)) != nil
	})
	if a.hasKey || a.namesKey(given) || first(fields, hasKey) == nil {
		return nil
	}
	return fields
}

// setUp makes an object for one acquisition, and calls the setters of some fields.
func (a *adapter) setUp(class *node, made value, fields []*node) value {
	a.guessed = true
	object := a.variableFor("the"+class.Name, made.in("wired(%s)").code)
	a.setUpLine += object.code + " = " + made.code + "; "
	hasUnit := first(fields, func(field *node) bool { return kindOf(field.The(syntax.Type)) == unitKind }) != nil
	for _, field := range fields {
		a.member(field)
		a.calls = append(a.calls, call{class, setterOf(field), 1})
		line := object.code + "." + setterOf(field) + "(" + a.argument(field, hasUnit).code + ");"
		a.prepares, a.setUpLine = append(a.prepares, line), a.setUpLine+line+" "
	}
	return object
}

// constructorOf returns the parameters of the one that is told what a lock must know, and least else.
func (a *adapter) constructorOf(class *node) []*node {
	choices := class.LombokConstructors()
	if class.Is(syntax.Record) {
		choices = append(choices, class.InstanceFields())
	}
	for _, constructor := range class.Constructors() {
		if !constructor.Has("private") {
			choices = append(choices, parameters(constructor))
		}
	}
	worth := func(choice []*node) (score int) {
		for _, parameter := range choice {
			switch typ := parameter.The(syntax.Type); {
			case a.isClient(typ), turnsOn(parameter.Name), !a.hasKey && a.namesKey([]*node{parameter}) && !class.IsComponent():
				score += 3
			case kindOf(typ) == otherKind && a.class(typ) == nil:
				score -= 9
			case a.class(typ) != nil && isAboutLocks(typ.Simple()):
				score++
			default:
				score--
			}
		}
		return score
	}
	slices.SortStableFunc(choices, func(p, q []*node) int { return worth(q) - worth(p) })
	return append(choices, nil)[0]
}

// factoryOf returns the static method that makes a class whose constructors are all private, or nil.
func (a *adapter) factoryOf(class *node) *node {
	if all := class.Constructors(); len(all) == 0 || first(all, func(c *node) bool { return !c.Has("private") }) != nil {
		return nil
	}
	factory := first(class.Each(syntax.Method), func(m *node) bool { return m.Has("static") && !m.Has("private") && m.TypeName() == class.Name })
	if factory == nil && len(class.LombokConstructors()) == 0 {
		a.refuse(class.Constructors()[0].Problem("shape.cannot-call", "name", "new "+class.Name))
	}
	return factory
}
