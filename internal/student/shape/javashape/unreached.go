package javashape

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
)

// stopAtGap lets a branch that needs a library which a run lacks compile all the same, since no run may come
// to it: a helper often has one for each type of value. A run that does come to it is not judged.
func (k *kept) stopAtGap(n *node) (stops bool) {
	isSimple := n.Is(syntax.Statement, syntax.Return, syntax.Throw) || n.Is(syntax.Variable) && n.Parent.Is(syntax.Block)
	if !isSimple || !isInBranch(n) {
		return false
	}
	library := k.gapIn(n)
	stop := "locklab.Caller.lacks(" + quote(library) + ")"
	switch {
	case library == "":
	case n.Is(syntax.Return, syntax.Throw):
		k.replace(n, "throw "+stop+";")
	case !n.Is(syntax.Variable):
		k.replace(n, "{ if (true) throw "+stop+"; }") // javac takes what follows for reachable
	case k.gapIn(n.The(syntax.Type)) != "":
		k.replace(n, "if (true) throw "+stop+";")
	case n.The(syntax.Type) != nil:
		k.walk(n.The(syntax.Type))
		k.replace(n, "if (true) throw "+stop+"; "+oneLine(n.The(syntax.Type).Text())+" "+n.Name+" = "+zeroOf(n.TypeName())+";")
	}
	return k.replaced[n] != ""
}

// isInBranch reports whether a method may return without running a statement. It is false within
// a try that catches a checked exception, since javac wants something there that throws it.
func isInBranch(statement *node) (inBranch bool) {
	catchesChecked := func(clause *node) bool {
		return !slices.Contains([]string{"Throwable", "Exception", "RuntimeException", "InterruptedException"}, clause.First(syntax.Variable).TypeName())
	}
	for n := statement; n.Parent != nil && !n.Is(syntax.Method); n = n.Parent {
		if n.Role == syntax.Body && first(n.Parent.Each(syntax.Catch), catchesChecked) != nil {
			return false
		}
		inBranch = inBranch || n.Role == syntax.Then || n.Role == syntax.Else || n.Is(syntax.Catch, "CASE") ||
			n.Parent.Is(syntax.Block) && first(n.Parent.Children, func(before *node) bool {
				return before.Start < n.Start && before.Is(syntax.If) && endsInLeaving(before.The(syntax.Then))
			}) != nil
	}
	return inBranch
}

// gapIn returns the first class that some code needs, and that is imported from a library which a run lacks. That is "" if there is none.
func (k *kept) gapIn(n *node) string {
	if n == nil || k.passOver(n) {
		return ""
	}
	name := n
	if variable := k.variable(n); variable != nil && n.Role != syntax.Callee {
		if name = variable.The(syntax.Type); name == nil || isLogger(variable) || k.passOver(name) {
			return ""
		}
		if name.Is(syntax.Generic) {
			name = name.Children[0]
		}
	}
	if imported := first(name.File.Imports(), named(name.Name)); name.Is(syntax.Identifier) && imported != nil && imported.Parent.Name != "static" &&
		!isCapitalized(imported.Receiver().Name) && !strings.HasPrefix(imported.Dotted(), "lombok.") && k.class(imported) == nil && !k.toolchain.KnowsImport(imported.Dotted()) {
		return imported.Dotted()
	}
	for _, child := range n.Children {
		if library := k.gapIn(child); library != "" {
			return library
		}
	}
	return ""
}
