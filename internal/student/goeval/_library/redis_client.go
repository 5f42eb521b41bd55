package redis

import (
	"context"
	"time"

	"locklab/host"
)

// Options are never read. Whatever client the code makes is the run's own, and connects to nothing.
type Options struct {
	Network, Addr, ClientName, Username, Password                  string
	DB, Protocol, MaxRetries, PoolSize, MinIdleConns, MaxIdleConns int
	DialTimeout, ReadTimeout, WriteTimeout, PoolTimeout            time.Duration
	_                                                              incomparable
}

type UniversalOptions struct {
	Addrs                                               []string
	MasterName, Username, Password                      string
	DB, MaxRetries, PoolSize, MinIdleConns              int
	DialTimeout, ReadTimeout, WriteTimeout, PoolTimeout time.Duration
}

type ClusterOptions struct {
	Addrs                                               []string
	Username, Password                                  string
	MaxRetries, PoolSize, MinIdleConns                  int
	DialTimeout, ReadTimeout, WriteTimeout, PoolTimeout time.Duration
}

type single = Client

// ClusterClient is one node, as a cluster is to any one key.
type ClusterClient struct{ single }

func firstNode() *Client

func ParseURL(redisURL string) (*Options, error)                { return &Options{}, nil }
func NewClient(opt *Options) *Client                            { return firstNode() }
func NewUniversalClient(opts *UniversalOptions) UniversalClient { return firstNode() }
func NewClusterClient(opt *ClusterOptions) *ClusterClient       { return &ClusterClient{*firstNode()} }

func (c *Client) Close() error { return nil }

// SetEX, WithContext and Context are go-redis v8's.
func (c *Client) SetEX(ctx context.Context, key string, value any, expiration time.Duration) *StatusCmd {
	return c.SetEx(ctx, key, value, expiration)
}
func (c *Client) WithContext(ctx context.Context) *Client { return c }
func (c *Client) Context() context.Context                { return context.Background() }

// unsent has the commands that no lock's safety rests on, and that are answered here.
type unsent struct{}

// loaded has the scripts that this service has loaded, by their hashes.
var loaded = map[string]string{}

func (unsent) Ping(ctx context.Context) *StatusCmd { return statusReply("PONG") }

func (unsent) ScriptLoad(ctx context.Context, script string) *StringCmd {
	loaded[hashScript(script)] = script
	return stringReply(hashScript(script))
}

func (unsent) ScriptExists(ctx context.Context, hashes ...string) *BoolSliceCmd {
	var exist []bool
	for _, hash := range hashes {
		exist = append(exist, loaded[hash] != "")
	}
	return boolsReply(exist)
}

func evalSha(ctx context.Context, c Scripter, hash string, keys []string, args []any) *Cmd {
	if script := loaded[hash]; script != "" {
		return c.Eval(ctx, script, keys, args...)
	}
	return noScript()
}

func (c *Client) EvalSha(ctx context.Context, sha1 string, keys []string, args ...any) *Cmd {
	return evalSha(ctx, c, sha1, keys, args)
}

func (tx *Tx) EvalSha(ctx context.Context, sha1 string, keys []string, args ...any) *Cmd {
	return evalSha(ctx, tx, sha1, keys, args)
}

// EvalSha in a pipeline has no reply to fall back on, so there it matters what the server has loaded.
func (p *pipeline) EvalSha(ctx context.Context, sha1 string, keys []string, args ...any) *Cmd {
	if loaded[sha1] == "" {
		host.Refuse("go.script-cache", "EvalSha")
	}
	return evalSha(ctx, p, sha1, keys, args)
}

func (s *Script) Hash() string                                    { return hashScript(s.source) }
func (s *Script) Load(ctx context.Context, c Scripter) *StringCmd { return c.ScriptLoad(ctx, s.source) }

func (s *Script) EvalSha(ctx context.Context, c Scripter, keys []string, args ...any) *Cmd {
	return c.EvalSha(ctx, s.Hash(), keys, args...)
}
