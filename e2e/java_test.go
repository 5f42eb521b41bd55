package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

func TestJavaIsReadWithNoJDKAndTheChoiceIsRemembered(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/expire?step=2")
	tb.wantHidden("#twin")
	tb.follow("button[data-code=java]")
	tb.wantStep(2)
	tb.wantText("#sources .sale li.here", "work(workTime)")
	tb.wantShown("#twin")
	tb.wantAccessible()

	// Another tab's choice must not change this one's steps.
	tb.openSibling("/?code=go")
	tb.click("[data-op=side][data-name=fixed]")
	tb.wantText("#sources", "redis.expire(key, ttl)")
	tb.follow("#edit")
	tb.wantText("#java-off", "--java")
	tb.wantText("#editor", "package expire")

	tb.visit("/lessons/expire")
	tb.wantText("#story", "unlocks in a finally")
	tb.visit("/lessons/zero-ttl")
	tb.toEnd()
	tb.wantText("[data-name=whole-seconds]", "ttl.toSeconds()")
}

func TestAnExerciseIsDoneInJavaByTypingAndByTaps(t *testing.T) {
	javatest.Require(t)
	site := &servertest.Site{URL: serve(t, "--java", "--data", t.TempDir()).url}
	tb := openTab(t, site, "/exercises/expire?code=java")
	tb.retype(`key, "111")`, `key, "111", Duration.ofDays(1)`)
	tb.checkExercise()
	tb.wantText("#problems", "expected")
	tb.retype(`ofDays(1)`, `ofDays(1))`)
	tb.checkExercise()
	tb.follow("#see-failure")
	tb.wantText("#sources", "import java.time.Duration;")
	tb.wantHidden("#twin")
	tb.follow("#back-to-exercise")

	tb.resize(phone)
	tb.click("#ways [value=lines]")
	tb.place("boolean took", "if (took) redis.expire(key, ttl)", "return took")
	tb.checkExercise()
	tb.wantShown("#passed")
	tb.wantFits()
	tb.follow("button[data-code=go]")
	tb.wantText("#puzzle", "lock.go")
	tb.wantShown("#passed-before")
}

func TestAJVMThatDiesIsNotTheStudentsMistake(t *testing.T) {
	killJVMs := javatest.Breakable(t)
	site := &servertest.Site{URL: serve(t, "--java", "--data", t.TempDir()).url}
	tb := openTab(t, site, "/exercises/expire?code=java")
	killJVMs("Runner")
	tb.checkExercise()
	tb.wantText("main", "Not judged. A JVM stopped")
	tb.wantHidden("#failure")
	killJVMs("")
	tb.checkExercise()
	tb.wantShown("#failure")
}

// The stand-ins have been compiled by then, as they are after a machine's first check.
func BenchmarkColdCheckOfARenewingJavaLock(b *testing.B) {
	javatest.Require(b)
	self, err := os.Executable()
	testkit.Must(b, err)
	for b.Loop() {
		check := exec.Command(self, "check", testkit.Path("internal/cli/testdata/java/Watchdog.java"), "--faults", "crash,freeze")
		_, err := check.StdinPipe()
		testkit.Must(b, err)
		if output, _ := check.Output(); !strings.Contains(string(output), "breaks exclusion") {
			b.Fatalf("check printed %s", output)
		}
	}
}
