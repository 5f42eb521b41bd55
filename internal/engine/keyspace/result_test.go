package keyspace_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestReplacedKeysAreThoseSetAnew(t *testing.T) {
	before := keys{{Name: "hash", Fields: fields("f", "1")}, lock}
	tests := []struct {
		command  []string
		replaced string
	}{
		{words("SET lock a"), "lock"},
		{words("SET lock b NX"), ""},
		{words("SETNX new b"), "new"},
		{words("MSET new 1 lock a"), "lock new"},
		{words("APPEND lock a"), ""},
		{words("HSET hash f 2"), ""},
		{words("PEXPIRE lock 5"), ""},
		{eval(`redis.call('set', KEYS[1], 'a', 'keepttl')`, "1", "lock"), "lock"},
		{eval(`redis.call('set', KEYS[1], 'b') redis.call('del', KEYS[1])`, "1", "lock"), ""},
		{eval(`redis.call('del', KEYS[1]) redis.call('hset', KEYS[1], 'f', 1)`, "1", "hash"), "hash"},
		{eval(`redis.call('set', KEYS[1], 'a') error('halfway')`, "1", "lock"), "lock"},
	}
	eachRedis(t, func(t *testing.T, redis keyspace.Redis) {
		for _, test := range tests {
			if got := apply(t, redis, before, test.command).Replaced; strings.Join(got, " ") != test.replaced {
				t.Errorf("%q replaced %q, want %q", test.command, got, test.replaced)
			}
		}
	})
}

func TestFieldsKeepTheirOwners(t *testing.T) {
	eachRedis(t, func(t *testing.T, redis keyspace.Redis) {
		for _, owner := range []string{"A", "B", ""} { // all but the first come from the cache
			before := keys{{Name: "h", Fields: []keyspace.Field{{Name: "b", Value: "1", Owner: owner}}, Owner: "C"}}
			want := keys{{Name: "h", Fields: []keyspace.Field{{Name: "a", Value: "1"}, {Name: "b", Value: "2", Owner: owner}}, Owner: "C"}}
			for _, command := range [][]string{
				words("HSET h a 1 b 2"), eval(`redis.call('del', KEYS[1]) redis.call('hset', KEYS[1], 'a', 1, 'b', 2)`, "1", "h"),
			} {
				if got := apply(t, redis, before, command).Keys; !got.Equal(want) {
					t.Errorf("%q left %v, want %v", command, got, want)
				}
			}
		}
	})
}

var publishers = []struct {
	command []string
	reply   string
}{
	{words("publish unlocked 0"), "(integer) 0"},
	{eval(`return redis.call('publish', KEYS[1], 0)`, "1", "unlocked"), "(integer) 0"},
	{eval(`redis.call('PUBLISH', KEYS[1] .. 'ed', ARGV[1]) return {1, false, 'a'}`, "1", "unlock", "0"), "1) (integer) 1\n2) (nil)\n3) \"a\""},
	{eval(`redis.pcall(ARGV[1], ARGV[2], 0) -- as Redisson does`, "0", "PUBLISH", "unlocked"), "(nil)"},
	{eval(`redis.call('publish', 'unlocked', 0) return redis.error_reply('NO ' .. KEYS[1])`, "1", "lock"), "(error) NO lock"},
	{eval(`redis.call('publish', 'unlocked', 0) error('halfway')`, "0"), "halfway"},
}

func wantPublished(t *testing.T, redis keyspace.Redis) {
	for _, test := range publishers {
		got := apply(t, redis, nil, test.command)
		if !slices.Equal(got.Published, []keyspace.Message{{Channel: "unlocked", Text: "0"}}) || !strings.Contains(got.Reply.String(), test.reply) {
			t.Errorf("%q published %q and gave %s, want %s", test.command, got.Published, got.Reply, test.reply)
		}
	}
	if got := apply(t, redis, keys{lock}, eval(`redis.call('incr', KEYS[1]) redis.call('publish', 'c', 0)`, "1", "lock")); got.Published != nil ||
		!strings.HasSuffix(got.Reply.String(), "user_script:1.") {
		t.Errorf("a script that failed first published %q and gave %s", got.Published, got.Reply)
	}
}

func TestPublishedHasEachMessage(t *testing.T) {
	eachRedis(t, wantPublished)
	t.Run("uncached", func(t *testing.T) { wantPublished(t, redistest.Embedded(t)) })
}

func TestNothingIsPublishedOnASharedRedis(t *testing.T) {
	addr := redistest.Start(t).Addr
	server, outside := redistest.Connect(t, addr), redistest.Client(t, &redis.Options{Addr: addr, Protocol: 2})
	everything := outside.PSubscribe(t.Context(), "*")
	defer everything.Close()
	_, err := everything.Receive(t.Context())
	testkit.Must(t, err)

	wantPublished(t, server)
	wantPublished(t, keyspace.NewCache(server))
	apply(t, server, nil, eval("#!lua\nredis.call('publish', 'unlocked', 0)", "0"))
	testkit.Must(t, outside.Publish(t.Context(), "theirs", "first").Err())
	if message, err := everything.ReceiveMessage(t.Context()); err != nil || message.Channel != "theirs" {
		t.Errorf("another user heard %v, %v", message, err)
	}
}

// Such a key would stay on the server, where the next run would find it.
func TestACourseScriptMustDeclareItsKeys(t *testing.T) {
	for _, name := range []string{"KEYS[1] .. ':1'", "'lock'"} {
		_, err := keyspace.NewCache(redistest.Embedded(t)).Apply(t.Context(), nil, eval("return redis.call('get', "+name+")", "1", "lock"))
		if !errors.Is(err, keyspace.ErrUnsupported) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
