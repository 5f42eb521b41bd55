//go:build unix

package desktop

import (
	"os"
	"runtime"

	"github.com/mattn/go-isatty"
	"golang.org/x/sys/unix"
)

// StartedByHand reports whether a person at this machine's screen started the process, and not a script.
func StartedByHand() bool {
	job, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCGPGRP)
	leads := err == nil && job == os.Getpid() && isatty.IsTerminal(os.Stdout.Fd())
	return unixStart{leadsTerminal: leads, mac: runtime.GOOS == "darwin", getenv: os.Getenv}.byHand()
}
