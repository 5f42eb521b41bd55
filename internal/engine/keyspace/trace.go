package keyspace

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A traced script is the body of a function that is handed a stand-in for redis.
// It stays on its own lines, and the tracer follows it.
const tracerHead = "local function script(redis, ...) "

//go:embed trace.lua
var tracerTail string

var (
	shebang     = regexp.MustCompile(`^#!.*\n`)
	publishWord = regexp.MustCompile(`(?i)publish`)
)

// MayPublish reports whether an EVAL names PUBLISH, in its script or, as Redisson's
// do, among its arguments. A server must run such a one with Muted.
func MayPublish(command []string) bool {
	return len(command) > 1 && !strings.HasSuffix(command[1], tracerTail) && slices.ContainsFunc(command, publishWord.MatchString)
}

// Muted runs one of the course's own scripts so that its messages come back in the
// Result, and reach no channel on the server.
func Muted(ctx context.Context, redis Redis, keys Keys, command []string) (Result, error) {
	result, _, err := trace(ctx, redis, keys, command)
	return result, err
}

// trace is Muted, and also returns the commands that the script sent.
func trace(ctx context.Context, redis Redis, keys Keys, command []string) (result Result, sent [][]string, err error) {
	if len(command) < 2 {
		result, err = redis.Apply(ctx, keys, command)
		return result, nil, err
	}
	traced := slices.Clone(command)
	firstLine := shebang.FindString(command[1])
	traced[1] = firstLine + tracerHead + command[1][len(firstLine):] + tracerTail
	if result, err = redis.Apply(ctx, keys, traced); err != nil {
		return Result{}, nil, err
	}
	finished := false
	if parts, _ := result.Reply.Items(); len(parts) == 3 { // or else it did not compile
		if sent, err = readCommands(parts[0], declaredKeys(command).names(command)); err != nil {
			return Result{}, nil, err
		}
		finished = parts[1] != NilReply
		result.Reply, result.Published = scriptReply(parts[2], finished), messagesOf(sent)
	}
	if !finished && result.Published == nil {
		// Redis's own error has the script's hash and line, which the tracer has changed.
		result, err = redis.Apply(ctx, keys, command)
	}
	return result, sent, err
}

// readCommands reads the tracer's list, and refuses what cannot be run with time frozen.
func readCommands(list Reply, declared []string) (commands [][]string, err error) {
	v, _, _ := parseValue(string(list))
	for _, words := range v.items {
		var command []string
		for _, word := range words.items {
			command = append(command, strings.ReplaceAll(word.text, Prefix, ""))
		}
		row, err := Lookup(command)
		if err != nil {
			return nil, fmt.Errorf("in a script: %w", err)
		}
		if !row.InScripts() {
			return nil, fmt.Errorf("%w: a script sends %s", ErrUnsupported, row.Name)
		}
		for _, i := range row.keys(command).indexes() {
			if !slices.Contains(declared, command[i]) || !strings.HasPrefix(words.items[i].text, Prefix) {
				return nil, fmt.Errorf("%w: a script uses the key %s, and does not take it from KEYS", ErrUnsupported, Quote(command[i]))
			}
		}
		commands = append(commands, command)
	}
	return commands, nil
}

// scriptReply turns what a traced script returned, or raised, into its reply.
func scriptReply(reply Reply, finished bool) Reply {
	if message, raisedText := reply.Text(); raisedText && !finished {
		reply = ErrorReply(message)
	}
	return reply.WithoutPrefix()
}

func messagesOf(commands [][]string) (messages []Message) {
	for _, command := range commands {
		messages = append(messages, Outcome(nil, command, IntegerReply(0), nil).Published...)
	}
	return messages
}
