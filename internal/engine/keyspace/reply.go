package keyspace

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Reply is Redis's own RESP2 bytes, so that go-redis can parse it as if it
// had come off a socket.
type Reply string

// NilReply is the reply for a value that is missing.
const NilReply Reply = "$-1" + crlf

var oneLine = strings.NewReplacer("\r", " ", "\n", " ")

// ErrorReply is a refusal. The message begins with its code, such as ERR.
func ErrorReply(message string) Reply { return Reply("-" + oneLine.Replace(message) + crlf) }

// StatusReply is a short answer, such as OK.
func StatusReply(text string) Reply { return Reply("+" + oneLine.Replace(text) + crlf) }

// IntegerReply is a whole number.
func IntegerReply(n int) Reply { return Reply(":" + strconv.Itoa(n) + crlf) }

// BulkReply is a string.
func BulkReply(text string) Reply { return Reply("$" + strconv.Itoa(len(text)) + crlf + text + crlf) }

// ArrayReply is a list of replies.
func ArrayReply(items ...Reply) Reply {
	array := []byte("*" + strconv.Itoa(len(items)) + crlf)
	for _, item := range items {
		array = append(array, item...)
	}
	return Reply(array)
}

// OK reports whether the reply is the status OK.
func (r Reply) OK() bool { return r == replyOK }

// IsError reports whether Redis refused the command.
func (r Reply) IsError() bool { return strings.HasPrefix(string(r), "-") }

// WithoutPrefix takes Prefix out of the keys that an error names.
func (r Reply) WithoutPrefix() Reply {
	if !r.IsError() {
		return r
	}
	return Reply(strings.ReplaceAll(string(r), Prefix, ""))
}

// Text returns the content of a status, an integer or a bulk string. ok is false
// for nil, an error and an array.
func (r Reply) Text() (text string, ok bool) {
	v, _, _ := parseValue(string(r))
	if v.kind != kindStatus && v.kind != kindInteger && v.kind != kindBulk {
		return "", false
	}
	return v.text, true
}

// Items returns an array's elements. ok is false for any other reply, nil too.
func (r Reply) Items() (items []Reply, ok bool) {
	v, _, _ := parseValue(string(r))
	_, rest, _ := strings.Cut(string(r), crlf)
	for range v.items {
		_, after, _ := parseValue(rest)
		items, rest = append(items, Reply(rest[:len(rest)-len(after)])), after
	}
	return items, v.kind == kindArray
}

// String formats the reply as redis-cli does on a terminal. SUBSCRIBE's has a
// value for each channel, and they stand one under another.
func (r Reply) String() string {
	v, rest, ok := parseValue(string(r))
	switch {
	case !ok:
		return doubleQuote(string(r))
	case rest != "":
		return v.String() + "\n" + Reply(rest).String()
	}
	return v.String()
}

// MarshalJSON gives a number, a string, null, an array or {"error": "..."}.
// The zero Reply is null.
func (r Reply) MarshalJSON() ([]byte, error) {
	if r == "" {
		return []byte("null"), nil
	}
	v, _, ok := parseValue(string(r))
	if !ok {
		return nil, fmt.Errorf("malformed Redis reply %q", string(r))
	}
	return v.MarshalJSON()
}

// String is the value as redis-cli prints it.
func (v value) String() string {
	switch v.kind {
	case kindStatus:
		return v.text
	case kindError:
		return "(error) " + v.text
	case kindInteger:
		return "(integer) " + v.text
	case kindBulk:
		return doubleQuote(v.text)
	case kindArray:
		return numbered(v.items)
	default:
		return "(nil)"
	}
}

// MarshalJSON is the value in the nearest JSON type.
func (v value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case kindStatus, kindBulk:
		return json.Marshal(v.text)
	case kindError:
		return json.Marshal(map[string]string{"error": v.text})
	case kindInteger:
		return []byte(v.text), nil
	case kindArray:
		return json.Marshal(v.items)
	default:
		return []byte("null"), nil
	}
}

func numbered(items []value) string {
	if len(items) == 0 {
		return "(empty array)"
	}
	width := len(strconv.Itoa(len(items)))
	lines := make([]string, len(items))
	for i, item := range items {
		label := fmt.Sprintf("%*d) ", width, i+1)
		indent := strings.Repeat(" ", len(label))
		lines[i] = label + strings.ReplaceAll(item.String(), "\n", "\n"+indent)
	}
	return strings.Join(lines, "\n")
}
