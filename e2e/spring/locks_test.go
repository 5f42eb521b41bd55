package spring

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// takeHome is the folder of the finished lock, among the stages'.
const takeHome = "java"

// compileTwins returns a folder with each twin, unchanged but for a package of its own.
func compileTwins(t *testing.T, classPath string) string {
	t.Helper()
	dir := t.TempDir()
	runtime := testkit.Path("internal/student/java/_runtime/locklab")
	args := []string{"-J" + quickStart[0], "-proc:none", "-encoding", "UTF-8", "-cp", classPath, "-d", dir,
		"twins/BaseLock.java", "twins/Subscription.java", "twins/Service.java", filepath.Join(runtime, "PlainLock.java"), filepath.Join(runtime, "FencedLock.java")}
	for _, stage := range append(versions.Stages(), takeHome) {
		text, err := os.ReadFile(testkit.Path("lock/stages/" + stage + "/RedisLock.java"))
		testkit.Must(t, err)
		file := filepath.Join(dir, stage, "RedisLock.java")
		testkit.Must(t, os.Mkdir(filepath.Dir(file), 0o755))
		testkit.Must(t, os.WriteFile(file, fmt.Appendf(nil, "package twins.%s; %s", stage, text), 0o644))
		args = append(args, file)
	}
	run(t, exec.CommandContext(t.Context(), "javac", args...))
	return dir
}

// shop is two JVMs and their Redis.
type shop struct {
	a, b  *service
	redis *redis.Client
}

func openShop(t *testing.T, classPath string) shop {
	t.Helper()
	address := redistest.Start(t).Addr
	return shop{startService(t, classPath, address, "aaaaaaaa"), startService(t, classPath, address, "bbbbbbbb"), redistest.Client(t, &redis.Options{Addr: address})}
}

// service is a JVM that runs twins/Service.java, behind a proxy of its own.
type service struct {
	*tap
	orders  io.Writer
	answers chan string
}

func startService(t *testing.T, classPath, redis, uuid string) *service {
	t.Helper()
	tap, port := startProxy(t, redis)
	jvm := javaCommand(t, classPath, "twins.Service", port, uuid, testkit.Path("lock/stages"))
	orders, err := jvm.StdinPipe()
	testkit.Must(t, err)
	output, err := jvm.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, jvm.Start())
	t.Cleanup(func() { _ = jvm.Wait() }) // the test's context has killed it
	s := &service{tap, orders, make(chan string, 10)}
	go func() {
		defer close(s.answers)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			s.answers <- lines.Text()
		}
	}()
	return s
}

func (s *service) tell(order string) { fmt.Fprintln(s.orders, order) }

// patience is far more than anything takes. It keeps a lock that hangs from hanging the test.
const patience = time.Minute

func (s *service) wantAnswer(t *testing.T, want string) {
	t.Helper()
	select {
	case got := <-s.answers:
		if got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	case <-time.After(patience):
		t.Fatalf("got no answer, want %q", want)
	}
}

func (s *service) do(t *testing.T, order, want string) {
	t.Helper()
	s.tell(order)
	s.wantAnswer(t, want)
}

func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

var threadID = regexp.MustCompile(`\ba[0-9a-f]{7}:\d+`)

// distinct returns the different commands that name a key, in order, with that key as "lock" and the threads numbered.
func distinct(commands [][]string, key string) (lines []string) {
	var threads []string
	for _, command := range commands {
		line := threadID.ReplaceAllStringFunc(strings.ReplaceAll(fmt.Sprintf("%q", command), `"`+key, `"lock`), func(id string) string {
			if slices.Contains(command, key) && !slices.Contains(threads, id) {
				threads = append(threads, id)
			}
			return fmt.Sprint("thread", slices.Index(threads, id))
		})
		if slices.Contains(command, key) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// tryTwins has each twin send what it sends on the stand-ins, keep the other JVM out, and sell beside it.
func (s shop) tryTwins(t *testing.T, compiler versions.Compiler) {
	t.Helper()
	for _, stage := range versions.Stages() {
		t.Run(stage, func(t *testing.T) {
			version, err := versions.Find(stage)
			testkit.Must(t, err)
			params := version.ParamsWithTTL(1, 30*time.Second)
			params.Retry, params.RenewEvery, params.Clients[0].Work = 10*time.Millisecond, 100*time.Millisecond, 150*time.Millisecond
			want, _ := play(t, version.RunningTwin().SetupWith(compiler, params))
			key := "lock-of-" + stage
			for _, jvm := range []*service{s.a, s.b} {
				jvm.do(t, fmt.Sprintf("1 make %s %s %d", stage, key, max(version.Nodes, 1)), "done")
			}
			s.holdOnce(t, version, key, distinct(want, "lock"))
			// listen may sleep through a release, which is its lesson.
			if guardsBothJVMs(version) && stage != "listen" {
				s.sellTogether(t, "1")
			}
		})
	}
}

func (s shop) holdOnce(t *testing.T, version *versions.Version, key string, want []string) {
	t.Helper()
	s.a.do(t, "1 lock", "done")
	hasQueue := version.Verdicts().Has(sim.Order) // and so no tryLock
	if !hasQueue {
		s.b.do(t, "1 tryLock", fmt.Sprint(!guardsBothJVMs(version)))
	}
	if slices.ContainsFunc(version.Files, func(f versions.File) bool { return strings.HasSuffix(f.Path, "renew.lua") }) {
		waitUntil(t, "a renewal", func() bool { return len(distinct(s.a.seen(), key)) == len(want)-1 })
	}
	s.a.do(t, "1 unlock", "done")
	if got := distinct(s.a.seen(), key); !slices.Equal(got, want) {
		t.Errorf("on Spring it sends\n%s\nand on the stand-ins\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if hasQueue {
		s.b.do(t, "1 lock", "done")
	} else {
		s.b.do(t, "1 tryLock", "true")
	}
	s.b.do(t, "1 unlock", "done")
}

func guardsBothJVMs(v *versions.Version) bool { return v.HasLock() && v.Stage != "local" }

// sellTogether has some threads of each JVM sell at once.
func (s shop) sellTogether(t *testing.T, threads ...string) {
	t.Helper()
	const each = 5
	testkit.Must(t, s.redis.Set(t.Context(), "stock", 2*each*len(threads), 0).Err())
	for _, thread := range threads {
		s.a.tell(fmt.Sprint(thread, " sell ", each))
		s.b.tell(fmt.Sprint(thread, " sell ", each))
	}
	for range threads {
		s.a.wantAnswer(t, "done")
		s.b.wantAnswer(t, "done")
	}
	if left := s.redis.Get(t.Context(), "stock").Val(); left != "0" {
		t.Errorf("every item was sold, and the stock is %s", left)
	}
}
