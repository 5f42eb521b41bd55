package java

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestWithNoJDKTheErrorSaysWhereItLooked(t *testing.T) {
	home, path := t.TempDir(), t.TempDir()
	t.Setenv("JAVA_HOME", home)
	t.Setenv("PATH", path)
	if _, err := findJDK(); err == nil || !strings.Contains(err.Error(), "JDK") || !strings.Contains(err.Error(), home) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}

const idleLock = `class L implements locklab.PlainLock { public void lock() {} public boolean tryLock() { return true; } public void unlock() {} }`

// compileAndStart uses a JVM of each kind.
func compileAndStart(t *testing.T, toolchain *Toolchain) error {
	t.Helper()
	src, err := source.New(source.File{Name: "L.java", Text: idleLock})
	testkit.Must(t, err)
	program, err := toolchain.Compile(t.Context(), src)
	if err != nil {
		return err
	}
	host := program.NewHost(t.Context(), Options{Sale: "Plain"})
	defer host.Close()
	_, err = host.Advance(process.Call{Restart: true, Config: process.Config{LockNodes: []string{"n1"}, Sales: 1}})
	return err
}

func TestAJVMThatFailsLeavesTheLockNotJudgedAndIsReplaced(t *testing.T) {
	toolchain, err := Start(shop.Source)
	if _, noJDK := findJDK(); noJDK != nil && os.Getenv("CI") == "" {
		t.Skip(noJDK)
	}
	testkit.Must(t, err)
	for kind, p := range map[string]*pool{"runner": toolchain.runners, "compiler": toolchain.compilers} {
		sound := p.command
		startAs := func(command ...string) func() { return func() { p.command = command } }
		testkit.Must(t, compileAndStart(t, toolchain))
		for _, tc := range []struct {
			name, key string
			harm      func()
		}{
			// The request never reaches it, so it never answers. After that the pool has no idle JVM.
			{"stalls", "java.hung", func() { p.idle[0].limit, p.idle[0].wire.out = 50*time.Millisecond, bufio.NewWriter(io.Discard) }},
			{"is missing", "java.cannot-start", startAs(filepath.Join(t.TempDir(), "java"))},
			{"dies", "java.stopped", startAs(sound[0], "-Xmx1k", "Any")},
			{"prints a banner", "java.stopped", startAs(sound[0], "--version")},
		} {
			tc.harm()
			err := compileAndStart(t, toolchain)
			if failure, ok := errors.AsType[*notjudged.Error](err); !ok || failure.Cause.Key != tc.key {
				t.Errorf("a %s that %s: got %v, want %s", kind, tc.name, err, tc.key)
			}
		}
		p.command = sound
		testkit.Must(t, compileAndStart(t, toolchain))
	}
}
