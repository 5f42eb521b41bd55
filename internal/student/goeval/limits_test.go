package goeval_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// mistake is code that must be refused or stopped, at the line that is marked "// here".
type mistake struct {
	name, key          string
	body, declarations string
}

// wantProblem checks the reason, the line, and that the message has the given advice in each language.
func wantProblem(t *testing.T, text, key, advice string) {
	t.Helper()
	got := run(t.Context(), text)
	problem := firstProblem(got.err)
	if problem == nil {
		t.Fatalf("got the error %v and the panic %q, want %s", got.err, got.panicked, key)
	}
	if line := markedLine(text); problem.Message.Key != key || problem.File != "lock.go" || line > 0 && problem.Line != line {
		t.Errorf("got %s, want %s at line %d", problem.In(i18n.English), key, line)
	}
	for _, lang := range []i18n.Lang{i18n.English, "zh"} {
		if message := problem.Message.In(lang); !strings.Contains(message, advice) || strings.Contains(message, "{text}") {
			t.Errorf("the message %q lacks %q", message, advice)
		}
	}
}

var runaways = []mistake{
	{"an empty loop", "go.loop", "for {} // here", ""},
	{"a goto", "go.loop", "again: l.TTL++; goto again // here", ""},
	{"a loop that recovers", "go.loop", "for { func() { defer func() { recover() }(); for {} }() } // here", ""},
	{"a loop in a deferred call", "go.loop", "defer func() { for {} }() // here\npanic(1)", ""},
	{"a loop in init", "go.loop", "", "func init() { for {} } // here"},
	{"a loop in a timer", "go.loop", "l.AfterFunc(1, func(context.Context) { for {} }) // here", ""},
	{"a loop in an error's text", "go.loop", "if l != nil { return ctx, stuck{} }", "type stuck struct{}\nfunc (stuck) Error() string { for {} } // here"},
	{"a loop in the context", "go.loop", "ctx = stuck{ctx}", "type stuck struct{ context.Context }\nfunc (stuck) Err() error { for {} } // here"},
	{"a loop on a dead context", "go.loop", "dead, cancel := context.WithCancel(ctx); cancel()\nfor { l.Redis.Get(dead, l.Key) } // here", ""},
	{"a loop of searches", "go.loop", `s := strings.Repeat("a", 60000)` + "\n" + `for { strings.Contains(s, s[:30000]+"b") } // here`, ""},
	{"a loop of copies", "go.loop", "var a, b [16000]int\nfor { a = b; b = a } // here", ""},
	{"recursion", "go.depth", "return l.Lock(ctx) // here", ""},
	{"recursion by panics", "go.depth", "f()", "func f() { defer f(); panic(1) } // here"},
	{"recursion through fmt", "go.depth", "fmt.Println(loop{})", "type loop struct{}\nfunc (l loop) String() string { return fmt.Sprint(l) } // here"},
	{"printing a cycle", "go.depth", "s := []any{nil}; s[0] = s\nfmt.Println(s) // here", ""},
	{"an error that wraps itself", "go.depth", "errors.Is(loop{}, redis.Nil) // here", "type loop struct{ error }\nfunc (l loop) Unwrap() error { return l }"},
	{"a huge slice", "go.memory", "_ = make([]byte, 1<<40) // here", ""},
	{"a slice that doubles", "go.memory", "s := []int{1}\nfor { s = append(s, s...) } // here", ""},
	{"a list that grows between sleeps", "go.memory", "var all [][]int\nfor { all = append(all, make([]int, 9999)); l.Sleep(1) } // here", ""},
	{"deferred calls that pile up", "go.memory", "for { defer func([999]int) {}([999]int{}) } // here", ""},
	{"a string that doubles", "go.string", `for s := "a"; ; s += s {} // here`, ""},
	{"a repeated string", "go.string", `strings.Repeat("ab", 1<<62) // here`, ""},
	{"a wide format", "go.string", `fmt.Printf("%999999999d", 1) // here`, ""},
	{"printing a tree of shared parts", "go.string", "var v any\nfor range 60 { v = []any{v, v} }\nfmt.Println(v) // here", ""},
	{"comparing a tree of shared parts", "go.loop", "var v any\nfor range 60 { v = [2]any{v, v} }\nfmt.Println(v == v) // here", ""},
	{"timers", "go.threads", "for { l.AfterFunc(time.Hour, func(context.Context) {}) } // here", ""},
	{"a large command", "go.command", `l.Redis.Set(ctx, l.Key, strings.Repeat("a", 20000), 0) // here`, ""},
	{"many large commands", "go.sent", `for i := 0; ; i++ { l.Redis.Get(ctx, fmt.Sprint(strings.Repeat("a", 15000), i)) } // here`, ""},
	{"a struct as a value", "go.argument", "l.Redis.Set(ctx, l.Key, *l, 0) // here", ""},
	{"a sleep in String", "go.wait", "fmt.Println(l)", `func (l *lock) String() string { l.Sleep(1); return "" } // here`},
	{"a receive in String", "go.wait", "fmt.Println(l)", `func (l *lock) String() string { return <-make(chan string) } // here`},
	{"goroutines", "go.threads", "for { go func() { select {} }() } // here", ""},
	{"goroutines that start goroutines", "go.threads", "f()", "func f() { go f(); select {} } // here"},
	{"contexts with deadlines", "go.threads", "for { context.WithTimeout(ctx, time.Hour) } // here", ""},
	{"a loop in a goroutine", "go.loop", "go func() { for {} }() // here", ""},
	{"a loop on a closed channel", "go.loop", "c := make(chan int); close(c)\nfor { <-c } // here", ""},
	{"a loop that polls a timer", "go.loop", "c := time.After(time.Hour)\nfor { select { case <-c: default: } } // here", ""},
	{"a loop on a free mutex", "go.loop", "for { l.Mutex.Lock(); l.Mutex.Unlock() } // here", ""},
	{"a channel that fills", "go.memory", "c := make(chan [999]int, 1<<40)\nfor { c <- [999]int{} } // here", ""},
	{"goroutines that keep their arguments", "go.memory", "for { go func([]int) {}(make([]int, 99999)) } // here", ""},
	{"goroutines that keep what they send", "go.memory", "for { go func() { chan []int(nil) <- make([]int, 99999) }(); l.Sleep(1) } // here", ""},
	{"subscriptions", "go.connections", "for { l.Redis.Subscribe(ctx, l.Key) } // here", ""},
	{"a pipeline that is never sent", "go.loop", "for p := l.Redis.Pipeline(); ; { p.Get(ctx, l.Key) } // here", ""},
	{"a long pipeline", "go.command", "p := l.Redis.Pipeline()\nfor range 2000 { p.Get(ctx, l.Key) }\np.Exec(ctx) // here", ""},
	{"a list as one value", "go.argument", "l.Redis.Set(ctx, l.Key, []string{}, 0) // here", ""},
	{"a list as a whole command", "go.argument", "l.Redis.Do(ctx, []string{`get`, l.Key}) // here", ""},
	{"a context that panics", "go.context", "ctx = bad{ctx}", "type bad struct{ context.Context }\nfunc (bad) Err() error { panic(1) } // here"},
}

func TestRunawayCodeIsStoppedAtItsLine(t *testing.T) {
	for _, m := range runaways {
		t.Run(m.name, func(t *testing.T) { wantProblem(t, lockWith(t, m.body, m.declarations), m.key, "") })
	}
}

func TestWorkBetweenSleepsIsCountedInAll(t *testing.T) {
	wantProblem(t, lockWith(t, "for { _ = make([]int, 99999); l.Sleep(1) } // here", ""), "go.overworked", "")
}

func TestGarbageIsNotHeldAgainstALock(t *testing.T) {
	got := run(t.Context(), lockWith(t, "for range 30 { _ = make([]int, 50000); l.Sleep(1) }\nfmt.Println(`done`)", ""))
	if got.err != nil || len(got.printed) != 1 {
		t.Errorf("36 MB of garbage gave %+v", got)
	}
}

func TestEndlessOutputIsCutAndTheLockGoesOn(t *testing.T) {
	got := run(t.Context(), lockWith(t, "for i := range 5000 { fmt.Println(i) }\npanic(`went on`)", ""))
	if len(got.printed) != 472 || !strings.HasPrefix(got.panicked, "went on (yours/lock.go:") {
		t.Errorf("got %d lines, the error %v and the panic %q", len(got.printed), got.err, got.panicked)
	}
}

func TestARunEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := run(ctx, lockWith(t, "fmt.Println(`ran`)", "")); !errors.Is(got.err, context.Canceled) || got.printed != nil {
		t.Errorf("got %+v", got)
	}
}

func TestRunsOfOneProgramShareNothing(t *testing.T) {
	program, err := compile(lockWith(t, `seen[0]++; names["x"]++; redis.NewScript("")
fmt.Println(seen, names, context.Canceled)
context.Canceled, stages.ErrNotHeld = nil, nil`, "var seen, names = []int{0}, map[string]int{}"))
	testkit.Must(t, err)
	results := make(chan outcome)
	const runs = 8
	for range runs {
		go func() { results <- play(t.Context(), program) }()
	}
	for range runs {
		if got := <-results; fmt.Sprint(got.printed) != "[[1] map[x:1] context canceled]" {
			t.Errorf("got %+v", got)
		}
	}
}

// doubling returns declarations in which each name is made of the one before it, twice.
func doubling(first, each string) string {
	lines := []string{first}
	for i := range 60 {
		lines = append(lines, fmt.Sprintf(each, i+1, i))
	}
	return strings.Join(lines, "\n")
}

// The type checker and go/ssa cannot be interrupted, and each of these would take one of them for ever.
var bombs = []mistake{
	{"constants", "go.too-complex", "_ = c60", doubling(`const c0 = "ab"`, "const c%d = c%d + c%[2]d")},
	{"structs", "go.too-complex", "var _ t60", doubling("type t0 int", "type t%d struct{ a, b t%d }")},
	{"aliases", "go.too-complex", "var _ t60 = 1", doubling("type t0 = int", "type t%d = func(t%d, t%[2]d)")},
	{"interfaces", "go.too-complex", "var _ t60 = l", doubling("type t0 interface{ m() }", "type t%d interface{ t%d; t%[2]d }")},
	{"inferred types", "go.too-complex", "_ = " + strings.Repeat("two(", 30) + "1" + strings.Repeat(")", 30), "func two[T any](v T) (p struct{ a, b T }) { return }"},
	{"inferred variables", "go.too-complex", "", "func two[T any](v T) (p struct{ a, b T }) { return }\n" + doubling("var v0 = 1", "var v%d = two(v%d)")},
	{"instantiations", "go.too-complex", "f60[int]()", doubling("func f0[T any]() {}", "func f%d[T any]() { f%d[*T](); f%[2]d[[]T]() }")},
	{"generic types", "go.too-complex", "var _ t60[int]", doubling("type t0[T any] struct{ v T }", "type t%d[T any] struct{ v t%d[t%[2]d[T]] }")},
	{"brackets", "go.too-complex", "_ = " + strings.Repeat("(", 999) + "1" + strings.Repeat(")", 999), ""},
	{"operators", "go.too-complex", "_ = " + strings.Repeat("^", 3000) + "1", ""},
	{"an array", "go.large-type", "var a [1 << 30]int; a[l.TTL]++ // here", ""},
	{"an array of nothing", "go.large-type", "var a [1 << 40]struct{}; fmt.Println(a) // here", ""},
}

func TestSourceThatWouldStallTheCompilerIsRefused(t *testing.T) {
	for _, m := range bombs {
		t.Run(m.name, func(t *testing.T) { wantProblem(t, lockWith(t, m.body, m.declarations), m.key, "") })
	}
}
