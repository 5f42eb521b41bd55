package javashape

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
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

// setting looks in application.properties, and then in application.yml.
func (x *index) setting(name string) (value string, found bool) {
	for _, file := range slices.Concat(x.project.List(".", ".properties"), x.project.List(".", ".yml"), x.project.List(".", ".yaml")) {
		if !strings.HasPrefix(path.Base(file), "application.") {
			continue
		}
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
