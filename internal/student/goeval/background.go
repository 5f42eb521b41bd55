package goeval

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/lock/stages"
)

// newBackground makes a thread that will run a frame, for the caller to hand to the host.
func (t *thread) newBackground(first *frame) *thread {
	t.checkUnsealed()
	if len(t.threads) >= t.config.Workers+maxThreads {
		t.stop(tooManyThreads)
	}
	t.spend(nativeFuel)
	started := &thread{machine: t.machine, worker: t.worker, first: first, returnedAt: t.line()}
	t.threads = append(t.threads, started)
	return started
}

func (t *thread) runBackground(ctx context.Context) {
	defer t.forget()
	t.id, t.name = t.runtime.Running(), stages.ThreadID(ctx)
	t.begin(func() {
		first := t.first
		t.first = nil
		t.enter(first, make([]cell, first.fn.results))
	})
}

// forget lets go of a thread that has ended, or will never start.
func (t *thread) forget() {
	t.first, t.cancel = nil, nil
	t.threads = slices.DeleteFunc(t.threads, func(other *thread) bool { return other == t })
}

func (t *thread) startGoroutine(first *frame) { t.runtime.Go(t.newBackground(first).runBackground) }

func startTimer(t *thread, args, results []cell) {
	timer := t.newBackground(t.frameOf(args[1]))
	timer.cancel = t.clock.AfterFunc(time.Duration(args[0].n), timer.runBackground)
	results[0] = cell{ref: timer}
}

func stopTimer(t *thread, args, results []cell) {
	t.checkUnsealed()
	timer := args[0].ref.(*thread)
	stopped := timer.first != nil && timer.cancel()
	if results[0] = boolCell(stopped); stopped {
		timer.forget()
	}
}

// await blocks until a host.Gate is open.
func await(t *thread, args, results []cell) {
	gate := args[0].pointee(2)
	_, opened := t.block(process.Wait{
		On: process.Awaited(args[1].text()), Timeout: time.Duration(args[2].n),
		Ways:   func() int { return oneIf(gate[0].n == 0) },
		Behind: func() []int { return t.holders(gate[1]) },
	})
	results[0] = boolCell(opened)
}

// holders returns the ids of the live threads near the head of a gate's list.
func (m *machine) holders(list cell) (ids []int) {
	for range maxThreads {
		if list.ref == nil {
			break
		}
		entry := list.pointee(2)
		if holder := entry[0].ref.(*thread); slices.Contains(m.threads, holder) && !slices.Contains(ids, holder.id) {
			ids = append(ids, holder.id)
		}
		list = entry[1]
	}
	return ids
}

func oneIf(b bool) int { return int(boolCell(b).n) }
