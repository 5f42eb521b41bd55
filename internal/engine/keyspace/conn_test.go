package keyspace_test

import (
	"bufio"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/student/luabox"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// socket is a bare connection to a real Redis, so that its bytes can be compared.
type socket struct {
	net.Conn
	in *bufio.Reader
}

func dial(t rapid.TB, addr string) socket {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	return socket{conn, bufio.NewReader(conn)}
}

func (s socket) write(t rapid.TB, command []string) {
	var bulks []keyspace.Reply
	for _, word := range command {
		bulks = append(bulks, keyspace.BulkReply(word))
	}
	if _, err := io.WriteString(s, string(keyspace.ArrayReply(bulks...))); err != nil {
		t.Fatal(err)
	}
}

// expect reads as many bytes as want has. Any that are left over fail the next call.
func (s socket) expect(t rapid.TB, want keyspace.Reply) {
	t.Helper()
	got := make([]byte, len(want))
	_ = s.SetReadDeadline(time.Now().Add(10 * time.Second)) // the read reports a closed connection
	if n, err := io.ReadFull(s.in, got); err != nil || string(got) != string(want) {
		t.Fatalf("Redis sent %q, %v, and we said %q", got[:n], err, string(want))
	}
}

// clients are some connections to one of our Redises, each with a twin on a real one.
type clients struct {
	redis   keyspace.Redis
	keys    keys
	conns   []*keyspace.Conn
	sockets []socket
}

func (c *clients) listeners(channel string) (count int) {
	for _, conn := range c.conns {
		if conn.Listens(channel) {
			count++
		}
	}
	return count
}

func (c *clients) send(t *rapid.T, who int, command []string) {
	conn, result, err := c.conns[who].Send(t.Context(), c.redis, c.keys, command, c.listeners)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d: %q", who, command)
	c.conns[who], c.keys = conn, result.Keys
	c.sockets[who].write(t, command)
	c.sockets[who].expect(t, result.Reply)
	for i := range c.conns {
		if i != who {
			c.conns[i] = c.conns[i].Touch(result.Written)
		}
		for _, message := range result.Published {
			if c.conns[i].Listens(message.Channel) {
				c.sockets[i].expect(t, message.Reply())
			}
		}
	}
}

func eachRedis(t *testing.T, test func(t *testing.T, redis keyspace.Redis)) {
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) { test(t, keyspace.NewCache(server)) })
	t.Run("sandbox", func(t *testing.T) { test(t, luabox.New()) })
}

func connect(t *rapid.T, addr string, redis keyspace.Redis, count int) *clients {
	c := &clients{redis: redis, conns: make([]*keyspace.Conn, count)}
	for range count {
		c.sockets = append(c.sockets, dial(t, addr))
	}
	c.sockets[0].write(t, words("FLUSHALL"))
	c.sockets[0].expect(t, "+OK\r\n")
	t.Cleanup(func() {
		for _, s := range c.sockets {
			s.write(t, words("QUIT")) // and Redis has dropped its subscriptions once it hangs up
			_, _ = io.Copy(io.Discard, s)
			_ = s.Close()
		}
	})
	return c
}

func lines(text string) (commands [][]string) {
	for line := range strings.SplitSeq(text, ",") {
		commands = append(commands, words(line))
	}
	return commands
}

func TestTransactionsAndSubscriptionsAreAsOnRedis(t *testing.T) {
	addr := redistest.Start(t).Addr
	transactions := append(lines(`WATCH a, watch a b, WATCH b, UNWATCH, MULTI, multi, MULTI, EXEC, exec, EXEC, DISCARD,
		SET a 1, SET b x, INCR b, GET a, DEL a, PUBLISH c hello, publish d 1, GET, WATCH, MULTI now, EXEC now, PUBLISH c`),
		eval(`redis.call('publish', KEYS[1], 0) redis.call(ARGV[1], ARGV[2], KEYS[1] .. ':1') return 1`, "1", "c", "PUBLISH", "d"))
	subscriptions := lines(`SUBSCRIBE c, subscribe c d, SUBSCRIBE d, UNSUBSCRIBE c, unsubscribe d c, UNSUBSCRIBE e, SUBSCRIBE, GET a, GET, EXEC`)
	eachRedis(t, func(t *testing.T, redis keyspace.Redis) {
		rapid.Check(t, func(t *rapid.T) {
			c := connect(t, addr, redis, 3)
			for range 100 {
				if who := rapid.IntRange(0, 2).Draw(t, "who"); who < 2 {
					c.send(t, who, rapid.SampledFrom(transactions).Draw(t, "command"))
				} else {
					c.send(t, who, rapid.SampledFrom(subscriptions).Draw(t, "command"))
				}
			}
			// With two channels, Redis would leave them in any order.
			for _, command := range lines("UNSUBSCRIBE d, UNSUBSCRIBE, UNSUBSCRIBE") {
				c.send(t, 2, command)
			}
			if c.conns[2] != nil {
				t.Errorf("a connection that holds nothing is %+v", c.conns[2])
			}
		})
	})
}

// Each command meets each kind of key, alone and in a script, while a rival watches.
func TestWrittenIsWhatWatchSees(t *testing.T) {
	addr := redistest.Start(t).Addr
	setups := lines("GET k, SET k 1, SET k 1 EX 500, HSET k f 1, RPUSH k 1 2, ZADD k 1 m")
	commands := lines(`SET k 1, SET k 1 NX, SET k 1 XX, SET k 1 GET, SET k 1 NX GET, SET k 1 XX GET, SET k 1 KEEPTTL, SET k 1 EX 0,
		SETNX k 1, SETEX k 500 1, PSETEX k 500000 1, MSET j 1 k 1, MSETNX j 1 k 1, GETSET k 1, GET k, GETDEL k,
		GETEX k, GETEX k EX 500, GETEX k PERSIST, APPEND k 1, INCRBY k 0, DECRBY k 0, DEL j k, UNLINK k,
		EXPIRE k 500, PEXPIRE k 500000 NX, PEXPIRE k 0, PERSIST k,
		HSET k f 1, HMSET k f 1, HSETNX k f 1, HINCRBY k f 0, HDEL k f, HDEL k g,
		LPUSH k 1, RPUSHX k 1, LINSERT k BEFORE 1 0, LINSERT k BEFORE 9 0, LPOP k, RPOP k 0, LSET k 0 1, LREM k 0 9, LTRIM k 0 -1,
		ZADD k 1 m, ZADD k 2 m, ZADD k NX 2 m, ZADD k INCR 0 m, ZINCRBY k 0 m, ZINCRBY k 1 m, ZREM k z, ZPOPMIN k, ZREMRANGEBYSCORE k 5 6`)
	for _, command := range commands {
		if !slices.Contains(command, "j") {
			script := `redis.pcall(ARGV[1], KEYS[1], unpack(ARGV, 2))`
			commands = append(commands, eval(script, slices.Concat([]string{"1", "k", command[0]}, command[2:])...))
		}
	}
	commands = append(commands,
		eval(`redis.pcall('hincrby', KEYS[1], 'f', 1) redis.pcall('hincrby', KEYS[1], 'f', -1)`, "1", "k"),
		eval(`redis.call('set', KEYS[1], 1, 'nx') redis.call('del', KEYS[1])`, "1", "k"))
	eachRedis(t, func(t *testing.T, redis keyspace.Redis) {
		writer, rival := dial(t, addr), dial(t, addr)
		defer writer.Close()
		defer rival.Close()
		for _, setup := range setups {
			before := apply(t, redis, nil, setup)
			for _, command := range commands {
				result := apply(t, redis, before.Keys, command)
				writer.write(t, words("FLUSHALL"))
				writer.write(t, setup)
				writer.expect(t, "+OK\r\n"+before.Reply)
				rival.write(t, words("WATCH k"))
				rival.write(t, words("MULTI"))
				rival.expect(t, "+OK\r\n+OK\r\n")
				writer.write(t, command)
				writer.expect(t, result.Reply)
				rival.write(t, words("EXEC"))
				reply, err := rival.in.ReadString('\n')
				testkit.Must(t, err)
				if aborted := reply == "*-1\r\n"; aborted != slices.Contains(result.Written, "k") {
					t.Errorf("after %q, %q wrote %q, and on Redis EXEC gave %q", setup, command, result.Written, reply)
				}
			}
		}
	})
}

func TestAConnIsAValue(t *testing.T) {
	redis := keyspace.NewCache(redistest.Embedded(t))
	after := func(c *keyspace.Conn, text string) *keyspace.Conn {
		for _, command := range lines(text) {
			var err error
			c, _, err = c.Send(t.Context(), redis, nil, command, nil)
			testkit.Must(t, err)
		}
		return c
	}
	open := after(nil, "MULTI, GET a, GET b, GET c")
	one, other := after(open, "GET d"), after(open, "GET e")
	if len(open.Queued()) != 3 || one.Queued()[3][1] != "d" || other.Queued()[3][1] != "e" {
		t.Errorf("branches share a queue: %q, %q, %q", open.Queued(), one.Queued(), other.Queued())
	}

	seen := map[digest.Sum]string{}
	for _, text := range []string{"GET a", "WATCH a", "WATCH a b", "WATCH a, SET a 1", "MULTI", "MULTI, GET", "MULTI, GET a", "MULTI, GET b", "WATCH a, MULTI", "SUBSCRIBE a"} {
		sum := after(nil, text).Digest(0)
		if earlier, taken := seen[sum]; taken {
			t.Errorf("%q has the digest of %q", text, earlier)
		}
		seen[sum] = text
	}
	if got := seen[after(nil, "WATCH b, WATCH a b").Digest(0)]; got != "WATCH a b" {
		t.Errorf("the order of watching shows in the digest, which is that of %q", got)
	}
	for _, text := range []string{"WATCH a, UNWATCH", "WATCH a, MULTI, SET a 1, EXEC", "MULTI, GET, DISCARD", "SUBSCRIBE a b, UNSUBSCRIBE"} {
		if c := after(nil, text); c != nil {
			t.Errorf("%q left %+v", text, c)
		}
	}
}
