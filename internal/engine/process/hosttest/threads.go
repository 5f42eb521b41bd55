package hosttest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest/locks"
)

var threadContract = []rule{
	{"each worker has its own id, progress and hold", locks.Numbered, severalWorkers},
	{"a background thread is for the worker that started it", locks.Numbered, timersOfWorkers},
	{"a thread blocks on a mutex until it is free", locks.Guarded, mutexes},
	{"a thread blocks on a queue, until an item or its deadline", locks.Handover, queues},
	{"a thread waits for a message, until one comes or its deadline", locks.Listening, messages},
	{"a command that times out is an error", locks.Listening, timeouts},
	{"a transaction is sent a command at a time", locks.Watching, transactions},
	{"a reader's hold is shared", locks.Sharing, sharedHolds},
}

func severalWorkers(s *service) {
	s.restartWith(2)
	s.wantThreads("start, start")
	s.to(1, wake)
	second := s.config.OfWorker(1)
	s.wantThreads(fmt.Sprintf("start, n1 SETNX lock %s:%d", second.UUID, second.WorkerNumber))
	s.to(1, reply(yes))
	s.to(0, wake)
	if first, second := s.Workers[0], s.Workers[1]; first.Believes() || first.Phase != process.Locking || second.Holds != process.Exclusive || second.Locked != 1 {
		s.t.Errorf("the workers are %+v", s.Workers)
	}
	s.to(1, toUnlock[1:]...)
	s.to(1, reply(yes))
	if s.wantThreads(s.setKey()); len(s.Workers) != 2 || s.Workers[1].Sales != 1 || s.Workers[0].Sales != 0 {
		s.t.Errorf("the workers are %+v", s.Workers)
	}
}

func timersOfWorkers(s *service) {
	s.restartWith(2)
	s.to(1, wake, reply(yes))
	s.wantThreads("start, stock GET stock, timer 2: start 1s")
	if got := []int{s.Threads[0].For, s.Threads[1].For, s.Threads[2].For}; !slices.Equal(got, []int{0, 1, 1}) {
		s.t.Errorf("the threads are for the workers %v", got)
	}
}

func mutexes(s *service) {
	s.restartWith(3)
	s.to(0, wake)
	s.to(1, wake)
	s.to(2, wake)
	s.wantThreads("stock GET stock, block on mutex, block on mutex")
	if s.wantLine(1, "block"); !slices.Equal(s.Threads[1].Behind, []int{0}) {
		s.t.Errorf("it is behind %v, want the first worker", s.Threads[1].Behind)
	}
	s.to(0, toUnlock[1:]...)
	s.wantThreads("block on mutex (ready), block on mutex (ready)")
	s.to(1, wake)
	s.wantThreads("block on mutex, stock GET stock")
}

func queues(s *service) {
	s.answer(wake)
	s.wantThreads("block on channel 3s, timer 1: start 1s")
	s.to(1, wake)
	s.wantThreads("block on channel 3s (ready)")
	s.answer(wake)
	s.wantThreads("n1 SETNX lock go")

	s.call(process.Call{Restart: true, Answers: []process.Answer{wake, timedOut}})
	s.wantThreads("n1 SETNX lock late, timer 1: start 1s")
}

const subscribed = "*3\r\n$9\r\nsubscribe\r\n$4\r\nlock\r\n:1\r\n"

func messages(s *service) {
	// A host may listen on a thread of its own, so this goes by what each thread wants.
	answer := func(wants process.Want, a process.Answer) {
		s.t.Helper()
		i := slices.IndexFunc(s.Threads, func(t process.Thread) bool { return t.Wants == wants })
		if i < 0 || !slices.Equal(s.Subscribers, []int{s.Threads[i].Subscriber}) {
			s.t.Fatalf("the threads are at %q, with the subscribers %v", describe(s.Snapshot), s.Subscribers)
		}
		s.to(i, a)
		for i = 0; i >= 0; {
			if i = slices.IndexFunc(s.Threads, func(t process.Thread) bool { return t.Ways > 0 }); i >= 0 {
				s.to(i, wake)
			}
		}
	}
	s.answer(wake)
	s.wantThreads("n1 SUBSCRIBE lock")
	answer(process.Reply, reply(subscribed))
	answer(process.Message, process.Answer{Channel: "lock", Reply: "free"})
	if s.wantThreads("n1 SETNX lock free"); len(s.Subscribers) > 0 {
		s.t.Errorf("the subscribers %v are still open", s.Subscribers)
	}

	s.call(process.Call{Restart: true, Answers: []process.Answer{wake}})
	answer(process.Reply, reply(subscribed))
	if t := s.Threads[0]; !t.Blocked() || t.Delay != s.config.TTL {
		s.t.Fatalf("the threads are at %q, want the worker blocked for a TTL", describe(s.Snapshot))
	}
	if s.answer(timedOut); strings.Join(s.Threads[0].Command, " ") != "SETNX lock late" {
		s.t.Errorf("after the deadline, the threads are at %q", describe(s.Snapshot))
	}
}

func timeouts(s *service) {
	for _, answers := range [][]process.Answer{
		{wake, timedOut},
		{wake, reply(subscribed), timedOut, timedOut},
	} {
		s.call(process.Call{Restart: true, Answers: answers})
		if s.Sales != 1 || s.FailedIn != process.Locking || !strings.Contains(strings.ToLower(s.Error), "timeout") || s.Believes() {
			s.t.Errorf("after %v: got %+v", answers, s.Worker)
		}
	}
}

func transactions(s *service) {
	for _, step := range []struct{ answer, next string }{
		{"", "WATCH lock"}, {ok, "MULTI"}, {ok, "RPUSH lock me"}, {"+QUEUED\r\n", "EXEC"},
	} {
		s.answer(reply(step.answer))
		s.wantThreads("n1 " + step.next)
	}
	for exec, won := range map[string]bool{"*1\r\n:1\r\n": true, "*-1\r\n": false} {
		s.call(process.Call{Restart: true, Answers: []process.Answer{wake, reply(ok), reply(ok), reply("+QUEUED\r\n"), reply(exec)}})
		if describe(s.Snapshot) == "n1 UNWATCH" { // which a client may send as it gives its connection back
			s.answer(reply(ok))
		}
		if s.Believes() != won || (s.Error == "") != won {
			s.t.Errorf("after EXEC gave %q: %+v", exec, s.Worker)
		}
	}
}

func sharedHolds(s *service) {
	for input, want := range map[string]process.Mode{"": process.Exclusive, "reader": process.Shared} {
		s.config.Input = input
		s.call(process.Call{Restart: true, Answers: []process.Answer{wake}})
		s.wantThreads("n1 SETNX lock " + map[process.Mode]string{process.Exclusive: "write", process.Shared: "read"}[want])
		if s.answer(reply(yes)); s.Holds != want {
			s.t.Errorf("with the input %q the hold is %v, want %v", input, s.Holds, want)
		}
	}
}
