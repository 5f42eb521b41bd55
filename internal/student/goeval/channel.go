package goeval

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// channel is a Go channel. As in Go, a thread that finds another waiting completes that
// one's operation too, and those that wait are served in the order that they came.
type channel struct {
	mark
	capacity           int
	buffer             [][]cell
	closed             bool
	senders, receivers []*operation
	alarm              *alarm // nil but for a timer's or a ticker's
}

// operation is a send or a receive.
type operation struct {
	channel *channel // may be nil
	sends   bool
	value   []cell // to send, or that was received
	done    bool   // the value has passed, and the channel was not found closed
	of      *selection
	index   int
}

// selection is a select that is under way. A lone send or receive is one with a single case.
type selection struct {
	thread *thread
	cases  []*operation
	// woken is set by the thread that ends its wait, with the case that it took, if any.
	woken bool
	taken *operation
}

const (
	channelBytes   = 4 * headerBytes
	operationBytes = 2 * headerBytes
)

func (c cell) channel() *channel {
	ch, _ := c.ref.(*channel)
	return ch
}

func (t *thread) newChannel(capacity int) cell {
	if capacity < 0 {
		t.throwText("makechan: size out of range")
	}
	t.allocate(channelBytes)
	return cell{ref: &channel{capacity: capacity}}
}

func (t *thread) closeChannel(c *channel) {
	switch {
	case c == nil:
		t.throwText("close of nil channel")
	case c.closed:
		t.throwText("close of closed channel")
	}
	c.closed = true
	for _, queue := range []*[]*operation{&c.receivers, &c.senders} {
		for len(*queue) > 0 {
			t.wake((*queue)[0].of, (*queue)[0])
		}
	}
}

func (op *operation) ready() bool {
	switch c := op.channel; {
	case c == nil:
		return false
	case c.alarm != nil:
		return c.alarm.rung
	case op.sends:
		return c.closed || len(c.receivers) > 0 || len(c.buffer) < c.capacity
	default:
		return c.closed || len(c.senders) > 0 || len(c.buffer) > 0
	}
}

// perform carries out an operation that is ready.
func (t *thread) perform(op *operation) {
	switch c := op.channel; {
	case c.alarm != nil:
		op.value, op.done = []cell{c.alarm.take()}, true
	case op.sends && c.closed:
	case op.sends && len(c.receivers) > 0:
		receiver := c.receivers[0]
		receiver.value, receiver.done, op.done = op.value, true, true
		t.wake(receiver.of, receiver)
	case op.sends:
		c.buffer, op.done = append(c.buffer, op.value), true
	default:
		if len(c.senders) > 0 {
			sender := c.senders[0]
			c.buffer, sender.done = append(c.buffer, sender.value), true
			t.wake(sender.of, sender)
		}
		if len(c.buffer) > 0 {
			op.value, op.done = c.buffer[0], true
			c.buffer[0], c.buffer = nil, c.buffer[1:]
		}
	}
}

// queue returns the list that the operation waits in.
func (op *operation) queue() *[]*operation {
	if op.sends {
		return &op.channel.senders
	}
	return &op.channel.receivers
}

// wake takes a select out of every queue that it is in.
func (t *thread) wake(s *selection, taken *operation) {
	s.woken, s.taken = true, taken
	for _, op := range s.cases {
		if op.channel != nil {
			queue := op.queue()
			t.spend(1 + len(*queue)/4)
			*queue = slices.DeleteFunc(*queue, func(other *operation) bool { return other.of == s })
		}
	}
}

func (s *selection) ready() (ready []*operation) {
	for _, op := range s.cases {
		if op.ready() {
			ready = append(ready, op)
		}
	}
	return ready
}

// choose runs a select, and returns the case that it took, or nil for its default.
func (t *thread) choose(cases []*operation, hasDefault bool) *operation {
	s := &selection{thread: t, cases: cases}
	for i, op := range cases {
		op.of, op.index = s, i
	}
	t.selection = s
	for s.taken == nil {
		t.spend(len(cases))
		next, wait := t.checkAlarms(s)
		if len(s.ready()) > 0 {
			t.takeReady(s)
			continue
		}
		if hasDefault {
			break
		}
		// An alarm that has only its delay can tell that it is due in no other way.
		if timedOut := !t.awaitCases(s, wait); timedOut && next != nil && next.delay > 0 {
			next.rung = true
		}
	}
	if t.selection = nil; s.taken != nil && s.taken.sends && !s.taken.done {
		t.throwText("send on closed channel")
	}
	return s.taken
}

// takeReady lets the engine choose among the cases that are ready, where Go would do so at random.
// Other threads may run before it does, and leave none.
func (t *thread) takeReady(s *selection) {
	way, _ := t.block(process.Wait{On: process.OnChannel, Ways: func() int { return max(len(s.ready()), 1) }})
	if ready := s.ready(); way < len(ready) {
		s.taken = ready[way]
		t.perform(s.taken)
	}
}

// awaitCases blocks until another thread wakes the select. It reports false if the timeout came first.
func (t *thread) awaitCases(s *selection, timeout time.Duration) bool {
	s.woken = false
	for _, op := range s.cases {
		if op.channel != nil {
			*op.queue() = append(*op.queue(), op)
		}
	}
	_, woken := t.block(process.Wait{On: process.OnChannel, Ways: func() int { return oneIf(s.woken) }, Timeout: timeout})
	if !s.woken {
		t.wake(s, nil)
	}
	return woken
}
