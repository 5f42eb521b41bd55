package javashape

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// kept is the part of a project that a lock needs. It goes by names, so it may keep a little more.
type kept struct {
	*index
	classes []*node
	members map[*node]bool
	// What the code so far refers to.
	calls    []call
	names    map[string]bool
	literals []string
	// beans has the classes that Beans.java makes, and started those of them that set static fields.
	beans, started []*node

	// replaced has the text that stands in for nodes that are passed over.
	replaced map[*node]string
	edits    map[*syntax.File]*syntax.Edits
	entry    *node

	guessed bool
	problem *source.Problem
}

// call is a use of a method. With no class, it may be any that has the name. A count of -1 is any number of arguments.
type call struct {
	class *node
	name  string
	count int
}

func newKept(x *index) *kept {
	return &kept{index: x, members: map[*node]bool{}, names: map[string]bool{}, replaced: map[*node]string{}, edits: map[*syntax.File]*syntax.Edits{}}
}

func (k *kept) refuse(problem *source.Problem) { k.problem = cmp.Or(k.problem, problem) }

func (k *kept) editsOf(n *node) *syntax.Edits {
	if k.edits[n.File] == nil {
		k.edits[n.File] = new(syntax.Edits)
	}
	return k.edits[n.File]
}

func (k *kept) keepClass(class *node) {
	if class == nil || slices.Contains(k.classes, class) || class.Around(func(n *node) bool { return n.Is(syntax.Block) }) != nil {
		return
	}
	k.classes = append(k.classes, class)
	k.keepClass(class.Owner())
	if class.Annotated("Configuration") != nil {
		k.dropSupertypes(class)
	}
	k.guessed = k.guessed || class.Annotated("ConfigurationProperties") != nil
	for _, child := range class.Children {
		if !isMember(child) && !child.Is(syntax.Modifiers) {
			k.walk(child)
		}
	}
	k.construct(k.class(class.The(syntax.Extends)), 0)
}

func isMember(n *node) bool { return n.IsType() || n.Is(syntax.Method, syntax.Variable, syntax.Block) }

func (k *kept) construct(class *node, count int) {
	if class == nil {
		return
	}
	k.keepClass(class)
	k.calls = append(k.calls, call{class, syntax.Constructor, count})
	for _, fields := range class.LombokConstructors() {
		for _, field := range fields {
			k.member(field)
		}
	}
}

func (k *kept) member(m *node) {
	if k.members[m] {
		return
	}
	k.members[m] = true
	k.keepClass(m.Parent)
	if m.Is(syntax.Method) && m.Name != syntax.Constructor {
		k.calls = append(k.calls, call{m.Parent, m.Name, len(parameters(m))}) // for what it overrides, and what overrides it
	}
	k.wire(m)
	k.walk(m)
}

func (k *kept) walk(n *node) {
	if k.passOver(n) || n.Is(syntax.Annotation) || k.stopAtGap(n) {
		return
	}
	switch {
	case n.Is(syntax.String):
		k.literals = append(k.literals, n.Name)
	case n.Is(syntax.Call), n.Is(syntax.MethodReference):
		k.noteCall(n)
	case n.Is(syntax.New):
		k.construct(k.class(n.The(syntax.Type)), len(n.All(syntax.Argument)))
	case n.Is(syntax.Method) && n.Parent.Name == "":
		k.calls = append(k.calls, call{n.Parent, n.Name, len(parameters(n))})
	case n.Is(syntax.Member) && n.Name == "class":
		if class := k.class(n.Receiver()); n.Parent.Calls("getBean") && class != nil {
			k.need(n.Receiver(), "")
		}
	case n.Is(syntax.Identifier, syntax.Member) && n.Role != syntax.Callee:
		if variable := n.Declaration(); variable.IsField() && slices.Contains(k.classes, variable.Parent) {
			k.member(variable)
		} else if variable == nil {
			k.names[n.Name] = true
			k.keepClass(k.class(n))
			k.keepImported(n)
		}
	}
	for _, child := range n.Children {
		k.walk(child)
	}
}

// keepImported keeps the class that a name may come from by a static import.
func (k *kept) keepImported(name *node) {
	for _, imported := range name.File.Imports() {
		if imported.Parent.Name == "static" && (imported.Name == name.Name || imported.Name == "*") {
			if class := k.class(imported.Receiver()); class != nil && first(class.Children, named(name.Name)) != nil {
				k.keepClass(class)
			}
		}
	}
}

func (k *kept) noteCall(n *node) {
	callee, count := n.The(syntax.Callee), len(n.All(syntax.Argument))
	if callee == nil {
		callee, count = n, -1
	}
	receiver := n.Receiver()
	switch typ := k.typeOf(receiver); {
	case callee.Name == "this":
		k.construct(n.Owner(), count)
	case callee.Name == "super":
		k.construct(k.class(n.Owner().The(syntax.Extends)), count)
	case callee.Name == syntax.Constructor:
		k.construct(k.class(receiver), count)
	case receiver == nil, receiver.Text() == "this", receiver.Text() == "super":
		k.keepImported(callee)
		for class := n.Owner(); class != nil; class = class.Owner() {
			if first(k.methods(class), named(callee.Name)) != nil {
				k.calls = append(k.calls, call{class, callee.Name, count})
				return
			}
		}
		k.calls = append(k.calls, call{nil, callee.Name, count})
	case typ != nil && k.class(typ) == nil, receiver.Is(syntax.Call) && strings.HasPrefix(receiver.The(syntax.Callee).Name, "opsFor"):
		// It is a library's, which can only reach the methods in calledByLibraries.
	default:
		k.calls = append(k.calls, call{k.class(typ), callee.Name, count})
	}
}

func (k *kept) isCalled(class *node, name string, count int, variadic bool) bool {
	return slices.ContainsFunc(k.calls, func(c call) bool {
		return c.name == name && (c.count == count || c.count < 0 || variadic) && (c.class == nil || c.class == class ||
			name != syntax.Constructor && (slices.Contains(k.lineage(class), c.class) || slices.Contains(k.lineage(c.class), class)))
	})
}

var calledByLibraries = map[string][]string{
	"Lock":                    {"lock", "lockInterruptibly", "tryLock", "unlock", "newCondition"},
	"Runnable":                {"run"},
	"Thread":                  {"run"},
	"TimerTask":               {"run"},
	"Callable":                {"call"},
	"AutoCloseable":           {"close"},
	"Closeable":               {"close"},
	"Comparable":              {"compareTo"},
	"ThreadFactory":           {"newThread"},
	"MessageListener":         {"onMessage"},
	"RedisCallback":           {"doInRedis"},
	"InitializingBean":        {"afterPropertiesSet"},
	"DisposableBean":          {"destroy"},
	"ApplicationContextAware": {"setApplicationContext"},
}

func (k *kept) isNeeded(m *node) bool {
	class := m.Parent
	switch {
	case m.Is(syntax.Variable):
		sharesLine := first(class.Each(syntax.Variable), func(other *node) bool { return other.Start == m.Start && k.members[other] }) != nil
		return k.names[m.Name] || sharesLine || class.Is(syntax.Record) || class.Is(syntax.Enum) && m.TypeName() == class.Name ||
			k.isCalled(class, m.Getter(), 0, false) || k.isCalled(class, m.Setter(), 1, false) ||
			class.Annotated("Builder") != nil && !m.Has("static") && k.isCalled(class, "builder", 0, false)
	case m.Is(syntax.Block), m.Injection() != nil && m.Name != syntax.Constructor:
		return k.setsUp(m)
	case m.Annotated("PostConstruct") != nil:
		return k.entry == nil || class != k.entry.Parent || k.setsUp(m)
	case m.Annotated("Scheduled") != nil:
		return class.Annotated("Controller", "RestController") == nil && k.setsUp(m)
	}
	given := parameters(m)
	variadic := len(given) > 0 && strings.Contains(given[len(given)-1].Text(), "...")
	return k.isCalled(class, m.Name, len(given), variadic) || m == k.soleMethod(class) || k.overridesLibrary(m)
}

func (k *kept) overridesLibrary(m *node) bool {
	if slices.Contains([]string{"toString", "hashCode", "equals Object"}, signature(m)) {
		return true
	}
	for typ, names := range calledByLibraries {
		if slices.Contains(names, m.Name) && slices.ContainsFunc(k.classes, func(c *node) bool {
			return k.inherits(c, typ) && slices.Contains(k.lineage(c), m.Parent)
		}) {
			return true
		}
	}
	return m.Annotated("Override") != nil && !k.dropsSupertypes(m.Parent) &&
		first(k.lineage(m.Parent)[1:], func(c *node) bool { return first(c.Each(syntax.Method), named(m.Name)) != nil }) == nil
}

// setsUp reports whether some code uses a field that is kept, other than a client that it only calls.
func (k *kept) setsUp(code *node) bool {
	return code.Find(func(n *node) bool {
		field := n.Declaration()
		if n.Is(syntax.Member) && field == nil {
			field = first(code.Parent.Each(syntax.Variable), named(n.Name))
		}
		isAssigned := n.Parent.Is(syntax.Assignment) && n == n.Parent.Children[0]
		return field.IsField() && k.members[field] && (isAssigned || n.Parent.Is(syntax.Member) && !k.isClient(field.The(syntax.Type)) &&
			!isLogger(field) && kindOf(field.The(syntax.Type)) == otherKind)
	}) != nil
}

func isLogger(field *node) bool { return field.TypeName() == "Logger" || field.TypeName() == "Log" }

// finish keeps members until all that the kept code refers to is there.
func (k *kept) finish() {
	for size := -1; size != len(k.members)+len(k.classes)+len(k.beans); {
		size = len(k.members) + len(k.classes) + len(k.beans)
		for _, class := range k.classes {
			for _, m := range class.Children {
				if isMember(m) && !m.IsType() && !k.members[m] && k.isNeeded(m) {
					k.member(m)
				}
			}
			k.startIfItMust(class)
			k.keepWiring(class)
		}
		for i := 0; size == len(k.members)+len(k.classes)+len(k.beans) && i < len(k.classes); i++ {
			k.keepSomeConstructor(k.classes[i])
		}
	}
}

// keepSomeConstructor is for a class that is never made, and would not compile with none.
func (k *kept) keepSomeConstructor(class *node) {
	all := class.Constructors()
	needsOne := class.The(syntax.Extends) != nil || first(class.InstanceFields(), func(f *node) bool { return k.members[f] && f.Has("final") && f.The(syntax.Value) == nil }) != nil
	if len(all) > 0 && needsOne && first(all, func(c *node) bool { return k.members[c] }) == nil {
		k.member(all[0])
	}
}

func (k *kept) usesRedis() bool {
	return slices.ContainsFunc(k.classes, func(class *node) bool {
		return class.File.Root.Find(func(n *node) bool {
			return n.Is(syntax.Identifier, syntax.Member) && isCapitalized(n.Name) && namesRedis.MatchString(n.Name) && k.class(n) == nil
		}) != nil
	})
}

func (k *kept) speaksOfReentry() bool {
	return slices.ContainsFunc(k.classes, func(class *node) bool {
		// A ReentrantLock that it merely uses says nothing.
		return shape.SpeaksOfReentry(class.Name) || shape.SpeaksOfReentry(strings.ReplaceAll(class.File.Text, "ReentrantLock", ""))
	}) || slices.ContainsFunc(k.scripts(), func(f source.File) bool { return shape.SpeaksOfReentry(f.Text) })
}

// scripts returns the Lua files that the code names.
func (k *kept) scripts() (files []source.File) {
	paths := k.project.Visible(".lua")
	for _, literal := range k.literals {
		wanted := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(literal, "classpath:"), "/"), ".lua") + ".lua"
		i := slices.IndexFunc(paths, func(name string) bool { return strings.HasSuffix("/"+name, "/"+wanted) })
		if i < 0 {
			i = slices.IndexFunc(paths, func(name string) bool {
				return strings.HasSuffix(literal, ".lua") && path.Base(name) == path.Base(wanted)
			})
		}
		if i >= 0 && !slices.ContainsFunc(files, func(f source.File) bool { return f.Name == path.Base(wanted) }) {
			if text, err := k.project.Read(paths[i]); err == nil { // or else the run says that it is missing
				files = append(files, source.File{Name: path.Base(wanted), Text: text})
			}
		}
	}
	return files
}

// source returns what is kept, with an adapter. Its error is source.Problems.
func (k *kept) source(adapter source.File) (source.Source, error) {
	if k.problem != nil {
		return source.Source{}, source.Problems{k.problem}
	}
	files := append(k.scripts(), adapter)
	for _, class := range k.classes {
		if class == first(k.classes, func(c *node) bool { return c.File == class.File }) {
			k.dropRest(class.File.Root, 0)
			files = append(files, source.File{Name: class.File.Name, Text: k.editsOf(class).Apply(class.File.Text)})
		}
	}
	return source.New(files...)
}

// dropRest blanks the members that are not kept, each with the comments before it.
func (k *kept) dropRest(owner *node, from int) {
	for _, child := range owner.Children {
		if owner.IsType() && from == 0 && isMember(child) {
			from = child.Start
		}
		switch {
		case !isMember(child):
		case slices.Contains(k.classes, child):
			k.dropRest(child, 0)
			k.trimConstructor(child)
		case !k.members[child]:
			k.editsOf(child).Splice(min(from, child.Start), child.End, "")
		}
		if isMember(child) || !owner.IsType() {
			from = max(from, child.End)
		}
	}
}
