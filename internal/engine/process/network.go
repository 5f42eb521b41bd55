package process

import (
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

var (
	errNodeDown = errors.New("connection refused")
	errPipeline = errors.New("pipelines cannot be stepped: send one command at a time, or a script")
)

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
			PoolSize: 1, ReadBufferSize: 512, WriteBufferSize: 512,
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

func (parkingHook) ProcessPipelineHook(redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(_ context.Context, cmds []redis.Cmder) error {
		for _, cmd := range cmds {
			cmd.SetErr(errPipeline) // go-redis does this for a hook only outside a pipeline
		}
		return errPipeline
	}
}

func (h parkingHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		// Refusing these skips the handshake, and makes Script.Run send its
		// source, so that no step depends on what a server has cached.
		if name := cmd.Name(); name == "hello" || name == "evalsha" {
			return redis.ErrNoScript
		}
		// go-redis sends nothing with a context that has ended. If it ends while the
		// thread is parked, the command counts as sent already, and still gets its reply.
		if err := ctx.Err(); err != nil {
			return err
		}
		reply := h.caller.ask(Reply, h.node, commandWords(cmd), 0).Reply
		if reply == "" {
			return errNodeDown
		}
		h.reply.Reset(reply)
		return next(context.WithoutCancel(ctx), cmd)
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
