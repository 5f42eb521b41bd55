package keyspace_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// counted counts the commands that get past a cache.
type counted struct {
	keyspace.Redis
	calls atomic.Int64
}

func (c *counted) Apply(ctx context.Context, before keys, command []string) (keyspace.Result, error) {
	c.calls.Add(1)
	return c.Redis.Apply(ctx, before, command)
}

// canned answers every command alike.
type canned struct {
	reply keyspace.Reply
	err   error
}

func (c *canned) Apply(_ context.Context, before keys, _ []string) (keyspace.Result, error) {
	return keyspace.Result{Reply: c.reply, Keys: before}, c.err
}

// The choices are few, so that most commands are hits at a new TTL.
func drawCommand(t *rapid.T) []string {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "word") }
	name, other, value, millis := pick("a", "b"), pick("a", "b"), pick("1", "x"), pick("700", "1500")
	return rapid.SampledFrom([][]string{
		{"SET", name, value},
		{"set", name, value, "px", millis},
		{"SET", name, value, "NX", "PX", millis},
		{"SET", name, value, "KEEPTTL"},
		{"GET", name},
		{"GET"},
		{"INCR", name},
		{"DEL", name, other},
		{"MSET", name, value, other, value},
		{"HSET", name, value, "1"},
		{"HDEL", name, value},
		{"PERSIST", name},
		{"PEXPIRE", name, millis},
		{"PEXPIRE", name, millis, "NX"},
		{"pexpire", name, millis, "gt"},
		{"PEXPIRE", name, millis, "LT"},
		{"ttl", name},
		{"PTTL", name},
		eval(release, "1", name, value),
		eval(reenter, "1", name, value, millis),
		eval(`return redis.call('pttl', KEYS[1])`, "1", name),
		eval(`return redis.call(ARGV[1], KEYS[1])`, "1", name, "PTTL"),
		eval(`return redis.call("PEXPIRE", KEYS[1], ARGV[1], "GT")`, "1", name, millis),
		{"RPUSH", name, value},
		{"LPOP", name},
		{"ZADD", name, millis, value},
		{"ZPOPMIN", name},
	}).Draw(t, "command")
}

func TestCacheAgreesWithServer(t *testing.T) {
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		cache := keyspace.NewCache(server)
		rapid.Check(t, func(t *rapid.T) {
			var state keys
			for range 30 {
				command := drawCommand(t)
				want, wantErr := server.Apply(t.Context(), state, command)
				got, gotErr := cache.Apply(t.Context(), state, command)
				if err := errors.Join(wantErr, gotErr); err != nil {
					t.Fatal(err)
				}
				if got.Reply != want.Reply || !got.Keys.Equal(want.Keys) {
					t.Fatalf("%q on %v: got %s %v, want %s %v", command, state, got.Reply, got.Keys, want.Reply, want.Keys)
				}
				state, _ = got.Keys.After(time.Duration(rapid.IntRange(0, 400).Draw(t, "wait")) * time.Millisecond)
				if k, found := state.Get(rapid.SampledFrom([]string{"a", "b"}).Draw(t, "owned")); found {
					k.Owner = rapid.SampledFrom([]string{"A", "B"}).Draw(t, "owner")
					state = state.With(k)
				}
			}
		})
	})
}

func TestAWaitersRetriesReachRedisOnce(t *testing.T) {
	behind := &counted{Redis: redistest.Embedded(t)}
	cache := keyspace.NewCache(behind)
	for i := range 100 {
		held := withTTL(lock, time.Duration(100-i)*time.Second)
		held.Owner = fmt.Sprint(i)
		before := keys{held, {Name: "stock", Value: fmt.Sprint(i)}}
		if got := apply(t, cache, before, words("SET lock b NX PX 30000")); &got.Keys[0] != &before[0] {
			t.Fatalf("retry %d copied the keys", i)
		}
	}
	if calls := behind.calls.Load(); calls != 1 {
		t.Errorf("Redis was asked %d times", calls)
	}
}

func TestCacheForgetsOutages(t *testing.T) {
	behind := &canned{reply: "+OK\r\n", err: keyspace.ErrUnreachable}
	cache := keyspace.NewCache(behind)
	if _, err := cache.Apply(t.Context(), nil, words("SET lock a")); !errors.Is(err, keyspace.ErrUnreachable) {
		t.Fatalf("during the outage: got %v", err)
	}
	behind.err = nil
	if got := apply(t, cache, nil, words("SET lock a")); !got.Reply.OK() {
		t.Errorf("after it: got %s", got.Reply)
	}
}

func TestCacheIsBounded(t *testing.T) {
	const megabytes = 40
	behind := &counted{Redis: &canned{reply: keyspace.Reply("+" + strings.Repeat("x", 1<<20) + "\r\n")}}
	cache := keyspace.NewCache(behind)
	for i := range megabytes + 1 {
		apply(t, cache, nil, []string{"GET", fmt.Sprint(i % megabytes)})
	}
	if calls := behind.calls.Load(); calls != megabytes+1 {
		t.Errorf("the first of %d MB of replies was still remembered", megabytes)
	}
}

func TestCacheServesManyRunsAtOnce(t *testing.T) {
	const runs, sales = 20, 50
	cache := keyspace.NewCache(redistest.Embedded(t))
	var wg sync.WaitGroup
	for run := range runs {
		wg.Go(func() {
			ttl := time.Duration(run) * time.Second
			result := keyspace.Result{Keys: keys{{Name: "sold", Value: "0", TTL: ttl}}}
			var err error
			for i := 0; i < sales && err == nil; i++ {
				result, err = cache.Apply(t.Context(), result.Keys, words("INCR sold"))
			}
			if want := (keys{{Name: "sold", Value: fmt.Sprint(sales), TTL: ttl}}); err != nil || !result.Keys.Equal(want) {
				t.Errorf("got %v, %v, want %v", result.Keys, err, want)
			}
		})
	}
	wg.Wait()
}
