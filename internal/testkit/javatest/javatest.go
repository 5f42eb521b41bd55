// Package javatest gives tests a JDK.
package javatest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// JDK is shared by all the tests of a package, so that they share its JVMs too.
var JDK = new(versions.JDK)

// Require returns the JDK's toolchain. With no JDK it skips the test, except in CI.
func Require(t testing.TB) *java.Toolchain {
	t.Helper()
	toolchain, err := JDK.Toolchain()
	if java.IsMissing(err) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	testkit.Must(t, err)
	return toolchain
}

// Compiler is Require for a test that runs versions.
func Compiler(t testing.TB) versions.Compiler {
	t.Helper()
	Require(t)
	return versions.NewCompiler(JDK, admit.Default)
}

// Player is Require for a test that plays links, on an embedded Redis.
func Player(t testing.TB) *play.Player {
	t.Helper()
	Require(t)
	return play.NewPlayerWithin(coursetest.Load(t), redistest.Embedded(t), admit.New(admit.Default).Unhurried(), JDK)
}

// Breakable puts a JDK in JAVA_HOME that passes everything on to the real one. After a call
// of kill, each new JVM with that main class kills itself. An empty class mends it.
func Breakable(t testing.TB) (kill func(class string)) {
	t.Helper()
	Require(t)
	if runtime.GOOS == "windows" {
		t.Skip("it needs a shell")
	}
	javac, err := exec.LookPath("javac")
	if err != nil {
		t.Skip("the JDK is not on PATH")
	}
	home := t.TempDir()
	t.Setenv("JAVA_HOME", home)
	testkit.Must(t, os.Mkdir(filepath.Join(home, "bin"), 0o755))
	testkit.Must(t, os.Symlink(javac, filepath.Join(home, "bin", "javac")))
	kill = func(class string) {
		script := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *.%s) kill -9 $$;; esac\nexec %q \"$@\"\n", class, filepath.Join(filepath.Dir(javac), "java"))
		testkit.Must(t, os.WriteFile(filepath.Join(home, "bin", "java"), []byte(script), 0o755))
	}
	kill("")
	return kill
}
