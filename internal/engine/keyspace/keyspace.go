// Package keyspace freezes time on Redis by using it as a pure function:
// keys and a command go in, a reply and keys come out. The keys live in the
// caller's memory between commands, so a lease runs down only when the caller
// says that time has passed.
//
// This package has the values, the table of commands, a connection's state and a
// cache, and talks to no server. Package redisconn runs commands on a server, and
// package embedded starts one inside this process.
package keyspace

import (
	"context"
	"errors"
)

// Redis runs one command against the given keys and no others.
type Redis interface {
	// Apply never changes keys in place. An error that Redis gives to the
	// command itself, such as WRONGTYPE, is a Reply and not a Go error.
	Apply(ctx context.Context, keys Keys, command []string) (Result, error)
}

// Server is a Redis behind a connection. It keeps nothing between commands, and
// is safe for concurrent use.
type Server interface {
	Redis
	// Address is host:port, with /db unless that is 0. It is empty when embedded.
	Address() string
	// Version names the server, as in "Redis 7.0.15", "Valkey 9.0.0" or EmbeddedVersion.
	Version() string
	// Ping checks that the server can run a step, and so that it takes writes.
	Ping(ctx context.Context) error
	// Close drops the connections, and stops an embedded server.
	Close() error
}

// EmbeddedVersion is the Version of the embedded Redis.
const EmbeddedVersion = "miniredis"

var (
	// ErrUnreachable means that Redis cannot be reached or cannot serve now.
	// The same call may succeed later.
	ErrUnreachable = errors.New("cannot reach Redis")

	// ErrUnsupported means that a command cannot be run with time frozen.
	ErrUnsupported = errors.New("unsupported command")
)
