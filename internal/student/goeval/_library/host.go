// Package host has what the rest of the library needs from the evaluator.
package host

import "unsafe"

// Handle is a value of the compiled program's. Nothing here can open it.
type Handle unsafe.Pointer

// Error is an error that compiled code returned.
type Error struct {
	real Handle
	text string
}

func (e Error) Error() string { return e.text }
func (e Error) Unwrap() error { return unwrap(e.real) }

// NetError is an Error that is also a net.Error.
type NetError struct {
	real               Handle
	text               string
	timeout, temporary bool
}

func (e NetError) Error() string   { return e.text }
func (e NetError) Unwrap() error   { return unwrap(e.real) }
func (e NetError) Timeout() bool   { return e.timeout }
func (e NetError) Temporary() bool { return e.temporary }

func unwrap(err Handle) error

// RedisError is an error that Redis replied with.
type RedisError string

func (e RedisError) Error() string { return string(e) }
func (e RedisError) RedisError()   {}

// RuntimeError is what the language itself panics with.
type RuntimeError string

func (e RuntimeError) Error() string { return string(e) }
func (e RuntimeError) RuntimeError() {}

// Gate is what threads wait at. It is open while its count is zero.
type Gate struct {
	Count  int
	latest *holder // a list, since a struct with a slice in it could not be compared
}

type holder struct {
	thread  Handle
	earlier *holder
}

// Hold adds to the count, and names the running thread as a reason that the gate is shut.
func (g *Gate) Hold() { g.Count, g.latest = g.Count+1, &holder{running(), g.latest} }

// Release undoes the running thread's latest Hold, or else the oldest of all.
func (g *Gate) Release() {
	at := &g.latest
	for (*at).thread != running() && (*at).earlier != nil {
		at = &(*at).earlier
	}
	g.Count, *at = g.Count-1, (*at).earlier
}

func running() Handle

// What a thread can be said to wait for. Each is a process.Awaited.
const (
	OnMutex   = "mutex"
	OnChannel = "channel"
	OnThread  = "thread"
)

// Await returns once the gate is open. It reports false if timeout nanoseconds, unless that is 0, passed first.
func Await(g *Gate, on string, timeout int64) bool

// StartTimer calls f on a thread of its own, after a delay in nanoseconds.
func StartTimer(delay int64, f func()) Handle

// StopTimer reports false if the timer has fired or been stopped already.
func StopTimer(timer Handle) bool

// Fatal ends the service, as the errors that Go lets nobody recover from do.
func Fatal(text string)

// Refuse stops the run with one of the evaluator's reasons.
func Refuse(reason, text string)

// Draw returns random bits, which are the same whenever the run is played.
func Draw() uint64

// Assign stores err in *target if its type allows that.
func Assign(target any, err error) bool

// Comparable reports whether == may be used on the value.
func Comparable(value any) bool

// SameType reports whether two values, neither of them nil, have one type.
func SameType(a, b any) bool

// Print adds to the service's output.
func Print(text string)
