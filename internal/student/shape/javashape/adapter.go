package javashape

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// adapter writes the file that calls one pair, with one set of guesses. Its base classes are Adapter.java and Entry.java.
type adapter struct {
	*kept
	pair
	guess guess

	imports  []string
	prepares []string // statements that run once for each acquisition
	// given has what each parameter was given, by its name or else its class, so that a release gets the same.
	given          map[string]value
	unnamed        []string // the parameters that may be an id or a part of the key
	hasKey         bool
	hasSale        bool // whether a callback has been given it
	releasing      bool
	hasDeadline    bool // whether the take is told when the lease ends
	usesBeanMethod bool
	making         []*node // the classes whose objects are being made

	setUpLine, takeLine, releaseLine string
}

func newAdapter(x *index, p pair, guess guess) *adapter {
	return &adapter{kept: newKept(x), pair: p, guess: guess, given: map[string]value{}}
}

func (a *adapter) write(stock string) source.File {
	if a.isEntry() {
		a.guessed = true
		a.sliceEntry(a.take, a.how == aroundCall)
	}
	body := a.body()
	a.finish()
	start := a.start()

	name, base, prepared := source.JavaAdapter, "Adapter", "Take"
	if a.how == aroundStock {
		name, base, prepared = source.JavaEntry, "Entry", "Steps"
	}
	var methods []string
	override := func(heading string, lines ...string) {
		methods = append(methods, "  @Override\n  "+heading+" {\n    "+strings.Join(lines, "\n    ")+"\n  }\n")
	}
	if len(start) > 0 {
		override("protected void start() throws Exception", start...)
	}
	override("protected "+prepared+" prepare() throws Exception", append(a.prepares, body...)...)
	if a.how == aroundStock && stock != "" {
		override("public String stock()", "return "+quote(stock)+";")
	} else if a.how != aroundStock && a.speaksOfReentry() {
		override("protected boolean isReentrant()", "return true;")
	}

	text := "// Lock Lab wrote this file, to call your code. Your own files are beside it.\n"
	if pkg := a.owner.File.Package(); pkg != "" {
		text += "package " + pkg + ";\n"
	}
	slices.Sort(a.imports)
	if len(a.imports) > 0 {
		text += "\nimport " + strings.Join(slices.Compact(a.imports), ";\nimport ") + ";\n"
	}
	text += fmt.Sprintf("\npublic class %s extends locklab.%s {\n%s}\n", strings.TrimSuffix(name, ".java"), base, strings.Join(methods, "\n"))
	return source.File{Name: name, Text: text}
}

const wrapLock = "return standard(lock);"

// WrapsLock reports whether a source's adapter calls a Lock, and so passes tryLock on to it.
func WrapsLock(src source.Source) bool {
	return slices.ContainsFunc(src.Files(), func(f source.File) bool { return f.Name == source.JavaAdapter && strings.Contains(f.Text, wrapLock) })
}

// quote writes a Java string.
func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(text) + `"`
}

// body returns the last lines of prepare.
func (a *adapter) body() []string {
	a.hasKey = a.namesKey(parameters(a.take))
	var receiver, made string
	if a.take.Has("static") {
		receiver = a.spell(a.owner)
	} else {
		object := a.object(a.owner)
		receiver, made = "lock", "lock = "+unwrapped.Replace(object.code)+"; "
		if a.isEntry() || a.how == fromMaker {
			receiver, made = "service", ""
		}
		a.prepares = append(a.prepares, "var "+receiver+" = "+object.code+";")
	}
	take := a.call(receiver, a.take)
	a.takeLine, a.releasing = made+unwrapped.Replace(take), true

	switch a.how {
	case asLock:
		a.releaseLine = "lock.unlock()"
		return []string{wrapLock}
	case fromMaker:
		a.takeLine, a.releaseLine = "lock = "+a.takeLine+"; lock.lock()", "lock.unlock()"
		return []string{"var lock = " + take + ";", wrapLock}
	case aroundStock:
		return []string{"return () -> " + take + ";"}
	case byCallback, aroundCall:
		return []string{"return () -> untilHeld(() -> " + take + ");"}
	case byHandle:
		receiver = "got"
	case bySibling:
	}
	release := receiver + "." + a.releaseName + "()"
	if a.release != nil {
		release = a.call(receiver, a.release)
	}
	lines := []string{"return () -> {"}
	if a.hasDeadline {
		const deadline = "deadline = System.currentTimeMillis() + ttl.toMillis();"
		lines, a.setUpLine = append(lines, "  long "+deadline), a.setUpLine+deadline+" "
	}
	if a.releaseLine = unwrapped.Replace(release); a.take.TypeName() == "void" {
		return append(lines, "  "+take+";", "  return () -> "+release+";", "};")
	}
	if strings.Contains(release, "got") {
		a.takeLine = made + "got = " + unwrapped.Replace(take)
	}
	return append(lines, "  var got = "+take+";", "  return "+a.yes()+" ? () -> "+release+" : null;", "};")
}

// unwrapped shortens a call for the two lines that say how the lock is called.
var unwrapped = strings.NewReplacer("(int) ", "", "(long) ", "")

var saysYes = regexp.MustCompile(`^(is |get |has )?(lock )?(locked|success|successful|succeeded|acquired|held|ok)$`)

// yes returns the test of a take's result. A result that may say no in a way of its own is refused.
func (a *adapter) yes() string {
	result := a.take.The(syntax.Type)
	returns := func(wanted func(*node) bool) bool {
		return a.take.Find(func(n *node) bool {
			return n.Is(syntax.Return) && n.InMethod() == a.take && slices.ContainsFunc(n.Children, wanted)
		}) != nil
	}
	var isFixed func(*node) bool
	isFixed = func(n *node) bool {
		if n.Is("CONDITIONAL_EXPRESSION") {
			return slices.ContainsFunc(n.Children[1:], isFixed)
		}
		variable := a.variable(n)
		return n.Is(syntax.String) && n.Name != "" || variable.IsField() && variable.Has("final") && variable.The(syntax.Value).Is(syntax.String)
	}
	plain := true
	switch handle := a.class(result); {
	case kindOf(result) == boolKind, result.Simple() == "Optional":
	case kindOf(result) == textKind:
		plain = !returns(isFixed)
	case kindOf(result) == numberKind:
		plain = strings.Contains(a.releaseLine, "got")
	case handle != nil:
		if flag := a.flagOf(handle); flag != "" {
			return "got != null && got." + flag + "()"
		}
		hasFlag := first(handle.Each(syntax.Variable), func(f *node) bool { return kindOf(f.The(syntax.Type)) == boolKind }) != nil
		saysNo := a.take.Find(func(n *node) bool { return n.Is(syntax.Null, syntax.Throw) }) != nil
		plain = !handle.Is(syntax.Enum) && (saysNo || !hasFlag && a.how == byHandle)
	default:
		plain = a.how == byHandle || slices.Contains([]string{"RLock", "Lock"}, result.Simple()) ||
			a.isClient(result) && returns(func(n *node) bool { return n.Is(syntax.Null) })
	}
	if !plain {
		a.refuse(a.take.Problem("shape.result", "type", result.Simple(), "name", a.take.Name))
	}
	return "isYes(got)"
}

// flagOf returns the method with which a handle says whether it has the lock, or "".
func (a *adapter) flagOf(handle *node) string {
	for _, member := range slices.Concat(a.callable(handle, a.owner.File.Package()), handle.Each(syntax.Variable)) {
		name := member.Name
		if member.IsField() && !handle.Is(syntax.Record) {
			name = member.Getter()
		}
		if kindOf(member.The(syntax.Type)) == boolKind && len(parameters(member)) == 0 && saysYes.MatchString(shape.Words(name)) {
			a.member(member)
			return name
		}
	}
	return ""
}

func (a *adapter) call(receiver string, method *node) string {
	a.member(method)
	return receiver + "." + method.Name + "(" + a.arguments(parameters(method)).code + ")"
}

// spell returns a class's name as the adapter can write it.
func (a *adapter) spell(class *node) string {
	a.keepClass(class)
	if outer := class.Owner(); outer != nil {
		return a.spell(outer) + "." + class.Name
	}
	if pkg := class.File.Package(); pkg != a.owner.File.Package() {
		return a.imported(pkg + "." + class.Name)
	}
	return class.Name
}

func (a *adapter) imported(qualified string) string {
	a.imports = append(a.imports, qualified)
	return qualified[strings.LastIndex(qualified, ".")+1:]
}

// start returns what Spring would have done before any request came.
func (a *adapter) start() (lines []string) {
	if template := a.template(); template != nil && usesTemplate(a.classes) {
		lines = append(lines, "var template = new "+a.imported(clients["RedisTemplate"])+"<Object, Object>(); // as in "+template.method.File.Name)
		for _, each := range template.serializers {
			lines = append(lines, fmt.Sprintf("template.%s(new %s());", each.setter, a.imported("org.springframework.data.redis.serializer."+each.class)))
		}
		lines = append(lines, "provide(template, "+cmp.Or(template.nameForStrings, "null")+");")
	}
	for _, class := range a.classes {
		if slices.Contains(a.started, class) {
			lines = append(lines, "bean("+a.spell(class)+".class);")
		} else if first(class.Each(syntax.Variable), func(f *node) bool {
			return a.members[f] && f.Has("static") && !f.Has("final") && f.The(syntax.Value) == nil && a.isClient(f.The(syntax.Type))
		}) != nil && (class.Has("public") || class.File.Package() == a.owner.File.Package()) && !class.Has("private") {
			lines = append(lines, "wireStatics("+a.spell(class)+".class);")
		}
	}
	return lines
}
