package keyspace

import (
	"regexp"
	"strconv"
	"strings"
)

// These are the rules that the table's rows name.

func always([]string) bool { return true }

func hasDeadline(command []string) bool { return hasOption(command, "EXAT", "PXAT") }

func comparesTTLs(command []string) bool { return hasOption(command, "GT", "LT") }

var ttlWordInScript = regexp.MustCompile(`(?i)["'\[](p?ttl|p?expiretime|gt|lt)["'\]]`)

func scriptReadsTTL(command []string) bool {
	return len(command) > 1 && ttlWordInScript.MatchString(command[1]) ||
		hasOption(command, "TTL", "PTTL", "GT", "LT") // handed in through ARGV
}

func unlessRefused([]string, value) bool { return true }

func ifPositive(_ []string, reply value) bool {
	n, _ := strconv.Atoi(reply.text)
	return n > 0
}

func setWrote(command []string, reply value) bool {
	if !hasOption(command, "GET") {
		return reply.kind != kindNil
	}
	existed := reply.kind != kindNil
	return existed && !hasOption(command, "NX") || !existed && !hasOption(command, "XX")
}

func getexWrote(command []string, reply value) bool {
	return reply.kind != kindNil && hasOption(command, "EX", "PX")
}

// zaddWrote leaves a changed score to show in the keys. An equal one is no write.
func zaddWrote(command []string, reply value) bool {
	return reply.kind == kindInteger && ifPositive(command, reply)
}

func zincrbyWrote(command []string, _ value) bool {
	by, _ := strconv.ParseFloat(command[2], 64)
	return by != 0
}

// hasOption reports whether a command has one of the options. It skips the key
// and SET's value, which may happen to spell an option.
func hasOption(command []string, options ...string) bool {
	first := 2
	if strings.EqualFold(command[0], "SET") {
		first = 3
	}
	for _, word := range command[min(first, len(command)):] {
		for _, option := range options {
			if strings.EqualFold(word, option) {
				return true
			}
		}
	}
	return false
}
