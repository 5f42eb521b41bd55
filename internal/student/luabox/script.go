package luabox

import (
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// chunkName is what Redis calls a script in its errors.
const chunkName = "user_script"

// script is one run of a script, in the child, from its start to its next step.
type script struct {
	scriptCall
	state        *lua.LState
	line         atomic.Int64 // also read by the watchdog
	instructions int
	calls        int
	callError    string // what the latest redis.call that failed has raised
	// stoppedAt is the step, once it is known. Every later instruction raises an
	// error, so the script unwinds even through pcall.
	stoppedAt *step
}

func newScript(call scriptCall) *script {
	return &script{scriptCall: call, state: lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxDepth, MinimizeStackMemory: true,
		RegistrySize: 256, RegistryGrowStep: 1024, RegistryMaxSize: 64 << 10,
	})}
}

func (s *script) run() step {
	main, refusal := s.compile()
	if refusal != nil {
		return *refusal
	}
	main.Env = s.globals()
	s.state.SetContext(meter{context.Background(), s})
	s.state.Push(main)
	err := s.state.PCall(0, 1, nil)
	if s.stoppedAt != nil {
		return *s.stoppedAt
	}
	if failure, failed := errors.AsType[*lua.ApiError](err); failed {
		return s.failedStep(failure.Object)
	}
	var reply strings.Builder
	if !writeReply(&reply, s.state.Get(-1)) {
		return s.stepHere(step{Problem: problem{Kind: tooLarge}})
	}
	return step{Reply: keyspace.Reply(reply.String())}
}

// recent has the latest scripts, compiled, since each is run again for every step.
var recent, _ = lru.New[string, *lua.FunctionProto](8) // it fails only for a size below 1

func (s *script) compile() (*lua.LFunction, *step) {
	if compiled, found := recent.Get(s.Source); found {
		return s.state.NewFunctionFromProto(compiled), nil
	}
	source, refusal := toGopherLua(s.Source)
	if refusal != nil {
		return nil, refusal
	}
	chunk, err := parse.Parse(strings.NewReader(source), chunkName)
	if err != nil {
		return nil, new(syntaxStep(source, err))
	}
	convertOperands(reflect.ValueOf(chunk))
	compiled, err := lua.Compile(chunk, chunkName)
	if err != nil {
		return nil, new(syntaxStep(source, err))
	}
	recent.Add(s.Source, compiled)
	return s.state.NewFunctionFromProto(compiled), nil
}

// meter counts a script's instructions. gopher-lua has no hook for that, but it
// asks its context whether it is done before each one.
type meter struct {
	context.Context
	script *script
}

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

func (m meter) Err() error { return context.Canceled }

func (m meter) Done() <-chan struct{} {
	s := m.script
	if s.stoppedAt != nil {
		return closed
	}
	if frame, ok := s.state.GetStack(0); ok {
		// The return that the compiler adds at a function's end is on no line of the source.
		if _, err := s.state.GetInfo("l", frame, nil); err == nil && frame.CurrentLine > 0 {
			s.line.Store(int64(frame.CurrentLine))
		}
	}
	if s.instructions++; s.instructions > maxInstructions {
		s.stoppedAt = new(s.stepHere(step{Problem: problem{Kind: endlessLoop}}))
	}
	return nil
}

func (s *script) stepHere(next step) step {
	next.Line = int(s.line.Load())
	return next
}

// stop ends the run from inside a function that Lua called. It does not return.
func (s *script) stop(next step) int {
	if s.stoppedAt == nil {
		s.stoppedAt = new(s.stepHere(next))
	}
	s.state.RaiseError("stopped")
	return 0
}

func (s *script) refuse(kind problemKind, name string) int {
	return s.stop(step{Problem: problem{kind, name}})
}

var overflow = regexp.MustCompile(`(stack|registry) overflow$`)

// failedStep words an error that the script did not catch as Redis 7 does.
func (s *script) failedStep(raised lua.LValue) step {
	message := "ERR " + toString(raised)
	if table, ok := raised.(*lua.LTable); ok {
		message = "ERR unknown error"
		if text, ok := table.RawGetString("err").(lua.LString); ok {
			message = string(text)
		}
	} else if raised == lua.LString(s.callError) && s.callError != "" {
		message = s.callError
	}
	switch {
	case overflow.MatchString(message):
		return s.stepHere(step{Problem: problem{Kind: tooDeep}})
	case len(message) > maxBytes:
		return s.stepHere(step{Problem: problem{Kind: tooLarge}})
	}
	return step{Reply: keyspace.ErrorReply(fmt.Sprintf("%s script: %x, on @%s:%d.", message, sha1.Sum([]byte(s.Source)), chunkName, s.line.Load()))}
}

var (
	stringOrComment = regexp.MustCompile(`"[^"]*"|'[^']*'|--.*`)
	// foreignSymbol is what comes from Go or Java, or from a Chinese keyboard.
	foreignSymbol = regexp.MustCompile(`!=?|&&|\|\||//|[^\x00-\x7f]`)
)

func syntaxStep(source string, err error) step {
	lines := strings.Split(strings.TrimRight(source, "\r\n"), "\n")
	if mistake, ok := errors.AsType[*lua.CompileError](err); ok {
		return step{Problem: problem{badSyntax, mistake.Message}, Line: mistake.Line}
	}
	mistake, ok := errors.AsType[*parse.Error](err)
	if !ok || mistake.Pos.Line < 1 || mistake.Pos.Line > len(lines) {
		return step{Problem: problem{Kind: unfinished}, Line: len(lines)}
	}
	line := mistake.Pos.Line
	if symbol := foreignSymbol.FindString(stringOrComment.ReplaceAllString(lines[line-1], "")); symbol != "" {
		return step{Problem: problem{notLua, symbol}, Line: line}
	}
	return step{Problem: problem{badSyntax, mistake.Token}, Line: line}
}
