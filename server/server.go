// Package server serves the course over HTTP and WebSocket. It has the routes, the
// limits and the lessons' handlers. Those of a class are in classes, those of the
// load lab in load, and what they all share in site.
//
// This package and those below it belong to the application. They offer no API,
// and may change in any release.
package server

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/server/classes"
	"github.com/locklab-dev/locklab/server/load"
	"github.com/locklab-dev/locklab/server/site"
)

// Config is what a server needs.
type Config struct {
	site.Config
	// LoadRedis is the address of the load lab's Redis, or empty for an embedded one.
	LoadRedis string
	// LockSource holds the files of package lock, for the page that shows them.
	LockSource fs.FS

	Classes classlog.Store
}

type server struct {
	*site.Site
	classes *classes.Handlers
	load    *load.Handlers

	lockSource  fs.FS
	classStore  classlog.Store
	connections connLimiter
	largeForms  atomic.Int64 // their bytes
	saving      *semaphore.Weighted
	// lessonsOnly is set if the classes were out of reach from the start.
	lessonsOnly bool
}

func newServer(config Config, listening *net.TCPAddr) *server {
	shared := site.New(config.Config, listening)
	classHandlers := classes.New(shared, config.Classes)
	return &server{
		Site:        shared,
		classes:     classHandlers,
		load:        load.New(shared, config.LoadRedis, classHandlers.LoadBar),
		saving:      semaphore.NewWeighted(1),
		lockSource:  config.LockSource,
		classStore:  config.Classes,
		connections: connLimiter{limit: int64(config.Limits.Connections)},
	}
}

// Serve answers on the listener until ctx ends, and then closes every socket.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	s := newServer(config, listener.Addr().(*net.TCPAddr))
	s.lessonsOnly = config.Classes.Check(ctx) != nil
	defer s.load.Close()
	routes := s.routes()
	s.Answer = func(ctx context.Context, listener net.Listener) error { return s.answer(ctx, listener, routes) }
	err := s.Answer(ctx, listener)
	s.ShutPhonesOut()
	s.WaitForSockets()
	return err
}

func (s *server) answer(ctx context.Context, listener net.Listener, routes http.Handler) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	httpServer := &http.Server{
		Handler:        routes,
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ConnState:      s.connections.track,
		ReadTimeout:    s.Limits.Timeout,
		WriteTimeout:   responseTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	// Every request's context has ended, so a graceful shutdown would have nothing to wait for.
	err := httpServer.Close()
	if served := <-failed; !errors.Is(served, http.ErrServerClosed) {
		return served
	}
	return err
}
