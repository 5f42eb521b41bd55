package process

import (
	"context"
	"slices"

	"github.com/locklab-dev/locklab/lock/stages"
)

// worker makes a service's sales, on a thread of its own.
type worker struct {
	*instance
	id       int
	progress Progress
	holds    []hold // one for each Lock not yet unlocked
	failedIn Phase  // of the present sale
}

type hold struct {
	context.Context
	mode Mode
}

func (w *worker) sell() {
	config := w.config
	tools := &Tools{
		Redis:       w.network.client,
		NewLock:     func(ctx context.Context) stages.Lock { return w.newLock(ctx, Exclusive) },
		NewReadLock: func(ctx context.Context) stages.Lock { return w.newLock(ctx, Shared) },
		Work:        clock{w.instance}.work,
		WorkTime:    config.Work,
		Input:       config.Input,
	}
	ctx := stages.WithThread(context.Background(), config.UUID, config.OfWorker(w.id).WorkerNumber)
	for range config.Sales {
		err := w.code.Sale(ctx, tools)
		if w.progress.Error = ""; err != nil {
			w.progress.Error = err.Error()
		}
		w.progress.FailedIn, w.failedIn = w.failedIn, Selling
		w.progress.Sales++
	}
}

func (w *worker) describe() Worker {
	view := Worker{Progress: w.progress}
	for _, held := range w.holds {
		if held.Err() == nil {
			view.Holds = max(view.Holds, held.mode)
		}
		view.Token = stages.Token(held.Context)
	}
	view.Told = len(w.holds) > 0 && !view.Believes()
	return view
}

// watchedLock notes what its worker believes, so that stages need no tracing.
type watchedLock struct {
	lock stages.Lock
	mode Mode
	*worker
}

func (w *worker) newLock(ctx context.Context, mode Mode) stages.Lock {
	defer w.enterLock()()
	lock := w.code.NewLock(ctx, w.env)
	if w.methods == nil && !w.code.BuiltIn && w.interpreter == nil {
		w.methods = methodsOf(lock)
	}
	if shareable, ok := lock.(stages.ReadWriteLock); ok && mode == Shared {
		return watchedLock{shareable.ReadLock(), Shared, w}
	}
	return watchedLock{lock, Exclusive, w}
}

func (w watchedLock) Lock(ctx context.Context) (context.Context, error) {
	defer w.enterLock()()
	w.progress.LockCalls++
	w.progress.Phase = Locking
	held, err := w.lock.Lock(ctx)
	w.leave(err)
	if err == nil {
		w.progress.Locked++
		w.holds = append(w.holds, hold{held, w.mode})
	}
	return held, err
}

func (w watchedLock) Unlock(ctx context.Context) error {
	defer w.enterLock()()
	w.progress.UnlockCalls++
	for i, held := range slices.Backward(w.holds) {
		if held.mode == w.mode {
			w.holds = slices.Delete(w.holds, i, i+1)
			break
		}
	}
	w.progress.Phase = Unlocking
	err := w.lock.Unlock(ctx)
	w.leave(err)
	return err
}

// leave notes that Lock or Unlock has returned.
func (w watchedLock) leave(err error) {
	if err != nil && w.failedIn == Selling {
		w.failedIn = w.progress.Phase
	}
	w.progress.Phase = Selling
}
