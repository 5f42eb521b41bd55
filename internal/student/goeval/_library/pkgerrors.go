// Package errors is github.com/pkg/errors, without its stack traces.
package errors

import (
	"errors"
	"fmt"
)

func New(message string) error                { return errors.New(message) }
func Errorf(format string, args ...any) error { return errors.New(fmt.Sprintf(format, args...)) }
func Is(err, target error) bool               { return errors.Is(err, target) }
func As(err error, target any) bool           { return errors.As(err, target) }

type wrapped struct {
	prefix string
	cause  error
}

func (w *wrapped) Error() string { return w.prefix + w.cause.Error() }
func (w *wrapped) Cause() error  { return w.cause }
func (w *wrapped) Unwrap() error { return w.cause }

func wrap(err error, prefix string) error {
	if err == nil {
		return nil
	}
	return &wrapped{prefix, err}
}

func WithStack(err error) error                   { return wrap(err, "") }
func Wrap(err error, message string) error        { return wrap(err, message+": ") }
func WithMessage(err error, message string) error { return Wrap(err, message) }

func Wrapf(err error, format string, args ...any) error {
	return Wrap(err, fmt.Sprintf(format, args...))
}

func Cause(err error) error {
	if outer, ok := err.(interface{ Cause() error }); ok {
		return Cause(outer.Cause())
	}
	return err
}
