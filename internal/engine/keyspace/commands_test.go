package keyspace_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestAMistypedCommandIsNeverAnOutage(t *testing.T) {
	var names []string
	for _, c := range keyspace.Commands() {
		if _, err := keyspace.Lookup([]string{c.Name}); err == nil && c.Runs == keyspace.OnServer && !c.Script {
			names = append(names, c.Name)
		}
	}
	args := append(words("lock stock hash list zset 0 1 -1 99999999999 NX XX EX PX GT GET KEEPTTL IFEQ"), "")
	before := keys{{Name: "hash", Fields: fields("1", "1")}, {Name: "list", Items: words("1 0 1")}, lock, stock, {Name: "zset", Members: []keyspace.Member{{Name: "1", Score: 1}}}}

	redistest.EachBackend(t, func(t *testing.T, server keyspace.Server) {
		rapid.Check(t, func(t *rapid.T) {
			for _, name := range names {
				command := append([]string{name}, rapid.SliceOfN(rapid.SampledFrom(args), 0, 5).Draw(t, name)...)
				got, err := server.Apply(t.Context(), before, command)
				if err != nil || strings.Contains(string(got.Reply), "locklab:") {
					t.Fatalf("%q: got %s, %v", command, got.Reply, err)
				}
				if got.Reply.IsError() && !got.Keys.Equal(before) {
					t.Fatalf("%q failed with %s but left %v", command, got.Reply, got.Keys)
				}
			}
		})
	})
}
