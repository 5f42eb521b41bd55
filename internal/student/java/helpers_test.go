package java_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

func compile(t *testing.T, text string, more ...source.File) (*java.Program, error) {
	t.Helper()
	src, err := source.New(append(more, source.File{Name: "L.java", Text: text})...)
	testkit.Must(t, err)
	return javatest.Require(t).Compile(t.Context(), src)
}

func mustCompile(t *testing.T, text string, more ...source.File) *java.Program {
	t.Helper()
	program, err := compile(t, text, more...)
	testkit.Must(t, err)
	return program
}

// withBody returns a lock whose lock method has the given statements, from line 2. Members go on the lines after.
func withBody(statements string, members ...string) string {
	return `import java.util.*; import java.util.concurrent.*; import org.springframework.data.redis.core.*; import org.springframework.data.redis.core.script.*; ` +
		`public class L extends locklab.BaseLock { public L(StringRedisTemplate redis, String key, String uuid) { super(redis, key, uuid); } ` +
		`public boolean tryLock() { return true; } public void unlock() {} @SneakyThrows public void lock() {` + "\n" +
		statements + "\n}\n" + strings.Join(members, "\n") + "}"
}

// service is a program's first service, as a test drives it.
type service struct {
	process.Snapshot
	process.Worker
	t       *testing.T
	host    process.Host
	workers int
	printed []string
}

func start(t *testing.T, program *java.Program) *service {
	t.Helper()
	return startWith(t, program, 1)
}

func startWith(t *testing.T, program *java.Program, workers int) *service {
	t.Helper()
	s := &service{t: t, workers: workers, host: program.NewHost(t.Context(), java.Options{Sale: "Plain", Folder: "yours"})}
	t.Cleanup(s.host.Close)
	testkit.Must(t, s.call(process.Call{Restart: true}))
	return s
}

func (s *service) call(call process.Call) error {
	call.Config = process.Config{Identity: process.Identify(0, 0), Key: "lock", LockNodes: []string{"n1"}, TTL: 3 * time.Second, Retry: time.Second, Work: time.Second, Workers: s.workers, Sales: 1}
	snapshots, err := s.host.Advance(call)
	if err == nil {
		s.Snapshot, s.Worker = snapshots[0], snapshots[0].Workers[0]
		for _, line := range s.Printed {
			s.printed = append(s.printed, line.Text)
		}
	}
	return err
}

// try resumes the thread at a position.
func (s *service) try(position int, reply string) error {
	return s.call(process.Call{Answers: []process.Answer{{Position: position, Reply: reply}}})
}

func (s *service) resume(position int, reply string) {
	s.t.Helper()
	testkit.Must(s.t, s.try(position, reply))
}

func (s *service) wantPrinted(want ...string) {
	s.t.Helper()
	if got := strings.Join(s.printed, "|"); got != strings.Join(want, "|") || s.Panic != "" || s.Error != "" {
		s.t.Errorf("printed %q, want %q; panic %q, error %q", s.printed, want, s.Panic, s.Error)
	}
}

// wantThreads checks each thread's command, or else what it waits for.
func (s *service) wantThreads(want ...string) {
	s.t.Helper()
	var got []string
	for _, t := range s.Threads {
		text := strings.Join(t.Command, " ") + string(t.Awaits) + map[process.Want]string{process.Start: "start", process.Sleep: "sleep"}[t.Wants]
		if t.Ways > 0 {
			text = "ready to " + text
		}
		if t.Delay > 0 {
			text += " " + t.Delay.String()
		}
		if t.Behind != nil {
			text += fmt.Sprint(" behind ", t.Behind)
		}
		got = append(got, text)
	}
	if !slices.Equal(got, want) {
		s.t.Fatalf("the threads are at %q, want %q; error %q, panic %q", got, want, s.Error, s.Panic)
	}
}
