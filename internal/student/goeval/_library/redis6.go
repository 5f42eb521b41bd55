// Package redis is go-redis v6 and v7, whose commands take no context. It has those that mean the same in v9.
package redis

import (
	"context"
	"time"

	v9 "github.com/redis/go-redis/v9"
)

const Nil = v9.Nil

type (
	Cmd          = v9.Cmd
	BoolCmd      = v9.BoolCmd
	BoolSliceCmd = v9.BoolSliceCmd
	IntCmd       = v9.IntCmd
	StatusCmd    = v9.StatusCmd
	StringCmd    = v9.StringCmd

	Options          = v9.Options
	UniversalOptions = v9.UniversalOptions
	ClusterOptions   = v9.ClusterOptions
)

type Cmdable interface {
	scripter
	Ping() *StatusCmd
	Get(key string) *StringCmd
	GetSet(key string, value any) *StringCmd
	Set(key string, value any, expiration time.Duration) *StatusCmd
	SetNX(key string, value any, expiration time.Duration) *BoolCmd
	Incr(key string) *IntCmd
	Decr(key string) *IntCmd
	Del(keys ...string) *IntCmd
	Exists(keys ...string) *IntCmd
	Expire(key string, expiration time.Duration) *BoolCmd
	PExpire(key string, expiration time.Duration) *BoolCmd
	Publish(channel string, message any) *IntCmd
}

type UniversalClient interface {
	Cmdable
	Close() error
}

type scripter interface {
	Eval(script string, keys []string, args ...any) *Cmd
	EvalSha(sha1 string, keys []string, args ...any) *Cmd
	ScriptExists(hashes ...string) *BoolSliceCmd
	ScriptLoad(script string) *StringCmd
}

type Client struct{ to *v9.Client }

type single = Client

type ClusterClient struct{ single }

var ctx = context.Background()

func NewClient(*Options) *Client                           { return &Client{v9.NewClient(nil)} }
func NewUniversalClient(*UniversalOptions) UniversalClient { return NewClient(nil) }
func NewClusterClient(*ClusterOptions) *ClusterClient      { return &ClusterClient{*NewClient(nil)} }

func (c *Client) Close() error                           { return nil }
func (c *Client) Do(args ...any) *Cmd                    { return c.to.Do(ctx, args...) }
func (c *Client) Ping() *StatusCmd                       { return c.to.Ping(ctx) }
func (c *Client) Get(key string) *StringCmd              { return c.to.Get(ctx, key) }
func (c *Client) GetSet(key string, v any) *StringCmd    { return c.to.GetSet(ctx, key, v) }
func (c *Client) Incr(key string) *IntCmd                { return c.to.Incr(ctx, key) }
func (c *Client) Decr(key string) *IntCmd                { return c.to.Decr(ctx, key) }
func (c *Client) Del(keys ...string) *IntCmd             { return c.to.Del(ctx, keys...) }
func (c *Client) Exists(keys ...string) *IntCmd          { return c.to.Exists(ctx, keys...) }
func (c *Client) Publish(channel string, v any) *IntCmd  { return c.to.Publish(ctx, channel, v) }
func (c *Client) ScriptLoad(script string) *StringCmd    { return c.to.ScriptLoad(ctx, script) }
func (c *Client) ScriptExists(h ...string) *BoolSliceCmd { return c.to.ScriptExists(ctx, h...) }

func (c *Client) Set(key string, v any, d time.Duration) *StatusCmd { return c.to.Set(ctx, key, v, d) }
func (c *Client) SetNX(key string, v any, d time.Duration) *BoolCmd {
	return c.to.SetNX(ctx, key, v, d)
}
func (c *Client) Expire(key string, d time.Duration) *BoolCmd  { return c.to.Expire(ctx, key, d) }
func (c *Client) PExpire(key string, d time.Duration) *BoolCmd { return c.to.PExpire(ctx, key, d) }

func (c *Client) Eval(script string, keys []string, args ...any) *Cmd {
	return c.to.Eval(ctx, script, keys, args...)
}

func (c *Client) EvalSha(sha1 string, keys []string, args ...any) *Cmd {
	return c.to.EvalSha(ctx, sha1, keys, args...)
}

type Script struct{ source string }

func NewScript(src string) *Script { return &Script{src} }

func (s *Script) Run(c scripter, keys []string, args ...any) *Cmd { return s.Eval(c, keys, args...) }

func (s *Script) Eval(c scripter, keys []string, args ...any) *Cmd {
	return c.Eval(s.source, keys, args...)
}
