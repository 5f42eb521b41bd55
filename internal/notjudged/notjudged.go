// Package notjudged is the third way in which a judgement can end, beside met and
// missed: the machine failed, or had no time or room. That says nothing about the
// work, so it is never cached, never a mark, and never worded as a mistake.
//
// A limit that the code reaches on every machine alike, such as one on its steps or
// on its own memory, is not such an end. It is one of the code's source.Problems.
package notjudged

import (
	"errors"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// Error is a failure of the machine. The same work may succeed when it is tried again.
type Error struct {
	Cause *i18n.Error
	// Lasting is set if it will not: the work uses something that this program cannot run.
	Lasting bool
}

// LastingKey is the phrase that words a Lasting error for a student, around its cause.
const LastingKey = "not-judged.lasting"

// Because returns an Error whose cause is a phrase. pairs alternate placeholders and values.
func Because(key string, pairs ...string) *Error { return &Error{Cause: i18n.NewError(key, pairs...)} }

func (e *Error) Error() string { return e.Cause.Error() }

// Unwrap gives the cause to whoever puts errors into a reader's language.
func (e *Error) Unwrap() error { return e.Cause }

// Is reports whether an error is the machine's doing.
func Is(err error) bool {
	_, ok := errors.AsType[*Error](err)
	return ok
}

// Explain words an Error for a student who is waiting for a verdict. It returns any other error as it is.
func Explain(err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		key := "not-judged"
		if failure.Lasting {
			key = LastingKey
		}
		return &Error{i18n.NewError(key).Because(failure.Cause), failure.Lasting}
	}
	return err
}
