package javashape

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

// An entry's lock is often named after an order or a user, or set up by an annotation. Every sale
// of a run is for the same thing, so constants can stand in for those. None may stand in for an owner's id.

var (
	keyVariable = regexp.MustCompile(`\bkey$|^lock( name)?$`)
	plainNumber = regexp.MustCompile(`^[-\d_ *]+[Ll]?(\s*\*\s*[\d_]+[Ll]?)*$`)
)

func isKeyVariable(variable *node) bool {
	return variable.Is(syntax.Variable) && variable.TypeName() == "String" && variable.The(syntax.Value) != nil &&
		keyVariable.MatchString(shape.Words(variable.Name)) && shape.TextRole(variable.Name) == shape.Key
}

// isName reports whether an expression is the name of a lock or a key.
func (s *slicer) isName(n *node) bool {
	switch {
	case n.Role == syntax.Value:
		return isKeyVariable(n.Parent)
	case n.Role != syntax.Argument || n != n.Parent.The(syntax.Argument):
		return false
	}
	isForLock := s.usesLock(n.Parent) || n.Parent.Is(syntax.New) && isAboutLocks(n.Parent.TypeName())
	return n.Parent.Calls("getLock", "getFairLock", "getReadWriteLock") || isForLock && isJoinedText(n)
}

func isJoinedText(n *node) bool {
	return n.Is("PLUS") && slices.ContainsFunc(n.Children, func(part *node) bool {
		return part.Is(syntax.String) || part.Name != "" && part.Name == strings.ToUpper(part.Name) && isCapitalized(part.Name) || isJoinedText(part)
	})
}

// fixName puts a constant in the place of each part of a name that comes from business. Parts that are written alike get the same one.
func (s *slicer) fixName(n *node) {
	switch {
	case !s.isOutside(n):
	case n.Is("PLUS", syntax.Parentheses):
		for _, part := range n.Children {
			s.fixName(part)
		}
	default:
		s.replace(n, quote(s.constantFor(n)))
	}
}

func (s *slicer) constantFor(n *node) string {
	if !slices.Contains(s.constants, n.Text()) {
		s.constants = append(s.constants, n.Text())
	}
	return strconv.Itoa(slices.Index(s.constants, n.Text()) + 1)
}

// fixVariable gives a constant to one that the lock uses only in its name.
func (s *slicer) fixVariable(variable *node) {
	switch given := variable.The(syntax.Value); strings.ToLower(variable.TypeName()) {
	case "string":
		s.fixName(given)
	case "long":
		s.replace(given, s.constantFor(given)+"L")
	default:
		s.replace(given, s.constantFor(given))
	}
}

// isOnlyInName reports whether a variable can be any constant, since the lock has it in its name and nowhere else.
func (s *slicer) isOnlyInName(variable *node) bool {
	if !slices.Contains([]string{"String", "long", "Long", "int", "Integer"}, variable.TypeName()) || variable.The(syntax.Value) == nil {
		return false
	}
	found := isKeyVariable(variable)
	for _, use := range s.uses(variable) {
		next := use.Around(func(n *node) bool { return n.Is(syntax.Variable) })
		switch {
		case s.isName(use), use.Around(s.isName) != nil, next != nil && next != variable && s.isOnlyInName(next):
			found = true
		case !isKeyVariable(variable) && (use.Around(s.usesLock) != nil || next != nil && next != variable && s.isNeededByLock(next)):
			return false
		}
	}
	return found
}

// applyDefaults has an aspect run as for an annotation that sets nothing.
func (s *slicer) applyDefaults() {
	for call := range s.method.Walk() {
		if annotation := s.class(s.typeOf(call.Receiver())); call.Is(syntax.Call) && annotation.Is("ANNOTATION_TYPE") {
			if code := defaultOf(first(annotation.Each(syntax.Method), named(call.The(syntax.Callee).Name))); code != "" {
				s.replace(call, code)
			}
		}
	}
}

// defaultOf returns the code for an annotation's element, or "" if there is no telling. A name may have no default.
func defaultOf(element *node) string {
	if element == nil {
		return ""
	}
	given := element.Children[len(element.Children)-1]
	switch kind := kindOf(element.The(syntax.Type)); {
	case kind == textKind && given.Is(syntax.String) && given.Name != "", kind == boolKind && given.Is("BOOLEAN_LITERAL"):
		return given.Text()
	case kind == textKind && (element.Name == "value" || shape.TextRole(element.Name) != shape.ID):
		return quote(element.Name)
	case given.Role == syntax.Type:
		return ""
	case kind == unitKind:
		return "java.util.concurrent.TimeUnit." + given.Name
	case kind == numberKind && plainNumber.MatchString(given.Text()):
		return "locklab.Caller.chosen((" + element.TypeName() + ") (" + oneLine(given.Text()) + "))"
	}
	return ""
}
