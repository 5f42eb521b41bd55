package goeval

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// linker lowers all that can be reached from a program's entry points. The
// Program keeps none of it, and so needs neither go/types nor go/ssa to run.
type linker struct {
	ssa     *ssa.Program
	program *Program

	types     typeutil.Map // of *rtype
	goTypes   []types.Type // by rtype.id
	functions map[*ssa.Function]*function
	bound     map[methodValue]*ssa.Function
	globals   map[*ssa.Global]int
	// uncalled has, by a method's id, the work of lowering it for each type, until some code calls it through an interface.
	uncalled map[string][]func()
	called   map[string]bool
	queue    []func()
	spent    int
	pos      token.Pos // the latest place in the student's files, which refusals name
}

// later queues work, so that a long chain of functions or types takes no deep recursion.
func (l *linker) later(work func()) {
	pos := l.pos
	l.queue = append(l.queue, func() {
		l.pos = pos
		work()
	})
}

// whenCalled puts off the work for a method. Most of go-redis's are never called, and so never lowered.
func (l *linker) whenCalled(id string, work func()) {
	if l.called[id] {
		work()
	} else {
		l.uncalled[id] = append(l.uncalled[id], work)
	}
}

func (l *linker) noteCalled(id string) {
	for _, work := range l.uncalled[id] {
		l.later(work)
	}
	l.called[id], l.uncalled[id] = true, nil
}

func (l *linker) finish() {
	for len(l.queue) > 0 {
		next := l.queue[0]
		l.queue = l.queue[1:]
		next() // which may add to the queue
	}
}

func (l *linker) spend(amount int) {
	if l.spent += amount; l.spent > maxLowered {
		l.refuse(tooComplex)
	}
}

func (l *linker) refuse(why reason, details ...string) {
	panic(source.Problems{why.at(l.program.files.position(l.pos), details...)})
}

// function returns a function's lowered form, whose steps are filled in later.
func (l *linker) function(code *ssa.Function) *function {
	code = l.canonical(code)
	if fn := l.functions[code]; fn != nil {
		return fn
	}
	fn := &function{id: len(l.functions), line: l.program.files.line(code.Pos()), results: l.rtype(code.Signature.Results()).size}
	for _, param := range code.Params {
		fn.params += l.rtype(param.Type()).size
	}
	l.functions[code] = fn
	if code.Blocks == nil {
		fn.registers, fn.native = fn.params, l.native(code)
		return fn
	}
	fn.wrapper = code.Syntax() == nil
	l.later(func() { l.lower(code, fn) })
	return fn
}

// methodValue is what x.Method names, apart from x itself.
type methodValue struct {
	method   types.Object
	receiver *rtype
}

// canonical returns one function for all the uses of a method as a value. go/ssa
// writes one for each, which would make two timers that call the same method differ.
func (l *linker) canonical(code *ssa.Function) *ssa.Function {
	if !strings.HasSuffix(code.Name(), "$bound") {
		return code
	}
	key := methodValue{code.Object(), l.rtype(code.FreeVars[0].Type())}
	if l.bound[key] == nil {
		l.bound[key] = code
	}
	return l.bound[key]
}

func (l *linker) global(g *ssa.Global) int {
	index, known := l.globals[g]
	if !known {
		index = len(l.globals)
		l.globals[g] = index
		l.program.globalSizes = append(l.program.globalSizes, l.rtype(pointee(g.Type())).size)
	}
	return index
}

func pointee(pointer types.Type) types.Type { return pointer.Underlying().(*types.Pointer).Elem() }

// knownTypes are those that the evaluator itself puts into interfaces, or looks for.
type knownTypes struct {
	runtimeError, hostError, netError, replyError *rtype
	text, integer, list, duration, time           *rtype
	textMethod                                    *rtype // func() string
}

func (l *linker) knownTypes() knownTypes {
	named := func(path, name string) types.Type { return l.ssa.ImportedPackage(path).Type(name).Type() }
	text := types.NewTuple(types.NewParam(token.NoPos, nil, "", types.Typ[types.String]))
	return knownTypes{
		runtimeError: l.boxed(named(hostPath, "RuntimeError")),
		hostError:    l.boxed(named(hostPath, "Error")),
		netError:     l.boxed(named(hostPath, "NetError")),
		replyError:   l.boxed(named(hostPath, "RedisError")),
		text:         l.boxed(types.Typ[types.String]),
		integer:      l.boxed(types.Typ[types.Int64]),
		duration:     l.rtype(named("time", "Duration")),
		time:         l.rtype(named("time", "Time")),
		list:         l.boxed(types.NewSlice(types.Universe.Lookup("any").Type())),
		textMethod:   l.rtype(types.NewSignatureType(nil, nil, nil, nil, text, false)),
	}
}
