package cli_test

import (
	"encoding/json"
	"runtime"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestMain(m *testing.M) {
	withStudent().RunIfChild()
	// An idle JVM is kept for the next check, and so is the goroutine that waits for it.
	// The highlighter's regular expressions keep a clock going for a second after their last use.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/dlclark/regexp2/v2.runClock"), goleak.IgnoreAnyFunction("github.com/locklab-dev/locklab/internal/student/java.startJVM.func1"))
}

// succeed returns what a command printed, having checked that it exited 0 with no complaint.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := (cli.Program{JDK: javatest.JDK}).Main(t.Context(), args, &stdout, &stderr); status != 0 || stderr.Len() > 0 {
		t.Fatalf("locklab %v: exit %d, stderr %q", args, status, stderr.String())
	}
	return stdout.String()
}

// refuse returns a command's complaint, having checked that it exited 2 and printed nothing else.
func refuse(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := (cli.Program{JDK: javatest.JDK}).Main(t.Context(), args, &stdout, &stderr); status != 2 || stdout.Len() > 0 {
		t.Fatalf("locklab %v: exit %d, stdout %q; want exit 2 and nothing", args, status, stdout.String())
	}
	return stderr.String()
}

func decode[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestHelpNamesCommandsFlagsAndVariables(t *testing.T) {
	wantAll(t, succeed(t, "--help"), "serve", "list", "run")
	wantAll(t, succeed(t, "serve", "--help"), "--addr", "127.0.0.1:8080", "LOCKLAB_ADDR", "--redis", "LOCKLAB_REDIS")
	wantAll(t, succeed(t, "list", "-h"), "--json")
	wantAll(t, succeed(t, "run", "--help"), "--fixed", "--json", "locklab run atomic")
}

func TestVersionIsAFlagAndNoVariable(t *testing.T) {
	wantAll(t, succeed(t, "--version"), "locklab ", runtime.Version())
	t.Setenv("LOCKLAB_VERSION", "1.2")
	wantAll(t, succeed(t, "list"), "atomic")
}

func TestBadUsageExits2AndSaysWhatIsWrong(t *testing.T) {
	for line, want := range map[string][]string{
		"lsit":                              {"lsit", "--help"},
		"list --yaml":                       {"--yaml", "--help"},
		"run":                               {"lesson", "--help"},
		"run atomic token":                  {"token", "--help"},
		"run atomc":                         {`"atomc"`, "atomic"},
		"run atomic/crash":                  {`"crash"`, "crash-between"},
		"run /lessons/atomic?v=1":           {"cut short"},
		"run atomic --lang fr":              {`"fr"`, "en, zh"},
		"run atomic --redis http://[::1]:1": {"redis://"},
		"--addr nowhere":                    {"--addr"},
	} {
		t.Run(line, func(t *testing.T) { wantAll(t, refuse(t, strings.Fields(line)...), want...) })
	}
}

func TestUnreachableRedisIsNamedWithoutItsPassword(t *testing.T) {
	const password = "opensesame"
	check := func(t *testing.T, address string) {
		for _, command := range [][]string{{"run", "atomic"}, {"serve", "--addr", "127.0.0.1:0"}} {
			complaint := refuse(t, append(command, "--redis", "redis://:"+password+"@"+address)...)
			wantAll(t, complaint, address)
			if strings.Contains(complaint, password) {
				t.Errorf("the password is in %q", complaint)
			}
		}
	}
	t.Run("nothing listens", func(t *testing.T) { check(t, redistest.FreeAddr(t)) })
	t.Run("wrong password", func(t *testing.T) { check(t, redistest.Start(t, "--requirepass", "another").Addr) })
}
