package java

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
)

func isJDKAnnotation(node *syntax.Node) bool {
	return node.Is(syntax.Annotation) &&
		slices.Contains([]string{"Override", "SuppressWarnings", "FunctionalInterface", "Deprecated", "SafeVarargs"}, node.Simple())
}

// applyAnnotations drops every annotation but the JDK's, and leaves a mark for Beans.java in the place of Spring's.
func (d *draft) applyAnnotations(node *syntax.Node) {
	if node.IsField() {
		d.applyDefault(node)
	}
	if !node.Is(syntax.Annotation, "TYPE_ANNOTATION") || isJDKAnnotation(node) {
		return
	}
	mark := " "
	switch declared := node.Parent.Parent; {
	case declared == nil:
	case node == declared.Injection() && declared.Annotated("Value") == nil:
		mark = "@locklab.run.Injected "
	case node == declared.Annotated("PostConstruct"), node == declared.Annotated("Bean"):
		mark = "@locklab.run." + node.Simple() + " "
	}
	d.Replace(node, mark)
}

// applyDefault gives a field the default of its @Value.
func (d *draft) applyDefault(field *syntax.Node) {
	_, _, value, found := field.Setting()
	if !found || field.Has("final") || field.The(syntax.Value) != nil {
		return
	}
	d.Insert(field.End-len(";"), " = "+syntax.Literal(field.TypeName(), value))
}
