package process

import (
	"context"
	"errors"
	"net"
	"os"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

var (
	errNodeDown = errors.New("connection refused")
	// errTimeout is what go-redis returns when its ReadTimeout passes.
	errTimeout = &net.OpError{Op: "read", Net: "tcp", Err: os.ErrDeadlineExceeded}
)

// maxConnections is more than a run has workers. A thread keeps a connection while it is parked in a WATCH.
const maxConnections = 100

// network gives the services of one run their go-redis clients. A hook parks
// the calling thread before each command, and an in-memory connection then
// plays back Redis's bytes, so go-redis parses every reply as it always does.
type network struct {
	clients map[string]*redis.Client
	caller  *instance
	reply   strings.Reader
}

func newNetwork() *network { return &network{clients: map[string]*redis.Client{}} }

func (n *network) close() {
	for _, client := range n.clients {
		_ = client.Close() // an in-memory connection cannot fail to close
	}
}

func (n *network) client(node string) *redis.Client {
	if n.clients[node] == nil {
		client := redis.NewClient(&redis.Options{
			Dialer: func(context.Context, string, string) (net.Conn, error) {
				return playback{&n.reply}, nil
			},
			Protocol: 2, DisableIdentity: true, MaxRetries: -1,
			ReadTimeout: -2, WriteTimeout: -2, ConnMaxIdleTime: -1,
			PoolSize: maxConnections, ReadBufferSize: 512, WriteBufferSize: 512,
			MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
		})
		client.AddHook(parkingHook{n, node})
		n.clients[node] = client
	}
	return n.clients[node]
}

type parkingHook struct {
	*network
	node string
}

func (parkingHook) DialHook(next redis.DialHook) redis.DialHook { return next }

// ProcessPipelineHook sends a pipeline a command at a time, since Redis may serve others between
// any two. A transaction comes with its MULTI and EXEC.
func (h parkingHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if err := h.exchange(ctx, cmds...); err != nil {
			for _, cmd := range cmds {
				cmd.SetErr(err) // go-redis does this for a hook only outside a pipeline
			}
			return err
		}
		return next(context.WithoutCancel(ctx), cmds)
	}
}

func (h parkingHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		switch name := cmd.Name(); {
		// Refusing these skips the handshake, and makes Script.Run send its
		// source, so that no step depends on what a server has cached.
		case name == "hello", name == "evalsha":
			return redis.ErrNoScript
		// A panic here would keep go-redis from giving the transaction's connection back.
		case name == "unwatch" && h.caller.current.killed:
			return errNodeDown
		}
		if err := h.exchange(ctx, cmd); err != nil {
			return err
		}
		return next(context.WithoutCancel(ctx), cmd)
	}
}

// exchange gets the reply to each command, and leaves them all for go-redis to read.
func (h parkingHook) exchange(ctx context.Context, cmds ...redis.Cmder) error {
	// go-redis sends nothing with a context that has ended. If it ends while the
	// thread is parked, the command counts as sent already, and still gets its reply.
	if err := ctx.Err(); err != nil {
		return err
	}
	var replies strings.Builder
	for _, cmd := range cmds {
		reply, err := h.caller.send(Thread{Node: h.node, Command: commandWords(cmd), Subscriber: subscriberIn(ctx)})
		if err != nil {
			return err
		}
		replies.WriteString(reply)
	}
	h.reply.Reset(replies.String())
	return nil
}

// send parks the running thread at a command.
func (p *instance) send(request Thread) (reply string, err error) {
	if request.Wants = Reply; p.route != nil {
		p.route(&request)
	}
	switch answer := p.ask(request); {
	case answer.TimedOut:
		return "", errTimeout
	case answer.Reply == "":
		return "", errNodeDown
	default:
		return answer.Reply, nil
	}
}

// playback is a connection that discards requests and reads out a given reply.
type playback struct{ *strings.Reader }

func (playback) Write(request []byte) (int, error) { return len(request), nil }
func (playback) Close() error                      { return nil }
func (playback) LocalAddr() net.Addr               { return &net.UnixAddr{} }
func (playback) RemoteAddr() net.Addr              { return &net.UnixAddr{} }
func (playback) SetDeadline(time.Time) error       { return nil }
func (playback) SetReadDeadline(time.Time) error   { return nil }
func (playback) SetWriteDeadline(time.Time) error  { return nil }
