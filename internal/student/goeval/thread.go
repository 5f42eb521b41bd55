package goeval

import (
	"fmt"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// function is a lowered function, or one that the evaluator supplies.
type function struct {
	id   int
	line int // of its heading, or 0 outside the student's files
	// A frame's registers begin with the parameters, then the captured variables.
	params, results, registers int
	presets                    []preset
	steps                      []step
	// recovered is the step to go on from after a recovered panic, or 0 if nothing is deferred.
	recovered int
	// wrapper marks one that go/ssa wrote to pass a call on to a method.
	wrapper bool

	native native
}

// native is the body of a function that the evaluator supplies.
type native func(t *thread, args, results []cell)

// preset is a register that holds a constant, or a package variable's address.
type preset struct {
	register int
	constant cell
	global   int // its index plus one
}

// step is one instruction.
type step struct {
	run  func(*frame)
	fuel int32
	line int32 // as sourceFiles counts them
	call *callSite
}

// callSite says what matters about a frame while it waits for a call.
type callSite struct {
	live []span
	// tail is set if the frame will only return what the call returns.
	tail bool
}

// span is the registers of one value.
type span struct{ at, size int }

type frame struct {
	*thread
	fn       *function
	caller   *frame
	regs     []cell
	results  []cell // among the caller's registers
	next     int    // the step after the running one, negated once it has returned
	deferred *deferStack
	// isDeferred is set if the caller is running this as one of its deferred calls.
	isDeferred bool
	deferredAt int // the line of its defer statement
	panicking  *thrown
}

// deferStack has the frames of deferred calls, with their arguments in place.
type deferStack struct {
	mark
	calls []*frame
}

func (f *frame) at(s span) []cell { return f.regs[s.at : s.at+s.size] }

// thread is a worker, a goroutine or a timer's function. The host runs one at a time.
type thread struct {
	*machine
	id     int // the host's, once it has run
	worker *worker
	top    *frame
	depth  int
	// returnedAt is the line of the student's latest return, which is to blame for a bad result.
	returnedAt int
	// sealed counts the evaluator's own functions that are calling back into the
	// code. Their state is not in any frame, so the thread must not park under them.
	sealed int
	// now is the time, if it has read the clock since it last parked.
	now       time.Time
	draws     int // of random numbers, since it last slept or blocked
	selection *selection
	inMulti   bool // known only in a whole sale
	pausable

	// The rest are a background thread's. first is what it will call, until it starts.
	first  *frame
	name   string      // as stages.ThreadID gives it
	cancel func() bool // stops its timer
}

// thrown is a panic of the code's own, on its way up the real stack.
type thrown struct {
	value cell
	at    position
}

func (t *thread) newFrame(fn *function, free []cell) *frame {
	t.allocate(frameBytes + fn.registers*cellBytes)
	f := t.run.emptyFrame(fn)
	f.thread = t
	copy(f.regs[fn.params:], free)
	for _, p := range fn.presets {
		if f.regs[p.register] = p.constant; p.global > 0 {
			f.regs[p.register].ref = t.globals[p.global-1]
		}
	}
	return f
}

func (r *run) emptyFrame(fn *function) *frame {
	f := r.spare[fn]
	if f == nil {
		return &frame{fn: fn, regs: make([]cell, fn.registers)}
	}
	r.spare[fn] = nil
	return f
}

// recycle keeps a frame that has returned for its function's next call, since a search makes the same calls
// many thousands of times. A native function may have kept its arguments.
func (r *run) recycle(f *frame) {
	if f.fn.native == nil {
		clear(f.regs)
		*f = frame{fn: f.fn, regs: f.regs}
		r.spare[f.fn] = f
	}
}

// nilFunction panics only once it is called, which for a deferred one is later than its statement.
var nilFunction = &function{native: func(t *thread, _, _ []cell) { t.notNil(cell{}) }}

// frameOf makes a frame for a function value.
func (t *thread) frameOf(value cell) *frame {
	if c, isSet := value.ref.(*closure); isSet {
		return t.newFrame(c.fn, c.free)
	}
	return t.newFrame(nilFunction, nil)
}

const frameBytes = 3 * headerBytes

// enter runs a frame whose arguments are in place.
func (t *thread) enter(f *frame, results []cell) {
	depth := t.descend()
	f.thread, f.caller, f.results, t.top = t, t.top, results, f
	switch {
	case f.fn.native != nil:
		f.fn.native(t, f.regs, results)
	case f.fn.recovered > 0:
		f.runGuarded()
	default:
		f.run()
	}
	t.top, t.depth = f.caller, depth
	if line := f.line(); line > 0 {
		t.returnedAt = line
	}
}

func (f *frame) run() {
	m, steps := f.machine, f.fn.steps
	for f.next >= 0 {
		s := &steps[f.next]
		f.next++
		if m.fuel -= int(s.fuel); m.fuel < 0 {
			f.outOfFuel()
		}
		s.run(f)
	}
}

// runGuarded is run for a function that defers calls.
func (f *frame) runGuarded() {
	f.deferred = &deferStack{}
	if f.panicking = f.try(f.run); f.panicking == nil {
		return
	}
	for len(f.deferred.calls) > 0 {
		if later := f.try(f.callDeferred); later != nil {
			f.panicking = later
		}
	}
	if f.panicking != nil {
		panic(f.panicking)
	}
	f.next = f.fn.recovered
	f.run()
}

func (f *frame) callDeferred() {
	last := len(f.deferred.calls) - 1
	call := f.deferred.calls[last]
	f.deferred.calls, call.isDeferred = slices.Delete(f.deferred.calls, last, last+1), true
	f.enter(call, make([]cell, call.fn.results))
}

// try returns the panic that the code ended body with, or nil. All else passes
// through, so that the code cannot recover from a limit or from being killed.
func (t *thread) try(body func()) (caught *thrown) {
	top, depth, sealed := t.top, t.depth, t.sealed
	var cause any
	func() {
		defer func() { cause = recover() }()
		body()
	}()
	// Panicking from the deferred function would keep the whole real stack, and add to it at each level.
	caught, isThrown := cause.(*thrown)
	if cause != nil && !isThrown {
		panic(cause)
	}
	t.top, t.depth, t.sealed = top, depth, sealed
	return caught
}

// call runs a function on behalf of the host or of a native function.
func (t *thread) call(fn *function, args ...cell) []cell {
	f := t.newFrame(fn, nil)
	copy(f.regs, args)
	results := make([]cell, fn.results)
	t.enter(f, results)
	t.run.recycle(f)
	return results
}

// callSealed is call for code that must not park.
func (t *thread) callSealed(fn *function, args ...cell) []cell {
	t.sealed++
	results := t.call(fn, args...)
	t.sealed--
	return results
}

// descend counts a level of the real stack, and returns the depth to ascend to.
func (t *thread) descend() int {
	if t.depth >= maxDepth {
		t.stop(tooDeep)
	}
	t.depth++
	return t.depth - 1
}

func (t *thread) ascend(depth int) { t.depth = depth }

func (t *thread) spend(fuel int) {
	if t.fuel -= fuel; t.fuel < 0 {
		t.outOfFuel()
	}
}

func (t *thread) outOfFuel() {
	if t.granted < maxStretchFuel {
		t.stop(overworked)
	}
	t.stop(endlessLoop)
}

// stop ends the run at the student's present line.
func (t *thread) stop(why reason, details ...string) {
	t.fail(why, t.position(), details...)
	panic(process.Killed{})
}

func (t *thread) position() position { return t.program.files.locate(t.line()) }

// line is the innermost of the student's that the thread is at.
func (t *thread) line() int {
	for f := t.top; f != nil; f = f.caller {
		if line := f.line(); line > 0 {
			return line
		}
	}
	return t.returnedAt
}

func (f *frame) line() int {
	if f.next == 0 {
		return 0
	}
	return int(f.fn.steps[max(f.next, -f.next)-1].line)
}

func (t *thread) throw(value cell) { panic(&thrown{value, t.position()}) }

func (t *thread) throwString(text string) { t.throw(t.newBox(t.program.known.text, stringCell(text))) }

// fatal ends the service with no deferred call run, as Go's fatal errors do.
func (t *thread) fatal(text string) {
	panic(process.Panic{Text: "fatal error: " + text, At: t.run.line(t.position())})
}

// throwText panics with an error such as Go's runtime makes.
func (t *thread) throwText(text string) {
	t.throw(t.newBox(t.program.known.runtimeError, stringCell(text)))
}

func (t *thread) throwRuntime(format string, args ...any) {
	t.throwText("runtime error: " + fmt.Sprintf(format, args...))
}

// notNil returns a pointer, function or interface that is about to be used.
func (t *thread) notNil(c cell) cell {
	if c.ref == nil {
		t.throwRuntime("invalid memory address or nil pointer dereference")
	}
	return c
}
