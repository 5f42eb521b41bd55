package redisconn

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// defaultTimeout is short because a person is waiting for every step.
const defaultTimeout = 2 * time.Second

// go-redis would print each failed dial; we return those errors instead. Its
// logger is an unguarded global, so it is set before any client exists.
func init() { logging.Disable() }

// NewClient returns an ordinary client, for code that runs on the real clock.
// It takes the addresses that Connect takes, and never sends a command twice.
// timeout bounds each wait for a connection or a reply.
func NewClient(address string, connections int, timeout time.Duration) (*redis.Client, error) {
	options, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	options.PoolSize = connections
	options.DialTimeout, options.PoolTimeout = timeout, timeout
	options.ReadTimeout, options.WriteTimeout = timeout, timeout
	return newClient(options), nil
}

func newClient(options *redis.Options) *redis.Client {
	options.Protocol = 2
	options.MaxRetries = -1
	options.DialerRetries = 1
	options.DialTimeout = cmp.Or(options.DialTimeout, defaultTimeout)
	options.ReadTimeout = cmp.Or(options.ReadTimeout, defaultTimeout)
	options.ContextTimeoutEnabled = true
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	client := redis.NewClient(options)
	client.AddHook(hidePassword{})
	return client
}

// hidePassword is a hook that keeps the password out of errors. A server without
// AUTH answers "unknown command", and quotes the command's arguments.
type hidePassword struct{}

func (hidePassword) DialHook(next redis.DialHook) redis.DialHook { return next }

func (hidePassword) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (hidePassword) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		if err != nil && cmd.Name() == "auth" && redis.HasErrorPrefix(err, "unknown command") {
			return errors.New("the server has no AUTH command")
		}
		return err
	}
}
