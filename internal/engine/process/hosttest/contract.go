package hosttest

import (
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest/locks"
)

// rule is one thing that a host must do.
type rule struct {
	name string
	lock locks.Lock
	test func(*service)
}

var contract = []rule{
	{"a sale parks at each command, sleep and piece of work", locks.Retry, wholeSale},
	{"a stack names its lines", locks.Retry, lines},
	{"an error ends the sale, and names its phase", locks.Retry, failures},
	{"a restart repeats everything", locks.Retry, restart},
	{"Each gives a snapshot for every answer", locks.Retry, each},
	{"services share nothing", locks.Counting, twoServices},
	{"a retry has the same place and memory", locks.Retry, sameRetry},
	{"a count of tries is in the memory", locks.Counting, countedRetry},
	{"recursion keeps its place", locks.Recursive, recursion},
	{"a timer is a thread", locks.Watchdog, timers},
	{"a holder is told that its lock is lost", locks.Told, told},
	{"the clock is read through the host", locks.Deadline, readings},
	{"a panic is reported with its line", locks.Panics, panics},
}

func wholeSale(s *service) {
	s.wantThreads("start")
	s.wantProgress(process.Progress{}, false)
	s.answer(wake)
	s.wantThreads(s.setKey())
	s.wantProgress(process.Progress{Phase: process.Locking, LockCalls: 1}, false)
	s.answer(reply(no))
	s.wantThreads("sleep 50ms")
	s.answer(wake, reply(yes))
	s.wantThreads("stock GET stock")
	s.wantProgress(process.Progress{LockCalls: 1, Locked: 1}, true)
	s.answer(reply(ten))
	s.wantThreads("work 2s")
	s.answer(wake)
	s.wantThreads("stock SET stock 9")
	s.answer(reply(ok))
	s.wantThreads("n1 DEL lock")
	s.wantProgress(process.Progress{Phase: process.Unlocking, LockCalls: 1, Locked: 1, UnlockCalls: 1}, false)
	s.answer(reply(yes))
	s.wantThreads("")
	s.wantProgress(process.Progress{LockCalls: 1, Locked: 1, UnlockCalls: 1, Sales: 1}, false)
}

// toUnlock takes a worker that is asking for the key as far as its DEL.
var toUnlock = []process.Answer{reply(yes), reply(ten), wake, reply(ok)}

func lines(s *service) {
	s.answer(wake)
	s.wantLine(0, "set")
	asking := s.Threads[0].Stack.Place
	s.answer(reply(no))
	s.wantLine(0, "sleep")
	if s.Threads[0].Stack.Place == asking {
		s.t.Error("two lines have the same Place")
	}
	s.answer(wake)
	s.answer(toUnlock...)
	s.wantLine(0, "del")
	// A host may give a method's first statement in place of its heading.
	near := func(got, want process.Line) bool {
		return got.File == want.File && got.Number >= want.Number && got.Number <= want.Number+2
	}
	if m := s.Methods; m == nil || !near(m.Lock, s.line("lock")) || !near(m.Unlock, s.line("unlock")) {
		s.t.Errorf("the methods are at %v, want %v and %v", m, s.line("lock"), s.line("unlock"))
	}
}

func failures(s *service) {
	for _, tc := range []struct {
		answers []process.Answer
		in      process.Phase
		cause   string
	}{
		{[]process.Answer{wake, reply(refusal)}, process.Locking, "no such luck"},
		{[]process.Answer{wake, reply(outOfReach)}, process.Locking, ""},
		{slices.Concat([]process.Answer{wake}, toUnlock, []process.Answer{reply(refusal)}), process.Unlocking, "no such luck"},
		{[]process.Answer{wake, reply(yes), reply(refusal), reply(yes)}, process.Selling, "no such luck"},
	} {
		s.call(process.Call{Restart: true, Answers: tc.answers})
		s.wantThreads("")
		if s.Sales != 1 || s.Error == "" || !strings.Contains(s.Error, tc.cause) || s.FailedIn != tc.in || s.Believes() || s.Panic != "" {
			s.t.Errorf("after %v: got %+v", tc.answers, s.Snapshot)
		}
	}
}

func restart(s *service) {
	answers := []process.Answer{wake, reply(no), wake, reply(yes), reply(ten)}
	for _, answer := range answers {
		s.answer(answer)
	}
	first := s.Snapshot
	s.call(process.Call{Restart: true, Answers: answers})
	s.wantThreads(describe(first))
	s.wantProgress(first.Workers[0].Progress, true)
	if s.Threads[0].Stack.Place != first.Threads[0].Stack.Place || s.Memory != first.Memory {
		s.t.Error("the same answers give another Place or Memory")
	}
	// The holder's deferred Unlock must not be run, or be seen, after a restart.
	s.call(process.Call{Restart: true})
	s.wantThreads("start")
	s.wantProgress(process.Progress{}, false)
}

func each(s *service) {
	var got []string
	missing := process.Answer{Position: 1}
	for _, snapshot := range s.call(process.Call{Each: true, Answers: []process.Answer{wake, reply(no), wake, missing, reply(yes)}}) {
		got = append(got, describe(snapshot))
	}
	if want := []string{s.setKey(), "sleep 50ms", s.setKey()}; !slices.Equal(got, want) {
		s.t.Errorf("got %q, want %q, and nothing for a thread that does not exist or after it", got, want)
	}
}

func twoServices(a *service) {
	b := newService(a.t, a.subject, 1)
	for range 5 {
		a.answer(wake, reply(no))
		b.answer(wake)
		b.wantThreads(b.setKey())
		b.call(process.Call{Restart: true})
	}
	a.answer(wake)
	a.wantThreads("stock GET stock")
}

// tries returns the snapshot at each of the worker's first three tries.
func (s *service) tries() (tries [3]process.Snapshot) {
	for i := range tries {
		s.answer(wake)
		tries[i] = s.Snapshot
		s.answer(reply(no))
	}
	return tries
}

func sameRetry(s *service) {
	tries := s.tries()
	if tries[0].Threads[0].Stack.Place != tries[1].Threads[0].Stack.Place || tries[1].Memory != tries[2].Memory {
		s.t.Errorf("the tries differ: %+v", tries)
	}
}

func countedRetry(s *service) {
	if tries := s.tries(); tries[1].Memory != 0 && tries[1].Memory == tries[2].Memory {
		s.t.Error("Memory must differ between two tries that are counted, or else be 0")
	}
}

func recursion(s *service) {
	tries := s.tries()
	second, third := tries[1].Threads[0].Stack, tries[2].Threads[0].Stack
	if second.Place != third.Place || third.Recursion <= second.Recursion {
		s.t.Errorf("got the stacks %+v and %+v, want one Place and a growing Recursion", second, third)
	}
}

func timers(s *service) {
	s.answer(wake, reply(ten))
	s.wantThreads("work 2s, timer 1: start 1s")
	s.wantLine(1, "schedule")
	s.answer(process.Answer{Position: 1})
	s.wantThreads("work 2s, timer 1: n1 PEXPIRE lock 3000")
	s.wantLine(1, "renew")
	s.answer(process.Answer{Position: 1, Reply: yes})
	s.wantThreads("work 2s, timer 2: start 1s")
	s.answer(wake, reply(ok))
	s.wantThreads("n1 DEL lock")
}

func told(s *service) {
	s.answer(wake, reply(ten))
	if !s.Believes() || s.Told || s.Token != 7 {
		s.t.Errorf("before the timer: %+v", s.Snapshot)
	}
	if s.answer(process.Answer{Position: 1}); s.Believes() || !s.Told {
		s.t.Errorf("after the timer: %+v", s.Snapshot)
	}
	s.answer(wake) // the write is not sent, since its context has ended
	s.wantThreads("n1 DEL lock")
}

func readings(s *service) {
	at := func(now time.Duration) process.Answer { return process.Answer{Now: now} }
	s.answer(wake)
	s.wantThreads("now")
	s.answer(at(time.Minute))
	early := s.Snapshot
	s.answer(reply(no), at(time.Minute+s.config.TTL))
	s.wantThreads("sleep 50ms")
	s.answer(wake, reply(no), at(time.Minute+s.config.TTL+time.Millisecond))
	if s.wantThreads(""); !strings.Contains(s.Error, "waited too long") {
		s.t.Errorf("the sale ended with %q", s.Error)
	}

	s.call(process.Call{Restart: true, Answers: []process.Answer{wake, at(time.Hour)}})
	if s.Memory != 0 && (s.Memory != early.Memory || slices.Equal(s.Times, early.Times)) {
		s.t.Errorf("a deadline belongs in Times and not in Memory: got %+v and %+v", early, s.Snapshot)
	}
}

func panics(s *service) {
	if s.answer(wake); !strings.Contains(s.Panic, "boom") || !strings.Contains(s.Panic, s.line("panic").String()) {
		s.t.Errorf("got the panic %q, want boom at %v", s.Panic, s.line("panic"))
	}
}
