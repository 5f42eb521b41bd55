package classroom

import (
	"crypto/rand"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/locklab-dev/locklab/internal/i18n"
)

const (
	codeLength = 6
	// MaxNameLength is in characters.
	MaxNameLength = 40
)

// newCode leaves out I, O, S and Z, which look like 1, 0, 5 and 2 on a projector.
func newCode() string {
	code := ""
	for len(code) < codeLength {
		code += strings.NewReplacer("I", "", "O", "", "S", "", "Z", "").Replace(rand.Text())
	}
	return code[:codeLength]
}

// IsCode reports whether text has the form of a class's code.
func IsCode(text string) bool { return len(text) == codeLength && CleanCode(text) == text }

// CleanCode reads a code in any letter case or width, with stray spaces or dashes.
func CleanCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, width.Fold.String(typed))
}

// CleanName takes a name in any script, less what would disturb the text around it.
func CleanName(typed string) (string, error) {
	name, ok := cleanLine(typed, MaxNameLength)
	if !ok {
		return "", i18n.NewError("class.error.name", "max", strconv.Itoa(MaxNameLength))
	}
	return name, nil
}

// cleanLine also reports whether anything shows, and whether it is within a length.
func cleanLine(typed string, most int) (string, bool) {
	parts := strings.FieldsFunc(strings.ToValidUTF8(typed, " "), func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	})
	line := strings.Join(parts, " ")
	shows := strings.ContainsFunc(line, func(r rune) bool { return r != ' ' && !unicode.Is(unicode.Cf, r) })
	return line, shows && utf8.RuneCountInString(norm.NFC.String(line)) <= most
}

// SameName reports whether two names differ at most in letter case, Unicode form, spacing, and which apostrophe or middle dot was typed.
func SameName(a, b string) bool { return nameKey(a) == nameKey(b) }

// nameKey uses NFKC, which also undoes the radicals that a PDF gives for some Chinese characters.
func nameKey(typed string) string { return spellingKey(norm.NFKC.String(typed)) }

func spellingKey(typed string) string {
	name, _ := CleanName(typed) // what is no name matches no student's
	return strings.ToLower(lookalikes.Replace(width.Fold.String(name)))
}

var lookalikes = strings.NewReplacer(" ", "", "’", "'", "‘", "'", "•", "·", "・", "·", "‧", "·", ".", "·")
