package goeval

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// handle is one of go-redis's clients or replies, which the code can pass around and never open.
type handle struct {
	real any
	// content tells it from any other that would behave differently.
	content string
	// connection is set in the client of a Tx or a PubSub.
	connection *connection
}

// connection is one that a Tx or a PubSub has to itself.
type connection struct {
	*process.Subscriber
	ended error // why nothing more can be sent on it
}

// newHandle returns a pointer to one of the library's structs that hold only a handle.
func (t *thread) newHandle(native any) cell {
	h := &handle{real: native}
	t.describe(h)
	holder := t.newObject(1)
	holder.cells[0].ref = h
	return cell{ref: holder}
}

// describe brings a handle's content up to date.
func (t *thread) describe(h *handle) {
	switch native := h.real.(type) {
	case *redis.Client:
		h.content = strconv.Itoa(slices.Index(t.nodes, native))
	case *redis.Cmd:
		h.content = fmt.Sprintf("%s %#v %t", native, native.Val(), native.Err() == nil)
	case redis.Cmder:
		h.content = native.String() + strconv.FormatBool(native.Err() == nil)
	}
	t.allocate(h.size())
}

// size counts the content twice, since the real value holds as much again.
func (h *handle) size() int { return 4*headerBytes + 2*len(h.content) }

// handleAt returns the handle that a struct of the library's begins with.
func (t *thread) handleAt(pointer cell) *handle {
	return t.notNil(t.notNil(pointer).pointee(1)[0]).ref.(*handle)
}

// enqueue adds a command to the library's pipeline, whose second field is its queue.
func (t *thread) enqueue(pipeline cell, typ *rtype, command cell) {
	queue := &pipeline.pointee(2)[1]
	*queue = t.appendTo(queue.slice(), slice{&object{cells: []cell{t.newBox(typ, command)}}, 0, 1, 1}, 1).cell()
}

// execute sends commands that were queued. Each gets its reply.
func execute(c *redis.Client, ctx context.Context, commands []redis.Cmder, atomic bool) error { //nolint:revive // see exporter.connection
	pipe := c.Pipeline()
	if atomic {
		pipe = c.TxPipeline()
	}
	_ = pipe.BatchProcess(ctx, commands...) // it only queues them
	_, err := pipe.Exec(ctx)
	return err
}

func status(c *redis.Client, ctx context.Context, name string, keys []string) *redis.StatusCmd { //nolint:revive // see exporter.connection
	words := []any{name}
	for _, key := range keys {
		words = append(words, key)
	}
	command := redis.NewStatusCmd(ctx, words...)
	_ = c.Process(ctx, command) // the command keeps its error
	return command
}

func connect(t *thread, args, results []cell) {
	t.checkUnsealed()
	if t.connections++; t.connections > maxConnections {
		t.stop(tooManyConnections)
	}
	client := t.handleAt(args[0]).real.(*redis.Client)
	results[0] = t.newHandle(client)
	node := t.config.LockNodes[slices.Index(t.nodes, client)]
	t.handleAt(results[0]).connection = &connection{Subscriber: t.runtime.NewSubscriber(node)}
}

func disconnect(t *thread, args, _ []cell) {
	t.checkUnsealed()
	if c := t.handleAt(args[0]).connection; c.Number() != 0 {
		c.Close()
		c.ended = redis.ErrClosed
		t.connections--
	}
}

// note ends the connection if a command got no reply. Redis has then forgotten its WATCH,
// so go-redis does not let a Tx go on with another.
func (c *connection) note(result reflect.Value) {
	err, _ := reflect.TypeAssert[error](result)
	if command, ok := reflect.TypeAssert[redis.Cmder](result); ok {
		err = command.Err()
	}
	if _, replied := errors.AsType[redis.Error](err); err != nil && !replied && c.ended == nil {
		c.ended = fmt.Errorf("redis: Conn is in a bad state: %w", err)
	}
}

func subscribe(t *thread, args, results []cell) {
	c := t.handleAt(args[0]).connection
	x := exporter{thread: t, connection: c}
	ctx := x.context(args[1])
	channels := x.value(reflect.TypeFor[[]string](), args[3:]).Interface().([]string)
	var err error
	x.call(func() { err = c.Send(ctx, append([]string{args[2].text()}, channels...)...) })
	results[0] = t.importError(err)
}

func receive(t *thread, args, results []cell) {
	var channel, text string
	var ok bool
	c := t.handleAt(args[0]).connection
	t.rest(func() { channel, text, ok = c.Receive(roundUp(time.Duration(args[1].n))) })
	results[0], results[1], results[2] = t.newString(channel), t.newString(text), boolCell(ok)
}
