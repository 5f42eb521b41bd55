package sim

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// send gives a thread's command to Redis, and the reply to the thread.
func (w *World) send(s *service, t *process.Thread) {
	// No client sends one command of a transaction again, since the rest went with the connection.
	if s.thread(t.ID).resends && t.Command[0] != "MULTI" && !s.connection(t).conn.InMulti() {
		s.edit(t.ID).resends = false
		w.execute(s, t)
		w.emit(s.event(Resent, t))
	}
	w.resume(s, t, process.Answer{Reply: string(w.execute(s, t))})
	w.noteDeleters()
}

// timeOut fails a thread's command. Its client then drops the connection, and whatever Redis knew of it.
func (w *World) timeOut(s *service, t *process.Thread, afterRunning bool) {
	if afterRunning {
		w.execute(s, t)
		w.emit(s.event(TimedOut, t))
	} else {
		e := w.commandEvent(s, t)
		e.Kind = NeverRan
		w.emit(e)
	}
	s.keep(connection{connectionID: connectionOf(t)})
	w.resume(s, t, process.Answer{TimedOut: true})
	w.noteDeleters()
}

// commandEvent counts a command as sent, and begins its event.
func (w *World) commandEvent(s *service, t *process.Thread) Event {
	w.sent++
	e := s.event("", t)
	e.Node, e.Command, e.Before = t.Node, t.Command, w.node(t.Node).Keys
	e.Key, _ = e.Before.Get(w.sim.leases[0])
	return e
}

// execute applies a thread's command. The reply is empty if its node is out of reach.
func (w *World) execute(s *service, t *process.Thread) keyspace.Reply {
	node, e := w.node(t.Node), w.commandEvent(s, t)
	if node.SilentFor > 0 {
		e.Kind, e.Key = Unanswered, keyspace.Key{}
		w.emit(e)
		return ""
	}
	c := s.connection(t)
	e.Session = w.session(c.conn, t.Node)
	after, result := w.sim.apply(e.Session, node.Keys, t.Command)
	e.Result = result
	e.Keys = claim(&e, s.workerName(t.For), !s.state.IsWorker(t.ID))
	node.Keys = e.Keys
	if len(e.Written) > 0 && !s.thread(t.ID).wrote {
		s.edit(t.ID).wrote = true
	}

	switch e.Kind = connectionEffect(&e, c.conn); {
	case e.Kind != "":
		w.emit(e)
	case t.Node == w.sim.Node:
		w.noteDataCommand(s, t, e)
	default:
		w.noteLockCommand(s, t, e)
	}
	if c.conn != after {
		c.conn = after
		s.keep(c)
	}
	w.notify(t.Node, e.Written, e.Published)
	return e.Reply
}

// connectionEffect names a command that was not about any key's value. It is empty for all others.
func connectionEffect(e *Event, before *keyspace.Conn) Kind {
	switch name := e.Command[0]; {
	case name == "EXEC" && e.Reply == "*-1\r\n":
		return Aborted
	case name == "EXEC":
		return ""
	case before.InMulti(), slices.Contains([]string{"WATCH", "UNWATCH", "MULTI", "SUBSCRIBE", "UNSUBSCRIBE"}, name) && !e.Reply.IsError():
		return Prepared
	case name == "PUBLISH":
		return Published
	}
	return ""
}

func (w *World) noteDataCommand(s *service, t *process.Thread, e Event) {
	sale := int16(s.state.Workers[t.For].Sales + 1)
	wrote := w.sim.Name(&e) && s.thread(t.For).soldIn != sale
	if wrote {
		w.sold++
	}
	w.emit(e)
	if s.thread(t.For).readIn != sale {
		s.edit(t.For).readIn = sale
		w.reach(s, t.For, ReadData)
	}
	if wrote {
		s.edit(t.For).soldIn = sale
		w.reach(s, t.For, WroteData)
	}
}
