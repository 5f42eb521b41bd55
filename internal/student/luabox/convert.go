package luabox

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Lua turns numbers into text, and text into numbers, wherever it needs to. gopher-lua
// does so by other rules or not at all, so this file does it first.

// The globals that convert an operand. No script can spell their names.
const (
	textOperand   = "(text)"
	numberOperand = "(number)"
)

// convertOperands rewrites a syntax tree, so that each operand is converted before it is used.
// It walks by reflection, since package ast has some thirty kinds of node and no visitor.
func convertOperands(node reflect.Value) {
	switch kind := node.Kind(); {
	case kind == reflect.Slice:
		for i := range node.Len() {
			convertOperands(node.Index(i))
		}
	case kind == reflect.Struct:
		for _, field := range node.Fields() {
			convertOperands(field)
		}
	case kind == reflect.String && node.String() == gotoName:
		node.SetString("goto")
	case kind == reflect.Interface && !node.IsNil():
		convertOperands(node.Elem())
	case kind == reflect.Pointer && !node.IsNil():
		convertOperands(node.Elem())
		switch n := node.Interface().(type) {
		case *ast.StringConcatOpExpr:
			passThrough(textOperand, &n.Lhs, &n.Rhs)
		case *ast.ArithmeticOpExpr:
			passThrough(numberOperand, &n.Lhs, &n.Rhs)
		case *ast.UnaryMinusOpExpr:
			passThrough(numberOperand, &n.Expr)
		case *ast.NumberForStmt:
			passThrough(numberOperand, &n.Init, &n.Limit, &n.Step)
		}
	}
}

func passThrough(global string, operands ...*ast.Expr) {
	for _, operand := range operands {
		if _, isNumber := (*operand).(*ast.NumberExpr); *operand == nil || isNumber && global == numberOperand {
			continue
		}
		function := &ast.IdentExpr{Value: global}
		call := &ast.FuncCallExpr{Func: function, Args: []ast.Expr{*operand}, AdjustRet: true}
		for _, made := range []ast.Expr{function, call} {
			made.SetLine((*operand).Line())
			made.SetLastLine((*operand).Line())
		}
		*operand = call
	}
}

func asText(value lua.LValue) lua.LValue {
	if value.Type() == lua.LTNumber {
		return lua.LString(toString(value))
	}
	return value
}

func asNumber(value lua.LValue) lua.LValue {
	if text, isText := value.(lua.LString); isText {
		if number, ok := parseNumber(string(text), 10); ok {
			return number
		}
	}
	return value
}

func convertToText(state *lua.LState) int {
	state.Push(asText(state.Get(1)))
	return 1
}

func convertToNumber(state *lua.LState) int {
	number := asNumber(state.Get(1))
	if number.Type() == lua.LTString { // gopher-lua might read it, as it does "1_0"
		state.RaiseError("attempt to perform arithmetic on a string value")
	}
	state.Push(number)
	return 1
}

// parameters says which of a library function's arguments are text (t) or numbers (n).
var parameters = map[string]string{
	"string.byte": "tnn", "string.find": "ttn", "string.gmatch": "tt", "string.gsub": "tttn", "string.len": "t",
	"string.lower": "t", "string.match": "ttn", "string.rep": "tn", "string.reverse": "t", "string.sub": "tnn",
	"string.upper": "t", "table.concat": "-tnn", "table.remove": "-n", "unpack": "-nn", "tonumber": "-n",
}

// converting wraps a library function so that it converts its arguments.
func converting(state *lua.LState, function *lua.LFunction, kinds string) *lua.LFunction {
	wrapped := state.NewFunction(func(state *lua.LState) int {
		for i := range min(len(kinds), state.GetTop()) {
			switch kinds[i] {
			case 't':
				state.Replace(i+1, asText(state.Get(i+1)))
			case 'n':
				state.Replace(i+1, asNumber(state.Get(i+1)))
			}
		}
		return function.GFunction(state)
	})
	wrapped.Upvalues = function.Upvalues // gmatch keeps its iterator there
	return wrapped
}

func luaToString(state *lua.LState) int {
	value := state.CheckAny(1)
	if state.GetMetaField(value, "__tostring") != lua.LNil {
		value = state.ToStringMeta(value)
	}
	state.Push(lua.LString(toString(value)))
	return 1
}

// toString writes a number with Lua's 14 digits. It gives every table the same
// address, since a run must come out the same each time.
func toString(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LNumber:
		return formatNumber(value, 14)
	case *lua.LTable, *lua.LFunction, *lua.LUserData:
		return value.Type().String() + ": 0x0"
	default:
		return value.String()
	}
}

// formatNumber is C's %.14g or %.17g.
func formatNumber(number lua.LNumber, digits int) string {
	return strings.TrimPrefix(strings.ToLower(strconv.FormatFloat(float64(number), 'g', digits, 64)), "+")
}

// luaToNumber replaces gopher-lua's tonumber, which does not read "1e3".
func luaToNumber(state *lua.LState) int {
	value, base := state.CheckAny(1), state.OptInt(2, 10)
	if _, isNumber := value.(lua.LNumber); isNumber && base == 10 {
		state.Push(value)
	} else if number, ok := parseNumber(lua.LVAsString(value), base); ok {
		state.Push(number)
	} else {
		state.Push(lua.LNil)
	}
	return 1
}

func parseNumber(text string, base int) (lua.LNumber, bool) {
	text = strings.TrimSpace(text)
	if digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x"); isHex && (base == 10 || base == 16) {
		text, base = digits, 16
	}
	number, err := strconv.ParseFloat(text, 64)
	if base != 10 {
		var whole uint64
		whole, err = strconv.ParseUint(text, base, 64)
		number = float64(whole)
	}
	return lua.LNumber(number), (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.Contains(text, "_")
}

var (
	directive = regexp.MustCompile(`(?s)%([-+ #0]{0,5}\d{0,2})(\.\d{0,2})?(.?)`)
	quoter    = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)
)

// luaFormat replaces gopher-lua's string.format, which is Go's, and writes a mistake
// into the text where Lua raises an error.
func luaFormat(state *lua.LState) int {
	argument := 1
	state.Push(lua.LString(directive.ReplaceAllStringFunc(state.CheckString(1), func(whole string) string {
		if whole == "%%" {
			return "%"
		}
		argument++
		parts := directive.FindStringSubmatch(whole)
		return formatOne(state, argument, parts[1], parts[2], parts[3])
	})))
	return 1
}

func formatOne(state *lua.LState, argument int, flags, precision, verb string) string {
	number := func() float64 {
		n, ok := asNumber(state.Get(argument)).(lua.LNumber)
		if !ok {
			state.TypeError(argument, lua.LTNumber)
		}
		return float64(n)
	}
	text := func() string {
		state.CheckString(argument)
		return toString(state.Get(argument))
	}
	switch spec := "%" + flags + precision; verb {
	case "d", "i":
		return fmt.Sprintf(spec+"d", int64(number()))
	case "u":
		return fmt.Sprintf(spec+"d", uint64(int64(number())))
	case "o", "x", "X":
		return fmt.Sprintf(spec+verb, uint64(int64(number())))
	case "c":
		return string([]byte{byte(int64(number()))})
	case "e", "E", "f", "g", "G":
		if math.IsInf(number(), 0) || math.IsNaN(number()) {
			return toString(lua.LNumber(number()))
		}
		if precision == "" {
			spec += ".6"
		}
		return fmt.Sprintf(spec+verb, number())
	case "s":
		return fmt.Sprintf(spec+verb, text())
	case "q":
		return `"` + quoter.Replace(text()) + `"`
	}
	state.RaiseError("invalid option '%%%s' to 'format'", verb)
	return ""
}
