package syntax

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// What Spring's and Lombok's annotations mean, where both the compiler and the finder must know.

// IsComponent reports whether Spring would make one object of a class, for the whole service.
func (n *Node) IsComponent() bool {
	return n.Annotated("Component", "Service", "Repository", "Controller", "RestController", "Configuration", "Aspect") != nil && n.Annotated("Scope") == nil
}

// Injection returns the annotation that has Spring fill in a field, or call a method. It is nil if there is none.
func (n *Node) Injection() *Node { return n.Annotated("Autowired", "Resource", "Inject") }

// Setting reads a field's @Value. literal is nil if that names no setting.
func (n *Node) Setting() (literal *Node, name, fallback string, hasFallback bool) {
	literal = n.Annotated("Value").Find(func(node *Node) bool { return node.Is(String) && strings.HasPrefix(node.Name, "${") })
	if literal != nil {
		name, fallback, hasFallback = strings.Cut(strings.TrimSuffix(literal.Name[len("${"):], "}"), ":")
	}
	return literal, name, fallback, hasFallback
}

var shortDuration = regexp.MustCompile(`^(\d+)(ms|s|m|h|)$`)

// Literal returns the code for a setting's text, as Spring would convert that to a type.
func Literal(typeName, text string) string {
	switch parts := shortDuration.FindStringSubmatch(text); {
	case typeName == "String":
		return strconv.Quote(text)
	case typeName == "long", typeName == "Long":
		return text + "L"
	case typeName == "Duration" && parts != nil:
		unit := map[string]string{"": "Millis", "ms": "Millis", "s": "Seconds", "m": "Minutes", "h": "Hours"}[parts[2]]
		return "java.time.Duration.of" + unit + "(" + parts[1] + "L)"
	case typeName == "Duration":
		return "java.time.Duration.parse(" + strconv.Quote(text) + ")"
	}
	return text
}

// InstanceFields returns a class's fields that are not static.
func (n *Node) InstanceFields() []*Node {
	return slices.DeleteFunc(n.Each(Variable), func(field *Node) bool { return field.Has("static") })
}

// IsFinal reports whether a field is, or Lombok's @Value makes it so.
func (n *Node) IsFinal() bool { return n.Has("final") || n.Parent.Annotated("Value") != nil }

// Constructors returns those that a class has written out.
func (n *Node) Constructors() []*Node {
	return slices.DeleteFunc(n.Each(Method), func(m *Node) bool { return m.Name != Constructor })
}

// LombokConstructors returns, for each constructor that Lombok gives a class, the fields that it takes.
func (n *Node) LombokConstructors() (all [][]*Node) {
	written := n.Constructors()
	add := func(takes func(field *Node) bool) {
		fields := slices.DeleteFunc(n.InstanceFields(), func(field *Node) bool { return !takes(field) || field.IsFinal() && field.The(Value) != nil })
		if !slices.ContainsFunc(written, func(m *Node) bool { return len(m.All(Parameter)) == len(fields) }) &&
			!slices.ContainsFunc(all, func(other []*Node) bool { return len(other) == len(fields) }) {
			all = append(all, fields)
		}
	}
	implied := len(written) == 0 && n.Annotated("AllArgsConstructor", "RequiredArgsConstructor", "NoArgsConstructor") == nil
	if n.Annotated("AllArgsConstructor") != nil || implied && n.Annotated("Builder", "Value") != nil {
		add(func(*Node) bool { return true })
	}
	if n.Annotated("RequiredArgsConstructor") != nil || implied && len(all) == 0 && n.Annotated("Data") != nil {
		add(func(field *Node) bool {
			return field.IsFinal() || field.Annotated("NonNull") != nil && field.The(Value) == nil
		})
	}
	if n.Annotated("NoArgsConstructor") != nil {
		add(func(*Node) bool { return false })
	}
	return all
}

// Getter returns the name of the method that Lombok writes to read a field, or "".
func (n *Node) Getter() string {
	switch {
	case n.Annotated("Getter") == nil && (n.Has("static") || n.Parent.Annotated("Getter", "Data", "Value") == nil):
		return ""
	case n.TypeName() == "boolean":
		return n.accessor("is")
	}
	return n.accessor("get")
}

// Setter returns the name of the method that Lombok writes to set a field, or "".
func (n *Node) Setter() string {
	if n.IsFinal() || n.Annotated("Setter") == nil && (n.Has("static") || n.Parent.Annotated("Setter", "Data") == nil) {
		return ""
	}
	return n.accessor("set")
}

func (n *Node) accessor(prefix string) string {
	name := n.Name
	if strings.Contains(n.Parent.Annotated("Accessors").Text(), "fluent") {
		return name
	}
	if rest, found := strings.CutPrefix(name, "is"); found && n.TypeName() == "boolean" && rest != "" && 'A' <= rest[0] && rest[0] <= 'Z' {
		name = rest
	}
	letters := []rune(name)
	return prefix + strings.ToUpper(string(letters[:1])) + string(letters[1:])
}
