package javashape

import (
	"regexp"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
)

// What a project's lock has around it that no run depends on: what it logs and measures, and how it names its threads.

var jdkException = regexp.MustCompile(`^(|Runtime|Interrupted|Illegal\w+|UnsupportedOperation|NullPointer|NumberFormat|Timeout|Execution|IO)Exception$`)

// isForeign reports whether a name is that of a library's class which a run does not have.
func (x *index) isForeign(name *node) bool {
	if !name.Is(syntax.Identifier) || !isCapitalized(name.Name) || len(name.Name) == 1 || x.class(name) != nil {
		return false
	}
	imported := name.File.Imported(name.Name)
	return !jdkException.MatchString(name.Name) && (!x.toolchain.Knows(name.Name) || imported != "" && !x.toolchain.KnowsImport(imported))
}

// isFrom reports whether a type is imported from a package, or is a part of one that is.
func isFrom(typ *node, prefix string) bool {
	if typ == nil {
		return false
	}
	root := rootOf(typ)
	return strings.HasPrefix(typ.File.Imported(root.Simple()), prefix)
}

// passOverIncidental notes what stands in for a node, if it is one of those.
func (k *kept) passOverIncidental(n *node) {
	const httpStatus = "org.springframework.http.HttpStatus"
	root := rootOf(n)
	switch {
	case k.isMeasuring(n):
		k.drop(n, "")
	case n.Role == syntax.Argument && k.logs(n.Parent) && k.onlyDescribes(n):
		k.replace(n, `"…"`)
	case n.Is(syntax.Statement) && n.Children[0].Calls("addShutdownHook"):
		k.drop(n, "")
	case n.Calls("availableProcessors"):
		k.replace(n, "4")
	case n.Role == syntax.Type && n.Simple() == "NamedThreadLocal" && k.class(n) == nil:
		k.replace(n, "ThreadLocal"+oneLine(strings.TrimPrefix(n.Text(), n.Simple())))
		for _, name := range n.Parent.All(syntax.Argument) {
			k.replace(name, "")
		}
		for _, argument := range n.Children[min(len(n.Children), 1):] {
			k.walk(argument)
		}
	case n.Is(syntax.New) && n.Parent.Is(syntax.Throw) && k.isOnlyThrown(n):
		cause := first(n.All(syntax.Argument), func(given *node) bool {
			return given.Declaration() != nil && given.Declaration().Parent.Is(syntax.Catch)
		})
		k.replace(n, "new RuntimeException("+strings.TrimSuffix(quote(n.TypeName())+", "+cause.Text(), ", ")+")")
	case k.makesThreadFactory(n):
		k.replace(n, "((java.util.concurrent.ThreadFactory) Thread::new)") // no executor asks it for a thread
	case n.Calls("value") && root.Is(syntax.Identifier) && isFrom(root, httpStatus):
		k.replace(n, "0")
	case n.Is(syntax.Member) && n.Role != syntax.Callee && isFrom(n, httpStatus):
		k.replace(n, "null")
	case n.Role == syntax.Type && isFrom(n, httpStatus):
		k.replace(n, "Object")
	}
}

func (k *kept) logs(call *node) bool {
	target := call.Receiver()
	if !call.Is(syntax.Call) || !call.Parent.Is(syntax.Statement) || target == nil {
		return false
	}
	variable := k.variable(target)
	return isLogger(variable) || variable == nil && target.Name == "log" || target.Text() == "System.out" || target.Text() == "System.err"
}

// onlyDescribes reports whether what is logged needs a class that a run lacks, and does nothing that a run could show.
func (k *kept) onlyDescribes(argument *node) bool {
	needsOne := argument.Find(func(n *node) bool {
		if variable := k.variable(n); variable != nil {
			return variable.IsField() && k.isForeign(variable.The(syntax.Type))
		}
		return n.Name != strings.ToUpper(n.Name) && k.isForeign(n) || n.Name == "JSON" && k.isForeign(n)
	}) != nil
	return needsOne && argument.Find(func(n *node) bool {
		isOwnCall := n.Is(syntax.Call) && (n.Receiver() == nil || k.isClient(k.typeOf(n.Receiver())) || k.class(k.typeOf(n.Receiver())) != nil)
		return isOwnCall || strings.HasSuffix(string(n.Kind), "ASSIGNMENT") || strings.HasSuffix(string(n.Kind), "CREMENT")
	}) == nil
}

var mayBeCaught = regexp.MustCompile(`^(java|redis|io\.lettuce|org\.redisson|org\.springframework\.(dao|data))\.`)

// isOnlyThrown reports whether any exception will do for one that is made, since a run lacks its class. One
// of a Redis client's will not, as the lock may catch its superclass. Nor will one whose arguments use the client.
func (k *kept) isOnlyThrown(made *node) bool {
	typ := made.The(syntax.Type)
	imported := typ.File.Imported(typ.Name)
	return imported != "" && !mayBeCaught.MatchString(imported) && k.isForeign(typ) && made.Find(func(n *node) bool { return k.isClient(k.typeOf(n)) }) == nil
}

// isMeasuring reports whether a statement only feeds Micrometer. One that gives it code to time is not.
func (x *index) isMeasuring(n *node) bool {
	const micrometer = "io.micrometer."
	switch {
	case n.Is(syntax.Variable) && n.Parent.Is(syntax.Block):
		return isFrom(n.The(syntax.Type), micrometer)
	case !n.Is(syntax.Statement):
		return false
	}
	root := rootOf(n.Children[0])
	if variable := x.variable(root); variable != nil {
		root = variable.The(syntax.Type)
	}
	runsCode := n.Find(func(part *node) bool {
		return part.Calls("record", "recordCallable") && first(part.All(syntax.Argument), func(code *node) bool {
			return code.Is(syntax.Lambda, syntax.MethodReference) || x.isCallback(x.variable(code))
		}) != nil
	}) != nil
	return isFrom(root, micrometer) && !runsCode
}

var threadFactory = regexp.MustCompile(`ThreadFactory(Builder)?$`)

// makesThreadFactory reports whether an expression makes one of a library's, with new or with a builder.
func (k *kept) makesThreadFactory(n *node) bool {
	if !n.Is(syntax.New) && !n.Calls("build", "defaultThreadFactory") {
		return false
	}
	maker := rootOf(n)
	if maker.Is(syntax.New) {
		maker = rootOf(maker.The(syntax.Type))
	}
	isBuilder := n.Is(syntax.New) && strings.HasSuffix(n.TypeName(), "Builder")
	return n.Calls("defaultThreadFactory") || !isBuilder && threadFactory.MatchString(maker.Name) && k.isForeign(maker)
}
