package keyspace_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestMain(m *testing.M) {
	// Flags are parsed later, so the command line still overrides these.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", testkit.Pick("25", "100"))); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

type (
	key  = keyspace.Key
	keys = keyspace.Keys
)

const (
	release = `if redis.call("GET", KEYS[1]) == ARGV[1] then return redis.call("DEL", KEYS[1]) end return 0`
	reenter = `redis.call("HINCRBY", KEYS[1], ARGV[1], 1) return redis.call("PEXPIRE", KEYS[1], ARGV[2])`
)

var (
	stock    = key{Name: "stock", Value: "10"}
	lock     = key{Name: "lock", Value: "a", TTL: 1900 * time.Millisecond, Owner: "A"}
	hashLock = key{Name: "lock", Fields: fields("b", "1"), TTL: time.Second, Owner: "B"}
)

func fields(pairs ...string) []keyspace.Field {
	var all []keyspace.Field
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, keyspace.Field{Name: pair[0], Value: pair[1]})
	}
	return all
}

func withTTL(k key, ttl time.Duration) key {
	k.TTL = ttl
	return k
}

func eval(script string, args ...string) []string { return append([]string{"EVAL", script}, args...) }

var words = strings.Fields

func apply(t testing.TB, r keyspace.Redis, before keys, command []string) keyspace.Result {
	t.Helper()
	result, err := r.Apply(t.Context(), before, command)
	if err != nil {
		t.Fatalf("%q: %v", command, err)
	}
	return result
}

func TestApply(t *testing.T) {
	tests := []struct {
		name    string
		before  keys
		command []string
		reply   string
		after   keys
	}{
		{"a new key has no owner", keys{stock}, words("SET lock b NX PX 30000"), "OK",
			keys{{Name: "lock", Value: "b", TTL: 30 * time.Second}, stock}},
		{"a failed NX changes nothing", keys{lock}, words("set lock b nx px 30000"), "(nil)", keys{lock}},
		{"a plain SET wipes the TTL, not the owner", keys{lock}, words("SET lock b"), "OK",
			keys{{Name: "lock", Value: "b", Owner: "A"}}},
		{"an empty string is a value", nil, []string{"SET", "lock", ""}, "OK", keys{{Name: "lock"}}},
		{"a value may look like an option", nil, words("SET lock EXAT"), "OK", keys{{Name: "lock", Value: "EXAT"}}},
		{"GET", keys{lock, stock}, words("GET stock"), `"10"`, keys{lock, stock}},
		{"DEL names many keys", keys{lock, stock}, words("DEL stock nothing lock lock"), "(integer) 2", nil},
		{"MSET's values get no prefix", nil, words("MSET b 1 a 2"), "OK", keys{{Name: "a", Value: "2"}, {Name: "b", Value: "1"}}},
		{"PTTL is exact", keys{lock}, words("PTTL lock"), "(integer) 1900", keys{lock}},
		{"TTL rounds up from a half", keys{lock}, words("TTL lock"), "(integer) 2", keys{lock}},
		{"TTL rounds down below a half", keys{withTTL(lock, 499*time.Millisecond)}, words("TTL lock"), "(integer) 0",
			keys{withTTL(lock, 499*time.Millisecond)}},
		{"TTL of a lasting key", keys{stock}, words("TTL stock"), "(integer) -1", keys{stock}},
		{"part of a millisecond survives", keys{withTTL(lock, time.Microsecond)}, words("GET lock"), `"a"`,
			keys{withTTL(lock, time.Microsecond)}},
		{"an expiry of zero deletes", keys{lock}, words("PEXPIRE lock 0"), "(integer) 1", nil},
		{"a hash comes back sorted", keys{hashLock}, eval(reenter, "1", "lock", "a", "5000"), "(integer) 1",
			keys{{Name: "lock", Fields: fields("a", "1", "b", "1"), TTL: 5 * time.Second, Owner: "B"}}},
		{"SET changes a key's type", keys{hashLock}, words("SET lock a"), "OK", keys{{Name: "lock", Value: "a", Owner: "B"}}},
		{"HGETALL", keys{hashLock}, words("HGETALL lock"), "1) \"b\"\n2) \"1\"", keys{hashLock}},
		{"a hash goes with its last field", keys{hashLock}, words("HDEL lock b"), "(integer) 1", nil},
		{"a script's ARGV gets no prefix", keys{lock}, eval(release, "1", "lock", "a"), "(integer) 1", nil},
	}
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		for _, test := range tests {
			t.Run(test.name, func(t *testing.T) {
				before := slices.Clone(test.before)
				got := apply(t, server, before, test.command)
				if got.Reply.String() != test.reply || !got.Keys.Equal(test.after) {
					t.Errorf("got %s %v, want %s %v", got.Reply, got.Keys, test.reply, test.after)
				}
				if !before.Equal(test.before) {
					t.Errorf("the caller's keys became %v", before)
				}
			})
		}
	})
}

func TestACommandsOwnErrorIsAReplyAndKeepsTheKeys(t *testing.T) {
	tests := []struct {
		command []string
		says    string
	}{
		{words("GET"), "wrong number of arguments"},
		{words("GET lock stock"), "wrong number of arguments"},
		{words("MSET lock b stock"), "wrong number of arguments"},
		{words("HSET other a 1 b"), "wrong number of arguments"},
		{words("EVAL"), "wrong number of arguments"},
		{words("SET lock b PX soon"), "not an integer"},
		{words("SET lock b PX 0"), "invalid expire time"},
		{words("SET lock b SIDEWAYS"), "syntax error"},
		{words("INCR lock"), "not an integer"},
		{words("HGET lock a"), "WRONGTYPE"},
		{eval(release, "3", "lock"), "greater than number of args"},
		{eval(release, "-1", "lock"), "negative"},
		{eval("return (", "0"), "compiling"},
		{eval(`return redis.error_reply("ERR not yours: " .. KEYS[1])`, "1", "lock"), "not yours: lock"},
	}
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		before := keys{lock, stock}
		for _, test := range tests {
			got := apply(t, server, before, test.command)
			if !got.Reply.IsError() || !strings.Contains(got.Reply.String(), test.says) || !got.Keys.Equal(before) {
				t.Errorf("%q: got %s %v, want an error with %q and the same keys", test.command, got.Reply, got.Keys, test.says)
			}
		}
	})
}

func TestUnsupportedCommands(t *testing.T) {
	commands := [][]string{
		nil, words("FLUSHALL"), words("KEYS *"), words("EXEC"), eval(`redis.pcall("multi") redis.call("publish", "c", 1)`, "0"), words("SADD set a"), words("GET :witness"),
		words("EXPIREAT lock 1"), words("SET lock a pxat 1"), words("GETEX lock EXAT 1"),
		eval(`return redis.call("SADD", KEYS[1], "a")`, "1", "set"),
	}
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		for _, r := range []keyspace.Redis{server, keyspace.NewCache(server)} {
			for _, command := range commands {
				if _, err := r.Apply(t.Context(), keys{lock}, command); !errors.Is(err, keyspace.ErrUnsupported) {
					t.Errorf("%T %q: got %v, want ErrUnsupported", r, command, err)
				}
			}
		}
	})
}

// A one-millisecond lease is lost by any tick that goes unnoticed, inside a
// transaction or between two.
func TestRealTimeExpiresNothing(t *testing.T) {
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		state := apply(t, server, nil, words("SET lock a PX 1")).Keys
		time.Sleep(20 * time.Millisecond)
		for i := range testkit.Pick(500, 2000) {
			got := apply(t, server, state, words("PTTL lock"))
			if got.Reply.String() != "(integer) 1" || !got.Keys.Equal(keys{{Name: "lock", Value: "a", TTL: time.Millisecond}}) {
				t.Fatalf("step %d: got %s %v", i, got.Reply, got.Keys)
			}
			state = got.Keys
		}
	})
}

func TestFiftyRunsShareKeyNames(t *testing.T) {
	const runs, rounds = 50, 10
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		var wg sync.WaitGroup
		for run := range runs {
			wg.Go(func() {
				holder, lease := fmt.Sprint("run", run), 1000+run
				var state keys
				for round := 1; round <= rounds; round++ {
					got, err := server.Apply(t.Context(), state, eval(reenter, "1", "lock", holder, strconv.Itoa(lease)))
					want := keys{{Name: "lock", Fields: fields(holder, strconv.Itoa(round)), TTL: time.Duration(lease) * time.Millisecond}}
					if err != nil || !got.Keys.Equal(want) {
						t.Errorf("got %v, %v, want %v", got.Keys, err, want)
						return
					}
					state = got.Keys
				}
			})
		}
		wg.Wait()
	})
}

func TestOtherKeysAreUntouchedAndNoneOfOursIsLeft(t *testing.T) {
	process := redistest.Start(t)
	outside := redistest.Client(t, &redis.Options{Addr: process.Addr})
	theirs := []string{"lock", "locklab:class:1", "stock"}
	for _, name := range theirs {
		testkit.Must(t, outside.Set(t.Context(), name, "a", 0).Err())
	}

	server := redistest.Connect(t, process.Addr)
	if got := apply(t, server, nil, words("GET lock")); got.Reply.String() != "(nil)" {
		t.Errorf("a run read someone else's key: %s", got.Reply)
	}
	for _, command := range [][]string{
		words("SET lock b"), words("DEL lock stock"), words("MSET lock 1 stock 2"), words("PEXPIRE stock 1"),
		words("HSET new a 1"), words("GET lock stock"), eval(release, "1", "lock", "a"),
		eval(`redis.call("SET", KEYS[1], "b") error("halfway")`, "1", "lock"),
	} {
		apply(t, server, keys{lock, stock}, command)
		left := outside.Keys(t.Context(), "*").Val()
		slices.Sort(left)
		if !slices.Equal(left, theirs) {
			t.Fatalf("after %q the server holds %q", command, left)
		}
	}
	for _, name := range theirs {
		if value, ttl := outside.Get(t.Context(), name).Val(), outside.TTL(t.Context(), name).Val(); value != "a" || ttl != -1 {
			t.Errorf("%s became %q with TTL %v", name, value, ttl)
		}
	}
}

func BenchmarkApply(b *testing.B) {
	backends := map[string]func(*testing.B) keyspace.Redis{
		"miniredis": func(b *testing.B) keyspace.Redis { return redistest.Embedded(b) },
		"redis":     func(b *testing.B) keyspace.Redis { return redistest.Connect(b, redistest.Start(b).Addr) },
		"cache":     func(b *testing.B) keyspace.Redis { return keyspace.NewCache(redistest.Embedded(b)) },
	}
	commands := map[string][]string{"retry": words("set lock b px 30000 nx"), "release": eval(release, "1", "lock", "a")}
	for backend, open := range backends {
		for name, command := range commands {
			b.Run(backend+"/"+name, func(b *testing.B) {
				r, before, ctx := open(b), keys{lock, stock}, b.Context()
				b.ReportAllocs()
				for b.Loop() {
					if _, err := r.Apply(ctx, before, command); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
