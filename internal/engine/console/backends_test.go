package console_test

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

var (
	keyNames   = []string{"lock", "stock", "锁"}
	fieldNames = []string{"", "10", "9", "a", "b"} // sorted, as a Key has them
	values     = []string{
		"0", "1", "-1", "2", "1900", "01", "+1", "-0", " 1", "1.5", "", "abc", "\x00\xff\r\n",
		"99999999999", "-99999999999", "9223372036854775", "-9223372036854776", "9223372036854775808",
		strconv.Itoa(math.MaxInt64), strconv.Itoa(math.MinInt64), strings.Repeat("v", console.MaxValueBytes),
	}
	ttls = []time.Duration{
		0, 0, time.Millisecond, 499 * time.Millisecond, 500 * time.Millisecond,
		time.Second, 1900 * time.Millisecond, 2 * time.Second, 200 * 365 * 24 * time.Hour,
	}
)

func drawKeys(t *rapid.T) keyspace.Keys {
	var keys keyspace.Keys
	for _, name := range keyNames {
		key := keyspace.Key{Name: name, TTL: rapid.SampledFrom(ttls).Draw(t, "ttl")}
		switch rapid.SampledFrom([]string{"string", "hash", "none"}).Draw(t, "type") {
		case "none":
			continue
		case "string":
			key.Value = rapid.SampledFrom(values).Draw(t, "value")
		default:
			for _, field := range fieldNames[rapid.IntRange(0, len(fieldNames)-1).Draw(t, "first field"):] {
				key.Fields = append(key.Fields, keyspace.Field{Name: field, Value: rapid.SampledFrom(values).Draw(t, "value")})
			}
		}
		keys = keys.With(key)
	}
	return keys
}

// drawCommand follows the command's usage, and now and then gets its length wrong.
func drawCommand(t *rapid.T, c keyspace.Command) []string {
	pick := func(from []string) string { return rapid.SampledFrom(from).Draw(t, "word") }
	required, optional, _ := strings.Cut(c.Usage, " [")
	command := []string{c.Name}
	for _, part := range strings.Fields(required)[1:] {
		switch part {
		case "key":
			command = append(command, pick(keyNames))
		case "field":
			command = append(command, pick(fieldNames))
		default:
			command = append(command, pick(values))
		}
	}
	extras := strings.Fields(strings.NewReplacer("[", "", "]", "", "|", "", "seconds", "", "milliseconds", "").Replace(optional))
	if strings.Contains(optional, "...") {
		extras = slices.Concat(keyNames[:2], fieldNames)
	}
	for range rapid.IntRange(0, min(len(extras), 3)).Draw(t, "extras") {
		extra := pick(extras)
		command = append(command, strings.ToLower(extra))
		if extra == "EX" || extra == "PX" {
			command = append(command, pick(values))
		}
	}
	switch rapid.IntRange(0, 11).Draw(t, "slip") {
	case 5:
		return command[:len(command)-1]
	case 6:
		return append(command, "get")
	}
	return command
}

// Redis names a failed script by its hash, and Valkey does not.
var scriptHash = regexp.MustCompile(`script: [0-9a-f]{40},`)

func withoutHash(r keyspace.Reply) string { return scriptHash.ReplaceAllString(string(r), "script:") }

func wantSameAnswer(t rapid.TB, embedded, server keyspace.Redis, keys keyspace.Keys, command []string) {
	if command[0] == "LREM" && slices.Contains(command, strconv.Itoa(math.MinInt64)) {
		return // Redis 8 refuses this count, and 7.0 takes it
	}
	got, err := embedded.Apply(context.Background(), keys, command)
	want, serverErr := server.Apply(context.Background(), keys, command)
	if command[0] == "ZINCRBY" && !got.Reply.IsError() && !want.Reply.IsError() {
		got.Reply = want.Reply // Redis versions give a long score different digits, and the keys have it too
	}
	if err != nil || serverErr != nil || withoutHash(got.Reply) != withoutHash(want.Reply) || !got.Keys.Equal(want.Keys) {
		t.Errorf("%s on %v\nembedded: %q %v %v\n  server: %q %v %v", console.Line(command), keys,
			string(got.Reply), got.Keys, err, string(want.Reply), want.Keys, serverErr)
	}
}

func TestEmbeddedRedisAnswersAsARealOne(t *testing.T) {
	embedded, server := redistest.Embedded(t), redistest.Connect(t, redistest.Start(t).Addr)
	for _, c := range console.Commands {
		if console.NeedsSandbox(c.Name) || c.Runs == keyspace.OnConn {
			continue // packages luabox and keyspace compare these with a real Redis
		}
		t.Run(c.Name, rapid.MakeCheck(func(t *rapid.T) {
			keys := drawKeys(t)
			for range 1 + strings.Count(c.Usage, "|") { // options make for more cases
				if command, err := console.Parse(console.Line(drawCommand(t, c))); err == nil {
					wantSameAnswer(t, embedded, server, keys, command)
				}
			}
		}))
	}
}

func TestKnownGapsAreClosed(t *testing.T) {
	const (
		notAnInteger = "(error) ERR value is not an integer or out of range"
		syntaxError  = "(error) ERR syntax error"
	)
	sessions := map[string][]string{ // lines, and then the reply to the last
		"TTL rounds":               {"SET k v PX 1900", "TTL k", "(integer) 2"},
		"NX with XX":               {"SET k v NX XX", syntaxError},
		"EX with KEEPTTL":          {"SET k v EX 1 KEEPTTL", syntaxError},
		"EX with no number":        {"SET k v EX", syntaxError},
		"a huge expiry":            {"SET k v EX 99999999999", "GET k", `"v"`},
		"a huge EXPIRE":            {"SET k v", "EXPIRE k 99999999999", "TTL k", "(integer) 6307200000"},
		"an expiry past all time":  {"SETEX k 9223372036854775807 v", "(error) ERR invalid expire time in 'setex' command"},
		"LT with an equal TTL":     {"SET k v EX 5", "EXPIRE k 5 LT", "(integer) 0"},
		"a leading zero":           {"SET k 01", "INCR k", notAnInteger},
		"HINCRBY does not wrap":    {"HSET k f 9223372036854775807", "HINCRBY k f 1", "(error) ERR increment or decrement would overflow"},
		"a field that is no count": {"HSET k f x", "HINCRBY k f 1", "(error) ERR hash value is not an integer"},
		"HGETALL is in name order": {"HSET k b 1 a 2", "HGETALL k", "1) \"a\"\n2) \"2\"\n3) \"b\"\n4) \"1\""},
	}
	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		for name, session := range sessions {
			lines, want := session[:len(session)-1], session[len(session)-1]
			var result keyspace.Result
			for _, line := range lines {
				var err error
				if result, err = server.Apply(t.Context(), result.Keys, strings.Fields(line)); err != nil {
					t.Fatalf("%s: %v", line, err)
				}
			}
			if got := result.Reply.String(); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	})
}

// What is typed can make a stage's script fail, and the log then shows how.
func TestAScriptFailsAlikeOnBothBackEnds(t *testing.T) {
	const script = "-- count a hold\nif true then\n  redis.call('HINCRBY', KEYS[1], 'a', 1)\nend\nreturn 1"
	embedded, server := redistest.Embedded(t), redistest.Connect(t, redistest.Start(t).Addr)
	for _, key := range []keyspace.Key{
		{Name: "lock", Value: "a string"},
		{Name: "lock", Fields: []keyspace.Field{{Name: "a", Value: "01"}}},
		{Name: "lock", Fields: []keyspace.Field{{Name: "a", Value: strconv.Itoa(math.MaxInt64)}}},
	} {
		wantSameAnswer(t, embedded, server, keyspace.Keys{key}, []string{"EVAL", script, "1", "lock"})
	}
}
