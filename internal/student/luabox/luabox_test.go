package luabox_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/luabox"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var someKeys = keyspace.Keys{
	{Name: "hash", Fields: []keyspace.Field{{Name: "A", Value: "1"}}, Owner: "A"},
	{Name: "lock", Value: "A", TTL: 1900 * time.Millisecond, Owner: "A"},
}

func evalCommand(script string) []string {
	return []string{"EVAL", script, "3", "lock", "hash", "free", "A", "3000"}
}

func eval(t *testing.T, script string) (keyspace.Result, error) {
	t.Helper()
	return luabox.New().Apply(t.Context(), someKeys, evalCommand(script))
}

var likeRedis = []string{
	"-- we require the owner; see os.time and io.read\nreturn 'require'",
	"if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) else return 0 end",
	"if redis.call('exists',KEYS[3]) == 0 or redis.call('hexists',KEYS[3],ARGV[1]) == 1 then redis.call('hincrby',KEYS[3],ARGV[1],1) redis.call('expire',KEYS[3],ARGV[2]) return 1 else return 0 end",
	"if redis.call('HEXISTS',KEYS[2],ARGV[1]) == 0 then return nil elseif redis.call('HINCRBY',KEYS[2],ARGV[1],-1) == 0 then return redis.call('del',KEYS[2]) else return 0 end",
	"if (redis.call('exists', KEYS[1]) == 0) then return nil; end; return redis.call('pttl', KEYS[1]);",
	"return redis.call('set', KEYS[3], ARGV[1], 'NX', 'PX', ARGV[2])",
	"return redis.call('set', KEYS[1], 'B', 'NX') == false",
	"return redis.call('set', KEYS[3], 'B').ok",
	"return {redis.call('get', KEYS[3]) == nil, redis.call('get', KEYS[3]) == false, type(redis.call('hget', KEYS[2], 'A'))}",
	"return redis.call('hget', KEYS[2], 'A') == 1",
	"return redis.call('hget', KEYS[2], 'A') + 1",
	"return redis.call('ttl', KEYS[1])",
	"return redis.call('pexpire', KEYS[1], ARGV[2] * 2)",
	"return redis.call('expire', KEYS[1], ARGV[2] / 1000)",
	"return redis.call('expire', KEYS[1], 1.5)",
	"redis.call('set', KEYS[3], 0.1 + 0.2) return redis.call('get', KEYS[3])",
	"redis.call('set', KEYS[3], 1700000000000) return redis.call('incr', KEYS[3])",
	"redis.call('del', KEYS[1]) return redis.call('hset', KEYS[1], 'B', 1)",
	"return redis.call('hgetall', KEYS[2])",
	"return redis.call('mget', KEYS[1], KEYS[3], KEYS[1])",
	"redis.call('set', KEYS[3], 'kept')\nreturn redis.call('hget', KEYS[1], 'A')",
	"return redis.pcall('incr', KEYS[1])",
	"return redis.pcall('incr', KEYS[1]).err",
	"return {pcall(redis.call, 'incr', KEYS[1])}",
	"return redis.call('get')", "return redis.call()", "return redis.call('get', KEYS[4])", "return redis.call('set', KEYS[1], true)",
	"return redis.error_reply('STALE token')", "return redis.error_reply('stale')", "return {err = 'stale'}",
	"return redis.status_reply('FINE')", "return {ok = 'a\\nb'}",
	"\n\nerror('no')", "error({err = 'MINE no'})", "return ARGV[2] > 0", "return tonumber(ARGV[9]) < 1",
	"", "return", "return true", "return false", "return 3.99", "return -3.99", "return 1, 2", "return redis.call",
	"return {1, 'two', {3, false}, nil, 5}", "return {a = 1}", "return {#KEYS, #ARGV, unpack(ARGV)}",
	"return {tonumber('1e3'), tonumber(' 12 '), tonumber('0x10'), tonumber('11', 2), tonumber('x') == nil, tonumber(false) == nil, tonumber('') == nil}",
	"return {tostring(1/3), tostring(3000), tostring(1e15), tostring(2^53), tostring(nil), tostring(0.1 + 0.2), tostring(math.huge)}",
	"return ARGV[1] .. ':' .. 1 .. ':' .. 1.5 .. ':' .. 1700000000000",
	"return {string.format('%s:%d:%5.2f', 'a', 3, 1.5), string.format('%d', '12'), string.format('%s', 12), ('x'):rep(3), ('Ab'):upper(), #'中'}",
	"return {string.match('A:12', '^(.-):(%d+)$')}", "return {string.find('a.b', '.', 1, true)}", "return {string.gsub('a-b', '%-', ':')}",
	"return {string.sub('hello', 2, -2), string.byte('A'), string.len(ARGV[2])}",
	"local t = {} for w in string.gmatch('c a b', '%a') do table.insert(t, w) end table.sort(t) return table.concat(t, ',')",
	"local n = 0 for _, v in ipairs({1, 2, 3}) do n = n + v end for _, v in pairs({a = 4}) do n = n + v end return n",
	"return {math.floor(7 / 2), math.max(1, ARGV[2]), math.ceil(ARGV[2] / 7), -7 % 3}",
	"local function f(n) if n == 0 then return 0 end return 1 + f(n - 1) end return f(100)",
	"return cjson.decode(cjson.encode({owner = ARGV[1]})).owner", "return cjson.encode({1, 'a'})",
	"redis.replicate_commands() redis.log(redis.LOG_DEBUG, 'x') return redis.sha1hex('')",
	"redis.call('rpush', KEYS[3], 'A', 'B') redis.call('lrem', KEYS[3], 0, redis.call('lindex', KEYS[3], 0)) return redis.call('lrange', KEYS[3], 0, -1)",
	"redis.call('zadd', KEYS[3], 1700000000000 + ARGV[2], 'A') redis.call('zincrby', KEYS[3], -ARGV[2], 'A') return redis.call('zrange', KEYS[3], -1, -1, 'withscores')",
	"return {redis.call('zscore', KEYS[3], 'A') == false, redis.call('lpop', KEYS[3]) == false, redis.call('lpop', KEYS[3], 1) == false}",
	"if 0 then return 'zero is true' end",
}

func TestScriptsBehaveAsOnRedis(t *testing.T) {
	server := redistest.Connect(t, redistest.Start(t).Addr)
	commands := [][]string{{"EVAL"}, {"EVAL", "return 1"}, {"eval", "return 1", "x"}, {"EVAL", "return 1", "-1"}, {"EVAL", "return 1", "2", "a"}, {"TTL", "lock"}}
	for _, script := range likeRedis {
		commands = append(commands, evalCommand(script))
	}
	for _, command := range commands {
		want, err := server.Apply(t.Context(), someKeys, command)
		testkit.Must(t, err)
		got, err := luabox.New().Apply(t.Context(), someKeys, command)
		if err != nil || got.Reply != want.Reply || !got.Keys.Equal(want.Keys) {
			t.Errorf("%q\n got %q %v %v\nwant %q %v", command, got.Reply, got.Keys, err, want.Reply, want.Keys)
		}
	}
}

func TestKeysMatchesAsOnRedis(t *testing.T) {
	client := redistest.Client(t, &redis.Options{Addr: redistest.Start(t).Addr})
	var keys keyspace.Keys
	for _, name := range []string{"a/b", "lock", "lock:fence", "st*ck", "stock"} {
		keys = keys.With(keyspace.Key{Name: name, Value: "1"})
		testkit.Must(t, client.Set(t.Context(), name, "1", 0).Err())
	}
	for _, pattern := range []string{"*", "lock", "lock*", "*ock", "?ock", "[ls]*", "[^l]*", "[a-m]*", `st\*ck`, "a*", "a/?", "none", ""} {
		want, err := client.Do(t.Context(), "EVAL", "local k = redis.call('keys', ARGV[1]) table.sort(k) return k", 0, pattern).StringSlice()
		testkit.Must(t, err)
		result, err := luabox.New().Apply(t.Context(), keys, []string{"KEYS", pattern})
		testkit.Must(t, err)
		if got, _ := result.Reply.MarshalJSON(); strings.ReplaceAll(string(got), ",", " ") != fmt.Sprintf("%q", want) {
			t.Errorf("KEYS %s gave %s, want %q", pattern, got, want)
		}
	}
}

func TestAScriptMayUseKeysThatItDidNotDeclare(t *testing.T) {
	const script = "return redis.call('incrby', KEYS[1] .. ':n', redis.call('p' .. 'ttl', 'lock'))"
	keys := someKeys
	for _, want := range []string{"1900", "3700"} {
		result, err := luabox.New().Apply(t.Context(), keys, evalCommand(script))
		testkit.Must(t, err)
		if key, _ := result.Keys.Get("lock:n"); key.Value != want {
			t.Errorf("got %v, want lock:n at %s", result.Keys, want)
		}
		keys, _ = result.Keys.After(100 * time.Millisecond)
	}
}

var mistakes = []struct {
	script string
	line   int
	key    string
	part   string
}{
	{"local a = 1\nif a = 1 then end", 2, "syntax", "="},
	{"\nbreak", 2, "syntax", "break"},
	{"local a = 1\nif a != 1 then end", 2, "not-lua", "!="},
	{"return redis.call('get'， '锁')", 1, "not-lua", "，"},
	{"\uFEFFreturn 1", 1, "byte-order-mark", "UTF-8"},
	{"#!/usr/bin/lua\nreturn 1", 1, "shebang", "#!/usr/bin/lua"},
	{"\nif true then goto no end\n::no::", 2, "goto", "if"},
	{"#!lua\nif 1 == 1then end", 2, "syntax", "1then"},
	{"if true then\n  return 1\n", 2, "unfinished", "end"},
	{"local n = 0\nwhile true do n = n + 1 end", 2, "loop", "200000"},
	{"\nwhile true do pcall(function() while true do end end) end", 2, "loop", ""},
	{"\nlocal function f() return f() end f()", 2, "loop", ""},
	{"\nwhile redis.call('exists', KEYS[1]) == 1 do end", 2, "calls", "100"},
	{"local function f()\n  return 1 + f()\nend\nf()", 2, "recursion", "200"},
	{"local s = 'x'\nwhile true do s = s .. s end", 2, "memory", "32"},
	{"\nreturn string.rep('x', 1e12)", 2, "memory", ""},
	{"local t, s = {}, ('x'):rep(1e6)\nfor i = 1, 9999 do t[i] = s end\nreturn table.concat(t)", 3, "memory", ""},
	{"\nreturn string.find(('a'):rep(99), ('a-'):rep(20) .. 'b')", 2, "slow", ""},
	{"local t = {}\nt[1] = t\nreturn t", 3, "large", "64"},
	{"\nfor i = 1, 9 do redis.call('append', KEYS[3], ('x'):rep(9999)) end", 2, "large", ""},
	{"\nowner = ARGV[1]", 2, "global", "owner"},
	{"redis.call = nil", 1, "global", "redis.call"},
	{"\nreturn argv[1]", 2, "undefined", "argv"},
	{"return os.time()", 1, "outside", "ARGV"},
	{"return _G['do' .. 'file']('lock.lua')", 1, "outside", "dofile"},
	{"return pcall(function() return io end)", 1, "outside", "io"},
	{"return loadstring('return 1')()", 1, "not-offered", "loadstring"},
	{"return getfenv(0)", 1, "not-offered", "getfenv"},
	{"return string.dump(type)", 1, "not-offered", "string.dump"},
	{"print(1)", 1, "print", "Return"},
	{"return math.random()", 1, "random", "ARGV"},
	{"\nreturn redis.call('sadd', KEYS[3], 1)", 2, "command", "SADD"},
	{"return redis.pcall('eval', 'return 1', 0)", 1, "not-in-scripts", "EVAL"},
	{"redis.call('multi')", 1, "not-in-scripts", "MULTI"},
	{"return redis.call('get', ':witness')", 1, "reserved", ":witness"},
	{"return redis.call('time')", 1, "clock", "PTTL"},
	{"return redis.call('set', KEYS[1], 1, 'pxat', 1)", 1, "clock", "SET"},
}

var placeholder = regexp.MustCompile(`\{\w+\}|error\.lua`)

// The mistakes run at once, so each of the ordinary scripts among them also shows
// that a child's end costs nobody else their answer.
func TestAMistakeIsStoppedAtItsLineWhileOthersGoOn(t *testing.T) {
	var running sync.WaitGroup
	for i, tc := range mistakes {
		running.Go(func() {
			_, err := eval(t, tc.script)
			stopped, ok := errors.AsType[source.Problems](err)
			// On a slow machine, the limit on time can come before the one on instructions or memory.
			// limits_test.go tests the one on instructions with no clock.
			if tc.key == "slow" || notjudged.Is(err) && (tc.key == "loop" || tc.key == "memory") {
				if place := fmt.Sprint("user_script:", tc.line); !notjudged.Is(err) || !strings.HasPrefix(err.Error(), place) {
					t.Errorf("%q: got %v, want it not judged, at %s", tc.script, err, place)
				}
				return
			}
			if !ok || stopped[0].Line != tc.line || stopped[0].Message.Key != "error.lua."+tc.key || !strings.Contains(err.Error(), tc.part) {
				t.Errorf("%q: got %v, want %s with %q at line %d", tc.script, err, tc.key, tc.part, tc.line)
			} else if chinese := explain.In("zh", err); !strings.HasPrefix(chinese, fmt.Sprint("user_script:", tc.line)) || chinese == err.Error() || placeholder.MatchString(chinese) {
				t.Errorf("%q: got %s", tc.script, chinese)
			}
		})
		running.Go(func() {
			if result, err := eval(t, fmt.Sprint("return ", i)); err != nil || result.Reply.String() != fmt.Sprint("(integer) ", i) {
				t.Errorf("script %d got %v, %v", i, result.Reply, err)
			}
		})
	}
	running.Wait()
}

func TestErrorsNameTheFileThatTheScriptCameFrom(t *testing.T) {
	const loops, fails = "\nwhile true do end", "\nreturn 1 < nil"
	box := luabox.New(
		source.File{Name: "lock.go", Text: "package lock\n\nvar s = `" + fails + "`"},
		source.File{Name: "a.lua", Text: "-- quotes it:" + loops},
		source.File{Name: "loop.lua", Text: loops},
	)
	if _, err := box.Apply(t.Context(), nil, evalCommand(loops)); err == nil || !strings.HasPrefix(err.Error(), "loop.lua:2: ") {
		t.Errorf("got %v", err)
	}
	result, err := box.Apply(t.Context(), nil, evalCommand(fails))
	if err != nil || !strings.HasPrefix(string(result.Reply), "-ERR lock.go:4: attempt to compare number with nil") {
		t.Errorf("got %q, %v", result.Reply, err)
	}
}

func TestAScriptLeavesNothingForTheNext(t *testing.T) {
	_, err := eval(t, `rawset(_G, 'left', 1) rawset(string, 'len', 1) getmetatable('').__index.upper = nil redis.call('set', 'left', 1)`)
	testkit.Must(t, err)
	result, err := eval(t, `return {rawget(_G, 'left') == nil, string.len('a'), ('a'):upper(), redis.call('exists', 'left')}`)
	if got, _ := result.Reply.MarshalJSON(); err != nil || string(got) != `[1,1,"A",0]` {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzAScriptGivesAReplyOrAnErrorWithWords(f *testing.F) {
	for _, script := range likeRedis {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		result, err := eval(t, script)
		if _, stopped := errors.AsType[source.Problems](err); stopped || notjudged.Is(err) && strings.HasPrefix(err.Error(), "user_script") {
			return
		}
		testkit.Must(t, err)
		if _, err := result.Reply.MarshalJSON(); err != nil {
			t.Error(err)
		}
	})
}

// BenchmarkScript compares a script that is new to the sandbox with one that it has seen.
func BenchmarkScript(b *testing.B) {
	box, runs := luabox.New(), 0
	for name, script := range map[string]func() string{
		"new":  func() string { runs++; return fmt.Sprint(likeRedis[2], " -- ", runs) },
		"seen": func() string { return likeRedis[2] },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := box.Apply(b.Context(), someKeys, evalCommand(script()))
				testkit.Must(b, err)
			}
		})
	}
}
