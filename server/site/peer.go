package site

import (
	"context"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/socket"
)

// Peer is a page at the other end of a socket. Each has a goroutine of its own
// that writes to it, and no queue, so a slow one holds up nobody.
type Peer struct {
	*socket.Conn
	// Messages is closed when the peer is gone.
	Messages chan Message
	plain    bool // the page cannot inflate
}

// Message is what a peer sent, or why it is refused.
type Message struct {
	Text    []byte
	Refusal error
}

// SocketHandler serves one socket from start to end. Its context ends when the peer
// goes or the server stops. The peer is told of an error before the socket closes.
type SocketHandler func(context.Context, *Peer) error

// WithPeer upgrades a request, and closes the socket when the handler returns.
func (s *Site) WithPeer(c echo.Context, handle SocketHandler) error {
	if !s.serving.TryRLock() {
		return admit.ErrBusy
	}
	defer s.serving.RUnlock()
	conn, err := socket.Accept(c.Response(), c.Request())
	if err != nil {
		return nil // Accept has answered
	}
	defer conn.Close()
	ctx, hangUp := context.WithCancel(c.Request().Context())
	defer hangUp()
	p := &Peer{conn, make(chan Message), c.QueryParam("packed") == "no"}

	// A browser cannot read why an upgrade was refused, so the reason comes on the socket.
	defer s.sockets.Add(-1)
	if err = admit.ErrBusy; s.sockets.Add(1) <= int64(s.Limits.Sockets) {
		go func() {
			defer hangUp()
			p.listen(ctx, s.Limits.MessagesPerSecond)
		}()
		go func() {
			defer hangUp()
			p.ping(ctx, s.Limits.Timeout)
		}()
		err = handle.safely(ctx, p)
	}
	if err != nil {
		p.Send(ctx, socket.Update{Problem: s.Explain(err, ReaderOf(c).Lang).Problem}.Pack())
	}
	return nil
}

func (handle SocketHandler) safely(ctx context.Context, p *Peer) (err error) {
	defer process.CatchPanic(&err)
	return handle(ctx, p)
}

func (p *Peer) listen(ctx context.Context, perSecond int) {
	defer close(p.Messages)
	allowance := rate.NewLimiter(rate.Limit(perSecond), perSecond)
	for {
		text, err := p.ReadStart(ctx, maxMessageBytes+1)
		if err != nil {
			return
		}
		m := Message{Text: text}
		if !allowance.Allow() {
			m.Refusal = i18n.NewError("error.too-fast", "max", strconv.Itoa(perSecond))
			_ = allowance.Wait(ctx) // so that refusals are no faster than answers
		} else if len(text) > maxMessageBytes {
			m.Refusal = i18n.NewError("error.request-size", "max", strconv.Itoa(maxMessageBytes))
		}
		select {
		case p.Messages <- m:
		case <-ctx.Done():
			return
		}
	}
}

// ping returns when the peer stops answering: it has vanished, stalled in the
// middle of a frame, or does not read. That also ends a write which is stuck.
func (p *Peer) ping(ctx context.Context, timeout time.Duration) {
	for answered := true; answered; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(timeout):
		}
		pingCtx, cancel := context.WithTimeout(ctx, timeout)
		answered = p.Ping(pingCtx) == nil
		cancel()
	}
}

// Send reports whether the peer is still there.
func (p *Peer) Send(ctx context.Context, packed []byte) bool {
	if p.plain {
		packed = socket.Inflate(packed)
	}
	return p.Write(ctx, packed) == nil
}
