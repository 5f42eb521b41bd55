package spring

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// takeHomeTrial is one test of the finished lock. Each JVM has the threads 1 and 2, with a lock each.
type takeHomeTrial struct {
	*testing.T
	shop
	key string
}

func (s shop) tryTakeHome(t *testing.T) {
	t.Helper()
	for i, trial := range []struct {
		name string
		run  func(takeHomeTrial)
	}{
		{"threads and nested calls", takeHomeTrial.threads},
		{"a thread that is interrupted already", takeHomeTrial.interruptedBefore},
		{"an interrupt while a command is on its way", takeHomeTrial.interruptedDuring},
		{"an interrupted waiter", takeHomeTrial.interruptedWaiter},
		{"time-outs", takeHomeTrial.timeOuts},
		{"tryLock with a time", takeHomeTrial.timed},
	} {
		t.Run("take-home/"+trial.name, func(t *testing.T) {
			key := fmt.Sprint("take-home-", i)
			for _, jvm := range []*service{s.a, s.b} {
				jvm.do(t, "1 make "+takeHome+" "+key+" 1", "done")
				jvm.do(t, "2 make "+takeHome+" "+key+" 1", "done")
				// Redis then has the scripts, so that each is one command.
				jvm.do(t, "1 lock", "done")
				jvm.do(t, "1 unlock", "done")
			}
			trial.run(takeHomeTrial{t, s, key})
			takeHomeTrial{t, s, key}.wantDepth("")
		})
	}
}

// wantDepth checks the holder's count in Redis, which is empty if there is no key. A command that timed out may still be on its way.
func (t takeHomeTrial) wantDepth(want string) {
	t.Helper()
	waitUntil(t.T, fmt.Sprintf("the depth %q", want), func() bool { return strings.Join(t.redis.HVals(t.Context(), t.key).Val(), " ") == want })
}

// begin gives thread 1 of the first JVM an order, and returns once that has sent a command.
func (t takeHomeTrial) begin(order string) {
	t.Helper()
	before := len(t.a.seen())
	t.a.tell("1 " + order)
	waitUntil(t.T, "a command", func() bool { return len(t.a.seen()) > before })
}

func (t takeHomeTrial) threads() {
	t.a.do(t.T, "1 lock", "done")
	t.a.do(t.T, "1 tryLock", "true")
	t.wantDepth("2")
	t.a.do(t.T, "2 tryLock", "false")
	t.a.do(t.T, "2 unlock", "throws IllegalMonitorStateException")
	t.a.do(t.T, "1 unlock", "done")
	t.b.do(t.T, "1 tryLock", "false")
	t.a.do(t.T, "1 unlock", "done")
	t.sellTogether(t.T, "1", "2")
}

func (t takeHomeTrial) interruptedBefore() {
	for order, want := range map[string]string{"tryLock": "true", "lock": "done"} {
		t.a.do(t.T, "1 "+order+" interrupted", want+", interrupted")
		t.wantDepth("1")
		t.a.do(t.T, "1 unlock interrupted", "done, interrupted")
		t.wantDepth("")
	}
	t.a.do(t.T, "1 lockInterruptibly interrupted", "throws InterruptedException")
	t.a.do(t.T, "1 tryLockFor 1000 interrupted", "throws InterruptedException")
}

func (t takeHomeTrial) interruptedDuring() {
	for _, step := range []struct{ order, answer, depth string }{
		{"tryLock", "true", "1"}, {"lock", "done", "2"}, {"unlock", "done", "1"}, {"unlock", "done", ""},
	} {
		t.a.arm(dropReply, "EVAL")
		t.begin(step.order)
		t.a.do(t.T, "1 interrupt", step.answer+", interrupted")
		t.wantDepth(step.depth)
	}
}

func (t takeHomeTrial) interruptedWaiter() {
	t.b.do(t.T, "1 lock", "done")
	t.begin("lockInterruptibly")
	t.a.do(t.T, "1 interrupt", "throws InterruptedException")
	t.begin("lock")
	t.a.tell("1 interrupt")
	t.a.do(t.T, "2 tryLock", "false") // which shows that the interrupt has been made, and thread 1 still waits
	t.b.do(t.T, "1 unlock", "done")
	t.a.wantAnswer(t.T, "done, interrupted")
	t.a.do(t.T, "1 unlock", "done")
}

func (t takeHomeTrial) timeOuts() {
	const timedOut = "throws QueryTimeoutException"
	for _, step := range []struct{ drop, order, answer, depth string }{
		{dropCommand, "lock", timedOut, ""},
		{dropReply, "tryLockFor 100", timedOut, ""},
		{"", "lock", "done", "1"},
		{dropReply, "tryLock", timedOut, "1"},
		// The key is left to expire, and its thread can take it again meanwhile.
		{dropCommand, "unlock", timedOut, "1"},
		{"", "lock", "done", "1"},
		{dropReply, "unlock", timedOut, ""},
	} {
		if t.a.arm(step.drop, "EVAL"); step.drop != "" {
			t.a.do(t.T, "1 expectDrop", "done")
		}
		t.a.do(t.T, "1 "+step.order, step.answer)
		t.wantDepth(step.depth)
	}
}

func (t takeHomeTrial) timed() {
	t.b.do(t.T, "1 tryLockFor 0", "true")
	start := time.Now()
	if t.a.do(t.T, "1 tryLockFor 120", "false"); time.Since(start) < 120*time.Millisecond {
		t.Errorf("it gave up after %v", time.Since(start))
	}
	t.begin("tryLockFor 60000")
	t.b.do(t.T, "1 unlock", "done")
	t.a.wantAnswer(t.T, "true")
	t.a.do(t.T, "1 unlock", "done")
}
