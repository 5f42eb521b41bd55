package admit

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/notjudged"
)

// The tests run on synctest's clock, so their times are exact and cost nothing.

// job uses some bytes at once, and then works for a time.
type job struct {
	starts   int
	err      error
	finished time.Duration // since it was submitted
}

func submit(ctx context.Context, q *Queue, kind Kind, bytes int, lasts time.Duration) *job {
	j, began := &job{}, time.Now()
	go func() {
		j.err = q.Do(ctx, kind, func(ctx context.Context) error {
			j.starts++
			meter.Of(ctx).Add(bytes)
			select {
			case <-time.After(lasts):
			case <-ctx.Done():
			}
			return ctx.Err()
		})
		j.finished = time.Since(began)
	}()
	synctest.Wait()
	return j
}

func finishAll() {
	time.Sleep(time.Hour)
	synctest.Wait()
}

func TestTheSharesNeverAddUpToMoreThanTheBudget(t *testing.T) {
	defer func(given int) { Cores = given }(Cores)
	for _, cores := range []int{1, 2, 8, 64} {
		Cores = cores
		for _, bytes := range []int{Least, 200 * MB, Default, 2000 * MB} {
			b := New(bytes)
			total := 0
			for _, room := range b.room {
				total += room
			}
			for _, l := range slices.Concat(b.routes[Lesson].lanes[:1], b.routes[Replay].lanes, b.routes[Search].lanes) {
				total += cap(l.slots) * l.bytes
			}
			if total > bytes || total < bytes*9/10 {
				t.Errorf("on %d cores, the shares of %d add up to %d", cores, bytes, total)
			}
		}
	}
}

func TestASmallJobPassesLargeOnesWhichRunInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(Default)
		var large []*job
		for range 40 {
			large = append(large, submit(t.Context(), q, Search, 50*MB, time.Second))
		}
		small := submit(t.Context(), q, Search, MB, time.Millisecond)
		finishAll()
		if small.err != nil || small.finished != time.Millisecond {
			t.Errorf("the small job: %+v", small)
		}
		for i, j := range large {
			// The first finds the large lane free, and need not start again.
			if j.err != nil || j.finished != time.Duration(i+1)*time.Second || j.starts != min(i+1, 2) {
				t.Errorf("large job %d: %+v", i, j)
			}
		}
	})
}

func TestAReplayNeverWaitsForSearches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(Default)
		for i := range 100 {
			submit(t.Context(), b, Search, i*MB/2, time.Second)
		}
		replay := submit(t.Context(), b, Replay, 30*MB, time.Second)
		if finishAll(); replay.err != nil || replay.finished != time.Second {
			t.Errorf("the replay: %+v", replay)
		}
	})
}

func TestJobsThatHangDoNotKeepTheSmallLane(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(Default)
		for range cap(q.routes[Replay].lanes[0].slots) {
			submit(t.Context(), q, Replay, 0, time.Minute)
		}
		small := submit(t.Context(), q, Replay, 0, 0)
		if finishAll(); small.err != nil || small.finished != time.Second {
			t.Errorf("the small job: %+v", small)
		}
	})
}

func TestAJobIsRefusedWithItsReason(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(Default)
		huge := submit(t.Context(), q, Replay, 121*MB, time.Second)
		slow := submit(t.Context(), q, Replay, 20*MB, time.Minute)
		time.Sleep(time.Millisecond)
		next, late := submit(t.Context(), q, Replay, 20*MB, time.Second), submit(t.Context(), q, Replay, 20*MB, time.Second)
		ctx, leave := context.WithCancel(t.Context())
		left := submit(ctx, q, Replay, 20*MB, time.Second)
		leave()
		finishAll()
		for j, want := range map[*job]string{huge: "more than 120 MB", slow: "more than 10 s"} {
			if !notjudged.Is(j.err) || IsBusy(j.err) || !strings.Contains(j.err.Error(), want) || errors.Is(j.err, meter.ErrNoMemory) != (j == huge) {
				t.Errorf("got %v, want %s", j.err, want)
			}
		}
		if next.err != nil || !errors.Is(late.err, errBusyWithLarge) {
			t.Errorf("the next in line got %v, and the one after it %v", next.err, late.err)
		}
		if !errors.Is(left.err, context.Canceled) || left.starts != 1 {
			t.Errorf("the job that nobody waits for: %+v", left)
		}
	})
}

func TestAPanicGivesBackItsSlot(t *testing.T) {
	q := New(Default)
	defer func() {
		if cause := recover(); cause != "oops" || len(q.routes[Replay].lanes[0].slots)+len(q.routes[Replay].lanes[1].slots) > 0 {
			t.Errorf("recovered %v, with %d and %d slots taken", cause, len(q.routes[Replay].lanes[0].slots), len(q.routes[Replay].lanes[1].slots))
		}
	}()
	_ = q.Do(t.Context(), Replay, func(ctx context.Context) error {
		meter.Of(ctx).Add(2 * MB)
		panic("oops")
	})
}

func TestRestingForClicksDoesNotUseUpAJobsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, began := New(Default), time.Now()
		const work = 20 * time.Second
		err := b.Do(t.Context(), Search, func(ctx context.Context) error {
			for range work / workSlice {
				time.Sleep(workSlice)
				b.clicks.Add(1_000_000)
				meter.Of(ctx).Add(0)
			}
			return ctx.Err()
		})
		if took := time.Since(began); err != nil || took != 10*work {
			t.Errorf("it took %s, and ended with %v", took, err)
		}
	})
}

func TestAJobRestsForClicksAndNeverForGood(t *testing.T) {
	for _, c := range []struct {
		clicks int64
		cores  int
		want   time.Duration
	}{
		{0, 2, 0},
		{4, 2, 4 * time.Millisecond},
		{4, 16, 500 * time.Microsecond},
		{1_000_000, 2, 18 * time.Millisecond},
	} {
		if got := restFor(c.clicks, c.cores); got != c.want {
			t.Errorf("after %d clicks on %d cores it rests for %s, want %s", c.clicks, c.cores, got, c.want)
		}
	}
}
