// Package os tells a service who it is, and leads to nothing outside the run.
package os

import (
	"strings"

	"locklab/host"
)

var ErrDeadlineExceeded = errDeadlineExceeded()

func IsTimeout(err error) bool {
	timed, ok := err.(interface{ Timeout() bool })
	return ok && timed.Timeout()
}

// Getenv has only the settings of a connection, which are never used. To make up any other could change the verdict.
func Getenv(key string) string {
	if name := strings.ToUpper(key); !strings.Contains(name, "REDIS") || strings.Contains(name, "LOCK") {
		host.Refuse("go.environment", key)
	}
	return ""
}
