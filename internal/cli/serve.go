package cli

import (
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"strconv"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/desktop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/server"
	"github.com/locklab-dev/locklab/server/site"
)

const usualAddress = "127.0.0.1:8080"

type serveCommand struct {
	Addr   string    `default:"${addr}" placeholder:"HOST:PORT" help:"Where to listen (default ${default}). 0.0.0.0:8080 lets other devices in."`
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
	classes, err := c.open()
	if err != nil {
		return err
	}
	defer classes.Close()
	// A second server could not open the classes, and whoever double-clicks again wants the first one's page.
	if env.Window != nil {
		if running := c.runningAt(env.ctx, classes); running != "" {
			sayInEveryLanguage(env.stdout, "start.running", "address", running)
			return env.Window.OpenBrowser(running)
		}
	}
	listener, err := c.listen(env)
	if err != nil {
		return fmt.Errorf("%w\nChoose another address with --addr, such as --addr 127.0.0.1:8081", err)
	}
	defer listener.Close()
	undo, err := c.prepare(env, classes)
	if err != nil {
		return err
	}
	defer undo()
	defer c.noteAddress(env.ctx, classes, localURL(listener))()

	c.greet(env, listener, player.Redis)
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

// movesPort reports whether another port will do. It will not once a variable names the address, or a proxy expects it.
func (c serveCommand) movesPort(env environment) bool {
	return env.Window != nil && c.Addr == usualAddress && c.PublicURL == ""
}

func (c serveCommand) listen(env environment) (net.Listener, error) {
	if c.movesPort(env) {
		return desktop.Listen(netip.MustParseAddrPort(usualAddress))
	}
	return net.Listen("tcp", c.Addr)
}

// greet says where the server is, and takes a person who started it by hand there.
func (c serveCommand) greet(env environment, listener net.Listener, redis keyspace.Server) {
	address, backend := localURL(listener), "the embedded Redis"
	if redis.Address() != "" {
		backend = redis.Version() + " at " + redis.Address()
	}
	fmt.Fprintf(env.stdout, "Lock Lab is at %s\nIt uses %s. Press Ctrl-C to stop.\n", address, backend)
	if env.Window == nil {
		return
	}
	if c.movesPort(env) && listener.Addr().String() != usualAddress {
		sayInEveryLanguage(env.stdout, "start.other-port", "usual", usualAddress)
	}
	sayInEveryLanguage(env.stdout, "start.keep-open", "address", address)
	// Some systems return only when the browser is closed. If none opens, the window has said what to do.
	go func() { _ = env.Window.OpenBrowser(address) }()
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
