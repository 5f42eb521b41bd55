package javashape

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

// private matches the settings that must not get into a link. No run needs them.
var private = regexp.MustCompile(`(?i)pass|pwd|secret|token|credential|auth|user|host|port\b|url|uri\b|address|nodes`)

// applySetting writes what the project's configuration has for a field as the default of its @Value.
func (k *kept) applySetting(field *node) {
	literal, name, _, hasDefault := field.Setting()
	switch value, configured := k.setting(name); {
	case literal != nil && private.MatchString(name):
		k.replace(literal, quote("${"+name+":0}"))
	case literal != nil && configured:
		k.replace(literal, quote("${"+name+":"+value+"}"))
	case !hasDefault && field.The(syntax.Value) == nil:
		k.refuse(field.Problem("shape.unset", "name", field.Name))
	}
}

// settingFor returns the code for what a parameter's @Value would give it.
func (k *kept) settingFor(p *node) string {
	literal, name, value, known := p.Setting()
	if configured, found := k.setting(name); found {
		value, known = configured, true
	}
	switch {
	case literal != nil && private.MatchString(name):
		value = "0"
	case !known:
		k.refuse(p.Problem("shape.unset", "name", p.Name))
	}
	return syntax.Literal(p.TypeName(), value)
}

// bindSetting gives a field of a class with @ConfigurationProperties what the configuration has for it.
func (k *kept) bindSetting(field *node) {
	prefix := field.Parent.Annotated("ConfigurationProperties").Find(func(n *node) bool { return n.Is(syntax.String) })
	if prefix == nil || field.Has("final") || kindOf(field.The(syntax.Type)) == otherKind || kindOf(field.The(syntax.Type)) == unitKind {
		return
	}
	for _, name := range []string{field.Name, strings.ReplaceAll(shape.Words(field.Name), " ", "-")} {
		if value, found := k.setting(prefix.Name + "." + name); found && !private.MatchString(name) {
			if code := syntax.Literal(field.TypeName(), value); field.The(syntax.Value) != nil {
				k.replace(field.The(syntax.Value), code)
			} else {
				k.editsOf(field).Insert(field.End-len(";"), " = "+code)
			}
			return
		}
	}
}

// readsProperty reports whether a call asks a helper of the project's for a setting from a .properties file.
func (k *kept) readsProperty(call *node) bool {
	if !call.Is(syntax.Call) || !call.The(syntax.Argument).Is(syntax.String) || !strings.HasPrefix(call.The(syntax.Callee).Name, "get") {
		return false
	}
	helper := k.class(call.Receiver())
	return first(helper.Each(syntax.Variable), func(field *node) bool {
		return field.Has("static") && (field.TypeName() == "Properties" || field.TypeName() == "ResourceBundle")
	}) != nil
}

// applyProperty puts the setting in the call's place, or else the default that the call gives.
func (k *kept) applyProperty(call *node) {
	arguments := call.All(syntax.Argument)
	method := first(k.methods(k.class(call.Receiver())), named(call.The(syntax.Callee).Name))
	name := arguments[0].Name
	switch value, found := k.settingIn(k.project.Visible(".properties"), name); {
	case method == nil:
	case private.MatchString(name):
		k.replace(call, syntax.Literal(method.TypeName(), "0"))
	case found:
		k.replace(call, syntax.Literal(method.TypeName(), value))
	case len(arguments) == 2:
		k.walk(arguments[1])
		k.replace(call, "("+oneLine(arguments[1].Text())+")")
	default:
		k.refuse(call.Problem("shape.unset", "name", name))
	}
}

// setting looks in application.properties, and then in application.yml.
func (x *index) setting(name string) (value string, found bool) {
	files := slices.Concat(x.project.Visible(".properties"), x.project.Visible(".yml"), x.project.Visible(".yaml"))
	return x.settingIn(slices.DeleteFunc(files, func(file string) bool { return !strings.HasPrefix(path.Base(file), "application.") }), name)
}

func (x *index) settingIn(files []string, name string) (value string, found bool) {
	for _, file := range files {
		if path.Ext(file) == ".properties" {
			value, found = inProperties(x.text(file), name)
		} else if all := map[string]any{}; yaml.Unmarshal([]byte(x.text(file)), &all) == nil {
			value, found = inYAML(all, name)
		}
		if found {
			return value, !strings.Contains(value, "${")
		}
	}
	return "", false
}

func inProperties(text, name string) (value string, found bool) {
	for line := range strings.Lines(text) {
		if key, rest, _ := strings.Cut(line, "="); strings.TrimSpace(key) == name {
			value, found = strings.TrimSpace(rest), true
		}
	}
	return value, found
}

func inYAML(settings map[string]any, name string) (string, bool) {
	for key, value := range settings {
		inner, isMap := value.(map[string]any)
		if rest, within := strings.CutPrefix(name, key+"."); isMap && within {
			if text, found := inYAML(inner, rest); found {
				return text, true
			}
		} else if key == name && !isMap && value != nil {
			return fmt.Sprint(value), true
		}
	}
	return "", false
}
