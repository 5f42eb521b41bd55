package keyspace

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote writes an argument as one would type it in redis-cli: bare when it
// can be, otherwise in double quotes.
func Quote(arg string) string {
	if arg == "" || !utf8.ValidString(arg) || strings.ContainsFunc(arg, needsQuotes) {
		return doubleQuote(arg)
	}
	return arg
}

func needsQuotes(r rune) bool {
	return r == ' ' || r == '"' || r == '\'' || !unicode.IsPrint(r) || Narrow(r) != r
}

// Narrow returns the ASCII that is meant by a curly quote or a full-width
// character outside quotes, and any other rune as it is.
func Narrow(r rune) rune {
	switch {
	case r == '“' || r == '”':
		return '"'
	case r == '‘' || r == '’':
		return '\''
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	}
	return r
}

// escapes are the ones redis-cli reads. It knows no \u, \f or \v, which rules
// out strconv.Quote.
var escapes = map[rune]string{
	'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`, '\a': `\a`, '\b': `\b`,
}

func doubleQuote(s string) string {
	quoted := []byte{'"'}
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		char := s[:size]
		switch {
		case escapes[r] != "":
			quoted = append(quoted, escapes[r]...)
		case unicode.IsPrint(r) && utf8.ValidString(char):
			quoted = append(quoted, char...)
		default:
			for i := range size {
				quoted = fmt.Appendf(quoted, `\x%02x`, char[i])
			}
		}
		s = s[size:]
	}
	return string(append(quoted, '"'))
}

// Text writes a key's contents for a reader: "a" for a string, a → 1 for a hash,
// [a, b] for a list and [a (1), b (2)] for a sorted set.
func (k Key) Text() string {
	var entries []string
	for _, field := range k.Fields {
		entries = append(entries, Quote(field.Name)+" → "+Quote(field.Value))
	}
	for _, item := range k.Items {
		entries = append(entries, Quote(item))
	}
	for _, member := range k.Members {
		entries = append(entries, Quote(member.Name)+" ("+member.ScoreText()+")")
	}
	switch k.Type() {
	case "string":
		return doubleQuote(k.Value)
	case "hash":
		return strings.Join(entries, ", ")
	}
	return "[" + strings.Join(entries, ", ") + "]"
}
