// Package context ends a context at its deadline from a timer thread, so Err never reads the clock.
package context

import (
	"time"

	"locklab/host"
)

type Context interface {
	Deadline() (deadline time.Time, ok bool)
	Done() <-chan struct{}
	Err() error
	Value(key any) any
}

type (
	CancelFunc      func()
	CancelCauseFunc func(cause error)
)

var (
	Canceled         = canceled()
	DeadlineExceeded = deadlineExceeded()
)

type root struct{}

func (root) Deadline() (time.Time, bool) { return time.Time{}, false }
func (root) Done() <-chan struct{}       { return nil }
func (root) Err() error                  { return nil }
func (root) Value(any) any               { return nil }

func Background() Context { return root{} }
func TODO() Context       { return root{} }

func checked(parent Context) Context {
	if parent == nil {
		panic("cannot create context from nil parent")
	}
	return parent
}

type valued struct {
	Context
	key, value any
}

func (c *valued) Value(key any) any {
	if key == c.key {
		return c.value
	}
	return c.Context.Value(key)
}

func WithValue(parent Context, key, val any) Context {
	if key == nil {
		panic("nil key")
	}
	if !host.Comparable(key) {
		panic("key is not comparable")
	}
	return &valued{checked(parent), key, val}
}

// nearestKey asks for the nearest context that can be cancelled.
type nearestKey struct{}

type cancellable struct {
	Context
	done       chan struct{}
	err, cause error
	followers  []*cancellable // which end when it does
	leader     *cancellable
	// atEnd, if it is set, is called when the context ends.
	atEnd    func()
	deadline host.Handle
}

func (c *cancellable) Done() <-chan struct{} { return c.done }
func (c *cancellable) Err() error            { return c.err }

func (c *cancellable) Deadline() (time.Time, bool) {
	inherited, ok := c.Context.Deadline()
	if c.deadline == nil || ok && inherited.Before(timeOf(c.deadline)) {
		return inherited, ok
	}
	return timeOf(c.deadline), true
}

func (c *cancellable) Value(key any) any {
	if _, asked := key.(nearestKey); asked {
		return c
	}
	return c.Context.Value(key)
}

// follow returns a context that ends when its parent does.
func follow(parent Context, atEnd func()) *cancellable {
	c := &cancellable{Context: checked(parent), done: make(chan struct{}), atEnd: atEnd}
	ended := parent.Done()
	switch leader, _ := parent.Value(nearestKey{}).(*cancellable); {
	case ended == nil:
	case parent.Err() != nil:
		c.end(parent.Err(), Cause(parent))
	case leader != nil && leader.done == ended:
		c.leader, leader.followers = leader, append(leader.followers, c)
	default: // the parent has a Done channel of its own making
		go func() {
			select {
			case <-ended:
				c.end(parent.Err(), Cause(parent))
			case <-c.done:
			}
		}()
	}
	return c
}

func (c *cancellable) end(err, cause error) {
	if c.err != nil {
		return
	}
	if c.err, c.cause = err, cause; cause == nil {
		c.cause = err
	}
	close(c.done)
	followers, atEnd := c.followers, c.atEnd
	c.followers, c.atEnd = nil, nil
	for _, follower := range followers {
		follower.end(err, cause)
	}
	if c.leader != nil {
		c.leader.drop(c)
	}
	if atEnd != nil {
		atEnd()
	}
}

func (c *cancellable) drop(gone *cancellable) {
	var rest []*cancellable
	for _, follower := range c.followers {
		if follower != gone {
			rest = append(rest, follower)
		}
	}
	c.followers = rest
}

func (c *cancellable) cancel() { c.end(Canceled, nil) }

func WithCancel(parent Context) (Context, CancelFunc) {
	c := follow(parent, nil)
	return c, c.cancel
}

func WithCancelCause(parent Context) (Context, CancelCauseFunc) {
	c := follow(parent, nil)
	return c, func(cause error) { c.end(Canceled, cause) }
}

// A deadline is kept as an alarm is, and not as a time that the code has read.
func deadlineIn(d time.Duration) host.Handle
func timeOf(deadline host.Handle) time.Time

func WithTimeoutCause(parent Context, timeout time.Duration, cause error) (Context, CancelFunc) {
	deadline := deadlineIn(timeout)
	c := follow(parent, nil)
	if c.deadline = deadline; timeout <= 0 {
		c.end(DeadlineExceeded, cause)
	}
	if c.err == nil {
		timer := time.AfterFunc(timeout, func() { c.end(DeadlineExceeded, cause) })
		c.atEnd = func() { timer.Stop() }
	}
	return c, c.cancel
}

func WithDeadlineCause(parent Context, d time.Time, cause error) (Context, CancelFunc) {
	return WithTimeoutCause(parent, until(d), cause)
}

func WithTimeout(parent Context, timeout time.Duration) (Context, CancelFunc) {
	return WithTimeoutCause(parent, timeout, nil)
}

func WithDeadline(parent Context, d time.Time) (Context, CancelFunc) {
	return WithDeadlineCause(parent, d, nil)
}

func AfterFunc(ctx Context, f func()) (stop func() bool) {
	c := follow(ctx, func() { go f() })
	return func() bool {
		pending := c.err == nil
		c.atEnd = nil
		c.cancel()
		return pending
	}
}

func Cause(c Context) error {
	err := c.Err()
	if nearest, ok := c.Value(nearestKey{}).(*cancellable); ok && err != nil && nearest.cause != nil {
		return nearest.cause
	}
	return err
}

type detached struct {
	root
	parent Context
}

func (c detached) Value(key any) any {
	if _, asked := key.(nearestKey); asked {
		return nil
	}
	return c.parent.Value(key)
}

func WithoutCancel(parent Context) Context { return detached{parent: checked(parent)} }
