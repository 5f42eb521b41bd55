package tidy

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

var (
	looksLikeGo = regexp.MustCompile(`(?m)^\s*(package \w+\s*(//.*)?$|func[ (])`)
	goPackage   = regexp.MustCompile(`(?m)^\s*package (\w+)`)
	goImport    = regexp.MustCompile(`(?m)^\s*import\b`)
	publicType  = regexp.MustCompile(`(?m)^\s*public\s+(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s+(\w+)`)
	anyClass    = regexp.MustCompile(`(?m)^[\w \t@]*\bclass\s+(\w+)`)
)

// Pasted makes a file of text that has no name, to go with some others. It tells Go from Java, and
// gives a piece of code what a whole file has at its top.
func Pasted(text string, others []source.File) source.File {
	text = strings.TrimPrefix(text, "\ufeff")
	if !looksLikeGo.MatchString(text) {
		return pastedJava(text)
	}
	if !goPackage.MatchString(text) {
		name := "lock"
		for _, other := range others {
			name = cmp.Or(firstGroup(goPackage, other.Text), name)
		}
		text = "package " + name + "\n\n" + text
	}
	file := source.File{Name: "pasted.go", Text: text}
	if goImport.MatchString(text) {
		return file
	}
	return withItsImports(file)
}

func pastedJava(text string) source.File {
	name := cmp.Or(firstGroup(publicType, text), firstGroup(anyClass, text))
	if name == "" {
		name, text = "Pasted", "public class Pasted {\n"+text+"\n}\n"
	}
	return withItsImports(source.File{Name: name + ".java", Text: text})
}

// withItsImports leaves a file as it is if it cannot be a source by itself. Whoever reads it next says why.
func withItsImports(file source.File) source.File {
	src, err := source.New(file)
	if err == nil {
		src, err = Imports(src)
	}
	if err != nil {
		return file
	}
	return src.Files()[0]
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
