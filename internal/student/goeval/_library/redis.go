// Package redis passes each command to the real go-redis. Its commands, their replies and their
// options are declared from the real types. What keeps state between two commands is written out here,
// so that the evaluator can see that state.
package redis

import (
	"context"
	"errors"
	"time"

	"locklab/host"
)

const (
	Nil         = host.RedisError("redis: nil")
	TxFailedErr = host.RedisError("redis: transaction failed")
	KeepTTL     = -1
)

var ErrClosed = errClosed()

type Error interface {
	error
	RedisError()
}

func HasErrorPrefix(err error, prefix string) bool {
	var refusal Error
	return errors.As(err, &refusal) && hasErrorPrefix(refusal.Error(), prefix)
}

type Cmder interface {
	Name() string
	String() string
	Err() error
}

type Cmdable interface {
	commands
	Scripter
	Ping(ctx context.Context) *StatusCmd
	Pipeline() Pipeliner
	TxPipeline() Pipeliner
	Pipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error)
	TxPipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error)
}

type UniversalClient interface {
	Cmdable
	Close() error
	Do(ctx context.Context, args ...any) *Cmd
	Watch(ctx context.Context, fn func(*Tx) error, keys ...string) error
	Subscribe(ctx context.Context, channels ...string) *PubSub
}

// Client, Tx and pipeline each begin with the real client, which is where the evaluator looks for it.
type Client struct {
	real host.Handle
	unsent
	_ incomparable
}

// incomparable takes no room, and makes == an error for a struct, as it is for the real one.
type incomparable [0]func()

// connect returns a client that has one connection, and shares it with no other.
func connect(c *Client) *Client
func disconnect(c *Client)

type Scripter interface {
	Eval(ctx context.Context, script string, keys []string, args ...any) *Cmd
	EvalSha(ctx context.Context, sha1 string, keys []string, args ...any) *Cmd
	ScriptExists(ctx context.Context, hashes ...string) *BoolSliceCmd
	ScriptLoad(ctx context.Context, script string) *StringCmd
}

type Script struct{ source string }

func NewScript(src string) *Script { return &Script{src} }

// Run goes straight to EVAL. So does a compiled stage, whose EVALSHA is always refused.
func (s *Script) Run(ctx context.Context, c Scripter, keys []string, args ...any) *Cmd {
	// There go-redis sends only EVALSHA, since it has no reply to fall back on.
	if _, queued := c.(*pipeline); queued {
		host.Refuse("go.script-cache", "Script.Run(ctx, pipe)")
	}
	return s.Eval(ctx, c, keys, args...)
}

func (s *Script) Eval(ctx context.Context, c Scripter, keys []string, args ...any) *Cmd {
	return c.Eval(ctx, s.source, keys, args...)
}
