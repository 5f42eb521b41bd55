package java_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// rounds returns the service's Memory at the command of a loop's second, third and fourth rounds.
func rounds(t *testing.T, statements string, members ...string) (memories []digest.Sum) {
	t.Helper()
	s := start(t, mustCompile(t, withBody(statements, append(members, "int ask() { redis.delete(key); return 0; }")...)))
	for range 4 {
		s.resume(0, ":0\r\n")
		memories = append(memories, s.Memory)
	}
	s.wantThreads("DEL lock")
	return memories[1:]
}

func TestACountIsInTheMemoryWhereverItIsKept(t *testing.T) {
	for name, tc := range map[string]struct{ before, count, members string }{
		"a local":                   {"int n = 0;", "n++;", ""},
		"a double":                  {"double n = 0;", "n += 0.5;", ""},
		"a field":                   {"", "n++;", "transient long n;"},
		"a static of another class": {"", "Other.n++;", "static class Other { static int n; }"},
		"an enum's field":           {"", "Count.ONE.n++;", "enum Count { ONE; int n; }"},
		"an array":                  {"byte[][] n = new byte[1][1];", "n[0][0]++;", ""},
		"a String":                  {`String n = "";`, `n += "x";`, ""},
		"a StringBuilder":           {"StringBuilder n = new StringBuilder();", "n.append(1);", ""},
		"a map":                     {"Map<String, Integer> n = new ConcurrentHashMap<>();", `n.merge("a", 1, Integer::sum);`, ""},
		"an iterator":               {"Iterator<Integer> n = List.of(1, 1, 1, 1, 1).iterator();", "n.next();", ""},
		"an atomic":                 {"var n = new java.util.concurrent.atomic.AtomicLong();", "n.incrementAndGet();", ""},
		"a Duration":                {"var n = retry;", "n = n.plusNanos(1);", ""},
		"a lambda":                  {"Callable<Integer> n = () -> 0;", "n = next(n.call());", "Callable<Integer> next(int n) { return () -> n + 1; }"},
		"an exception":              {`Exception n = new Exception("");`, `n = new Exception(n.getMessage() + "x");`, ""},
		"a ThreadLocal":             {"", "N.set(N.get() + 1);", "static final ThreadLocal<Integer> N = ThreadLocal.withInitial(() -> 0);"},
		"a semaphore":               {"Semaphore n = new Semaphore(0);", "n.release();", ""},
		"a lock's holds":            {"var n = new java.util.concurrent.locks.ReentrantLock();", "n.lock();", ""},
		"a seeded Random":           {"Random n = new Random(1);", "n.nextLong();", ""},
	} {
		t.Run(name, func(t *testing.T) {
			m := rounds(t, tc.before+"while (true) {"+tc.count+"ask(); }", tc.members)
			if slices.Contains(m, 0) || m[0] == m[1] || m[1] == m[2] {
				t.Errorf("got %v, want all to be known and different", m)
			}
		})
	}
	t.Run("an operand", func(t *testing.T) {
		m := rounds(t, "long[] n = {0}; while (true) n[0] = n[0] + 1 + (n[0] = 0) + ask();")
		if slices.Contains(m, 0) || m[0] == m[1] {
			t.Errorf("got %v, want all to be known and different", m)
		}
	})
}

func TestARoundThatLeavesNothingBehindHasTheSameMemory(t *testing.T) {
	m := rounds(t, `Map<String, Object> seen = new HashMap<>();
		while (true) {
			Object fresh = new StringBuilder(UUID.randomUUID().toString());
			synchronized (fresh) { seen.put("a", fresh); seen.remove("a"); }
			Executors.newScheduledThreadPool(1).schedule(() -> {}, 1, TimeUnit.SECONDS).cancel(false);
			try { Integer.parseInt("x"); } catch (NumberFormatException e) { System.out.println(e); ask(); }
		}`)
	if m[0] == 0 || m[0] != m[1] || m[1] != m[2] {
		t.Errorf("got %v, want all to be known and equal", m)
	}
}

func TestTheMemoryIsUnknownWhereSomeOfItCannotBeSeen(t *testing.T) {
	for name, tc := range map[string]struct{ statements, members string }{
		"within a method of the JDK's":  {"List.of(1, 1, 1, 1, 1).forEach(n -> ask());", ""},
		"with a great many values":      {"int[] many = new int[100_000]; while (true) ask();", ""},
		"with an interface's own state": {"while (true) { State.N[0]++; ask(); }", "interface State { int[] N = {0}; }"},
		"in a method that is very long": {
			"int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0; " + strings.Repeat("ask();", 1000), "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if m := rounds(t, tc.statements, tc.members); slices.Max(m) != 0 {
				t.Errorf("got %v, want 0", m)
			}
		})
	}
}

func TestTwoOrdersOfStepsHaveOneMemoryUnlessTheOrderLeftATrace(t *testing.T) {
	for statement, same := range map[string]bool{"count++;": true, "last = Thread.currentThread().getId();": false} {
		program := mustCompile(t, withBody("redis.delete(key); "+statement+" redis.delete(key);", "static int count; static long last;"))
		var memories []digest.Sum
		for _, order := range [][]int{{0, 1, 0, 1}, {1, 0, 1, 0}} {
			s := startWith(t, program, 2)
			call := process.Call{}
			for _, position := range order {
				call.Answers = append(call.Answers, process.Answer{Position: position, Reply: ":0\r\n"})
			}
			testkit.Must(t, s.call(call))
			memories = append(memories, s.Memory)
			s.host.Close()
		}
		if memories[0] == 0 || (memories[0] == memories[1]) != same {
			t.Errorf("with %s the two orders give %v", statement, memories)
		}
	}
}
