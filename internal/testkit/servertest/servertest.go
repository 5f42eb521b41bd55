// Package servertest runs the real server on loopback, for tests.
package servertest

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"sync"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/server"
	"github.com/locklab-dev/locklab/server/site"
)

// LockSource returns the folder of package lock.
func LockSource() fs.FS {
	return os.DirFS(testkit.Path("lock"))
}

// Network stands in for the machine's own, so that no test opens a real one. Phones that are let in get another port on loopback.
var Network = site.Network{Name: "Wi-Fi", Prefix: netip.MustParsePrefix("127.0.0.1/8")}

// Site is a server that lives until its test ends. Whatever it logs fails the test.
type Site struct {
	Addr string // host:port
	URL  string // with no slash at the end

	t     testing.TB
	redis keyspace.Server
	data  string
	stop  func()

	options []func(*server.Config)
}

// Start serves the course on a free port. Each option may change its settings.
func Start(t testing.TB, redis keyspace.Server, options ...func(*server.Config)) *Site {
	t.Helper()
	s := &Site{Addr: "127.0.0.1:0", t: t, redis: redis, data: t.TempDir(), stop: func() {}, options: options}
	t.Cleanup(s.Stop)
	s.Restart()
	return s
}

// Visit returns a new visitor, who sends headers given as alternating names and values.
func (s *Site) Visit(headers ...string) *Visitor {
	v := Visit(s.t, s.URL)
	for i := 0; i < len(headers); i += 2 {
		v.Header.Set(headers[i], headers[i+1])
	}
	return v
}

// Stop returns once the server has. It does nothing to a stopped one.
func (s *Site) Stop() { s.stop() }

// Restart brings the server back on the same port, remembering only its classes.
func (s *Site) Restart() {
	s.t.Helper()
	s.Stop()
	config := server.Config{
		Config: site.Config{
			Player:   play.NewPlayer(coursetest.Load(s.t), s.redis),
			Log:      slog.New(slog.NewTextHandler(failOnWrite{s.t}, &slog.HandlerOptions{Level: slog.LevelWarn})),
			Limits:   site.DefaultLimits,
			Networks: func() []site.Network { return []site.Network{Network} },
		},
		LoadRedis:  s.redis.Address(),
		LockSource: LockSource(),
		Classes:    classlog.InFolder(s.data),
	}
	for _, option := range s.options {
		option(&config)
	}
	listener, err := net.Listen("tcp", s.Addr)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Addr = listener.Addr().String()
	s.URL = "http://" + s.Addr

	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx, listener, config) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(<-served, config.Classes.Close()); err != nil {
			s.t.Errorf("serve: %v", err)
		}
	})
}

type failOnWrite struct{ t testing.TB }

func (f failOnWrite) Write(line []byte) (int, error) {
	f.t.Errorf("the server logged: %s", line)
	return len(line), nil
}
