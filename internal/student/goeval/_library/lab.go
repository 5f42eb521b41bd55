// Package lab has what an adapter needs in order to call a lock that takes a callback, or a whole sale.
package lab

import "locklab/host"

// Call is one that has paused.
type Call struct{ paused host.Handle }

// Begin runs f until it pauses. It returns nil if f has returned instead.
func Begin(f func()) *Call {
	if paused := begin(f); paused != nil {
		return &Call{paused}
	}
	return nil
}

// Finish runs the rest of the call.
func (c *Call) Finish() { finish(c.paused) }

// Pause makes Begin return.
func Pause()

// UseStock makes a key the shop's stock, and pauses the call once its first command on it is answered.
// With "" it is any key whose name speaks of stock, and not of a lock.
func UseStock(key string)

func begin(f func()) host.Handle
func finish(paused host.Handle)
