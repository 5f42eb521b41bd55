package site

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// Opening is a second listener, on a network, of a server that was started for this machine alone.
type Opening struct {
	Network Network
	Address netip.AddrPort
	Java    bool // those who come in may run it

	stop func()
	// answering is read-locked by each request and each socket that came in this way.
	answering sync.RWMutex
}

// phones has the site's opening, if there is one.
type phones struct {
	mu      sync.Mutex
	opening *Opening
}

type openingKey struct{}

// OpeningOf returns the opening that a request came in by, or nil.
func OpeningOf(c echo.Context) *Opening {
	opening, _ := c.Request().Context().Value(openingKey{}).(*Opening)
	return opening
}

// proxyHeaders are those that proxies and tunnels add.
var proxyHeaders = []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"}

// MayLetPhonesIn reports whether the server is for this machine alone, and a request comes straight from a browser on it.
func (s *Site) MayLetPhonesIn(c echo.Context) bool {
	request := c.Request()
	if !s.Listening.IP.IsLoopback() || s.PublicURL != nil || len(s.TrustedProxies) > 0 || OpeningOf(c) != nil {
		return false
	}
	// A proxy on this machine connects from loopback too. One that adds no header gives itself
	// away by speaking HTTP/1.0, as nginx does by default, or by the address that the browser names.
	if !request.ProtoAtLeast(1, 1) || slices.ContainsFunc(proxyHeaders, func(name string) bool { return request.Header.Get(name) != "" }) {
		return false
	}
	own := "http://" + request.Host
	return s.isOwnAddress(own) && s.isOwnAddress(cmp.Or(request.Header.Get(echo.HeaderOrigin), request.Referer(), own))
}

func (s *Site) isOwnAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && IsLoopback(parsed.Hostname()) && cmp.Or(parsed.Port(), "80") == strconv.Itoa(s.Listening.Port)
}

// Opening returns the way in for phones, or nil. It first closes one whose network the machine has left.
func (s *Site) Opening(c echo.Context) *Opening {
	if own := OpeningOf(c); own != nil {
		return own // closing holds the lock while it waits for this very request
	}
	s.phones.mu.Lock()
	defer s.phones.mu.Unlock()
	if open := s.phones.opening; open != nil && !slices.Contains(s.Networks(), open.Network) {
		s.closeOpening()
	}
	return s.phones.opening
}

// LetPhonesIn listens at one of this machine's addresses too, in place of any earlier
// opening. Unless java is set, the server runs no Java for anyone until that is closed.
func (s *Site) LetPhonesIn(address string, java bool) error {
	networks := s.Networks()
	i := slices.IndexFunc(networks, func(n Network) bool { return n.Prefix.Addr().String() == address })
	if i < 0 {
		return i18n.NewError("phones.error.network")
	}
	s.phones.mu.Lock()
	defer s.phones.mu.Unlock()
	if open := s.phones.opening; open != nil && open.Network == networks[i] && open.Java == java {
		return nil
	}
	s.closeOpening()
	listener, err := net.Listen("tcp", net.JoinHostPort(address, strconv.Itoa(s.Listening.Port)))
	if err != nil {
		if listener, err = net.Listen("tcp", net.JoinHostPort(address, "0")); err != nil {
			return i18n.NewError("phones.error.listen", "cause", err.Error())
		}
	}
	open := &Opening{Network: networks[i], Address: listener.Addr().(*net.TCPAddr).AddrPort(), Java: java}
	s.Player.Compiler.WithholdJava(!java)
	ctx, cancel := context.WithCancel(context.WithValue(context.Background(), openingKey{}, open))
	served := make(chan error)
	go func() { served <- s.Answer(ctx, listener) }()
	open.stop = func() {
		cancel()
		if err := <-served; err != nil {
			s.Log.Error("the listener for phones failed", "error", err)
		}
	}
	s.phones.opening = open
	return nil
}

// ShutPhonesOut closes the opening, if there is one, and every connection that came in by it.
func (s *Site) ShutPhonesOut() {
	s.phones.mu.Lock()
	defer s.phones.mu.Unlock()
	s.closeOpening()
}

func (s *Site) closeOpening() {
	if open := s.phones.opening; open != nil {
		open.stop()
		open.answering.Lock() // a request that is still being worked on must not find Java back
		s.Player.Compiler.WithholdJava(false)
		s.phones.opening = nil
	}
}

// Admit answers a request that came in by the opening, unless it is from beyond the network or uses another name.
func (o *Opening) Admit(c echo.Context, next echo.HandlerFunc) error {
	peer, _ := netip.ParseAddrPort(c.Request().RemoteAddr) // the zero address is on no network
	named := (&url.URL{Host: c.Request().Host}).Hostname()
	if !o.Network.Has(peer.Addr()) || named != o.Address.Addr().String() || !o.answering.TryRLock() {
		return c.String(http.StatusForbidden, ReaderOf(c).Say("phones.error.outside", "address", o.Origin())+"\n")
	}
	defer o.answering.RUnlock()
	return next(c)
}

// Origin returns the address that a phone opens.
func (o *Opening) Origin() string { return "http://" + o.Address.String() }
