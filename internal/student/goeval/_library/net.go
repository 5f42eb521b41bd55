// Package net is here so that a lock can tell a time-out from other errors.
package net

type Error interface {
	error
	Timeout() bool
	Temporary() bool
}
