package process

import (
	"fmt"
	"iter"
)

// Killed is the panic that unwinds a thread. runtime.Goexit cannot be used, since
// it would end the caller of iter.Pull too.
type Killed struct{}

// coroutine is one thread. Only one runs at a time, so nothing here is locked.
type coroutine struct {
	Thread
	body func()

	next     func() (struct{}, bool)
	stop     func()
	yield    func(struct{}) bool
	answer   Answer
	panicked string
	killed   bool
	wait     Wait // while it Wants a Block

	// lockCaller is where a worker went into an interpreted lock from, while it is in there.
	lockCaller *Stack
}

// resume runs the thread until it parks, and reports false if it ended instead.
func (c *coroutine) resume(answer Answer) bool {
	if c.next == nil {
		c.next, c.stop = iter.Pull(c.root)
	}
	c.answer = answer
	_, parked := c.next()
	return parked
}

func (c *coroutine) root(yield func(struct{}) bool) {
	defer func() {
		switch cause := recover().(type) {
		case nil, Killed:
		case Panic:
			c.panicked = fmt.Sprintf("%s (%s)", cause.Text, cause.At)
		default:
			c.panicked = fmt.Sprintf("%v (%s)", cause, callers().panicSite())
		}
	}()
	c.yield = yield
	growStack(0)
	c.body()
}

// growStack takes all the stack that a thread will need while there are no calls on it. A search
// starts thousands of threads, and moving their calls to larger stacks would take an eighth of its time.
//
//go:noinline
func growStack(i int) byte {
	var room [20 << 10]byte
	return room[i]
}

func (c *coroutine) kill() {
	if c.killed = true; c.stop != nil {
		c.stop()
	}
}

// park hands control back. In a killed thread it panics, and it does so again in
// any deferred call, so that a crashed service sends nothing more.
func (c *coroutine) park() Answer {
	if !c.yield(struct{}{}) {
		panic(Killed{})
	}
	return c.answer
}

func (c *coroutine) describe() Thread {
	t := c.Thread
	if t.Wants == Block {
		if t.Ways = c.wait.Ways(); t.Ways == 0 && c.wait.Behind != nil {
			t.Behind = c.wait.Behind()
		}
	}
	return t
}

// ask parks the running thread at a request, and returns its answer.
func (p *instance) ask(request Thread) Answer {
	c := p.current
	request.ID, request.For, request.Stack = c.ID, c.For, p.stack()
	c.Thread = request
	return c.park()
}
