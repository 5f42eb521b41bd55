package luabox_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/student/luabox"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// Redis says which of these it takes. Where it refuses one, our words may differ.
var atTheEdge = []string{
	"\uFEFFreturn 1", "return '\uFEFF'", "return\u00a01", "return\v1\f",
	"#!lua\nreturn 1", "#!lua\r\nreturn 1", "#!lua flags=allow-oom,allow-stale\nreturn 1", "#!lua flags=\nreturn 1",
	"#!lua", "#!/usr/bin/lua\nreturn 1", "#!lua name=lib\nreturn 1", "#!lua flags=fast\nreturn 1", "\n#!lua\nreturn 1", "# note\nreturn 1",
	"goto done\ndo return 1 end\n::done::\nreturn 0", "::top:: return 1", "local goto = 2 return goto + 1",
	"local t = {goto = 1} if t.goto then return t['goto'] end", "return 'goto x ::x::' -- goto y", "--[==[ goto x ]] ::x:: ]==] return [[;;]]",
	"; return 1", "local a = 1;; return a", "if true then; return 1 end", "local a = 1; return a;", "return {1; 2;}", "return 1;;",
	"local function f(); return 1 end return f()", "while true do break; end return 1", "while true do break local a end",
	"if 1 == 1then return 1 end", "return 1..2", "return 1 .. 2", "return 1e", "return 0x", "return 3x", "return 0010", "return .5 + 5.", "return 0xff + 1E+2",
	"return 7 // 2", "return 1 & 1", "return 1 << 1", "local a <const> = 1",
	`return '\300'`, `return '\65\x41\z\\300'`, "return [[ a [[ b ]]", "return [=[ a [[ b ]=]", "--[[ a [[ b ]] return 1", "return 'a\\\nb'",
	"local f = tostring\n(1)", "local function f\n(a)\n(a)(1) end return\n(1) +\n(2)", "if\n(1) and\n(2) then return tostring(\n(1)) end",
	"local function f() return ... end", "return select('#', ...)",

	"local s = '' for c = '2', 1, -1 do s = s .. c end return s", "local n = 0 for i = 1, ARGV[2], '1000' do n = n + i end return n", "for i = 'a', 2 do end",
	"return 1/3 .. ''", "return 'a' .. 0.1 + 0.2 .. 'b' .. 2^53 .. 1e15 .. 100000000000000", "return 'a' .. nil", "return 'a' .. {}",
	"local function f() return 1, 2 end return {f() .. f(), f() + f()}", "return setmetatable({}, {__concat = function() return 'm' end}) .. 'a'",
	"return {'010' + 0, '1e2' * 1, -'010', ' 0x10 ' + 0}", "return '1_0' + 0", "return '0b1' + 0", "return 'a' + 1",
	"return {string.len(1/3), string.sub('hello', '2', '3'), ('hello'):byte('2'), (string.gsub('a', 'a', 1/3)), unpack({1, 2}, '2')}",
	"return string.format('%s %i %d %5s|%-3d|%03d %x %g %g %.2f %e %c %q %%', 1/3, 3, 3.9, 'a', 1, 7, 255, 1e6, 0.5, 1, 1, 65, 'a\"b')",
	"return string.format('%d', 'a')", "return string.format('%s')", "return string.format('%s', nil)", "return string.format('%s', true)",
	"return string.format('%v', 1)", "return string.format('50%')", "return string.format('%%%d%%', 5)",

	"return cjson.encode({})", "return cjson.encode({a = {}})", "return cjson.encode({1/3, 'a/b\\n\\1<锁>', true, cjson.null, 1e15})",
	"return cjson.encode({[1] = 1, [3] = 3})", "return cjson.encode({[99] = 1})", "return cjson.encode({[0] = 1})", "return cjson.encode(nil)",
	"return cjson.encode(type)", "return cjson.encode(1/0)", "local t = {} t[1] = t return cjson.encode(t)",
	"local v = cjson.decode('{\"a\":null}').a return {v == nil, v == cjson.null, type(v), v and 1}", "return cjson.decode('[1,null,3]')",
	"return cjson.decode('{')", "return cjson.decode(false)", "return cjson.decode('')",
}

func TestWeTakeAndRefuseWhatRedisDoes(t *testing.T) {
	server := redistest.Connect(t, redistest.Start(t).Addr)
	for _, script := range atTheEdge {
		want, err := server.Apply(t.Context(), someKeys, evalCommand(script))
		testkit.Must(t, err)
		got, err := eval(t, script)
		_, stopped := errors.AsType[source.Problems](err)
		var agrees bool
		switch refusal := string(want.Reply); {
		case strings.Contains(refusal, "Error compiling") || strings.Contains(refusal, "shebang"):
			agrees = stopped
		case want.Reply.IsError():
			agrees = got.Reply.IsError()
		default:
			agrees = got.Reply == want.Reply
		}
		if !agrees {
			t.Errorf("%q\n got %q %v\nwant %q", script, string(got.Reply), err, string(want.Reply))
		}
	}
}

func TestAScriptSavedWithAByteOrderMarkIsRefusedByName(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"lock.go": "package lock", "release.lua": "return 1"} {
		testkit.Must(t, os.WriteFile(filepath.Join(folder, name), []byte("\uFEFF"+text), 0o600))
	}
	src, err := source.ReadPath(folder)
	testkit.Must(t, err)
	files := src.Files()
	_, err = luabox.New(files...).Apply(t.Context(), nil, evalCommand(files[1].Text))
	if files[0].Text != "package lock" || err == nil || !strings.HasPrefix(err.Error(), "release.lua:1: The script begins with a byte-order mark") {
		t.Errorf("got %q, %v", files, err)
	}
}
