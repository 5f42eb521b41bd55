package embedded

import (
	"crypto/sha1"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

const (
	notAnInteger = "ERR value is not an integer or out of range"
	syntaxError  = "ERR syntax error"
)

// correct answers a command itself where miniredis would differ from Redis. A wrong
// number of arguments is left to miniredis, whose error is the same as Redis's.
func (c call) correct() (answered bool) {
	switch name, count := c.command[0], len(c.command); {
	case name == "SET" && count >= 3:
		return c.set()
	case (name == "SETEX" || name == "PSETEX") && count == 4:
		return c.setWithExpiry()
	case (name == "EXPIRE" || name == "PEXPIRE") && count >= 3:
		return c.expire()
	case name == "TTL" && count == 2:
		millis, _ := c.number("PTTL", c.command[1])
		return millis > 0 && c.answer((millis+500)/1000)
	case (name == "INCR" || name == "DECR") && count == 2, (name == "INCRBY" || name == "DECRBY") && count == 3:
		return c.increment()
	case name == "HINCRBY" && count == 4:
		return c.incrementField()
	case name == "GETEX" && count > 2:
		found := c.ask("GET", c.command[1]) // miniredis would set the TTL of any type of key
		return found.IsError() && c.reply(found)
	case name == "DELEX":
		return c.refuse("ERR unknown command 'DELEX'")
	}
	return c.correctList() || c.correctSortedSet()
}

func (c call) set() (answered bool) {
	var flags []string
	var unit, amount string
	for rest := c.command[3:]; len(rest) > 0; rest = rest[1:] {
		switch option := strings.ToUpper(rest[0]); {
		case slices.Contains([]string{"NX", "XX", "GET", "KEEPTTL"}, option):
			flags = append(flags, option)
		case (option == "EX" || option == "PX") && len(rest) > 1 && (unit == "" || unit == option):
			unit, amount, rest = option, rest[1], rest[1:]
		default:
			return c.refuse(syntaxError)
		}
	}
	has := func(flag string) bool { return slices.Contains(flags, flag) }
	if has("NX") && has("XX") || has("KEEPTTL") && unit != "" {
		return c.refuse(syntaxError)
	}
	if unit == "" {
		return false
	}
	millis, problem := c.lifetime(amount, unit == "PX", 1)
	if problem != "" {
		return c.refuse(problem)
	}
	return c.replaceWith(slices.Concat(c.command[:3], flags, []string{"PX", millis})...)
}

func (c call) setWithExpiry() (answered bool) {
	millis, problem := c.lifetime(c.command[2], c.command[0] == "PSETEX", 1)
	if problem != "" {
		return c.refuse(problem)
	}
	return c.replaceWith("PSETEX", c.command[1], millis, c.command[3])
}

func (c call) expire() (answered bool) {
	key, options := c.command[1], c.command[3:]
	has := func(option string) bool {
		return slices.ContainsFunc(options, func(word string) bool { return strings.EqualFold(word, option) })
	}
	switch {
	case has("NX") && (has("XX") || has("GT") || has("LT")):
		return c.refuse("ERR NX and XX, GT or LT options at the same time are not compatible")
	case has("GT") && has("LT"):
		return c.refuse("ERR GT and LT options at the same time are not compatible")
	}
	millis, problem := c.lifetime(c.command[2], c.command[0] == "PEXPIRE", math.MinInt64)
	if problem != "" {
		return c.refuse(problem)
	}
	if has("LT") {
		if left, _ := c.number("PTTL", key); strconv.FormatInt(left, 10) == millis {
			return c.answer(0)
		}
	}
	return c.replaceWith(slices.Concat([]string{"PEXPIRE", key, millis}, options)...)
}

// lifetime checks an expiry, and gives it in milliseconds that miniredis can
// hold. A huge one is cut to just over the longest TTL that a Key can have.
func (c call) lifetime(amount string, inMillis bool, least int64) (millis, problem string) {
	n, ok := integer(amount)
	if !ok {
		return "", notAnInteger
	}
	unit := int64(1000)
	if inMillis {
		unit = 1
	}
	if n < max(least, math.MinInt64/unit) || n > (math.MaxInt64-time.Now().UnixMilli())/unit {
		return "", "ERR invalid expire time in '" + strings.ToLower(c.command[0]) + "' command"
	}
	return strconv.FormatInt(min(max(n*unit, 0), keyspace.MaxTTLMillis+1), 10), ""
}

func (c call) increment() (answered bool) {
	if len(c.command) == 3 {
		if by, ok := integer(c.command[2]); !ok {
			return c.refuse(notAnInteger)
		} else if by == math.MinInt64 && c.command[0] == "DECRBY" {
			return c.refuse("ERR decrement would overflow")
		}
	}
	_, ok := c.number("GET", c.command[1])
	return !ok && c.refuse(notAnInteger)
}

func (c call) incrementField() (answered bool) {
	by, ok := integer(c.command[3])
	if !ok {
		return c.refuse(notAnInteger)
	}
	n, ok := c.number("HGET", c.command[1], c.command[2])
	if !ok {
		return c.refuse("ERR hash value is not an integer")
	}
	return (n+by > n) != (by > 0) && c.refuse("ERR increment or decrement would overflow")
}

var failedCall = regexp.MustCompile(`^-ERR Error compiling script .*?:(\d+): ([A-Z]+ .*?) stack traceback`)

// rewordScriptError reports a command that failed inside a script as Redis does.
func rewordScriptError(command []string, reply keyspace.Reply) keyspace.Reply {
	found := failedCall.FindStringSubmatch(string(reply))
	if found == nil || command[0] != "EVAL" {
		return reply
	}
	return keyspace.Reply(fmt.Sprintf("-%s script: %x, on @user_script:%s.\r\n", found[2], sha1.Sum([]byte(command[1])), found[1]))
}

// number asks for an integer. Nil counts as 0, and so does an error, which
// miniredis is about to give to the command itself.
func (c call) number(command ...string) (n int64, ok bool) {
	text, found := c.ask(command...).Text()
	if !found {
		return 0, true
	}
	return integer(text)
}

// integer parses a number as strictly as Redis does, so it refuses "01" and "+1".
func integer(text string) (n int64, ok bool) {
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil && strconv.FormatInt(n, 10) == text
}
