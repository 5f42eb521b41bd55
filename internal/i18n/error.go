package i18n

import "slices"

// Error is a problem that a student may have to read, in any language.
type Error struct {
	Key   string
	pairs []string
	place string
	cause *Error
}

// NewError returns an Error. pairs alternate placeholders and values.
func NewError(key string, pairs ...string) *Error { return &Error{Key: key, pairs: pairs} }

// At returns the error with a place, such as a file and line, in front of its message.
func (e *Error) At(place string) *Error { return &Error{e.Key, e.pairs, place, e.cause} }

// Because returns the error with another's message as its {cause}, in whichever language is asked for.
func (e *Error) Because(cause *Error) *Error { return &Error{e.Key, e.pairs, e.place, cause} }

func (e *Error) Error() string { return e.In(English) }

// In returns the message in a language.
func (e *Error) In(lang Lang) string {
	pairs := slices.Clone(e.pairs)
	for pair := range slices.Chunk(pairs, 2) {
		switch pair[0] {
		case "error":
			pair[1] = lang.ErrorText(pair[1])
		case "setting":
			pair[1] = lang.setting(pair[1])
		}
	}
	if e.cause != nil {
		pairs = append(pairs, "cause", e.cause.In(lang))
	}
	if e.place != "" {
		return e.place + ": " + lang.Say(e.Key, pairs...)
	}
	return lang.Say(e.Key, pairs...)
}
