package luabox

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const maxJSONDepth = 1000 // as in Redis's cjson

// cjson is the library of that name, for one Lua state.
type cjson struct {
	state *lua.LState
	null  *lua.LUserData // JSON's null, which is not nil, and so is true
}

func cjsonLibrary(state *lua.LState) *lua.LTable {
	c := cjson{state, state.NewUserData()}
	library := state.SetFuncs(state.NewTable(), map[string]lua.LGFunction{
		"encode": func(*lua.LState) int {
			state.Push(lua.LString(c.encode(state.CheckAny(1), 1)))
			return 1
		},
		"decode": func(*lua.LState) int {
			var decoded any
			if err := json.Unmarshal([]byte(state.CheckString(1)), &decoded); err != nil {
				state.RaiseError("Expected JSON: %v", err)
			}
			state.Push(c.toLua(decoded))
			return 1
		},
	})
	library.RawSetString("null", c.null)
	return library
}

func (c cjson) toLua(decoded any) lua.LValue {
	switch decoded := decoded.(type) {
	case bool:
		return lua.LBool(decoded)
	case float64:
		return lua.LNumber(decoded)
	case string:
		return lua.LString(decoded)
	case []any:
		list := c.state.NewTable()
		for _, item := range decoded {
			list.Append(c.toLua(item))
		}
		return list
	case map[string]any:
		object := c.state.NewTable()
		for _, key := range slices.Sorted(maps.Keys(decoded)) { // so that pairs gives the same order each time
			object.RawSetString(key, c.toLua(decoded[key]))
		}
		return object
	}
	return c.null
}

func (c cjson) encode(value lua.LValue, depth int) string {
	switch value := value.(type) {
	case lua.LString:
		return quoteJSON(string(value))
	case lua.LNumber:
		if math.IsInf(float64(value), 0) || math.IsNaN(float64(value)) {
			c.state.RaiseError("Cannot serialise number: must not be NaN or Inf")
		}
		return toString(value)
	case lua.LBool:
		return value.String()
	case *lua.LTable:
		return c.encodeTable(value, depth)
	case *lua.LFunction:
		c.state.RaiseError("Cannot serialise function: type not supported")
	}
	return "null"
}

func (c cjson) encodeTable(table *lua.LTable, depth int) string {
	if depth > maxJSONDepth {
		c.state.RaiseError("Cannot serialise, excessive nesting (%d)", depth)
	}
	var parts []string
	if length := c.arrayLength(table); length > 0 {
		for i := range length {
			parts = append(parts, c.encode(table.RawGet(lua.LNumber(i+1)), depth+1))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		if !lua.LVCanConvToString(key) {
			c.state.RaiseError("Cannot serialise %s: table key must be a number or string", key.Type())
		}
		parts = append(parts, quoteJSON(toString(key))+":"+c.encode(value, depth+1))
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// arrayLength is a table's highest index, or 0 if it has a key that is no index.
func (c cjson) arrayLength(table *lua.LTable) int {
	var highest, count float64
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		index, _ := key.(lua.LNumber)
		if index < 1 || float64(index) != math.Floor(float64(index)) {
			return 0
		}
		highest, count = max(highest, float64(index)), count+1
	}
	if highest > max(10, 2*count) {
		c.state.RaiseError("Cannot serialise table: excessively sparse array")
	}
	return int(highest)
}

// quoteJSON escapes as cjson does, which unlike encoding/json includes the slash and
// passes on bytes that are not UTF-8.
func quoteJSON(text string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(text) {
		switch i := strings.IndexByte("\"\\/\b\f\n\r\t", b); {
		case i >= 0:
			quoted = append(quoted, '\\', `"\/bfnrt`[i])
		case b < ' ' || b == 0x7f:
			quoted = fmt.Appendf(quoted, `\u%04x`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}
