// Package os tells a service who it is, and leads to nothing outside the run.
package os

var ErrDeadlineExceeded = errDeadlineExceeded()

func IsTimeout(err error) bool {
	timed, ok := err.(interface{ Timeout() bool })
	return ok && timed.Timeout()
}
