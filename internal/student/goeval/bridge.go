package goeval

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/tools/go/ssa"
)

// nativeFuel is what a call out of the evaluator costs, beside its data.
const nativeFuel = 100

var (
	threadType   = reflect.TypeFor[*thread]()
	contextType  = reflect.TypeFor[context.Context]()
	errorType    = reflect.TypeFor[error]()
	commandType  = reflect.TypeFor[redis.Cmder]()
	pipelineType = reflect.TypeFor[*redis.Pipeline]()
	timeType     = reflect.TypeFor[time.Time]()
)

// native finds the body of a function that has none in its source.
func (l *linker) native(source *ssa.Function) native {
	name := source.String()
	if body := intrinsics[name]; body != nil {
		l.program.isRandom = l.program.isRandom || name == hostPath+".Draw"
		return body
	}
	target, ok := library().real[name]
	if !ok {
		l.refuse(unsupported, source.Name())
	}
	spreads := !strings.HasPrefix(source.Name(), "Do") // Do and DoRaw take their words as they are
	if !strings.HasPrefix(name, "(*"+redisPath+".pipeline)") {
		return func(t *thread, args, results []cell) {
			t.callReal(exporter{thread: t, spreads: spreads}, target, args, results)
		}
	}
	reply := l.boxed(source.Signature.Results().At(0).Type())
	return func(t *thread, args, results []cell) {
		t.callReal(exporter{thread: t, spreads: spreads, queues: true}, target, args, results)
		t.enqueue(args[0], reply, results[0])
	}
}

// callReal calls a compiled function. Each of its results takes one cell.
// Only copies cross over, so neither side can change the other's memory.
func (t *thread) callReal(x exporter, target reflect.Value, args, results []cell) {
	fn := target.Type()
	in := make([]reflect.Value, fn.NumIn())
	for i := range in {
		if fn.In(i) == threadType {
			in[i] = reflect.ValueOf(t)
			continue
		}
		// go-redis takes a slice or a map in place of a command's last words.
		x.spreading = x.spreads && fn.IsVariadic() && i == len(in)-1 && args[0].slice().len == 1
		in[i], args = x.value(fn.In(i), args), args[cellsOf(fn.In(i)):]
	}
	var out []reflect.Value
	x.call(func() { out = t.rethrow(target, in) })
	for _, command := range x.commands {
		t.describe(command)
	}
	for i, result := range out {
		if results[i] = t.fromGo(result); x.sends && x.connection != nil {
			x.connection.note(result)
		}
	}
	t.pauseIfAtStock()
}

// cellsOf counts the cells of a type that can cross over.
func cellsOf(typ reflect.Type) (cells int) {
	if !isOptions(typ) {
		return 1
	}
	for f := range typ.Fields() {
		cells += cellsOf(f.Type)
	}
	return cells
}

func isOptions(typ reflect.Type) bool { return slices.Contains(optionTypes, typ) }

// rethrow makes a compiled function's panic the code's own, as it would be under go run.
func (t *thread) rethrow(target reflect.Value, in []reflect.Value) []reflect.Value {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case string:
			t.throwString(cause)
		case runtime.Error:
			t.throwText(cause.Error())
		default:
			panic(cause)
		}
	}()
	if target.Type().IsVariadic() {
		return target.CallSlice(in)
	}
	return target.Call(in)
}

// fromGo copies a compiled function's result.
func (t *thread) fromGo(v reflect.Value) cell {
	switch kind := v.Kind(); {
	case v.Type() == timeType:
		if at := v.Interface().(time.Time); !at.IsZero() {
			return cell{ref: at}
		}
		return cell{}
	case kind == reflect.Bool:
		return boolCell(v.Bool())
	case kind == reflect.String:
		return t.newString(v.String())
	case v.CanInt():
		return cell{n: v.Int()}
	case v.CanUint():
		return cell{n: int64(v.Uint())}
	case v.CanFloat():
		return floatCell(v.Float())
	case v.IsNil():
		return cell{}
	case v.Type() == errorType:
		return t.importError(v.Interface().(error))
	case kind == reflect.Interface:
		return t.importReply(v.Elem())
	case v.Type() == reflect.TypeFor[[]redis.Z]():
		s := t.newSlice(2, v.Len(), v.Len())
		for i := range v.Len() {
			s.array.cells[2*i], s.array.cells[2*i+1] = t.fromGo(v.Index(i).Field(0)), t.fromGo(v.Index(i).Field(1))
		}
		return s.cell()
	case kind == reflect.Slice:
		s := t.newSlice(1, v.Len(), v.Len())
		for i := range v.Len() {
			s.array.cells[i] = t.fromGo(v.Index(i))
		}
		return s.cell()
	case kind == reflect.Map:
		fields, m := v.Interface().(map[string]string), &table{}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			t.put(m, t.program.known.text, []cell{t.newString(name)}, []cell{t.newString(fields[name])})
		}
		return cell{ref: m}
	default:
		return t.newHandle(v.Interface())
	}
}

// importReply copies one of the values that go-redis reads a reply into.
func (t *thread) importReply(v reflect.Value) cell {
	defer t.ascend(t.descend())
	known := &t.program.known
	switch reply := v.Interface().(type) {
	case error:
		return t.importError(reply)
	case int64:
		return t.newBox(known.integer, t.fromGo(v))
	case []any:
		return t.newBox(known.list, t.fromGo(v))
	default:
		return t.newBox(known.text, t.newString(fmt.Sprint(reply)))
	}
}

func (t *thread) importError(err error) cell {
	if err == nil {
		return cell{}
	}
	if _, fromRedis := errors.AsType[redis.Error](err); fromRedis {
		return t.newBox(t.program.known.replyError, t.newString(err.Error()))
	}
	if timed, ok := err.(net.Error); ok { //nolint:errorlint // what it wraps is imported when the code unwraps it
		temporary := timed.Temporary() //nolint:staticcheck // the code may still ask
		return t.newBox(t.program.known.netError, cell{ref: err}, t.newString(err.Error()), boolCell(timed.Timeout()), boolCell(temporary))
	}
	return t.newBox(t.program.known.hostError, cell{ref: err}, t.newString(err.Error()))
}
