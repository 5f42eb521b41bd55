package goeval_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func printedIn(t *testing.T, text string, moves ...sim.Move) (printed string) {
	t.Helper()
	run, err := replay.Record(t.Context(), nil, setupOf(t, text, 1), moves, nil)
	testkit.Must(t, err)
	for _, frame := range run.Frames {
		for _, e := range frame.Events {
			if e.Kind == sim.Printed {
				printed += e.Text + "\n"
			}
		}
	}
	return printed
}

func TestGoRedisDoesWhatItDoesOnARealRedis(t *testing.T) {
	want, err := exec.CommandContext(t.Context(), "go", "run", "./testdata/redis", redistest.Start(t).Addr).Output()
	testkit.Must(t, err)
	if got := printedIn(t, read(t, "testdata/redis/lock.go")); got != string(want) {
		t.Errorf("evaluated:\n%s\ngo run:\n%s", got, want)
	}
}

// failing makes the worker's command time out, once it has sent some others.
func failing(after int) sim.Move {
	arrival := sim.Anchor{Thread: "A", Landmark: sim.Arrival, Occurrence: 1}
	return sim.Move{Place: sim.Place{Anchor: arrival, Commands: after}, Action: sim.Action{Kind: sim.Error, Target: "A"}}
}

func TestATransactionEndsWithItsConnection(t *testing.T) {
	got := printedIn(t, lockWith(t, `l.Redis.Watch(ctx, func(tx *redis.Tx) error {
	fmt.Println(errors.Is(tx.Get(ctx, l.Key).Err(), os.ErrDeadlineExceeded))
	_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.Set(ctx, l.Key, 1, 0).Err() })
	fmt.Println(err != nil, l.Redis.Exists(ctx, l.Key).Val())
	return err
}, l.Key)`, ""), failing(1))
	if got != "true\ntrue 0\n" {
		t.Errorf("got %q", got)
	}
}

func TestASubscriptionThatFailedIsMadeAgain(t *testing.T) {
	got := printedIn(t, lockWith(t, `sub := l.Redis.Subscribe(ctx, l.Key)
fmt.Println(sub.Receive(ctx))
fmt.Println(sub.Receive(ctx))
l.Redis.Publish(ctx, l.Key, "free")
fmt.Println(sub.ReceiveMessage(ctx))`, ""), failing(0))
	if !strings.HasSuffix(got, "timeout\nsubscribe: lock <nil>\nMessage<lock: free> <nil>\n") {
		t.Errorf("got %q", got)
	}
}
