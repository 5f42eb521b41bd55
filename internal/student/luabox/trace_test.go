package luabox_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/student/luabox"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestTraceHasEachCommandWithItsLine(t *testing.T) {
	const script = `#!lua
if redis.call('get', KEYS[1]) == ARGV[1] then
  for i = 1, 2 do
    redis.call('rpush', KEYS[3], ARGV[1] .. i)
  end
  redis.pcall('incr', KEYS[2])
  redis.call('publish', 'unlocked', 0)
  return redis.call('del', KEYS[1])
end`
	calls, err := luabox.Trace(t.Context(), someKeys, evalCommand(script))
	testkit.Must(t, err)
	var got []string
	for _, call := range calls {
		got = append(got, fmt.Sprintf("%d %s: %.17s, %d keys", call.Line, strings.Join(call.Command, " "), call.Reply, len(call.Keys)))
	}
	want := []string{
		`2 GET lock: "A", 2 keys`, "4 RPUSH free A1: (integer) 1, 3 keys", "4 RPUSH free A2: (integer) 2, 3 keys",
		"6 INCR hash: (error) WRONGTYPE, 3 keys", "7 PUBLISH unlocked 0: (integer) 0, 3 keys", "8 DEL lock: (integer) 1, 2 keys",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestATraceEndsAsApplyDoes(t *testing.T) {
	for _, script := range likeRedis {
		want, err := eval(t, script)
		testkit.Must(t, err)
		calls, err := luabox.Trace(t.Context(), someKeys, evalCommand(script))
		testkit.Must(t, err)
		last := keyspace.Result{Keys: someKeys}
		if len(calls) > 0 {
			last = calls[len(calls)-1].Result
		}
		if !last.Keys.Equal(want.Keys) {
			t.Errorf("%q ends with %v, want %v", script, last.Keys, want.Keys)
		}
		passesItOn := strings.HasPrefix(script, "return redis.call(") && strings.HasSuffix(script, ")") && !want.Reply.IsError()
		if passesItOn && last.Reply != want.Reply {
			t.Errorf("%q ends with %s, want %s", script, last.Reply, want.Reply)
		}
	}
}
