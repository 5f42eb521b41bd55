// Package syntax is a Java file as javac has parsed it, and edits that keep every line's number.
package syntax

import (
	"iter"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// Kind is a name from com.sun.source.tree.Tree.Kind.
type Kind string

// The kinds that are asked about.
const (
	Annotation      Kind = "ANNOTATION"
	ArrayType       Kind = "ARRAY_TYPE"
	Assignment      Kind = "ASSIGNMENT"
	Block           Kind = "BLOCK"
	Call            Kind = "METHOD_INVOCATION"
	Cast            Kind = "TYPE_CAST"
	Catch           Kind = "CATCH"
	Class           Kind = "CLASS"
	Enum            Kind = "ENUM"
	Generic         Kind = "PARAMETERIZED_TYPE"
	Identifier      Kind = "IDENTIFIER"
	If              Kind = "IF"
	Import          Kind = "IMPORT"
	Interface       Kind = "INTERFACE"
	Lambda          Kind = "LAMBDA_EXPRESSION"
	Member          Kind = "MEMBER_SELECT"
	Method          Kind = "METHOD"
	MethodReference Kind = "MEMBER_REFERENCE"
	Modifiers       Kind = "MODIFIERS"
	New             Kind = "NEW_CLASS"
	Not             Kind = "LOGICAL_COMPLEMENT"
	Null            Kind = "NULL_LITERAL"
	Package         Kind = "PACKAGE"
	Parentheses     Kind = "PARENTHESIZED"
	Record          Kind = "RECORD"
	Return          Kind = "RETURN"
	Statement       Kind = "EXPRESSION_STATEMENT"
	String          Kind = "STRING_LITERAL"
	Throw           Kind = "THROW"
	Try             Kind = "TRY"
	Variable        Kind = "VARIABLE"
)

// Role is what a node is to its parent, as Outline.java names it.
type Role string

// The roles.
const (
	Argument   Role = "argument"
	Body       Role = "body"
	Callee     Role = "callee"
	Else       Role = "else"
	Extends    Role = "extends"
	Finally    Role = "finally"
	Implements Role = "implements"
	Parameter  Role = "parameter"
	Test       Role = "test"
	Then       Role = "then"
	Type       Role = "type"
	Value      Role = "value"
)

// Constructor is the name of one.
const Constructor = "<init>"

// File is a parsed file.
type File struct {
	source.File
	Root *Node
}

// Node is a part of a file. Its methods that only ask take a nil node for one that has nothing.
type Node struct {
	Kind Kind
	Role Role
	// Name is that of a declaration, an identifier or a selected member. It is a literal's value.
	Name string
	// Start and End count bytes. They are equal for what javac has made up, such as an enum constant's type.
	Start, End int
	File       *File
	Parent     *Node
	Children   []*Node
}

// Is reports whether the node has one of some kinds.
func (n *Node) Is(kinds ...Kind) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// IsType reports whether the node declares a class or the like.
func (n *Node) IsType() bool { return n.Is(Class, Interface, Enum, Record, "ANNOTATION_TYPE") }

// IsField reports whether the node declares one.
func (n *Node) IsField() bool { return n.Is(Variable) && n.Parent.IsType() }

// Text returns the node as it is written.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.File.Text[n.Start:n.End]
}

// Line returns the line on which the node starts. For a declaration that is after its annotations.
func (n *Node) Line() int {
	at := n.Start
	if modifiers := n.First(Modifiers); modifiers != nil && modifiers.End > at {
		at = len(n.File.Text) - len(strings.TrimLeft(n.File.Text[modifiers.End:], " \t\n"))
	}
	return strings.Count(n.File.Text[:at], "\n") + 1
}

// Problem returns one at the node's line.
func (n *Node) Problem(key string, pairs ...string) *source.Problem {
	return source.At(n.File.Name, n.Line(), 0, key, pairs...)
}

func (n *Node) childrenThat(wanted func(*Node) bool) (children []*Node) {
	if n != nil {
		for _, child := range n.Children {
			if wanted(child) {
				children = append(children, child)
			}
		}
	}
	return children
}

// Each returns the children of a kind.
func (n *Node) Each(kind Kind) []*Node {
	return n.childrenThat(func(child *Node) bool { return child.Kind == kind })
}

// First returns the first child of a kind, or nil.
func (n *Node) First(kind Kind) *Node { return append(n.Each(kind), nil)[0] }

// All returns the children with a role.
func (n *Node) All(role Role) []*Node {
	return n.childrenThat(func(child *Node) bool { return child.Role == role })
}

// The returns the child with a role, or nil.
func (n *Node) The(role Role) *Node { return append(n.All(role), nil)[0] }

// Walk gives the node and all that are within it, in the order of the text.
func (n *Node) Walk() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { _ = n == nil || n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.walk(yield) })
}

// Find returns the first node of Walk that is wanted, or nil.
func (n *Node) Find(wanted func(*Node) bool) *Node {
	for node := range n.Walk() {
		if wanted(node) {
			return node
		}
	}
	return nil
}

// Around returns the nearest node that is wanted among those that this one is within, or nil.
func (n *Node) Around(wanted func(*Node) bool) *Node {
	for n = n.Parent; n != nil && !wanted(n); {
		n = n.Parent
	}
	return n
}

// Within reports whether the node is another, or a part of it.
func (n *Node) Within(other *Node) bool {
	return n == other || n.Around(func(outer *Node) bool { return outer == other }) != nil
}

// Owner returns the class that the node is in, or nil.
func (n *Node) Owner() *Node { return n.Around((*Node).IsType) }

// InMethod returns the method that the node is in, or nil.
func (n *Node) InMethod() *Node { return n.Around(func(outer *Node) bool { return outer.Is(Method) }) }

// Receiver returns what comes before the dot of a call or a member, or nil.
func (n *Node) Receiver() *Node {
	if n.Is(Call) {
		n = n.The(Callee)
	}
	if n.Is(Member, MethodReference) {
		return n.Children[0]
	}
	return nil
}

// Calls reports whether the node calls a method that has one of some names.
func (n *Node) Calls(names ...string) bool {
	return n.Is(Call) && slices.Contains(names, n.The(Callee).Name)
}

// Simple returns the name of a type or an annotation, without its package or arguments.
func (n *Node) Simple() string {
	switch {
	case n == nil:
		return ""
	case n.Is(Generic, Annotation):
		return n.Children[0].Simple()
	case n.Is(ArrayType):
		return n.Children[0].Simple() + "[]"
	}
	return n.Name
}

// TypeName returns the simple name of a variable's type, or of a method's result.
func (n *Node) TypeName() string { return n.The(Type).Simple() }

// Has reports whether a declaration is written with a modifier.
func (n *Node) Has(modifier string) bool {
	modifiers := n.First(Modifiers)
	return modifiers != nil && strings.Contains(modifiers.Name, modifier)
}

// Annotated returns a declaration's annotation that has one of some simple names, or nil.
func (n *Node) Annotated(names ...string) *Node {
	return append(n.First(Modifiers).childrenThat(func(a *Node) bool { return slices.Contains(names, a.Simple()) }), nil)[0]
}

// Supertypes returns those that a class names.
func (n *Node) Supertypes() []*Node { return append(n.All(Extends), n.All(Implements)...) }

// Declaration returns the variable that a name stands for, if the file has it in scope.
func (n *Node) Declaration() *Node {
	ofThis := n.Is(Member) && n.Receiver().Text() == "this"
	for scope := n.Parent; scope != nil && (ofThis || n.Is(Identifier)); scope = scope.Parent {
		for _, variable := range scope.Each(Variable) {
			if variable.Name == n.Name && (scope.IsType() || !ofThis && variable.Start < n.Start) {
				return variable
			}
		}
	}
	return nil
}

// Package returns the name of the file's, or "".
func (f *File) Package() string {
	if line := f.Root.First(Package); line != nil {
		return line.Children[len(line.Children)-1].Dotted()
	}
	return ""
}

// Dotted returns a qualified name.
func (n *Node) Dotted() string {
	if n.Is(Member) {
		return n.Receiver().Dotted() + "." + n.Name
	}
	return n.Name
}

// Imports returns what the file imports. The Name of each is its last part, or a star.
func (f *File) Imports() (names []*Node) {
	for _, line := range f.Root.Each(Import) {
		names = append(names, line.Children...)
	}
	return names
}

// Imported returns the qualified name that the file imports under a simple one, or "".
func (f *File) Imported(simple string) string {
	for _, name := range f.Imports() {
		if name.Name == simple {
			return name.Dotted()
		}
	}
	return ""
}

// Types returns the classes that have a name.
func (f *File) Types() (types []*Node) {
	for node := range f.Root.Walk() {
		if node.IsType() && node.Name != "" {
			types = append(types, node)
		}
	}
	return types
}
