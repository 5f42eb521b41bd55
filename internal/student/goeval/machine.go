package goeval

import (
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/lock/stages"
)

// machine is one service's copy of a Program: a process.Interpreter. The host gives
// each of its threads a coroutine, and runs one at a time.
type machine struct {
	program *Program
	run     *run
	runtime process.Runtime
	config  process.Config
	clock   stages.Clock
	nodes   []*redis.Client
	methods *process.Methods

	globals []*object
	env     []cell    // the stages.Env, once the package is initialised
	threads []*thread // the workers, then the others in the order they were started
	running *thread
	// connections counts the open ones that a Tx or a PubSub has to itself.
	connections int
	// failure is what ended the machine for good. None of the code runs after it.
	failure error

	budget
	live   int // bytes, when they were last measured
	walks  int
	output output
}

type budget struct {
	fuel      int // left of this stretch
	granted   int // for this stretch
	spent     int // in the stretches before it
	allocated int // since memory was last measured
}

// refuel begins a stretch.
func (m *machine) refuel() {
	m.spent += m.granted - m.fuel
	m.granted = min(maxStretchFuel, maxFuel-m.spent)
	m.fuel = m.granted
	if m.failure == nil {
		m.failure = m.run.ctx.Err()
	}
}

// fail keeps the first thing that went wrong.
func (m *machine) fail(why reason, at position, details ...string) {
	if m.failure == nil {
		m.failure = source.Problems{why.at(at, details...)}
	}
}

// initialise sets the package variables, and runs init.
func (t *thread) initialise() {
	for _, size := range t.program.globalSizes {
		t.globals = append(t.globals, t.newObject(size))
	}
	for _, e := range t.program.embedded {
		if t.globals[e.global].cells[0] = stringCell(e.text); e.asBytes {
			t.globals[e.global].cells[0] = sliceOf(t, []byte(e.text), numberCell)
		}
	}
	for _, fn := range t.program.inits {
		t.call(fn)
	}
}

// guard is the one way into the code, and nothing panics past it. It returns a panic
// that the code did not recover from. All else that goes wrong becomes the failure.
func (t *thread) guard(body func()) (uncaught *process.Panic) {
	if t.failure != nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			if fatal, ok := cause.(process.Panic); ok {
				uncaught, t.top, t.depth, t.sealed = &fatal, nil, 0, 0
				return
			}
			if uncaught = nil; t.failure == nil { // a thread that was killed has its failure already
				t.failure = ownFault(t.position(), cause)
			}
		}
	}()
	if caught := t.try(body); caught != nil {
		uncaught = &process.Panic{Text: "panic", At: t.run.line(caught.at)}
		t.try(func() { uncaught.Text = shorten(t.sprint([]cell{caught.value}, false)) })
	}
	return uncaught
}

// begin runs the code for a sale or a background thread, in a new stretch. It panics as compiled code would.
func (t *thread) begin(body func()) {
	t.running, t.now = t, time.Time{}
	t.refuel()
	if uncaught := t.guard(body); uncaught != nil {
		panic(*uncaught)
	}
	t.endIfFailed()
}

func (m *machine) endIfFailed() {
	if m.failure != nil {
		panic(process.Killed{})
	}
}

// checkUnsealed comes before all that involves the host's threads.
func (t *thread) checkUnsealed() {
	if t.sealed > 0 {
		t.stop(waitInMethod)
	}
}

// park wraps a call to the host that lets other threads run.
func (t *thread) park(call func()) {
	t.checkUnsealed()
	t.spend(nativeFuel)
	call()
	t.running, t.now = t, time.Time{}
	t.endIfFailed()
}

// wait is park for all that ends a stretch, which is all but a look at the clock.
func (t *thread) wait(call func()) {
	t.park(call)
	t.refuel()
}

// rest is wait for all but a command.
func (t *thread) rest(call func()) {
	t.draws = 0
	t.wait(call)
}

// block waits for other threads. With just one way on, the thread goes on in the same stretch.
func (t *thread) block(wait process.Wait) (way int, ok bool) {
	if wait.Ways() == 1 {
		return 0, true
	}
	t.rest(func() { way, ok = t.runtime.Block(wait) })
	return way, ok
}
