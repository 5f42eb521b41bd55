package javashape

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
)

// keepBean keeps what Beans.java needs to make a class's object.
func (k *kept) keepBean(class *node) {
	if slices.Contains(k.beans, class) {
		return
	}
	k.beans = append(k.beans, class)
	k.keepClass(class)
	if constructor := springConstructor(class); constructor != nil {
		k.members[constructor] = true // and keepWiring walks what it must of it
	}
}

func springConstructor(class *node) *node {
	all := class.Constructors()
	slices.SortStableFunc(all, func(a, b *node) int { return len(parameters(a)) - len(parameters(b)) })
	return cmp.Or(first(all, func(c *node) bool { return c.Injection() != nil }), append(all, nil)[0])
}

// assignedField returns the field to which a statement gives a parameter and nothing else, or nil.
func assignedField(statement *node) *node {
	if assignment := statement.First(syntax.Assignment); statement.Is(syntax.Statement) && assignment != nil {
		if field, given := assignment.Children[0].Declaration(), assignment.Children[1].Declaration(); field.IsField() && given != nil && given.Role == syntax.Parameter {
			return field
		}
	}
	return nil
}

// wiring returns the statements and parameters of a bean's constructor that the kept fields need.
func (k *kept) wiring(class *node) (constructor *node, statements, given []*node) {
	if constructor = springConstructor(class); constructor == nil || !slices.Contains(k.beans, class) {
		return nil, nil, nil
	}
	// It stays whole if the code itself calls it.
	whole := k.isCalled(class, syntax.Constructor, len(parameters(constructor)), false)
	statements = slices.DeleteFunc(slices.Clone(constructor.The(syntax.Body).Children), func(s *node) bool {
		return !whole && (assignedField(s) != nil && !k.members[assignedField(s)] || k.isMeasuring(s))
	})
	given = slices.DeleteFunc(parameters(constructor), func(p *node) bool {
		return !whole && first(statements, func(s *node) bool { return s.Find(func(n *node) bool { return n.Declaration() == p }) != nil }) == nil
	})
	return constructor, statements, given
}

// keepWiring keeps what a bean's constructor needs.
func (k *kept) keepWiring(class *node) {
	_, statements, given := k.wiring(class)
	for _, fields := range class.LombokConstructors() {
		if slices.Contains(k.beans, class) {
			given = append(given, slices.DeleteFunc(fields, func(field *node) bool { return !k.members[field] })...)
		}
	}
	for _, p := range given {
		if p.Role == syntax.Parameter && p.Annotated("Value") != nil {
			k.settingFor(p) // which may refuse
		} else {
			k.need(p.The(syntax.Type), p.Name)
		}
	}
	for _, each := range slices.Concat(statements, given) {
		if !k.members[each] {
			k.members[each] = true
			k.walk(each)
		}
	}
}

// trimConstructor leaves out the beans that a bean is given, and that the lock does not use. It makes a variable of each setting.
func (k *kept) trimConstructor(class *node) {
	constructor, statements, given := k.wiring(class)
	all := parameters(constructor)
	var texts []string
	for _, p := range given {
		if p.Annotated("Value") == nil || k.isCalled(class, syntax.Constructor, len(all), false) {
			texts = append(texts, oneLine(p.Text()))
		} else {
			k.editsOf(class).Insert(constructor.The(syntax.Body).Start+len("{"), " "+p.The(syntax.Type).Text()+" "+p.Name+" = "+k.settingFor(p)+";")
		}
	}
	if len(texts) == len(all) {
		return
	}
	k.editsOf(class).Splice(all[0].Start, all[len(all)-1].End, strings.Join(texts, ", "))
	for _, statement := range constructor.The(syntax.Body).Children {
		if !slices.Contains(statements, statement) {
			k.editsOf(class).Replace(statement, "")
		}
	}
}

// wire keeps what Spring would give a member, and does what Spring would do for it.
func (k *kept) wire(m *node) {
	k.runInBackground(m)
	switch {
	case m.IsField() && m.Annotated("Value") != nil:
		k.applySetting(m)
	case m.IsField() && m.Parent.Annotated("ConfigurationProperties") != nil:
		k.bindSetting(m)
	case m.IsField() && m.Injection() != nil:
		k.need(m.The(syntax.Type), m.Name)
	case m.Name != syntax.Constructor && (m.Injection() != nil || m.Annotated("Bean") != nil):
		for _, p := range parameters(m) {
			k.need(p.The(syntax.Type), p.Name)
		}
	}
}

// need keeps what makes a bean of a type.
func (k *kept) need(typ *node, name string) {
	class := k.class(typ)
	if k.isClient(typ) || class == nil && (typ.Simple() == "ApplicationContext" || !k.toolchain.Knows(typ.Simple())) {
		return // javac names one that is not known
	}
	factories := k.factories(typ.Simple())
	if len(factories) > 1 {
		factories = slices.DeleteFunc(factories, func(m *node) bool { return m.Name != name })
	}
	var classes []*node
	if class != nil {
		classes = springsChoice(k.implementers(class), typ.Parent)
	}
	switch {
	case len(factories) == 1:
		k.keepBean(factories[0].Parent)
		k.member(factories[0])
	case len(classes) == 1:
		k.keepBean(classes[0])
	default:
		k.refuse(typ.Problem("java.no-bean", "text", typ.Simple()))
	}
}

// springsChoice narrows several classes down by the name that a field or a parameter asks for, by @Primary, and then by its own name.
func springsChoice(classes []*node, asker *node) []*node {
	textIn := func(annotation *node) *node {
		return annotation.Find(func(n *node) bool { return n.Is(syntax.String) })
	}
	isNamed := func(name *node) func(*node) bool {
		return func(class *node) bool {
			own := cmp.Or(textIn(class.Annotated("Component", "Service", "Repository")), class)
			return name != nil && class.IsComponent() && strings.EqualFold(own.Name, name.Name)
		}
	}
	isPrimary := func(class *node) bool { return class.Annotated("Primary") != nil }
	for _, wanted := range []func(*node) bool{
		isNamed(cmp.Or(textIn(asker.Annotated("Qualifier")), textIn(asker.Annotated("Resource")))), isPrimary, isNamed(asker),
	} {
		if chosen := first(classes, wanted); chosen != nil {
			return []*node{chosen}
		}
	}
	return classes
}

// startIfItMust has the service make a bean whose set-up fills in static fields.
func (k *kept) startIfItMust(class *node) {
	if slices.Contains(k.started, class) || !isConcrete(class) || !class.IsComponent() && !k.inherits(class, "ApplicationContextAware") {
		return
	}
	setsStatic := func(m *node) bool {
		isSetUp := m.Injection() != nil || m.Annotated("PostConstruct") != nil || m == springConstructor(class) ||
			m.Name == "setApplicationContext" || m.Name == "afterPropertiesSet"
		return isSetUp && m.Find(func(n *node) bool {
			if !n.Is(syntax.Assignment) {
				return false
			}
			field := first(class.Each(syntax.Variable), named(n.Children[0].Name))
			return field.Has("static") && k.members[field]
		}) != nil
	}
	if first(class.Each(syntax.Method), setsStatic) != nil {
		k.started = append(k.started, class)
		k.keepBean(class)
	}
}

// template is how a project sets up its RedisTemplate.
type template struct {
	method      *node
	serializers []serializer
	// nameForStrings is the bean's name as a literal, if a RedisTemplate<String, String> may be given it.
	nameForStrings string
}

type serializer struct{ setter, class string }

// serializers has the stand-in for each class or method that makes one. For a string or a number, the JSON ones agree.
var serializers = map[string]string{
	"StringRedisSerializer": "StringRedisSerializer", "string": "StringRedisSerializer", "UTF_8": "StringRedisSerializer", "getStringSerializer": "StringRedisSerializer",
	"JdkSerializationRedisSerializer": "JdkSerializationRedisSerializer", "java": "JdkSerializationRedisSerializer",
	"GenericJackson2JsonRedisSerializer": "GenericJackson2JsonRedisSerializer", "Jackson2JsonRedisSerializer": "GenericJackson2JsonRedisSerializer",
	"json": "GenericJackson2JsonRedisSerializer",
}

var setsSerializer = regexp.MustCompile(`^set(Default|Key|Value|HashKey|HashValue)Serializer$`)

// template returns nil unless the project has just one, and each of its serializers is plain to see.
func (x *index) template() *template {
	methods := x.factories("RedisTemplate")
	if len(methods) != 1 {
		return nil
	}
	found := &template{method: methods[0]}
	if typ := found.method.The(syntax.Type); isOfStrings(typ) || !typ.Is(syntax.Generic) {
		found.nameForStrings = quote(found.method.Name)
	}
	for n := range found.method.The(syntax.Body).Walk() {
		switch {
		case n.Is(syntax.New) && n.TypeName() == "StringRedisTemplate", n.Is(syntax.Call) && n.Receiver() == nil && isGivenTemplate(n), n.Is(syntax.If):
			return nil
		case n.Is(syntax.Call) && setsSerializer.MatchString(n.The(syntax.Callee).Name):
			class := x.serializerOf(n.The(syntax.Argument), 0)
			if class == "" {
				return nil
			}
			found.serializers = append(found.serializers, serializer{n.The(syntax.Callee).Name, class})
		}
	}
	return found
}

func isGivenTemplate(call *node) bool {
	return first(call.All(syntax.Argument), func(n *node) bool { return n.Declaration().TypeName() == "RedisTemplate" }) != nil
}

func (x *index) serializerOf(expression *node, depth int) string {
	const deepest = 4
	switch {
	case expression == nil || depth > deepest:
		return ""
	case expression.Declaration() != nil:
		return x.serializerOf(expression.Declaration().The(syntax.Value), depth+1)
	case expression.Is(syntax.New) && x.class(expression.The(syntax.Type)) == nil:
		return serializers[expression.TypeName()]
	case expression.Is(syntax.Call) && expression.Receiver() == nil:
		method := first(expression.Owner().Each(syntax.Method), named(expression.The(syntax.Callee).Name))
		if result := method.The(syntax.Body).First(syntax.Return); result != nil {
			return x.serializerOf(append(result.Children, nil)[0], depth+1)
		}
		return ""
	case expression.Is(syntax.Call):
		return serializers[expression.The(syntax.Callee).Name]
	}
	return serializers[expression.Name]
}

func isOfStrings(typ *node) bool {
	return typ.Is(syntax.Generic) && len(typ.Children) == 3 && typ.Children[1].Name == "String" && typ.Children[2].Name == "String"
}

func usesTemplate(classes []*node) bool {
	return slices.ContainsFunc(classes, func(class *node) bool { return class.Find(named("RedisTemplate")) != nil })
}
