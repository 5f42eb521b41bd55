package java

import (
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
)

// applyLombok writes what Lombok would for a declaration.
func (d *draft) applyLombok(node *syntax.Node) {
	switch {
	case node.Is(syntax.Method) && node.Annotated("SneakyThrows") != nil:
		d.Wrap(node.The(syntax.Body), "try {", "} catch (Throwable $thrown) { throw locklab.Lombok.sneakyThrow($thrown); }")
	case node.Is(syntax.Variable) && node.Annotated("Cleanup") != nil && node.Parent.Is(syntax.Block):
		d.Insert(node.End, "try {")
		// A later variable's try is the inner one, so its end goes first.
		end := node.Parent.End - len("}")
		var closing syntax.Edits
		closing.Insert(end, fmt.Sprintf("} finally { if (%[1]s != null) %[1]s.close(); }", node.Name))
		d.Edits = append(closing, d.Edits...)
	case node.Is(syntax.Variable) && node.TypeName() == "val":
		d.Replace(node.The(syntax.Type), "final var")
	case node.IsType() && node.Name != "":
		d.addLogger(node)
		if members := d.lombokMembers(node); members != "" {
			d.Insert(node.End-len("}"), ";"+members) // the semicolon ends an enum's constants
		}
	case node.Is(syntax.Method, syntax.Variable) && node.Parent.Annotated("UtilityClass") != nil && !node.Has("static"):
		d.Insert(node.Start, "static ")
	}
}

func (d *draft) addLogger(class *syntax.Node) {
	from, at := "Lombok", 0
	if class.Annotated("Slf4j") == nil {
		from = "Log"
	}
	if line := d.Root.First(syntax.Package); line != nil {
		at = line.End
	}
	if class.Annotated("Slf4j", "Log4j2", "Log4j", "CommonsLog", "Log") != nil {
		d.Insert(at, "import static locklab."+from+".log;")
	}
}

func (d *draft) lombokMembers(class *syntax.Node) string {
	var code strings.Builder
	access := "public"
	if class.Is(syntax.Enum) {
		access = ""
	}
	for _, fields := range class.LombokConstructors() {
		fmt.Fprintf(&code, "%s %s(%s) {%s}", access, class.Name, forEach(fields, "TYPE NAME", ","), forEach(fields, "this.NAME = NAME;", ""))
	}
	// What nothing calls is left out, since it may have a type that is not here.
	wanted := func(name string, parameters int) bool {
		return d.usedAnywhere[name] && !slices.ContainsFunc(class.Each(syntax.Method), func(m *syntax.Node) bool {
			return m.Name == name && len(m.All(syntax.Parameter)) == parameters
		})
	}
	for _, field := range class.Each(syntax.Variable) {
		modifiers, owner := "public ", "this"
		if field.Has("static") {
			modifiers, owner = "public static ", class.Name
		}
		if wanted(field.Getter(), 0) {
			code.WriteString(modifiers + spell(field, "TYPE ") + field.Getter() + spell(field, "() { return NAME; }"))
		}
		result, returning := "void ", ""
		if class.Annotated("Accessors") != nil && owner == "this" {
			result, returning = class.Name+" ", "return this;"
		}
		if wanted(field.Setter(), 1) {
			code.WriteString(modifiers + result + field.Setter() + spell(field, "(TYPE NAME) {") + owner + spell(field, ".NAME = NAME;") + returning + "}")
		}
	}
	if class.Annotated("Builder") != nil && wanted("builder", 0) {
		code.WriteString(builder(class))
	}
	written := slices.ContainsFunc(class.Each(syntax.Method), func(m *syntax.Node) bool { return m.Name == "equals" || m.Name == "hashCode" })
	if class.Is(syntax.Class) && class.Annotated("Data", "Value", "EqualsAndHashCode") != nil && !written {
		code.WriteString(equality(class))
	}
	return code.String()
}

// spell fills in a field's TYPE and NAME.
func spell(field *syntax.Node, pattern string) string {
	return strings.NewReplacer("TYPE", strings.Join(strings.Fields(field.The(syntax.Type).Text()), " "), "NAME", field.Name).Replace(pattern)
}

func forEach(fields []*syntax.Node, pattern, separator string) string {
	var parts []string
	for _, field := range fields {
		parts = append(parts, spell(field, pattern))
	}
	return strings.Join(parts, separator)
}

func builder(class *syntax.Node) string {
	fields := slices.DeleteFunc(class.InstanceFields(), func(field *syntax.Node) bool { return field.IsFinal() && field.The(syntax.Value) != nil })
	name, members := class.Name+"Builder", ""
	for _, field := range fields {
		members += spell(field, "private TYPE NAME")
		if field.Annotated("Default") != nil {
			members += " = " + strings.ReplaceAll(field.The(syntax.Value).Text(), "\n", " ")
		}
		members += "; public " + name + spell(field, " NAME(TYPE NAME) { this.NAME = NAME; return this; }")
	}
	return fmt.Sprintf("public static %[1]s builder() { return new %[1]s(); } public static class %[1]s { %[2]s public %[3]s build() { return new %[3]s(%[4]s); } }",
		name, members, class.Name, forEach(fields, "NAME", ","))
}

// equality has a hash that is the same for all, since one of a field's would follow its address.
func equality(class *syntax.Node) string {
	fields := slices.DeleteFunc(class.InstanceFields(), func(field *syntax.Node) bool { return field.Has("transient") })
	return "public int hashCode() { return 1; } public boolean equals(Object $other) { return $other == this || $other instanceof " + class.Name + " $that" +
		forEach(fields, " && java.util.Objects.deepEquals(this.NAME, $that.NAME)", "") + "; }"
}
