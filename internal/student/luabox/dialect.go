package luabox

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// gopher-lua reads a looser language than Redis's Lua 5.1. This file goes through a
// script's words first, and refuses what Redis would.

var (
	// The flags that make no difference to one server with room to spare.
	harmlessFlag = `(allow-oom|allow-stale|no-cluster|allow-cross-slot-keys)`
	goodShebang  = regexp.MustCompile(`^#!lua(\s+flags=(` + harmlessFlag + `(,` + harmlessFlag + `)*)?)*\s*$`)

	longBracket  = regexp.MustCompile(`^(?:--)?\[(=*)\[`)
	luaWord      = regexp.MustCompile(`^(?s:\s+|--[^\r\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.\.\.?|\.?\d[\d.]*(?:[eE][+-]?)?\w*|\w+|::|.)`)
	numeral      = regexp.MustCompile(`^\.?\d`)
	leadingZeros = regexp.MustCompile(`^0+(\d)`)
	identifier   = regexp.MustCompile(`^[A-Za-z_]`)
	keyword      = regexp.MustCompile(`^(and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while)$`)
	rareSpaces   = strings.NewReplacer("\v", " ", "\f", " ")
	escape       = regexp.MustCompile(`(?s)\\(?:(\d{1,3})|.)`)
)

// gotoName stands in for goto while gopher-lua parses. In Lua 5.1 that is an ordinary name.
const gotoName = "goto__"

// toGopherLua returns a script as gopher-lua must be given it, on the same lines, or
// else the step at which Redis would refuse it.
func toGopherLua(source string) (string, *step) {
	if strings.HasPrefix(source, "\uFEFF") {
		return "", &step{Problem: problem{Kind: byteOrderMark}, Line: 1}
	}
	if strings.HasPrefix(source, "#!") {
		shebang, _, ended := strings.Cut(source, "\n")
		if !ended || !goodShebang.MatchString(shebang) {
			return "", &step{Problem: problem{badShebang, strings.TrimSpace(shebang)}, Line: 1}
		}
		source = source[len(shebang):]
	}
	var out strings.Builder
	for r := (wordReader{previous: ";"}); source != ""; {
		text := firstWord(source)
		source = source[len(text):]
		rewritten, refusal := r.read(text)
		if refusal.Kind != "" {
			return "", &step{Problem: refusal, Line: 1 + strings.Count(out.String(), "\n")}
		}
		out.WriteString(rewritten)
	}
	return out.String(), nil
}

// firstWord returns the token, the comment or the space that source begins with.
func firstWord(source string) string {
	opening := longBracket.FindStringSubmatch(source)
	if opening == nil {
		return luaWord.FindString(source)
	}
	closing := "]" + opening[1] + "]"
	if inside, _, closed := strings.Cut(source, closing); closed {
		return inside + closing
	}
	return source
}

// wordReader knows as much of what came before a word as the checks need.
type wordReader struct {
	previous string // the last token
	newLine  bool   // since then
	inHeader bool   // between function and the end of its parameters
}

func (r *wordReader) read(text string) (rewritten string, refusal problem) {
	if isSpace := strings.Trim(text, " \t\r\n\v\f") == ""; isSpace || strings.HasPrefix(text, "--") {
		r.newLine = r.newLine || strings.Contains(text, "\n")
		return rareSpaces.Replace(text), refusal
	}
	refusal = r.check(text)
	r.previous, r.newLine = text, false
	switch {
	case text == "function":
		r.inHeader = true
	case text == ")" && r.inHeader:
		r.previous, r.inHeader = "do", false // a block begins
	case text == "goto":
		text = gotoName
	case numeral.MatchString(text):
		text = leadingZeros.ReplaceAllString(text, "$1") // which gopher-lua would take for octal
	}
	return text, refusal
}

func (r *wordReader) check(text string) problem {
	switch {
	case text == "::", r.previous == "goto" && isName(text):
		return problem{Kind: noGoto}
	case text == ";" && slices.Contains([]string{";", "do", "then", "else", "repeat"}, r.previous):
		return problem{badSyntax, text} // there is no empty statement
	case text == "(" && r.newLine && !r.inHeader && (isName(r.previous) || r.previous == ")" || r.previous == "]"):
		return problem{badSyntax, text} // it could be a call, or a new statement
	case text[0] == '"' || text[0] == '\'':
		for _, found := range escape.FindAllStringSubmatch(text, -1) {
			if code, _ := strconv.Atoi(found[1]); code > 255 {
				return problem{badSyntax, found[0]}
			}
		}
	case numeral.MatchString(text):
		if _, ok := parseNumber(text, 10); !ok { // such as 1then
			return problem{badSyntax, text}
		}
	}
	return problem{}
}

func isName(text string) bool { return identifier.MatchString(text) && !keyword.MatchString(text) }
