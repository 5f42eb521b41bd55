package sim

import (
	"context"
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// connection is one that Redis remembers something about: a WATCH, a MULTI or a subscription.
type connection struct {
	connectionID
	conn  *keyspace.Conn
	inbox []keyspace.Message // published, and not yet received
}

// connectionID is a service's subscriber, or else a thread's own connection to a node.
type connectionID struct {
	node               string
	subscriber, thread int
}

func connectionOf(t *process.Thread) connectionID {
	if t.Subscriber > 0 {
		return connectionID{node: t.Node, subscriber: t.Subscriber}
	}
	return connectionID{node: t.Node, thread: t.ID}
}

// connection returns a copy of the one that a thread is using.
func (s *service) connection(t *process.Thread) connection {
	id := connectionOf(t)
	for _, c := range s.connections {
		if c.connectionID == id {
			return c
		}
	}
	return connection{connectionID: id}
}

// keep stores a connection, or forgets it if there is nothing to remember.
func (s *service) keep(c connection) {
	s.dropConnections(func(other connection) bool { return other.connectionID == c.connectionID })
	if c.conn != nil || len(c.inbox) > 0 {
		s.connections = append(slices.Clip(s.connections), c)
	}
}

func (s *service) dropConnections(unwanted func(connection) bool) {
	if slices.ContainsFunc(s.connections, unwanted) {
		s.connections = slices.DeleteFunc(slices.Clone(s.connections), unwanted)
	}
}

// dropClosedConnections forgets those that the code has closed, or whose thread has ended.
func (s *service) dropClosedConnections() {
	s.dropConnections(func(c connection) bool {
		if c.subscriber > 0 {
			return !slices.Contains(s.state.Subscribers, c.subscriber)
		}
		return s.position(c.thread) < 0
	})
}

// digestConnection goes by a thread's position, since a timer that is set again has a new id.
func (s *service) digestConnection(sum digest.Sum, c *connection) digest.Sum {
	if sum = c.conn.Digest(sum.Text(c.node).Int(int64(c.subscriber))); c.subscriber == 0 {
		sum = sum.Int(int64(s.position(c.thread)))
	}
	for _, message := range c.inbox {
		sum = sum.Text(message.Channel).Text(message.Text)
	}
	return sum
}

func (s *service) hasMessage(t *process.Thread) bool {
	return t.Wants == process.Message && len(s.connection(t).inbox) > 0
}

// takeMessage removes the oldest message that a thread has, with an event that says what became of it.
func (w *World) takeMessage(s *service, t *process.Thread, outcome Kind) keyspace.Message {
	c, e := s.connection(t), s.event(outcome, t)
	e.Node, e.Published, c.inbox = t.Node, c.inbox[:1], c.inbox[1:]
	s.keep(c)
	w.emit(e)
	return e.Published[0]
}

// Session is what a command's reply depends on, keys aside. It is nil if that is nothing.
type Session struct {
	Conn      *keyspace.Conn // the sender's
	Listening []string       // a channel for each subscription on the node
}

func (w *World) session(conn *keyspace.Conn, node string) *Session {
	var listening []string
	if node == MainNode {
		listening = slices.Clip(w.console.Channels())
	}
	for i := range w.services {
		for _, c := range w.services[i].connections {
			if c.node == node {
				listening = append(listening, c.conn.Channels()...)
			}
		}
	}
	if conn == nil && listening == nil {
		return nil
	}
	return &Session{conn, listening}
}

// Send runs a command, and returns what the sender's connection is like afterwards.
func (s *Session) Send(ctx context.Context, redis keyspace.Redis, keys keyspace.Keys, command []string) (*keyspace.Conn, keyspace.Result, error) {
	if s == nil {
		return (*keyspace.Conn)(nil).Send(ctx, redis, keys, command, func(string) int { return 0 })
	}
	return s.Conn.Send(ctx, redis, keys, command, func(channel string) (listeners int) {
		for _, other := range s.Listening {
			if other == channel {
				listeners++
			}
		}
		return listeners
	})
}

// notify tells a node's connections of the keys that have changed, and of what has been published.
func (w *World) notify(node string, written []string, published []keyspace.Message) {
	for i := range w.services {
		s := &w.services[i]
		s.connections = slices.Clone(s.connections)
		for j := range s.connections {
			c := &s.connections[j]
			if c.node != node {
				continue
			}
			c.conn = c.conn.Touch(written)
			for _, message := range published {
				if c.conn.Listens(message.Channel) {
					c.inbox = append(slices.Clip(c.inbox), message)
				}
			}
		}
	}
	if node != MainNode && node != w.sim.Node {
		return
	}
	w.console = w.console.Touch(written)
	for i, message := range published {
		if w.console.Listens(message.Channel) {
			w.emit(Event{Kind: Delivered, Thread: Console, Node: node, Result: keyspace.Result{Published: published[i : i+1]}})
		}
	}
}

func namesOf(keys keyspace.Keys) (names []string) {
	for _, key := range keys {
		names = append(names, key.Name)
	}
	return names
}
