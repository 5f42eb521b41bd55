package web

import (
	"html"
	"path"
	"strings"

	"github.com/a-h/templ"
	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// sourceLine is one highlighted line.
type sourceLine struct {
	html string
	// hint is set on the comment that says where the bug lives. It would give
	// the lesson away, so the page keeps it folded until the bug has shown itself.
	hint bool

	spare bool // a translated comment has left it empty

	callsTryLock bool
}

// highlighted caches the highlighted files. It has room for every embedded one, and students' files share the rest.
var highlighted = memo.Weighted(8<<20, func(key fileIn, lines []sourceLine) int {
	const lineBytes = 32
	size := len(key.file.Text)
	for _, line := range lines {
		size += lineBytes + len(line.html)
	}
	return size
})

type fileIn struct {
	file versions.File
	lang i18n.Lang
}

// highlight returns a file's lines, with its comments in a language.
func highlight(file versions.File, lang i18n.Lang) []sourceLine {
	lines, _ := highlighted.Get(fileIn{file, lang.Tag()}, func() ([]sourceLine, error) { return colour(file, lang), nil })
	return lines
}

// Code renders a whole file, highlighted, for a <pre>.
func Code(file versions.File, lang i18n.Lang) templ.Component {
	var lines []string
	for _, line := range highlight(file, lang) {
		if !line.spare {
			lines = append(lines, line.html)
		}
	}
	return templ.Raw("<code>" + strings.Join(lines, "\n") + "</code>")
}

func colour(file versions.File, lang i18n.Lang) []sourceLine {
	source, spare := translateComments(file.Text, lang)
	lexer := lexers.Get(strings.TrimPrefix(path.Ext(file.Path), "."))
	tokens, _ := chroma.Tokenise(chroma.Coalesce(lexer), nil, source) // fails only for a broken lexer
	var lines []sourceLine
	for i, lineTokens := range chroma.SplitTokensIntoLines(tokens) {
		line := sourceLine{spare: spare[i]}
		for _, token := range lineTokens {
			text := html.EscapeString(strings.TrimSuffix(token.Value, "\n"))
			if class := tokenClass(token.Type); class != "" && text != "" {
				text = `<i class="` + class + `">` + text + `</i>`
			}
			line.html += text
			line.hint = line.hint || strings.HasPrefix(token.Value, "// BUG:") || strings.HasPrefix(token.Value, "-- BUG:")
			line.callsTryLock = line.callsTryLock || token.Value == "tryLock"
		}
		lines = append(lines, line)
	}
	return lines
}

func tokenClass(t chroma.TokenType) string {
	switch {
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord:
		return "k"
	case t.InCategory(chroma.Comment):
		return "c"
	case t.InCategory(chroma.Literal):
		return "s"
	case t == chroma.NameFunction:
		return "f"
	}
	return ""
}
