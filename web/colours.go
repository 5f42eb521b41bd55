package web

import (
	"html"
	"regexp"
	"strings"
	"sync"
)

// lightColours replaces each of base.css's variables, as an attribute uses it, with its first value.
var lightColours = sync.OnceValue(func() *strings.Replacer {
	sheet, _ := embedded.ReadFile("base.css")
	var pairs []string
	for _, found := range regexp.MustCompile(`(--[\w-]+): ([^;]+);`).FindAllStringSubmatch(string(sheet), -1) {
		pairs = append(pairs, `="var(`+found[1]+`)"`, `="`+html.EscapeString(found[2])+`"`)
	}
	return strings.NewReplacer(pairs...)
})

// WithLightColours writes the light theme's colours and fonts into a drawing, which can then leave the page.
func WithLightColours(svg string) string { return lightColours().Replace(svg) }
