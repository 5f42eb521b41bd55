package keyspace_test

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

var collections = keys{
	{Name: "list", Items: words("a b a c a"), TTL: time.Second, Owner: "A"},
	{Name: "one", Items: words("a")},
	{Name: "text", Value: "1"},
	{Name: "zset", Members: []keyspace.Member{
		{Name: "c", Score: math.Inf(-1)}, {Name: "a", Score: 1}, {Name: "b", Score: 1}, {Name: "d", Score: 1700000000000.5},
	}, TTL: time.Second, Owner: "A"},
}

// The scores are exact in binary, since Redis 7.0 writes 0.1 with 17 digits and later ones do not.
var (
	someIndexes = words("0 0 1 1 2 -1 -1 -2 9 -9 0 1 2 -1 x 01 1.5")
	someScores  = words("0 1 1 2.5 -1 1700000000000 inf -inf +inf 1e3 0 1 x nan 1_0")
	someBounds  = words("0 1 (1 2 -inf +inf inf (1700000000000.5 -inf +inf x ( nan")
	someNames   = words("a a b c z")
	wordsFor    = map[string][]string{
		"index": someIndexes, "start": someIndexes, "stop": someIndexes, "count": someIndexes, "offset": someIndexes,
		"rank": someIndexes, "length": someIndexes, "score": someScores, "increment": someScores, "min": someBounds, "max": someBounds,
		"element": someNames, "pivot": someNames, "member": someNames, "BEFORE|AFTER": words("BEFORE after before x"),
	}
	usagePart = regexp.MustCompile(`\[.*?\]|\S+`)
)

// drawFromUsage follows a list or sorted-set command's usage, and now and then slips.
func drawFromUsage(t *rapid.T, c keyspace.Command) []string {
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "word") }
	own := "list"
	if c.Name[0] == 'Z' {
		own = "zset"
	}
	command := []string{c.Name, pick(own, own, own, own, own, "one", "text", "none")}
	for _, part := range usagePart.FindAllString(c.Usage, -1)[2:] {
		if part[0] == '[' && rapid.Bool().Draw(t, "left out") {
			continue
		}
		for word := range strings.FieldsSeq(pick(strings.Split(strings.Trim(part, "[.]"), " | ")...)) {
			if choices, known := wordsFor[word]; known {
				word = pick(choices...)
			}
			command = append(command, word)
		}
	}
	switch rapid.IntRange(0, 15).Draw(t, "slip") {
	case 7:
		return command[:len(command)-1]
	case 8:
		return append(command, pick("x", "1", "WITHSCORES"))
	}
	return command
}

func TestEmbeddedListsAndSortedSetsAreAsOnRedis(t *testing.T) {
	embedded, server := redistest.Embedded(t), redistest.Connect(t, redistest.Start(t).Addr)
	for _, c := range keyspace.Commands() {
		if !strings.ContainsAny(c.Name[:1], "LRZ") {
			continue
		}
		t.Run(c.Name, rapid.MakeCheck(func(rt *rapid.T) {
			for range 1 + strings.Count(c.Usage, "[") {
				command := drawFromUsage(rt, c)
				if strings.HasSuffix(c.Usage, "RANK key member") && len(command) > 3 {
					continue // Redis 7.2 added an option, and so changed the error
				}
				got, want := apply(t, embedded, collections, command), apply(t, server, collections, command)
				if got.Reply != want.Reply || !got.Keys.Equal(want.Keys) {
					rt.Fatalf("%q\nembedded: %q %v\n  server: %q %v", command, string(got.Reply), got.Keys, string(want.Reply), want.Keys)
				}
			}
		}))
	}
}

func TestEachTypeIsWrittenForAReader(t *testing.T) {
	for want, k := range map[string]key{
		`"a b"`: {Value: "a b"}, "b → 1": hashLock, "[a, b, a, c, a]": collections[0],
		"[c (-inf), a (1), b (1), d (1700000000000.5)]": collections[3],
	} {
		if got := k.Text(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestKeysThatDifferHaveDifferentDigests(t *testing.T) {
	member := func(name string, score float64) []keyspace.Member {
		return []keyspace.Member{{Name: name, Score: score}}
	}
	seen := map[digest.Sum]key{}
	for _, k := range []key{
		{}, {Name: "a"}, {Value: "a"}, {Owner: "a"}, {TTL: 1}, {Items: words("a b")}, {Items: words("b a")},
		{Fields: fields("a", "b")}, {Fields: []keyspace.Field{{Name: "a", Value: "b", Owner: "A"}}},
		{Members: member("a", 1)}, {Members: member("a", 2)}, {Members: member("b", 1)},
	} {
		sum := keys{k}.Digest(0)
		if earlier, taken := seen[sum]; taken {
			t.Errorf("%v has the digest of %v", k, earlier)
		}
		seen[sum] = k
	}
}

// A panic in miniredis would end the whole server, and the console takes any number.
func TestHugeCountsAndIndexesAreAsOnRedis(t *testing.T) {
	embedded, server := redistest.Embedded(t), redistest.Connect(t, redistest.Start(t).Addr)
	const least = "-9223372036854775808"
	numbers := words("9223372036854775807 -9223372036854775807 " + least + " -1 0 1")
	for _, form := range lines(`LPOP list A, RPOP list A, LINDEX list A, LSET list A x, LRANGE list A B, LTRIM list A B, LREM list A a,
		LPOS list a RANK A COUNT B, LPOS list a RANK A MAXLEN B, LPOS list a COUNT A MAXLEN B, ZPOPMIN zset A, ZPOPMAX zset A,
		ZRANGE zset A B, ZREVRANGE zset A B, ZREMRANGEBYRANK zset A B, ZRANGEBYSCORE zset -inf inf LIMIT A B,
		ZRANGE zset inf -inf BYSCORE REV LIMIT A B`) {
		for _, a := range numbers {
			for _, b := range numbers {
				command := slices.Clone(form)
				for i, word := range command {
					command[i] = cmp.Or(map[string]string{"A": a, "B": b}[word], word)
				}
				got, want := apply(t, embedded, collections, command), apply(t, server, collections, command)
				versionsDisagree := a == least || b == least || form[0] == "LSET" // Redis 8 cuts that index to 32 bits
				if !versionsDisagree && (got.Reply != want.Reply || !got.Keys.Equal(want.Keys)) {
					t.Errorf("%q: got %q, want %q", command, string(got.Reply), string(want.Reply))
				}
			}
		}
	}
}
