package homework

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// maxFileBytes has room for a chat with thousands of full hand-ins.
const maxFileBytes = 128 << 20

// Piece is the part of a file that is one hand-in, or is what is left of one.
type Piece struct {
	Text  []byte
	Line  int  // where it begins, from 1
	Alone bool // the file has no other
}

// These patterns also match the quotes and spaces that chats and word processors put in place of JSON's.
const (
	anyQuote = `["“”„＂]`
	anySpace = `[\s\p{Zs}]*`
	colon    = anyQuote + anySpace + `[:：]` + anySpace
)

var (
	// opening is how a file of ours begins. Inside a JSON string, its quotes would be escaped.
	opening = regexp.MustCompile(`\{` + anySpace + anyQuote + `format` + colon + anyQuote + `locklab-`)
	// closing is how one ends that was copied as one line.
	closing = regexp.MustCompile(`[]}]\}\s*$`)
	// trace is what shows that a line was part of a hand-in.
	trace     = regexp.MustCompile(format + `|` + anyQuote + `(answers|wins|passes|choice|link|files|at|right|steps|hints|finished|reviewed)` + colon)
	jsonLine  = regexp.MustCompile(`^(` + anyQuote + `|[]{}]|\s*$)`)
	nameField = regexp.MustCompile(`name` + colon + anyQuote + `([^"“”„＂\n]+)` + anyQuote + `,` + anySpace + anyQuote + `answers`)
)

// Owner names the student of a piece that Parse refuses, in quotes. It is "" if that part is lost.
func (p Piece) Owner() string {
	if m := nameField.FindSubmatch(p.Text); m != nil {
		return quote(string(m[1]))
	}
	return ""
}

// Split finds the hand-ins in a file. One that was saved from a chat may have several, with other words
// between them. A damaged one is a piece too, so that no student is left out unseen. There is always one piece.
func Split(file io.Reader) ([]Piece, error) {
	saved, err := io.ReadAll(io.LimitReader(transform.NewReader(file, utf.BOMOverride(utf.UTF8.NewDecoder())), maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(saved) > maxFileBytes {
		return nil, i18n.NewError("hand-in.error.file-size", "max", strconv.Itoa(maxFileBytes>>20))
	}
	text := withoutMargins(saved)
	s := splitter{line: 1}
	if json.Valid(text) && !opening.Match(text) { // its fields may be in another order
		return []Piece{{text, 1, true}}, nil
	}
	from := 0
	for _, at := range opening.FindAllIndex(text, -1) {
		s.take(text[from:at[0]])
		from = at[0]
	}
	if s.take(text[from:]); len(s.pieces) == 0 {
		return []Piece{{text, 1, true}}, nil
	}
	s.pieces[0].Alone = len(s.pieces) == 1
	return s.pieces, nil
}

// withoutMargins drops what indents or quotes each line. No JSON string has a line break, so none is changed.
func withoutMargins(saved []byte) []byte {
	text := make([]byte, 0, len(saved))
	for line := range bytes.Lines(saved) {
		text = append(text, bytes.TrimLeftFunc(line, func(r rune) bool { return r == '>' || r != '\n' && unicode.IsSpace(r) })...)
	}
	return text
}

// splitter collects the pieces of a text that is given to it in order.
type splitter struct {
	pieces []Piece
	line   int
}

// take reads a stretch of text that has no opening, except perhaps at its very start.
func (s *splitter) take(text []byte) {
	var whole json.RawMessage
	if opening.Match(text) && json.NewDecoder(bytes.NewReader(text)).Decode(&whole) == nil {
		text = s.cut(text, len(whole), true)
	}
	for len(text) > 0 {
		length := remnantLength(text)
		text = s.cut(text, length, trace.Match(text[:length]) || opening.Match(text[:length]))
	}
}

// cut returns a text without its first bytes, and keeps those as a piece if told to.
func (s *splitter) cut(text []byte, length int, keep bool) []byte {
	if keep {
		s.pieces = append(s.pieces, Piece{Text: text[:length], Line: s.line})
	}
	s.line += bytes.Count(text[:length], []byte("\n"))
	return text[length:]
}

// remnantLength measures the lines at the start of a text that belong together. That is one line of
// other words, or else lines of JSON, up to one that closes a hand-in.
func remnantLength(text []byte) (length int) {
	for line := range bytes.Lines(text) {
		blank, isJSON := len(bytes.TrimSpace(line)) == 0, jsonLine.Match(line) || trace.Match(line)
		if length == 0 && (blank || !isJSON) {
			return len(line)
		}
		if !isJSON {
			break
		}
		if length += len(line); closing.Match(line) {
			break
		}
	}
	return length
}
