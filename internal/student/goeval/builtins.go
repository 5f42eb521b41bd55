package goeval

import (
	"cmp"
	"go/token"
	"reflect"

	"golang.org/x/tools/go/ssa"
)

// builtin makes a function of one call to a built-in, which may be deferred like any other.
func (w *lowering) builtin(b *ssa.Builtin, args []ssa.Value) *function {
	var argTypes []*rtype
	fn := &function{id: -int(w.pos), results: 1}
	for _, arg := range args {
		argTypes = append(argTypes, w.typeOf(arg))
		fn.params += w.typeOf(arg).size
	}
	if fn.registers, fn.native = fn.params, builtinBody(b.Name(), argTypes); fn.native == nil {
		w.refuse(unsupported, b.Name())
	}
	return fn
}

func builtinBody(name string, types []*rtype) native {
	switch name {
	case "len", "cap":
		length := lengthOf(types[0])
		if name == "cap" {
			length = capacityOf(types[0])
		}
		return func(_ *thread, args, results []cell) { results[0] = intCell(length(args)) }
	case "append":
		return func(t *thread, args, results []cell) {
			results[0] = t.appendTo(args[0].slice(), t.asSlice(types[1], args[1]), types[0].elem.size).cell()
		}
	case "copy":
		return func(t *thread, args, results []cell) {
			to, from, size := args[0].slice(), t.asSlice(types[1], args[1]), types[0].elem.size
			t.spend(copy(to.cells(size), from.cells(size)) / 4)
			results[0] = intCell(min(to.len, from.len))
		}
	case "close":
		return func(t *thread, args, _ []cell) { t.closeChannel(args[0].channel()) }
	case "delete":
		return func(t *thread, args, _ []cell) { t.delete(args[0].table(), types[0].key, args[1:]) }
	case "clear":
		return func(t *thread, args, _ []cell) { t.clear(types[0], args[0]) }
	case "min":
		return extreme(types[0], token.LSS, func(a, b float64) float64 { return min(a, b) })
	case "max":
		return extreme(types[0], token.GTR, func(a, b float64) float64 { return max(a, b) })
	case "panic":
		return func(t *thread, args, _ []cell) { t.panicWith(args[0]) }
	case "recover":
		return func(t *thread, _, results []cell) { results[0] = t.top.caller.recover() }
	case "print", "println":
		return func(t *thread, args, _ []cell) { t.printBuiltin(types, args, name == "println") }
	case "ssa:wrapnilchk":
		return func(t *thread, args, results []cell) { results[0] = t.notNil(args[0]) }
	case "ssa:deferstack":
		return func(*thread, []cell, []cell) {} // its only use is refused
	}
	return nil
}

func lengthOf(typ *rtype) func([]cell) int {
	switch typ.kind {
	case reflect.String:
		return func(x []cell) int { return len(x[0].text()) }
	case reflect.Slice:
		return func(x []cell) int { return x[0].slice().len }
	case reflect.Map:
		return func(x []cell) int { return len(x[0].entries()) }
	case reflect.Chan:
		return func(x []cell) int { return len(cmp.Or(x[0].channel(), &channel{}).buffer) }
	case reflect.Pointer:
		return func([]cell) int { return typ.elem.length }
	default:
		return func([]cell) int { return typ.length }
	}
}

func capacityOf(typ *rtype) func([]cell) int {
	switch typ.kind {
	case reflect.Slice:
		return func(x []cell) int { return x[0].slice().cap }
	case reflect.Chan:
		return func(x []cell) int { return cmp.Or(x[0].channel(), &channel{}).capacity }
	default:
		return lengthOf(typ)
	}
}

// entries returns a map's entries in order.
func (c cell) entries() []*entry {
	if m := c.table(); m != nil {
		return m.entries
	}
	return nil
}

// asSlice reads the second argument of append or copy, which may be a string.
func (t *thread) asSlice(typ *rtype, x cell) slice {
	if typ.kind == reflect.String {
		x = sliceOf(t, []byte(x.text()), numberCell)
	}
	return x.slice()
}

func (t *thread) appendTo(s, more slice, size int) slice {
	length := s.len + more.len
	if length > s.cap {
		grown := t.newSlice(size, s.len, max(length, 2*s.cap))
		copy(grown.cells(size), s.cells(size))
		s = grown
	}
	end := s.len * size
	s.len = length
	t.spend(copy(s.cells(size)[end:], more.cells(size)) / 4)
	return s
}

func (t *thread) clear(typ *rtype, x cell) {
	if typ.kind == reflect.Slice {
		cells := x.slice().cells(typ.elem.size)
		t.spend(len(cells) / 4)
		clear(cells)
	} else if m := x.table(); m != nil {
		m.entries, m.byHash = nil, nil
	}
}

// extreme is min or max. Floats have rules of their own, for NaN and the two zeros.
func extreme(typ *rtype, op token.Token, ofFloats func(a, b float64) float64) native {
	beats := ordering(typ, op)
	return func(t *thread, args, results []cell) {
		best := args[0]
		for _, x := range args[1:] {
			if t.spend(len(x.text()) / bytesPerFuel); typ.floating() {
				best = floatCell(ofFloats(best.float(), x.float()))
			} else if beats(x, best) {
				best = x
			}
		}
		results[0] = best
	}
}

func (t *thread) panicWith(value cell) {
	if value.ref == nil {
		t.throwText("panic called with nil argument")
	}
	t.throw(value)
}

// recover stops a panic if f is a call that the panicking function deferred.
func (f *frame) recover() cell {
	for !f.isDeferred && f.caller != nil && f.caller.fn.wrapper {
		f = f.caller
	}
	if !f.isDeferred || f.caller.panicking == nil {
		return cell{}
	}
	value := f.caller.panicking.value
	f.caller.panicking = nil
	return value
}
