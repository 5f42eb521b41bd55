package search

import (
	"fmt"
)

// UnknownFaultError is a name that is not one of sim.SearchFaults.
type UnknownFaultError struct{ Name string }

func (e *UnknownFaultError) Error() string { return fmt.Sprintf("unknown kind of fault %q", e.Name) }

// PanicError means that a service's code panics in some run.
type PanicError struct {
	Cause string // with its file and line
}

func (e *PanicError) Error() string { return "the code panics: " + e.Cause }

// NoSaleError means that every sale fails in every run, so no verdict could break.
type NoSaleError struct {
	Cause string // what the first of them returned
}

func (e *NoSaleError) Error() string { return "no sale succeeds: " + e.Cause }
