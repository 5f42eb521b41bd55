package cli

import (
	"fmt"
	"log/slog"
	"net"
	"strconv"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/server"
	"github.com/locklab-dev/locklab/server/site"
)

type serveCommand struct {
	Addr   string    `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (default ${default}). 0.0.0.0:8080 lets other devices in."`
	Memory megabytes `default:"${memory}" placeholder:"MB" help:"The memory for all replays, searches and caches, such as 500 or 2GB (default ${default} MB). The process may take up to twice as much."`
	Java   bool      `help:"Let pages run locks that are written in Java. It needs a JDK, 17 or later, in JAVA_HOME or on PATH."`
	redisFlag
	storeFlags
	proxyFlags
	InstructorKey string `placeholder:"KEY" help:"If set, starting a class or a load needs this key."`
}

func (c serveCommand) Run(env environment) error {
	var jdk *versions.JDK // the code on pages is other people's
	if c.Java {
		jdk = env.JDK
		if _, err := jdk.Toolchain(); err != nil {
			return fmt.Errorf("--java: %w", err)
		}
	}
	public, err := c.publicURL()
	if err != nil {
		return err
	}
	proxies, err := c.trustedProxies()
	if err != nil {
		return err
	}
	admit.AddThreads()
	player, err := c.playerWithin(env, admit.New(int(c.Memory)*admit.MB), jdk)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w\nChoose another address with --addr, such as --addr 127.0.0.1:8081", err)
	}
	defer listener.Close()
	classes, err := c.open()
	if err != nil {
		return err
	}
	defer classes.Close()
	undo, err := c.prepare(env, classes)
	if err != nil {
		return err
	}
	defer undo()

	redis := "the embedded Redis"
	if player.Redis.Address() != "" {
		redis = player.Redis.Version() + " at " + player.Redis.Address()
	}
	fmt.Fprintf(env.stdout, "Lock Lab is at %s\nIt uses %s. Press Ctrl-C to stop.\n", localURL(listener), redis)
	return server.Serve(env.ctx, listener, server.Config{
		Config: site.Config{
			Player:         player,
			Log:            slog.New(slog.NewTextHandler(env.stderr, nil)),
			Limits:         site.DefaultLimits,
			PublicURL:      public,
			TrustedProxies: proxies,
			InstructorKey:  c.InstructorKey,
		},
		LoadRedis:  c.Redis,
		LockSource: env.LockSource,
		Classes:    classes,
	})
}

// localURL returns an address that a browser on this machine can open.
func localURL(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}
