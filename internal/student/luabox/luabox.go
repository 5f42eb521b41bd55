// Package luabox is the Redis for code that cannot be trusted: a student's lock,
// or a script typed at the console.
//
// A script runs in a child process, in a new Lua state that holds only the names
// in globals.go. It is given no keys. What it does next depends only on the replies
// that it has had, so the parent asks "after these replies, what is your next
// step?", runs that command itself, and asks again. The answers are remembered, so
// a search that runs one script a million times starts Lua a few dozen times.
package luabox

import (
	"context"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// The limits on one run of a script. docs/lua.md states them.
const (
	maxInstructions = 200_000
	maxCalls        = 100 // of redis.call and redis.pcall
	maxDepth        = 200
	maxMemory       = 32 << 20
	// maxBytes is for a command, for a reply, and for all the keys of a node together.
	maxBytes = 64 << 10
)

// Every student shares these. They hold only the results of pure functions, found
// by their whole input, so one student's script cannot change what another's gets.
var (
	children = newPool()
	commands = keyspace.NewCache(children)
	steps    = newStepCache(children)
)

// New returns a Redis that runs every command in a child process. It also takes
// KEYS. It caches its own results: a keyspace.Cache in front of it would hide from
// a script the keys that it uses without declaring them.
//
// A script or command that cannot be run, or had to be stopped, gives source.Problems.
// If its child dies, cannot start or runs out of time, the error is a *notjudged.Error.
// The files are only for naming the one that a script came from.
func New(files ...source.File) keyspace.Redis { return sandbox{files} }

type sandbox struct{ files []source.File }

func (s sandbox) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	result, _, err := s.run(ctx, keys, command, false)
	return result, err
}

// Trace opens a script up: it returns each command that an EVAL sends when it meets
// the keys, with its line, its reply and the keys after it. Any other command has none.
func Trace(ctx context.Context, keys keyspace.Keys, command []string) ([]keyspace.Call, error) {
	_, calls, err := sandbox{}.run(ctx, keys, command, true)
	return calls, err
}

func (s sandbox) run(ctx context.Context, keys keyspace.Keys, command []string, traced bool) (keyspace.Result, []keyspace.Call, error) {
	if sizeOf(command) > maxBytes {
		return keyspace.Result{}, nil, problem{Kind: tooLarge}.at("", 0)
	}
	if row, err := keyspace.Lookup(command); err == nil && row.Script {
		if !row.Fits(command) {
			return keyspace.Result{Reply: row.Misfit(), Keys: keys}, nil, nil
		}
		return s.eval(ctx, keys, command, traced)
	}
	result, refusal, err := applyPlain(ctx, keys, command)
	if refusal.Kind != "" {
		err = refusal.at("", 0)
	}
	return result, nil, err
}

func (s sandbox) eval(ctx context.Context, before keyspace.Keys, command []string, traced bool) (keyspace.Result, []keyspace.Call, error) {
	call, mistake := parseEval(command)
	if mistake != "" {
		return keyspace.Result{Reply: keyspace.ErrorReply(mistake), Keys: before}, nil, nil
	}
	var calls []keyspace.Call
	parts := make([]keyspace.Result, 0, 8) // enough for most scripts, on the stack
	for keys := before; ; {
		next, err := steps.next(ctx, call)
		switch {
		case err != nil:
			return keyspace.Result{}, nil, err
		case next.Problem.Kind != "":
			return keyspace.Result{}, nil, s.errorAt(call.Source, next.Line, next.Problem)
		case next.Command == nil:
			return keyspace.Together(before, parts, s.nameFile(call.Source, next.Reply)), calls, nil
		}
		result, refusal, err := applyPlain(ctx, keys, next.Command)
		if refusal.Kind != "" {
			err = s.errorAt(call.Source, next.Line, refusal)
		}
		if err != nil {
			return keyspace.Result{}, nil, err
		}
		if traced {
			inner := keyspace.Call{Line: next.Line, Command: next.Command, Result: result}
			inner.Keys = inner.Keys.WithOwnersOf(before)
			calls = append(calls, inner)
		}
		keys, call.Replies, parts = result.Keys, append(call.Replies, result.Reply), append(parts, result)
	}
}

// parseEval splits EVAL source numkeys KEYS... ARGV..., or says what Redis would find wrong.
func parseEval(command []string) (call scriptCall, mistake string) {
	rest := command[3:]
	switch count, err := strconv.Atoi(command[2]); {
	case err != nil || strconv.Itoa(count) != command[2]:
		return call, "ERR value is not an integer or out of range"
	case count > len(rest):
		return call, "ERR Number of keys can't be greater than number of args"
	case count < 0:
		return call, "ERR Number of keys can't be negative"
	default:
		return scriptCall{Source: command[1], Keys: rest[:count], Args: rest[count:]}, ""
	}
}

// applyPlain runs a command that a script may send.
func applyPlain(ctx context.Context, keys keyspace.Keys, command []string) (result keyspace.Result, refusal problem, err error) {
	row, err := keyspace.Lookup(command)
	if err == nil && slices.Contains(command, keyspace.ReservedKey) {
		_, err = keyspace.KeyNames(command)
	}
	switch {
	case errors.Is(err, keyspace.ErrReserved):
		return result, problem{reservedKey, keyspace.ReservedKey}, nil
	case errors.Is(err, keyspace.ErrClock):
		return result, problem{serverClock, strings.ToUpper(command[0])}, nil
	case err != nil:
		return result, problem{unknownCommand, strings.Join(command[:min(1, len(command))], "")}, nil //nolint:nilerr // the refusal says it in words
	case !row.InScripts():
		return result, problem{notInScripts, row.Name}, nil
	case row.Runs == keyspace.InSandbox && !row.Fits(command):
		return keyspace.Result{Reply: row.Misfit(), Keys: keys}, refusal, nil
	case row.Runs == keyspace.InSandbox:
		return keyspace.Result{Reply: listKeys(keys, command[1]), Keys: keys}, refusal, nil
	}
	if result, err = commands.Apply(ctx, keys, command); sizeOfKeys(result.Keys) > maxBytes {
		return result, problem{Kind: tooLarge}, nil
	}
	return result, refusal, err
}

// listKeys answers KEYS. It needs no Redis, since the keys are all here.
func listKeys(keys keyspace.Keys, pattern string) keyspace.Reply {
	// path.Match reads Redis's patterns, except that its * stops at a slash.
	hideSlashes := strings.NewReplacer("/", "\x00").Replace
	var names []keyspace.Reply
	for _, key := range keys {
		if matches, _ := path.Match(hideSlashes(pattern), hideSlashes(key.Name)); matches {
			names = append(names, keyspace.BulkReply(key.Name))
		}
	}
	return keyspace.ArrayReply(names...)
}

func sizeOf[Text ~string](texts []Text) (size int) {
	for _, text := range texts {
		size += len(text) + 1
	}
	return size
}

func sizeOfKeys(keys keyspace.Keys) (size int) {
	for _, key := range keys {
		size += key.Size()
	}
	return size
}
