package luabox

import (
	"crypto/sha1"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// redisLibrary builds the table that a script knows as redis.
func (s *script) redisLibrary() *lua.LTable {
	returning := func(value func(text string) lua.LValue) lua.LGFunction {
		return func(state *lua.LState) int {
			state.Push(value(state.CheckString(1)))
			return 1
		}
	}
	library := s.state.SetFuncs(s.state.NewTable(), map[string]lua.LGFunction{
		"call":         func(*lua.LState) int { return s.call(true) },
		"pcall":        func(*lua.LState) int { return s.call(false) },
		"status_reply": returning(func(text string) lua.LValue { return s.tableWith("ok", text) }),
		"error_reply": returning(func(text string) lua.LValue {
			if text = strings.TrimPrefix(text, "-"); !strings.Contains(text, " ") {
				text = "ERR " + text // the first word is the error's code, and this has none
			}
			return s.tableWith("err", text)
		}),
		"sha1hex": returning(func(text string) lua.LValue { return lua.LString(fmt.Sprintf("%x", sha1.Sum([]byte(text)))) }),
		"log":     func(*lua.LState) int { return 0 },
		"replicate_commands": func(state *lua.LState) int {
			state.Push(lua.LTrue)
			return 1
		},
	})
	for level, name := range []string{"LOG_DEBUG", "LOG_VERBOSE", "LOG_NOTICE", "LOG_WARNING"} {
		library.RawSetString(name, lua.LNumber(level))
	}
	return library
}

// call is redis.call if it raises errors, and redis.pcall if it returns them.
func (s *script) call(raises bool) int {
	value, _ := s.readReply(string(s.send()))
	if table, ok := value.(*lua.LTable); ok && raises {
		if message, failed := table.RawGetString("err").(lua.LString); failed {
			s.callError = string(message)
			s.state.Error(message, 0)
		}
	}
	s.state.Push(value)
	return 1
}

// send returns the reply to the command in the arguments. If that reply is not
// known yet, the command is the script's next step, and the run ends here.
func (s *script) send() keyspace.Reply {
	var command []string
	for i := range s.state.GetTop() {
		switch argument := s.state.Get(i + 1).(type) {
		case lua.LString:
			command = append(command, string(argument))
		case lua.LNumber:
			command = append(command, formatNumber(argument, 17))
		default:
			return keyspace.ErrorReply("ERR Lua redis lib command arguments must be strings or integers")
		}
	}
	switch {
	case len(command) == 0:
		return keyspace.ErrorReply("ERR Please specify at least one argument for this redis lib call")
	case sizeOf(command) > maxBytes || sizeOf(s.Replies) > maxBytes:
		s.refuse(tooLarge, "")
	case s.calls == maxCalls:
		s.refuse(tooManyCalls, "")
	case s.calls == len(s.Replies):
		command[0] = strings.ToUpper(command[0])
		s.stop(step{Command: command})
	}
	reply := s.Replies[s.calls]
	s.calls++
	if strings.HasPrefix(string(reply), "-ERR wrong number of arguments") {
		return keyspace.ErrorReply("ERR Wrong number of args calling Redis command from script")
	}
	return reply
}

func (s *script) tableWith(field, text string) *lua.LTable {
	table := s.state.NewTable()
	table.RawSetString(field, lua.LString(text))
	return table
}

// readReply turns the first of Redis's RESP2 values into Lua's. Nil becomes false.
func (s *script) readReply(resp string) (value lua.LValue, rest string) {
	header, rest, _ := strings.Cut(resp, crlf)
	kind, text := header[0], header[1:]
	number, _ := strconv.ParseInt(text, 10, 64)
	switch {
	case kind == '+':
		return s.tableWith("ok", text), rest
	case kind == '-':
		return s.tableWith("err", text), rest
	case kind == ':':
		return lua.LNumber(number), rest
	case number < 0:
		return lua.LFalse, rest
	case kind == '$':
		return lua.LString(rest[:number]), rest[int(number)+len(crlf):]
	}
	list := s.state.NewTable()
	for range number {
		value, rest = s.readReply(rest)
		list.Append(value)
	}
	return list, rest
}

// writeReply turns what a script returned into RESP2. It reports false if that is
// too long, as it is for a table that contains itself.
func writeReply(reply *strings.Builder, value lua.LValue) (fits bool) {
	switch value := value.(type) {
	case lua.LString:
		reply.WriteString(string(keyspace.BulkReply(string(value))))
	case lua.LNumber:
		fmt.Fprintf(reply, ":%d%s", int64(value), crlf)
	case *lua.LTable:
		return writeTable(reply, value)
	default:
		if value == lua.LTrue {
			reply.WriteString(":1" + crlf)
		} else {
			reply.WriteString("$-1" + crlf)
		}
	}
	return reply.Len() <= maxBytes
}

func writeTable(reply *strings.Builder, table *lua.LTable) (fits bool) {
	length := 0
	if text, ok := table.RawGetString("err").(lua.LString); ok {
		reply.WriteString(string(keyspace.ErrorReply(string(text))))
	} else if text, ok := table.RawGetString("ok").(lua.LString); ok {
		reply.WriteString(string(keyspace.StatusReply(string(text))))
	} else {
		for table.RawGetInt(length+1) != lua.LNil { // an array ends at its first nil
			length++
		}
		fmt.Fprintf(reply, "*%d%s", length, crlf)
	}
	fits = reply.Len() <= maxBytes
	for i := 1; i <= length && fits; i++ {
		fits = writeReply(reply, table.RawGetInt(i))
	}
	return fits
}

const crlf = "\r\n"
