package tidy

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

var (
	looksLikeGo   = regexp.MustCompile(`(?m)^\s*(package \w+\s*(//.*)?$|func[ (])`)
	goPackage     = regexp.MustCompile(`(?m)^\s*package (\w+)`)
	goImport      = regexp.MustCompile(`(?m)^\s*import\b`)
	publicType    = regexp.MustCompile(`(?m)^\s*public\s+(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s+(\w+)`)
	looksLikeJava = regexp.MustCompile(`(?s)\{.*;`)
	anyClass      = regexp.MustCompile(`(?m)^[\w \t@]*\bclass\s+(\w+)`)
)

// Pasted makes a file of text that has no name, to go with some others. It tells Go from Java, and
// gives a piece of code what a whole file would have around it. It reports false for text that is neither.
func Pasted(text string, others []source.File) (source.File, bool) {
	text = strings.TrimPrefix(text, "\ufeff")
	if !looksLikeGo.MatchString(text) {
		return pastedJava(text), looksLikeJava.MatchString(text)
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
		return file, true
	}
	return withItsImports(file), true
}

func pastedJava(text string) source.File {
	name := cmp.Or(firstGroup(publicType, text), firstGroup(anyClass, text))
	if name == "" {
		name, text = "Pasted", "public class Pasted {\n"+fieldsFor(text)+text+"\n}\n"
	}
	return withItsImports(source.File{Name: name + ".java", Text: text})
}

// usualFields has the declarations of the fields that a method on its own has most likely left behind.
var usualFields = []struct{ name, declaration string }{
	{"stringRedisTemplate", "@Autowired StringRedisTemplate %s;"},
	{"redisTemplate", "@Autowired StringRedisTemplate %s;"},
	{"redisson", "@Autowired RedissonClient %s;"},
	{"redissonClient", "@Autowired RedissonClient %s;"},
	{"jedisPool", "@Autowired JedisPool %s;"},
	{"log", "static final Logger %s = LoggerFactory.getLogger(Pasted.class);"},
	{"logger", "static final Logger %s = LoggerFactory.getLogger(Pasted.class);"},
}

func fieldsFor(methods string) string {
	var fields strings.Builder
	code := commentOrLiteral.ReplaceAllStringFunc(methods, blanked)
	for _, field := range usualFields {
		used := regexp.MustCompile(`\b` + field.name + `\s*\.`).MatchString(code)
		declared := regexp.MustCompile(`[\w>]\s+` + field.name + `\s*[;=,)]`).MatchString(code)
		if used && !declared {
			fmt.Fprintf(&fields, "    "+field.declaration+"\n", field.name)
		}
	}
	return fields.String()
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
