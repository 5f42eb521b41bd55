package goeval

import (
	"cmp"
	"context"
	"path"
	"reflect"
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/lock/stages"
)

// worker is what a thread that makes sales has, beside its calls.
type worker struct {
	id    int
	locks []*lock // those that the sale may still use
	// turns counts the locks that it has made, and the times that it has taken one.
	turns int
}

// lock is the student's lock, as compiled code sees it. Only the worker that made it may use it.
type lock struct {
	thread *thread
	value  cell
	held   []cell // the context of each Lock that has not been unlocked
}

// readWriteLock is a lock that has ReadLock.
type readWriteLock struct{ *lock }

// NewLock is the student's stages.Constructor. Only a worker may call it, and always with the same env.
func (m *machine) NewLock(ctx context.Context, env stages.Env) stages.Lock {
	t := m.threads[m.runtime.Running()]
	var l *lock
	var isReadWrite bool
	t.begin(func() {
		t.awaitPackage(env)
		l = t.adopt(t.call(m.program.entry, append([]cell{t.importContext(ctx)}, m.env...)...)[0], "New")
		if methods := l.value.box().typ.methods; m.methods == nil {
			m.methods = &process.Methods{Lock: m.sourceLine(methods["Lock"].fn.line), Unlock: m.sourceLine(methods["Unlock"].fn.line)}
		}
		isReadWrite = t.call(m.program.isReadWrite, l.value)[0].n != 0
	})
	if isReadWrite {
		return readWriteLock{l}
	}
	return l
}

// awaitPackage returns once the package is initialised. The first worker to
// ask does that, and if it sleeps on the way, the others wait for it.
func (t *thread) awaitPackage(env stages.Env) {
	if t.clock != nil {
		t.block(process.Wait{On: process.OnThread, Ways: func() int { return oneIf(t.env != nil) }})
		return
	}
	t.clock, t.nodes = env.Clock, env.Nodes
	t.initialise()
	t.env = t.call(t.program.newEnv, t.fromGo(reflect.ValueOf(env.Nodes)), stringCell(env.Key),
		cell{n: int64(env.TTL)}, cell{n: int64(env.Retry)}, cell{n: int64(env.RenewEvery)})
}

// adopt makes a lock of what one of the student's functions has returned.
func (t *thread) adopt(value cell, from string) *lock {
	if value.ref == nil {
		t.throwText(from + " returned a nil lock")
	}
	l := &lock{thread: t, value: value}
	l.keep(true)
	t.worker.turns++
	return l
}

func (l readWriteLock) ReadLock() stages.Lock {
	var shared *lock
	l.thread.begin(func() { shared = l.thread.adopt(l.invoke("ReadLock")[0], "ReadLock") })
	l.keep(false)
	return shared
}

// keep says whether the lock is still part of the service's state. A sale has no
// use for one that it has unlocked, or failed to take.
func (l *lock) keep(inUse bool) {
	w := l.thread.worker
	if w.locks = slices.DeleteFunc(w.locks, func(other *lock) bool { return other == l }); inUse || len(l.held) > 0 {
		w.locks = append(w.locks, l)
	}
}

func (l *lock) invoke(name string, args ...cell) []cell {
	b := l.value.box()
	return l.thread.call(b.typ.methods[name].fn, slices.Concat(b.cells, args)...)
}

func (l *lock) Lock(ctx context.Context) (held context.Context, err error) {
	t := l.thread
	l.keep(true)
	t.begin(func() {
		results := l.invoke("Lock", t.importContext(ctx))
		if held, err = ctx, t.exportError(results[1]); err != nil {
			return
		}
		if results[0].ref == nil {
			t.throwText("Lock returned a nil context with a nil error")
		}
		l.held = append(l.held, results[0])
		t.worker.turns++
		token := t.callSealed(t.program.token, results[0])[0].n
		held = &heldContext{stages.WithToken(ctx, token), t.worker, t.machine, results[0], t.returnedAt}
	})
	l.keep(false)
	return held, err
}

func (l *lock) Unlock(ctx context.Context) (err error) {
	t := l.thread
	l.keep(true)
	t.begin(func() { err = t.exportError(l.invoke("Unlock", t.importContext(ctx))[0]) })
	l.held = l.held[:max(len(l.held)-1, 0)]
	l.keep(false)
	return err
}

// heldContext is a context that the student's Lock returned. Compiled code only
// polls it, so it has no Done channel of its own.
type heldContext struct {
	context.Context
	worker     *worker
	machine    *machine
	value      cell
	returnedAt int
}

type heldKey struct{}

func (c *heldContext) Value(key any) any {
	if key == (heldKey{}) {
		return c
	}
	return c.Context.Value(key)
}

// Err may be called from outside any thread, and any number of times. So it has a
// thread of its own, leaves the machine's budget as it was, and never panics.
func (c *heldContext) Err() (err error) {
	m := c.machine
	defer func(saved budget) { m.budget = saved }(m.budget)
	m.budget = budget{fuel: pollFuel, granted: maxStretchFuel}
	t := &thread{machine: m, worker: c.worker, returnedAt: c.returnedAt}
	if uncaught := t.guard(func() { err = t.contextError(c.value) }); uncaught != nil {
		m.fail(contextPanics, position{file: path.Base(uncaught.At.File), line: uncaught.At.Number}, uncaught.Text)
	}
	return cmp.Or(m.failure, err)
}

// pollFuel is ample for a chain of contexts, and too little to allocate much.
const pollFuel = 50_000

func (t *thread) contextError(ctx cell) error {
	b := t.notNil(ctx).box()
	return t.exportError(t.callSealed(b.typ.methods["Err"].fn, b.cells...)[0])
}

// importContext gives the code back its own context, or makes one that names the thread.
func (t *thread) importContext(ctx context.Context) cell {
	if held, ok := ctx.Value(heldKey{}).(*heldContext); ok {
		return held.value
	}
	return t.call(t.program.threadContext, stringCell(stages.ThreadID(ctx)))[0]
}

// codeError is an error that the student's code made.
type codeError struct {
	text    string
	notHeld bool
}

func (e codeError) Error() string { return e.text }

func (e codeError) Is(target error) bool { return e.notHeld && target == stages.ErrNotHeld }

func (t *thread) exportError(err cell) error {
	b := err.box()
	if b == nil {
		return nil
	}
	if b.typ == t.program.known.hostError || b.typ == t.program.known.netError {
		return b.cells[0].ref.(error)
	}
	text := t.callSealed(b.typ.methods["Error"].fn, b.cells...)[0].text()
	return codeError{text[:min(len(text), maxErrorText)], t.callSealed(t.program.isNotHeld, err)[0].n != 0}
}

// maxErrorText cuts an error that every later state of the service would keep.
const maxErrorText = 1 << 10
