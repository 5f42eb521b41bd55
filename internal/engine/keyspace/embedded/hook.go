package embedded

import (
	"bufio"
	"slices"
	"strings"
	"sync"

	"github.com/alicebob/miniredis/v2/server"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

const crlf = "\r\n"

// hook sees each command before miniredis does, and makes it answer as Redis 7 does.
//
// It runs MULTI/EXEC itself. Otherwise it would see a command only when that is
// queued, which is too early to look at the keys that the command will meet. It
// holds back +OK and +QUEUED until EXEC, which saves a write for each command, and
// is safe because our client sends a whole transaction before it reads.
type hook struct {
	server  *server.Server
	queues  sync.Map // a *queue for each *server.Peer that has sent MULTI
	exempt  sync.Map // each *server.Peer whose command is to reach miniredis as it is
	running sync.Mutex
}

type queue struct {
	open     bool
	commands [][]string
}

func installHook(s *server.Server) { s.SetPreHook((&hook{server: s}).intercept) }

func (h *hook) intercept(peer *server.Peer, name string, args ...string) (answered bool) {
	if _, exempt := h.exempt.Load(peer); exempt {
		return false
	}
	command := slices.Concat([]string{name}, args)
	known, _ := h.queues.Load(peer)
	q, _ := known.(*queue)
	switch {
	case name == "MULTI":
		if q == nil {
			peer.OnDisconnect(func() { h.queues.Delete(peer) })
		}
		h.queues.Store(peer, &queue{open: true})
	case q == nil || !q.open:
		return call{h, peer, command}.correct()
	case name == "EXEC":
		h.exec(peer, q.commands)
		*q = queue{}
	default:
		q.commands = append(q.commands, command)
	}
	return true
}

// exec collects the replies in memory, so that it never writes to a slow client
// while it holds the mutex.
func (h *hook) exec(peer *server.Peer, commands [][]string) {
	var replies strings.Builder
	h.running.Lock()
	for _, command := range commands {
		reply := call{h, peer, command}.ask(command...)
		replies.WriteString(string(rewordScriptError(command, reply)))
	}
	h.running.Unlock()
	peer.WriteRaw("+OK" + crlf + strings.Repeat("+QUEUED"+crlf, len(commands)))
	peer.WriteLen(len(commands))
	peer.WriteRaw(replies.String())
}

// call is one command on its way to miniredis, from a client or from a script.
type call struct {
	*hook
	peer    *server.Peer
	command []string
}

// ask runs a command with the caller's rights, hook and all, and keeps its reply.
func (c call) ask(command ...string) keyspace.Reply { return c.dispatch(command, false) }

// askUncorrected is ask for miniredis's own answer.
func (c call) askUncorrected(command ...string) keyspace.Reply { return c.dispatch(command, true) }

func (c call) dispatch(command []string, exempt bool) keyspace.Reply {
	var reply strings.Builder
	peer := server.NewPeer(bufio.NewWriterSize(&reply, 64))
	peer.Ctx = c.peer.Ctx
	if exempt {
		c.exempt.Store(peer, true)
		defer c.exempt.Delete(peer)
	}
	c.server.Dispatch(peer, command)
	peer.Flush()
	return keyspace.Reply(reply.String())
}

// replaceWith answers with another command, unless that is the very same one.
func (c call) replaceWith(command ...string) (answered bool) {
	if slices.Equal(command, c.command) {
		return false
	}
	c.server.Dispatch(c.peer, command)
	return true
}

func (c call) refuse(message string) (answered bool) {
	c.peer.WriteError(message)
	return true
}

func (c call) refuseArity() (answered bool) {
	return c.reply(keyspace.Command{Name: c.command[0]}.Misfit())
}

func (c call) reply(reply keyspace.Reply) (answered bool) {
	c.peer.WriteRaw(string(reply))
	return true
}

func (c call) answer(n int64) (answered bool) {
	c.peer.WriteInt(int(n))
	return true
}
