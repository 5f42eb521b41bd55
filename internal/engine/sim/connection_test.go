package sim_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit/locktest"
)

func TestACommandTimesOutBeforeOrAfterRedisRunsIt(t *testing.T) {
	for kind, want := range map[sim.ActionKind]string{
		sim.Error:      "0 A never-ran, 0 A finished, 0 B took, 1000 B finished",
		sim.ErrorAfter: "0 A took, 0 A timed-out, 0 A finished, 3000 B took, 4000 B finished",
	} {
		run := record(t, setup(t, "lua", 0, 0), when(sim.Arrival, 0, sim.Action{Kind: kind, Target: "A"}))
		wantEvents(t, run, want, sim.NeverRan, sim.TimedOut, sim.Took, sim.Finished)
		if wantEnd(t, run, replay.Rested); run.Last().Worker("A").Error != "read tcp: i/o timeout" {
			t.Errorf("the sale ended with %q", run.Last().Worker("A").Error)
		}
	}
}

func TestATimerOutlivesAReleaseThatFailed(t *testing.T) {
	failedRelease := when(sim.AboutToDelete, 0, sim.Action{Kind: sim.Error, Target: "A"})
	wantEnd(t, record(t, setup(t, "renewal", 0, 0), failedRelease), replay.Endless, sim.Progress)
	wantEnd(t, record(t, setup(t, "cancel", 0, 0), failedRelease), replay.Rested)
}

func TestAMessageIsAStepAndCanBeLost(t *testing.T) {
	kinds := []sim.Kind{sim.Published, sim.Delivered, sim.MessageLost, sim.Took}
	wantEvents(t, record(t, with(t, locktest.Woken(false), 2, 1)), "0 A took, 1000 A published, 1000 B delivered, 1000 B took, 2000 B published", kinds...)

	lose := when(sim.AboutToDelete, 0, sim.Action{Kind: sim.LostMessage, Target: "B"})
	lose.Place.Commands = 2
	wantEvents(t, record(t, with(t, locktest.Woken(false), 2, 1), lose), "0 A took, 1000 A published, 1000 B message-lost, 3001 B took, 4001 B published", kinds...)
	wantEnd(t, record(t, with(t, locktest.Woken(true), 2, 1), lose), replay.Rested, sim.Progress)
}

func TestPublishCountsTheSubscribersThatAreStillThere(t *testing.T) {
	var replies string
	for _, f := range record(t, with(t, locktest.Woken(false), 2, 1)).Frames {
		if e := f.Event(sim.Published); e != nil {
			replies += e.Reply.String() + " "
		}
	}
	if replies != "(integer) 1 (integer) 0 " {
		t.Errorf("got %s", replies)
	}
}

func TestExecRunsNothingOnceAWatchedKeyHasBeenWritten(t *testing.T) {
	s := setup(t, "nolock", 0, 0)
	s.Sale = func(ctx context.Context, tools *process.Tools) error {
		for {
			err := tools.Redis(shop.Node).Watch(ctx, func(tx *redis.Tx) error {
				n, _ := tx.Get(ctx, shop.StockKey).Int()
				tools.Work(sec)
				_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.Set(ctx, shop.StockKey, n-1, 0).Err() })
				return err
			}, shop.StockKey)
			if !errors.Is(err, redis.TxFailedErr) {
				return err
			}
		}
	}
	run := record(t, s)
	wantEvents(t, run, "1000 A wrote, 1000 B aborted, 2000 B wrote", shop.Wrote, shop.Overwrote, sim.Aborted)
	wantEnd(t, run, replay.Rested)
}

func TestTheConsoleHasAConnectionOfItsOwn(t *testing.T) {
	at := func(delay time.Duration, line string) sim.Move { return when(sim.RunStart, delay, typed(line)) }
	run := record(t, setup(t, "lua", sec), at(0, "WATCH stock"), at(3*sec, "MULTI"), at(3*sec, "SET stock 99"), at(3*sec, "EXEC"))
	if got := run.Last().Event(sim.Typed).Reply.String(); got != "(nil)" || shop.StockIn(run.Last().Data()) != 9 {
		t.Errorf("EXEC gave %s, and the stock is %s", got, shop.StockText(run.Last().Data()))
	}
	run = record(t, with(t, locktest.Woken(false), 1, 1), at(0, "SUBSCRIBE freed"))
	wantEvents(t, run, "1000 A published, 1000 you delivered", sim.Published, sim.Delivered)
}
