package admit

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func newShared() *Shared[int] { return NewShared(New(Default), Results, func(int) int { return 8 }) }

// counting returns work that takes a time, and whose value is how often it has been started.
func counting(lasts time.Duration) Work[int] {
	var starts atomic.Int64
	return func(ctx context.Context, progress *atomic.Int64) (int, error) {
		n := starts.Add(1)
		progress.Store(n)
		select {
		case <-time.After(lasts):
		case <-ctx.Done():
		}
		return int(n), ctx.Err()
	}
}

func join(t *testing.T, s *Shared[int], work Work[int]) *Job[int] {
	t.Helper()
	job, err := s.Join(Search, "a", work)
	testkit.Must(t, err)
	synctest.Wait()
	return job
}

func TestEqualWorkIsDoneOnceWhileAnyoneWaitsAndIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, work := newShared(), counting(time.Second)
		first, second := join(t, s, work), join(t, s, work)
		if first.Leave(); second.Progress() != 1 {
			t.Errorf("the progress is %d", second.Progress())
		}
		for i, key := range []string{"a", "a", "b"} {
			if starts, err := s.Get(t.Context(), Search, key, work); err != nil || starts != max(i, 1) {
				t.Errorf("request %d got %d and %v", i, starts, err)
			}
		}
	})
}

func TestWorkStopsWithItsLastWatcher(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, work := newShared(), counting(time.Second)
		left := join(t, s, work)
		left.Leave()
		again := join(t, s, work)
		if _, err := left.Wait(t.Context()); !errors.Is(err, context.Canceled) {
			t.Errorf("the job that nobody watches ended with %v", err)
		}
		if starts, err := again.Wait(t.Context()); err != nil || starts != 2 {
			t.Errorf("asked again, it gives %d and %v", starts, err)
		}
	})
}

func TestAFullQueueRefusesAsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, work := newShared(), counting(time.Second)
		for i := range maxPending {
			job, err := s.Join(Search, strconv.Itoa(i), work)
			testkit.Must(t, err)
			defer job.Leave()
		}
		if _, err := s.Join(Search, "one more", work); !IsBusy(err) || !notjudged.Is(err) {
			t.Errorf("got %v", err)
		}
	})
}

func TestNothingThatWentWrongIsKept(t *testing.T) {
	for name, tc := range map[string]struct {
		work func(context.Context) error
		says string
	}{
		"an error":                              {func(context.Context) error { return errors.New("oops") }, "oops"},
		"a panic":                               {func(context.Context) error { panic("oops") }, "shared_test.go"},
		"a partial value, at the limit on time": {func(ctx context.Context) error { <-ctx.Done(); return nil }, "<nil>"},
		"a partial value, at the limit on memory": {func(ctx context.Context) error { meter.Of(ctx).Add(Default); return nil }, "<nil>"},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newShared()
			for range Cores + 1 { // which is more than the slots, so each must be given back
				_, err := s.Get(t.Context(), Search, "a", func(ctx context.Context, _ *atomic.Int64) (int, error) { return -1, tc.work(ctx) })
				if !strings.Contains(fmt.Sprint(err), tc.says) {
					t.Errorf("%s gives %v", name, err)
				}
			}
			if got, err := s.Get(t.Context(), Search, "a", counting(0)); got != 1 || err != nil {
				t.Errorf("after %s, got %d and %v", name, got, err)
			}
		})
	}
}
