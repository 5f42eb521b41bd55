package keyspace_test

import (
	"math"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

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
				got, want := apply(t, embedded, collections, command), apply(t, server, collections, command)
				if got.Reply != want.Reply || !got.Keys.Equal(want.Keys) {
					rt.Fatalf("%q\nembedded: %q %v\n  server: %q %v", command, string(got.Reply), got.Keys, string(want.Reply), want.Keys)
				}
			}
		}))
	}
}
