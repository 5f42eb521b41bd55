// Package runtime has what it takes to find out a goroutine's id.
package runtime

import "strconv"

// Stack writes only the heading. As in Go, two services may well give one number.
func Stack(buf []byte, all bool) int {
	return copy(buf, "goroutine "+strconv.Itoa(goroutine())+" [running]:\n")
}
