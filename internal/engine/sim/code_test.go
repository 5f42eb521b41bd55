package sim_test

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/lock/stages"
)

// lockFunc is a stage that is nothing but its Lock.
type lockFunc func(context.Context) (context.Context, error)

func (f lockFunc) Lock(ctx context.Context) (context.Context, error) { return f(ctx) }
func (lockFunc) Unlock(context.Context) error                        { return nil }

func stage(lock func(context.Context, stages.Env) (context.Context, error)) stages.Constructor {
	return func(_ context.Context, env stages.Env) stages.Lock {
		return lockFunc(func(ctx context.Context) (context.Context, error) { return lock(ctx, env) })
	}
}

func TestAPanicEndsItsServiceAndNoOther(t *testing.T) {
	s := setup(t, "nolock", 0, sec)
	s.NewLock = stage(func(ctx context.Context, env stages.Env) (context.Context, error) {
		if env.Redis.Incr(ctx, "calls").Val() == 1 {
			env.AfterFunc(sec, func(context.Context) {})
			panic("boom")
		}
		return ctx, nil
	})
	run := record(t, s)
	wantEvents(t, run, "0 A panicked, 2000 B wrote", sim.Panicked, sim.TimerFired, shop.Wrote)
	if said := run.Frames[1].Event(sim.Panicked).Error; !strings.HasPrefix(said, "boom (sim/code_test.go:") || !run.Last().Worker("A").Crashed {
		t.Errorf("it said %q, and is now %+v", said, run.Last().Worker("A"))
	}
}

func TestAPanicInASaleOrATimerCrashesItsService(t *testing.T) {
	inSale, inTimer := setup(t, "nolock", 0), setup(t, "nolock", 0)
	inSale.Sale = func(context.Context, *process.Tools) error { panic("boom") }
	inTimer.NewLock = stage(func(ctx context.Context, env stages.Env) (context.Context, error) {
		env.AfterFunc(500*ms, func(context.Context) { panic("boom") })
		return ctx, nil
	})
	wantEvents(t, record(t, inSale), "0 A panicked", sim.Panicked, shop.Wrote)
	wantEvents(t, record(t, inTimer), "500 A panicked", sim.Panicked, shop.Wrote)
}

// buggy stands for a bug in the simulator: it panics outside any service's code.
type buggy struct{}

func (buggy) Apply(context.Context, keyspace.Keys, []string) (keyspace.Result, error) { panic("oops") }

func TestAPanicInTheSimulatorIsAnErrorAndLeavesNoCoroutine(t *testing.T) {
	before := goleak.IgnoreCurrent()
	run, err := replay.Record(t.Context(), buggy{}, setup(t, "renewal", 0, 0), nil, nil)
	if run != nil || err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v, %v", run, err)
	}
	goleak.VerifyNone(t, before)
}

func TestArgumentsReachRedisAsGoRedisWritesThem(t *testing.T) {
	arguments := []any{"a", []byte("b"), 7, true, false, nil, 1e21, float32(0.1), 3 * sec, time.Unix(1, 5).UTC(), netip.MustParseAddr("97.98.99.100")}
	s := setup(t, "nolock", 0)
	s.NewLock = stage(func(ctx context.Context, env stages.Env) (context.Context, error) {
		return ctx, env.Redis.Do(ctx, append([]any{"EXISTS"}, arguments...)...).Err()
	})
	stepped := record(t, s).Frames[0].Worker("A").Command[1:]

	client := redis.NewClient(&redis.Options{Addr: miniredis.RunT(t).Addr()})
	defer client.Close()
	sent, err := client.Eval(t.Context(), "return ARGV", nil, arguments...).StringSlice()
	if err != nil || !slices.Equal(stepped, sent) {
		t.Errorf("stepping sends\n%q, and go-redis\n%q, %v", stepped, sent, err)
	}
}

func TestAHolderThatIsToldStopsBelievingAndWritesNothing(t *testing.T) {
	s := setup(t, "nolock", 0, 600*ms)
	s.NewLock = stage(func(ctx context.Context, env stages.Env) (context.Context, error) {
		held, lose := context.WithCancel(ctx)
		env.AfterFunc(500*ms, func(context.Context) { lose() })
		return held, nil
	})
	run := record(t, s)
	wantEvents(t, run, "500 A told, 1100 B told", sim.Told, shop.Wrote, shop.Overwrote)
	wantEnd(t, run, replay.Rested)
}

func TestALoopThatNeverSleepsStillLetsTimePass(t *testing.T) {
	s := setup(t, "nolock", 0, 0)
	s.NewLock = stage(func(ctx context.Context, env stages.Env) (context.Context, error) {
		for {
			if env.Redis.SetNX(ctx, env.Key, "1", 40*ms).Val() {
				return ctx, nil
			}
		}
	})
	run := record(t, s)
	wantEvents(t, run, "0 A took, 0 B refused, 40 B retried ×39, 40 B took", sim.Took, sim.Refused, sim.Retried)
	if sent := run.Last().Sent; sent != 3+1+39+3 {
		t.Errorf("%d commands sent", sent)
	}
}

// source returns the text of the innermost line that is in one of a version's files.
func source(v *versions.Version, thread sim.Thread) string {
	for _, line := range thread.Stack.Lines() {
		if i := slices.IndexFunc(v.Files, func(f versions.File) bool { return f.Path == line.File }); i >= 0 {
			return strings.Split(v.Files[i].Text, "\n")[line.Number-1]
		}
	}
	return ""
}

func TestEachThreadsLineIsTheCallThatItIsParkedAt(t *testing.T) {
	calls := map[string][]string{
		"SETNX": {`"SETNX"`}, "SET": {".Set"}, "GET": {".Get("}, "DEL": {".Del(", ".TxPipelined("},
		"EXPIRE": {"Expire("}, "PEXPIRE": {"Expire("}, "EVAL": {".Run("},
		string(sim.Waiting): {"Sleep(", ".Run(", ".Set"}, string(sim.Working): {".Work("}, string(sim.Expected): {"AfterFunc("},
	}
	for _, name := range versions.Stages() {
		v, checked := version(t, name), 0
		for _, f := range record(t, setup(t, name, 0, 0)).Frames {
			for _, service := range f.Workers {
				for _, thread := range append([]sim.Thread{service.Thread}, service.Timers...) {
					doing := string(thread.Status)
					if thread.Status == sim.Ready {
						doing = thread.Command[0]
					}
					line := source(v, thread)
					if calls[doing] == nil {
						continue
					}
					checked++
					if !slices.ContainsFunc(calls[doing], func(call string) bool { return strings.Contains(line, call) }) {
						t.Errorf("%s at %v: %s is at %s, on the line %q", name, f.Time, thread.Name, doing, line)
					}
				}
			}
		}
		if checked == 0 {
			t.Errorf("%s: no line was checked", name)
		}
	}
}

// failing is a Redis that goes away after some commands.
type failing struct {
	keyspace.Redis
	left int
}

func (f *failing) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	if f.left--; f.left < 0 {
		return keyspace.Result{}, keyspace.ErrUnreachable
	}
	return f.Redis.Apply(ctx, keys, command)
}

func TestAReplayThatLosesRedisFailsAndLeavesNoGoroutine(t *testing.T) {
	cache := keyspace.NewCache(redistest.Embedded(t))
	s := setup(t, "renewal+nested", 0, 0)
	s.Clients[0].Input, s.Retry = shop.Coupon, sec
	moves := []sim.Move{when(sim.ReadData, 0, typed("SET")), when(sim.ReadData, 1700*ms, crashA)}
	if _, err := replay.Record(t.Context(), cache, s, moves, nil); err != nil { // opens the connection
		t.Fatal(err)
	}
	before := goleak.IgnoreCurrent()
	for commands := 0; ; commands++ {
		redis := &failing{cache, commands}
		_, err := replay.Record(t.Context(), redis, s, moves, nil)
		if redis.left >= 0 {
			break
		}
		if !errors.Is(err, keyspace.ErrUnreachable) {
			t.Fatalf("after %d commands: got %v", commands, err)
		}
	}
	goleak.VerifyNone(t, before)
}
