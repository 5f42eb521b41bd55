package spring

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

// The versions of Spring Boot. The stand-ins follow the newer.
const (
	olderBoot = "3.5.16"
	newerBoot = "4.2.0"
)

// olderClients go with the older Spring Boot. pom.xml has the newer ones.
var olderClients = []string{"-Djedis.version=2.9.3", "-Dother.jedis=NewerJedis", "-Dredisson.version=3.52.0"}

// quickStart are a JVM's options.
var quickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}

func TestOnRealSpring(t *testing.T) {
	needMaven(t)
	compiler := javatest.Compiler(t)
	// One at a time, since two Mavens may download the same file.
	classPaths := map[string]string{olderBoot: build(t, olderBoot, olderClients...), newerBoot: build(t, newerBoot)}

	t.Run("cases", func(t *testing.T) {
		t.Parallel()
		compareCases(t, compiler, classPaths)
	})
	t.Run("locks", func(t *testing.T) {
		t.Parallel()
		twins := compileTwins(t, classPaths[olderBoot])
		for boot, classPath := range classPaths {
			t.Run(boot, func(t *testing.T) {
				t.Parallel()
				shop := openShop(t, joinPaths(twins, classPath))
				shop.tryTwins(t, compiler)
				shop.tryTakeHome(t)
			})
		}
	})
}

func needMaven(t *testing.T) {
	t.Helper()
	if os.Getenv("LOCKLAB_ORACLE") == "" {
		t.Skip("it takes most of a minute: set LOCKLAB_ORACLE=1")
	}
	if _, err := exec.LookPath("mvn"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
}

// build compiles the module against one version, and returns its class path.
func build(t *testing.T, boot string, options ...string) string {
	t.Helper()
	output := t.TempDir()
	maven := exec.CommandContext(t.Context(), "mvn", "-B", "-q", "-Dboot.version="+boot, "-Doutput="+output, "compile", "dependency:build-classpath")
	maven.Args = append(maven.Args, options...)
	maven.Env = append(os.Environ(), "MAVEN_OPTS="+strings.Join(quickStart, " ")+" "+os.Getenv("MAVEN_OPTS"))
	run(t, maven)
	libraries, err := os.ReadFile(filepath.Join(output, "classpath"))
	testkit.Must(t, err)
	return joinPaths(filepath.Join(output, "classes"), string(libraries))
}

func joinPaths(paths ...string) string { return strings.Join(paths, string(os.PathListSeparator)) }

func run(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd.Args[0], err, output)
	}
}

func javaCommand(t *testing.T, classPath string, args ...string) *exec.Cmd {
	t.Helper()
	return exec.CommandContext(t.Context(), "java", slices.Concat(quickStart, []string{"-cp", classPath}, args)...)
}
