// Locklab teaches the Redis distributed lock by breaking it.
package main

import (
	"context"
	"embed"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/cli/browser"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/desktop"
)

//go:embed lock/stages/mine lock/*.go lock/*.lua
var source embed.FS

func main() {
	mineSource, _ := fs.Sub(source, "lock/stages/mine") // fails only for a malformed path
	lockSource, _ := fs.Sub(source, "lock")
	program := cli.Program{Student: mineSource, LockSource: lockSource, JDK: new(versions.JDK)}
	program.RunIfChild()
	if desktop.StartedByHand() {
		program.Window = &cli.Window{Keyboard: os.Stdin, OpenBrowser: browser.OpenURL}
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := program.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
