package loadlab_test

import (
	"context"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/loadlab"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/lock/stages"
)

// No other test runs these versions.
const (
	panicsInSale  = "spin+late-unlock"
	panicsInTimer = "spin+early-unlock"
)

// plantPanics must run in the children too.
func plantPanics() {
	inSale, _ := versions.Find(panicsInSale)
	inSale.Sale = func(context.Context, *process.Tools) error { panic("oops") }

	inTimer, _ := versions.Find(panicsInTimer)
	newLock := inTimer.Lock.(versions.Compiled)
	inTimer.Lock = versions.Compiled(func(ctx context.Context, env stages.Env) stages.Lock {
		env.AfterFunc(0, func(context.Context) { panic("oops") })
		return newLock(ctx, env)
	})
}

func wantFailure(t *testing.T, report loadlab.Report, cause string) {
	t.Helper()
	if report.Ending != loadlab.Failed || !strings.Contains(report.Error, cause) {
		t.Errorf("want a failure that names %q, got %+v", cause, report)
	}
}

func TestAPanicInAShopFailsThatLoadOnly(t *testing.T) {
	for _, version := range []string{panicsInSale, panicsInTimer} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			server := startRedis(t)
			lab := start(t, server.url, endless(version))
			wantFailure(t, lab.Wait(t.Context()).Report, "panic: oops")
			server.wantUntouched(t)
			if err := lab.Start(small("lua")); err != nil {
				t.Fatal(err)
			}
			wantSoldOutExactly(t, lab.Wait(t.Context()))
		})
	}
}

func TestAPanicInTheCallerFailsTheLoadAndLeavesNothing(t *testing.T) {
	t.Parallel()
	server := startRedis(t)
	var last loadlab.Report
	loadlab.Supervise(t.Context(), endless("lua"), server.url, func(report loadlab.Report) {
		if last = report; report.Ending == "" {
			panic("oops")
		}
	})
	wantFailure(t, last, "panic: oops")
	server.wantUntouched(t)
}

// The driver only reads, so it is the shops that meet a full Redis.
func TestALoadFailsWhenRedisFillsUp(t *testing.T) {
	for _, version := range []string{"setnx", "renewal", "final"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			server := startRedis(t)
			lab := start(t, server.url, endless(version))
			until(t, lab, isSelling)
			if err := server.client.ConfigSet(t.Context(), "maxmemory", "1").Err(); err != nil {
				t.Fatal(err)
			}
			run := lab.Wait(t.Context())
			wantFailure(t, run.Report, "OOM")
			wantNoResult(t, run, "out of memory")
			server.wantUntouched(t)
		})
	}
}

func TestALoadWhoseRedisStopsHasNoResult(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	lab := start(t, server.Addr, endless("final"))
	until(t, lab, isSelling)
	server.Stop()
	wantNoResult(t, lab.Wait(t.Context()), "Redis is not answering")
}

func wantNoResult(t *testing.T, run loadlab.Run, cause string) {
	t.Helper()
	if notes := run.Notes(i18n.English); run.Counted() || run.Lost() > 0 || len(notes) != 1 || !strings.Contains(notes[0], cause) {
		t.Errorf("lost %d, notes %q; want no count, and one note that says %q", run.Lost(), notes, cause)
	}
}
