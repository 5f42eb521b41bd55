package luabox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// allowed lists all that a script gets of Lua's own libraries. The rest is loaded
// into the state, where no value that a script can get leads to it.
var allowed = map[string]string{
	"":       "assert error getmetatable ipairs next pairs pcall rawequal rawget rawset select setmetatable tonumber tostring type unpack xpcall _VERSION",
	"string": "byte char find format gmatch gsub len lower match rep reverse sub upper",
	"table":  "concat getn insert maxn remove sort",
	"math":   "abs ceil exp floor fmod huge log log10 max min modf pi pow sqrt",
}

// refused has the names for which there is better advice than "declare it".
var refused = map[string]problemKind{
	"os": outsideRedis, "io": outsideRedis, "require": outsideRedis, "module": outsideRedis, "package": outsideRedis,
	"dofile": outsideRedis, "loadfile": outsideRedis,
	"print":       noOutput,
	"math.random": notRepeatable, "math.randomseed": notRepeatable,
	"load": notOffered, "loadstring": notOffered, "getfenv": notOffered, "setfenv": notOffered, "debug": notOffered,
	"coroutine": notOffered, "collectgarbage": notOffered, "bit": notOffered, "struct": notOffered, "cmsgpack": notOffered,
}

// globals builds the script's environment. As on Redis 7, it cannot be written to,
// and reading a name that it lacks is an error.
func (s *script) globals() *lua.LTable {
	state := s.state
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenString, lua.OpenTable, lua.OpenMath} {
		state.Push(state.NewFunction(open))
		state.Call(0, 1)
	}
	state.SetTop(0)

	library := func(name string) *lua.LTable {
		if name == "" {
			return state.G.Global
		}
		return state.GetGlobal(name).(*lua.LTable)
	}
	state.SetFuncs(library(""), map[string]lua.LGFunction{"tostring": luaToString, "tonumber": luaToNumber})
	state.SetFuncs(library("string"), map[string]lua.LGFunction{"rep": s.repeat, "format": luaFormat})
	state.SetFuncs(library("table"), map[string]lua.LGFunction{"concat": s.join})
	library("math").RawSetString("huge", lua.LNumber(math.Inf(1)))

	pick := func(name string) *lua.LTable {
		picked := state.NewTable()
		for member := range strings.FieldsSeq(allowed[name]) {
			value := library(name).RawGetString(member)
			if kinds, converts := parameters[strings.TrimPrefix(name+"."+member, ".")]; converts {
				value = converting(state, value.(*lua.LFunction), kinds)
			}
			picked.RawSetString(member, value)
		}
		return picked
	}
	globals := pick("")
	for name := range allowed {
		if name != "" {
			globals.RawSetString(name, s.readOnly(name+".", pick(name)))
		}
	}
	globals.RawSetString("redis", s.readOnly("redis.", s.redisLibrary()))
	globals.RawSetString("cjson", s.readOnly("cjson.", cjsonLibrary(state)))
	state.SetFuncs(globals, map[string]lua.LGFunction{textOperand: convertToText, numberOperand: convertToNumber})
	globals.RawSetString("KEYS", s.list(s.Keys))
	globals.RawSetString("ARGV", s.list(s.Args))

	// A string's methods come from its metatable, which is the whole library until it is replaced.
	methods := state.NewTable()
	methods.RawSetString("__index", pick("string"))
	state.SetMetatable(lua.LString(""), methods)

	environment := s.readOnly("", globals)
	globals.RawSetString("_G", environment)
	return environment
}

// readOnly returns a view of members. prefix is how a script would name them, as "math.".
func (s *script) readOnly(prefix string, members *lua.LTable) *lua.LTable {
	view := s.state.NewTable()
	view.Metatable = s.state.SetFuncs(s.state.NewTable(), map[string]lua.LGFunction{
		"__index": func(state *lua.LState) int {
			if member := members.RawGet(state.Get(2)); member != lua.LNil {
				state.Push(member)
				return 1
			}
			name := prefix + toString(state.Get(2))
			switch kind, known := refused[name]; {
			case known:
				return s.refuse(kind, name)
			case prefix == "":
				return s.refuse(undefined, name)
			default:
				return s.refuse(notOffered, name)
			}
		},
		"__newindex": func(state *lua.LState) int { return s.refuse(setsGlobal, prefix+toString(state.Get(2))) },
	})
	return view
}

func (s *script) list(texts []string) *lua.LTable {
	list := s.state.CreateTable(len(texts), 0)
	for _, text := range texts {
		list.Append(lua.LString(text))
	}
	return list
}

// repeat is string.rep. Like join, it could otherwise ask for all memory in one
// allocation, which would kill the child before the watchdog could name the line.
func (s *script) repeat(state *lua.LState) int {
	text, count := state.CheckString(1), max(float64(state.CheckNumber(2)), 0)
	if !(float64(max(len(text), 1))*count <= maxMemory) { // also true for NaN
		return s.refuse(outOfMemory, "")
	}
	state.Push(lua.LString(strings.Repeat(text, int(count))))
	return 1
}

// join is table.concat.
func (s *script) join(state *lua.LState) int {
	table, separator := state.CheckTable(1), state.OptString(2, "")
	var parts []string
	size := 0
	for i, last := state.OptInt(3, 1), state.OptInt(4, table.Len()); i <= last; i++ {
		item := table.RawGet(lua.LNumber(i))
		if !lua.LVCanConvToString(item) {
			state.RaiseError("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		part := toString(item)
		if size += len(part) + len(separator); size > maxMemory {
			return s.refuse(outOfMemory, "")
		}
		parts = append(parts, part)
	}
	state.Push(lua.LString(strings.Join(parts, separator)))
	return 1
}
