package play_test

import (
	"context"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// noScripts is a server that fails the test if a script or KEYS reaches it.
type noScripts struct {
	keyspace.Server
	t *testing.T
}

func (s noScripts) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	if console.NeedsSandbox(command[0]) {
		s.t.Errorf("%q reached the server", command)
	}
	return s.Server.Apply(ctx, keys, command)
}

func TestTheConsoleRunsScriptsAndKeysAwayFromTheServer(t *testing.T) {
	player := newPlayer(t, noScripts{redistest.Embedded(t), t})
	s := open(t, player, race)
	testkit.Must(t, s.Seek(ctx, 1))
	const release = `eval "-- we require the owner\nif redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) else return 0 end" 1 lock `
	for _, tc := range []struct{ line, reply string }{
		{"keys *", `["lock","stock"]`},
		{release + "222", "0"},
		{release + "111", "1"},
		{"KEYS l*", "[]"},
		{`EVAL "return redis.call('incrby', 'stock', ARGV[1])" 0 5`, "15"},
	} {
		testkit.Must(t, s.Move(ctx, typed(tc.line)))
		// Opening the link again shows that it carries the script.
		for _, frame := range []*sim.Frame{s.Frame(), open(t, player, s.Link.String()).Frame()} {
			if reply, _ := frame.Event(sim.Typed).Reply.MarshalJSON(); string(reply) != tc.reply {
				t.Errorf("%s gave %s, want %s", tc.line, reply, tc.reply)
			}
		}
	}
	if !s.Frame().Broken.Has(shop.AddsUp) {
		t.Error("the script's write to the stock was not judged")
	}
}

func TestAScriptThatIsRefusedSaysWhyAndChangesNothing(t *testing.T) {
	s := open(t, newPlayer(t, redistest.Embedded(t)), race)
	before := s.Link.String()
	for says, script := range map[string]string{
		"user_script:2: The script was stopped": `redis.call('del', 'stock')\nwhile true do end`,
		"os would reach outside Redis":          "return os.time()",
		"at most 64 bytes":                      "return redis.call('set', 'k', ('x'):rep(65))",
		"at most 32 bytes":                      "return redis.call('set', ('k'):rep(33), 1)",
		"at most 10 keys":                       "for i = 1, 10 do redis.call('incr', 'k' .. i) end",
	} {
		wantProblem(t, s.Move(ctx, typed(`EVAL "`+script+`" 0`)), says)
		if s.Link.String() != before {
			t.Fatalf("%s led to %s", script, s.Link)
		}
	}
}
