package loadlab_test

import (
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/loadlab"
)

func TestAMutexInEachShopOversells(t *testing.T) {
	t.Parallel()
	settings := small("local")
	settings.Stock, settings.Work = 40, 20*time.Millisecond
	if run := runOnRedis(t, settings); run.Sold != settings.Stock || run.Lost() == 0 || run.CommandsPerSale() != 2 {
		t.Errorf("want lost updates and no command for the lock, got %+v", run.Report)
	}
}

func TestWatchAbortsAndLosesNothing(t *testing.T) {
	t.Parallel()
	settings := small("optimistic")
	settings.Stock, settings.Work = 40, 5*time.Millisecond
	run := runOnRedis(t, settings)
	wantSoldOutExactly(t, run)
	// Each try is WATCH, GET, MULTI, SET and EXEC.
	if run.Aborts == 0 || run.Commands != int64(5*(run.Sold+run.Aborts)) || run.WorstWait < settings.Work {
		t.Errorf("want five commands for each sale and abort, and their time as waiting, got %+v", run.Report)
	}
}

// With no message, each handover would take what is left of a TTL.
func TestAMessageWakesTheWaiters(t *testing.T) {
	t.Parallel()
	settings := small("wake")
	settings.Stock, settings.Work, settings.TTL = 40, time.Millisecond, loadlab.MaxTTL
	run := runOnRedis(t, settings)
	if wantSoldOutExactly(t, run); run.WorstWait > settings.TTL/2 {
		t.Errorf("a waiter slept until the TTL: %+v", run.Report)
	}
}

func TestADeadWaiterInTheQueueIsAStall(t *testing.T) {
	t.Parallel()
	settings := small("queue")
	settings.Stock, settings.Work, settings.TTL, settings.Fault = 60, 5*time.Millisecond, time.Second, loadlab.Kill
	settings.Clients, settings.Retry = 6, time.Millisecond
	run := runOnRedis(t, settings)
	if notes := strings.Join(run.Notes(i18n.English), " "); run.Ending != loadlab.Stalled || !strings.Contains(notes, "the lock is free") {
		t.Errorf("got %+v: %s", run.Report, notes)
	}
}

func TestSegmentsSellEveryItemThoughSomeRunEmptyFirst(t *testing.T) {
	for _, version := range []string{"lua", "optimistic", "final+fenced"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			settings := small(version)
			// Both clients start at the first segment, so the items of the second take one hop, and of the third two.
			settings.Stock, settings.Clients, settings.Segments = 32, 2, 3
			run := runOnRedis(t, settings)
			if wantSoldOutExactly(t, run); run.Hops != 11+2*10 {
				t.Errorf("%d hops, want 31", run.Hops)
			}
		})
	}
}
