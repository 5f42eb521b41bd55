// Package hosttest is the contract that every process.Host must pass.
package hosttest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest/locks"
)

// Subject is a host, and the text of the lock that it runs.
type Subject struct {
	process.Host
	// File is what the host's lines call the text. Source has the lock's "// at:" comments.
	File, Source string
}

// Start makes a host that runs a lock with the plain sale: Lock, GET the stock,
// work, SET it, Unlock. A host for another language runs its own translation of
// the lock, and skips the test if the language has no way to write one.
type Start func(t *testing.T, lock locks.Lock) Subject

// Run tests a host against the contract. It closes each host that it starts.
func Run(t *testing.T, start Start) {
	t.Helper()
	for _, rule := range slices.Concat(contract, threadContract) {
		t.Run(rule.name, func(t *testing.T) {
			subject := start(t, rule.lock)
			defer subject.Close()
			rule.test(newService(t, subject, 0))
		})
	}
}

// Redis's replies.
const (
	yes        = ":1\r\n"
	no         = ":0\r\n"
	ok         = "+OK\r\n"
	ten        = "$2\r\n10\r\n"
	refusal    = "-ERR no such luck\r\n"
	outOfReach = ""
)

// service drives one service, and holds its latest snapshot.
type service struct {
	t *testing.T
	process.Snapshot
	process.Worker // the first
	subject        Subject
	config         process.Config
}

func newService(t *testing.T, subject Subject, index int) *service {
	t.Helper()
	s := &service{t: t, subject: subject, config: process.Config{
		Identity: process.Identify(index, 0), Key: "lock", LockNodes: []string{"n1"},
		TTL: 3 * time.Second, Retry: 50 * time.Millisecond, RenewEvery: time.Second, Work: 2 * time.Second, Workers: 1, Sales: 1,
	}}
	s.call(process.Call{Restart: true})
	return s
}

func (s *service) call(call process.Call) []process.Snapshot {
	s.t.Helper()
	call.Config = s.config
	snapshots, err := s.subject.Advance(call)
	if err != nil || len(snapshots) == 0 || !call.Each && len(snapshots) > 1 {
		s.t.Fatalf("Advance gave %d snapshots, and the error %v", len(snapshots), err)
	}
	s.Snapshot = snapshots[len(snapshots)-1]
	s.Worker = s.Workers[0]
	return snapshots
}

func (s *service) answer(answers ...process.Answer) {
	s.t.Helper()
	s.call(process.Call{Answers: answers})
}

// restartWith starts the service again with several workers.
func (s *service) restartWith(workers int) {
	s.t.Helper()
	s.config.Workers = workers
	s.call(process.Call{Restart: true})
}

// to gives answers to the thread at a position.
func (s *service) to(position int, answers ...process.Answer) {
	s.t.Helper()
	for _, answer := range answers {
		answer.Position = position
		s.answer(answer)
	}
}

var timedOut = process.Answer{TimedOut: true}

// wake answers the worker when it waits for its request, a sleep or its work.
var wake = process.Answer{}

func reply(text string) process.Answer { return process.Answer{Reply: text} }

// setKey is how the service's worker is described while it asks for the key.
func (s *service) setKey() string {
	return fmt.Sprintf("n1 SETNX lock %s:%d", s.config.UUID, s.config.WorkerNumber)
}

func describe(s process.Snapshot) string {
	var threads []string
	for _, t := range s.Threads {
		text := [...]string{
			process.Start: "start", process.Reply: t.Node, process.Sleep: "sleep", process.Work: "work", process.Reading: "now",
			process.Block: "block on " + string(t.Awaits), process.Message: "receive",
		}[t.Wants]
		if t.Delay != 0 {
			text += " " + t.Delay.String()
		}
		if t.Ways > 0 {
			text += " (ready)"
		}
		if !s.IsWorker(t.ID) {
			text = fmt.Sprintf("timer %d: %s", t.ID, text)
		}
		threads = append(threads, strings.Join(append([]string{text}, t.Command...), " "))
	}
	return strings.Join(threads, ", ")
}

func (s *service) wantThreads(want string) {
	s.t.Helper()
	if got := describe(s.Snapshot); got != want {
		s.t.Fatalf("the threads are at %q, want %q", got, want)
	}
}

func (s *service) wantProgress(want process.Progress, believes bool) {
	s.t.Helper()
	if s.Progress != want || s.Believes() != believes {
		s.t.Errorf("got %+v, believes %t; want %+v, %t", s.Progress, s.Believes(), want, believes)
	}
}

// line returns the line that has the comment "// at: name".
func (s *service) line(name string) process.Line {
	s.t.Helper()
	i := slices.IndexFunc(strings.Split(s.subject.Source, "\n"), func(text string) bool { return strings.HasSuffix(text, "// at: "+name) })
	if i < 0 {
		s.t.Fatalf("no line of the source is marked %q", name)
	}
	return process.Line{File: s.subject.File, Number: i + 1}
}

// wantLine checks a thread's innermost line in the lock's own file.
func (s *service) wantLine(position int, name string) {
	s.t.Helper()
	lines := s.Threads[position].Stack.Lines()
	i := slices.IndexFunc(lines, func(l process.Line) bool { return l.File == s.subject.File })
	if want := s.line(name); i < 0 || lines[i] != want {
		s.t.Errorf("the stack is %v, want it at %v", lines, want)
	}
}
