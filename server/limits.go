package server

import (
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/links"
)

const (
	// Both have room for the longest link, escaped. The members of a class may send larger forms.
	maxHeaderBytes = 4 * links.MaxLength
	maxFormBytes   = 4 * links.MaxLength
	// largeFormsBytes is for all those larger forms that are being read or acted on at one time.
	largeFormsBytes = 32 << 20
	// sendBufferBytes is what the kernel may keep for a peer that does not read. Its own choice is megabytes.
	sendBufferBytes = 128 << 10

	responseTimeout = time.Minute
	idleTimeout     = 2 * time.Minute
)

// connLimiter counts the HTTP connections.
type connLimiter struct {
	limit int64
	open  atomic.Int64
}

// track lets in a tenth more than the limit, so that they can be told why they are refused.
func (l *connLimiter) track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		_ = conn.(*net.TCPConn).SetWriteBuffer(sendBufferBytes) // fails only if the peer has gone
		if l.open.Add(1) > l.limit+l.limit/10 {
			_ = conn.Close()
		}
	case http.StateHijacked, http.StateClosed:
		l.open.Add(-1)
	default:
	}
}

func (l *connLimiter) refuseWhenFull(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if l.open.Load() > l.limit {
			c.Response().Header().Set(echo.HeaderConnection, "close")
			return admit.ErrBusy
		}
		return next(c)
	}
}
