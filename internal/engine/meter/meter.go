// Package meter is how a replay or a search reports its memory to whoever runs it.
// The engine sets no limits of its own on memory or time: it stops when its context ends.
package meter

import (
	"context"
	"errors"
)

// ErrNoMemory is among the causes of a context that was ended because its work held too many bytes.
var ErrNoMemory = errors.New("the work needs more memory than it may have")

// Meter counts the bytes that one piece of work holds. Only that work's own goroutine may use it.
// A call may end the work's context, and may pause to let other work through. So call it
// at least every millisecond or so, with Add(0) if nothing has changed.
type Meter interface {
	// Add says that the work holds more bytes, or fewer if the number is negative.
	Add(bytes int)
	// Set says how many it holds in all, as when it has dropped its scratch data.
	Set(bytes int)
}

type key struct{}

// With returns a context whose work reports to m.
func With(ctx context.Context, m Meter) context.Context { return context.WithValue(ctx, key{}, m) }

// Of returns a context's meter, or else one that counts nothing.
func Of(ctx context.Context) Meter {
	if m, ok := ctx.Value(key{}).(Meter); ok {
		return m
	}
	return unmetered{}
}

type unmetered struct{}

func (unmetered) Add(int) {}
func (unmetered) Set(int) {}
