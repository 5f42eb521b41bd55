// Package site has what the handlers of the lessons, the classes and the load lab
// share: rendering, cookies, error messages, sockets and the instructor key. Like
// package server, it offers no API.
package site

import (
	"context"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/locklab-dev/locklab/internal/course/play"
)

// Config is the settings that every handler may read.
type Config struct {
	Player *play.Player
	Log    *slog.Logger
	Limits Limits
	// PublicURL is the address that students use, or nil if it is the server's own.
	PublicURL *url.URL
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []*net.IPNet
	// InstructorKey, if set, is needed to start a class or a load.
	InstructorKey string
	// Networks lists those that the machine is on now. If it is nil, the system is asked.
	Networks func() []Network
}

// Site is the state that the handlers of one server share.
type Site struct {
	Config
	Listening *net.TCPAddr
	Screens   *Screens
	// Guesses slows down those who keep getting a class's code or the key wrong.
	Guesses Throttle
	// Answer serves the whole site on a listener, until ctx ends.
	Answer func(ctx context.Context, listener net.Listener) error

	phones    phones
	outageLog rate.Sometimes
	sockets   atomic.Int64
	// serving is read-locked by each open socket, since http.Server forgets a hijacked connection.
	serving sync.RWMutex
}

// New returns the site of a server that listens at an address.
func New(config Config, listening *net.TCPAddr) *Site {
	if config.Networks == nil {
		config.Networks = MachineNetworks
	}
	return &Site{Config: config, Listening: listening, Screens: NewScreens(config.Player), outageLog: rate.Sometimes{Interval: time.Minute}}
}

// WaitForSockets returns once every socket has closed. Later ones are refused.
func (s *Site) WaitForSockets() { s.serving.Lock() }

// IsLoopback reports whether a host name or address means this machine.
func IsLoopback(host string) bool {
	host = strings.ToLower(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
}
