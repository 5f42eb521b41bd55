// Package cli is the locklab command.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime/debug"
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/keyspace/embedded"
	"github.com/locklab-dev/locklab/internal/engine/keyspace/redisconn"
	"github.com/locklab-dev/locklab/internal/loadlab"
)

// exitUsage is also the status for a Redis that cannot be reached.
const exitUsage = 2

type commands struct {
	Serve serveCommand `cmd:"" default:"withargs" help:"Serve the course to browsers. This is the default."`
	List  listCommand  `cmd:"" help:"List the lessons and their scenarios."`
	Run   runCommand   `cmd:"" help:"Play a scenario or a link, and print what happened."`
	Check checkCommand `cmd:"" help:"Search every order of commands and every place for a fault."`
	Grade gradeCommand `cmd:"" help:"Replay students' hand-in files, and print their marks as CSV."`
	Load  loadCommand  `cmd:"" help:"Sell a stock from two real processes under load, and see whether it adds up."`

	Export exportCommand `cmd:"" help:"Write the guided course as static files, which need no server."`

	Backup  backupCommand  `cmd:"" help:"Save the classes to a file. The server can go on running."`
	Restore restoreCommand `cmd:"" help:"Add the classes of a backup file to a store, and print a private link for each. It never changes the work of a class that is there."`

	Lessons string `placeholder:"DIR" help:"A folder of your own lessons, scenarios, stages and exercises, to add to the course."`

	// LOCKLAB_VERSION is a likely name in a deployment's script, and must not stop the server.
	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

// Program holds what the main package passes in.
type Program struct {
	Student    fs.FS // the folder of the stage called mine
	LockSource fs.FS // the folder of package lock
	// JDK runs the Java that a command is given, and that of pages only with --java. If it is nil, no Java runs.
	JDK *versions.JDK
	// Window is nil unless a person started the program by hand. Any argument makes it count for nothing.
	Window *Window
}

// environment is what every command is given.
type environment struct {
	Program
	ctx            context.Context
	course         *course.Course
	stdout, stderr io.Writer
}

// exit is an error that only sets the exit status. The command has already printed its result.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// RunIfChild does the work of a child process, and exits, if this process is one.
// Call it first in main or TestMain.
func (p Program) RunIfChild() {
	loadlab.RunIfChild()
}

// Main runs the command line until it is done or ctx ends, and returns the exit status.
func (p Program) Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) > 0 {
		p.Window = nil
	}
	err := dispatch(environment{Program: p, ctx: ctx, stdout: stdout, stderr: stderr}, args)
	if status, ok := errors.AsType[exit](err); ok || err == nil {
		return int(status)
	}
	fmt.Fprintln(stderr, "locklab:", err)
	if p.Window != nil {
		p.Window.hold(ctx, stderr)
	}
	return exitUsage
}

func dispatch(env environment, args []string) error {
	helped := false
	var line commands
	parser := kong.Must(&line,
		kong.Name("locklab"),
		kong.Description("Lock Lab teaches the Redis distributed lock by breaking it."),
		kong.DefaultEnvars("LOCKLAB"),
		kong.Vars{"languages": languages(), "version": version(), "addr": usualAddress, "memory": strconv.Itoa(admit.Default / admit.MB)},
		loadVars(),
		kong.Writers(env.stdout, env.stderr),
		kong.Exit(func(int) { helped = true }),
	)
	command, err := parser.Parse(args)
	if helped {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w (see locklab --help)", err)
	}
	additions := course.Additions{Student: env.Student, Folder: line.Lessons, Compiler: versions.NewCompiler(env.JDK, 0)}
	if env.course, err = course.LoadWith(env.ctx, additions); err != nil {
		return err
	}
	return command.Run(env)
}

// version is the tag or the commit that Go stamps on a build from a clone.
func version() string {
	build, _ := debug.ReadBuildInfo() // always there in a module build
	return fmt.Sprintf("locklab %s (%s)", build.Main.Version, build.GoVersion)
}

// redisFlag is the choice of Redis, for the commands that play runs.
type redisFlag struct {
	Redis string `placeholder:"URL" help:"A real Redis to use in place of the embedded one: host:port, redis://[:password@]host:port[/db], or rediss:// for TLS."`
}

// player connects to Redis, for a command that does one thing at a time and may
// use what memory that takes. The caller closes player.Redis.
func (f redisFlag) player(env environment) (*play.Player, error) {
	return f.playerWithin(env, admit.ForCommand(), env.JDK)
}

func (f redisFlag) playerWithin(env environment, queue *admit.Queue, jdk *versions.JDK) (*play.Player, error) {
	connect := embedded.Start
	if f.Redis != "" {
		connect = func() (keyspace.Server, error) { return redisconn.Connect(env.ctx, f.Redis) }
	}
	redis, err := connect()
	if err != nil {
		return nil, err
	}
	return play.NewPlayerWithin(env.course, redis, queue, jdk), nil
}

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
