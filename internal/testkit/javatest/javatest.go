// Package javatest gives tests a JDK.
package javatest

import (
	"os"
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
