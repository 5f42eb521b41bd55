package goeval

import (
	"go/token"
	"go/types"
	"reflect"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"
)

// expression lowers an instruction that computes a value into the registers to.
func (w *lowering) expression(v ssa.Value, to span) func(*frame) {
	switch v := v.(type) {
	case *ssa.Alloc:
		if array := madeArray(v); array != nil {
			size, length := w.rtype(array.Elem()).size, int(min(array.Len(), maxSlice+1))
			return func(f *frame) { f.regs[to.at] = f.newSlice(size, length, length).cell() }
		}
		size := w.rtype(pointee(v.Type())).size
		return func(f *frame) { f.regs[to.at] = cell{ref: f.newObject(size)} }
	case *ssa.UnOp:
		return w.unary(v, to)
	case *ssa.BinOp:
		return w.binary(v, to.at)
	case *ssa.ChangeType:
		return move(to, w.register(v.X))
	case *ssa.ChangeInterface:
		return move(to, w.register(v.X))
	case *ssa.Extract:
		return move(to, w.register(v.Tuple)+w.typeOf(v.Tuple).fields[v.Index].offset)
	case *ssa.Field:
		return move(to, w.register(v.X)+w.typeOf(v.X).fields[v.Field].offset)
	case *ssa.FieldAddr:
		x, offset := w.register(v.X), int64(w.rtype(pointee(v.X.Type())).fields[v.Field].offset)
		return func(f *frame) {
			p := f.notNil(f.regs[x])
			f.regs[to.at] = cell{p.n + offset, p.ref}
		}
	case *ssa.Convert:
		x, convert := w.register(v.X), w.conversion(v.X.Type(), v.Type())
		return func(f *frame) { f.regs[to.at] = convert(f.thread, f.regs[x]) }
	case *ssa.MakeInterface:
		x, typ := w.place(v.X), w.boxed(v.X.Type())
		return func(f *frame) { f.regs[to.at] = f.newBox(typ, f.at(x)...) }
	case *ssa.TypeAssert:
		return w.typeAssert(v, to)
	case *ssa.MakeClosure:
		return w.makeClosure(v, to.at)
	case *ssa.MakeMap:
		return func(f *frame) {
			f.allocate(entryBytes)
			f.regs[to.at] = cell{ref: &table{}}
		}
	case *ssa.Lookup:
		return w.lookup(v, to)
	case *ssa.Range:
		return w.startRange(v, to.at)
	case *ssa.Next:
		return w.next(v, to)
	case *ssa.Select:
		return w.selectCase(v, to)
	case *ssa.MakeChan:
		size := w.register(v.Size)
		return func(f *frame) { f.regs[to.at] = f.newChannel(int(f.regs[size].n)) }
	default:
		return w.indexing(v, to)
	}
}

func move(to span, from int) func(*frame) {
	return func(f *frame) { copy(f.at(to), f.regs[from:]) }
}

func (w *lowering) unary(v *ssa.UnOp, to span) func(*frame) {
	x, typ := w.register(v.X), w.typeOf(v)
	switch {
	case v.Op == token.MUL:
		return func(f *frame) { copy(f.at(to), f.notNil(f.regs[x]).pointee(to.size)) }
	case v.Op == token.NOT:
		return func(f *frame) { f.regs[to.at].n = 1 - f.regs[x].n }
	case v.Op == token.XOR:
		return func(f *frame) { f.regs[to.at].n = typ.wrap(^f.regs[x].n) }
	case v.Op == token.ARROW:
		return w.receive(v, to)
	case typ.floating():
		return func(f *frame) { f.regs[to.at] = floatCell(-f.regs[x].float()) }
	default:
		return func(f *frame) { f.regs[to.at].n = typ.wrap(-f.regs[x].n) }
	}
}

func (w *lowering) makeClosure(v *ssa.MakeClosure, to int) func(*frame) {
	fn, bindings, size := w.function(v.Fn.(*ssa.Function)), w.placeAll(v.Bindings), 0
	for _, s := range bindings {
		size += s.size
	}
	return func(f *frame) {
		f.allocate(headerBytes + size*cellBytes)
		c := &closure{fn: fn, free: make([]cell, size)}
		f.gather(c.free, bindings)
		f.regs[to] = cell{ref: c}
	}
}

// assert returns an interface's value as the wanted type, if it has that type.
func assert(x cell, wanted *rtype) ([]cell, bool) {
	switch b := x.box(); {
	case b == nil:
		return nil, false
	case wanted.kind == reflect.Interface:
		return []cell{x}, b.typ.missingMethod(wanted) == ""
	default:
		return b.cells, b.typ == wanted
	}
}

func (w *lowering) typeAssert(v *ssa.TypeAssert, to span) func(*frame) {
	x, from, wanted, commaOK := w.register(v.X), w.typeOf(v.X), w.rtype(v.AssertedType), v.CommaOk
	return func(f *frame) {
		f.spend(len(wanted.methods))
		value, ok := assert(f.regs[x], wanted)
		switch b := f.regs[x].box(); {
		case ok || commaOK:
			deliver(f.at(to), value, ok, commaOK)
		case b == nil:
			f.throwText("interface conversion: " + from.name + " is nil, not " + wanted.name)
		case wanted.kind == reflect.Interface:
			f.throwText("interface conversion: " + b.typ.name + " is not " + wanted.name + ": missing method " + b.typ.missingMethod(wanted))
		default:
			f.throwText("interface conversion: " + from.name + " is " + b.typ.name + ", not " + wanted.name)
		}
	}
}

// deliver stores a value that may not have been found, and with commaOK whether it was.
func deliver(to, value []cell, found, commaOK bool) {
	if clear(to); !found {
		return
	}
	if copy(to, value); commaOK {
		to[len(to)-1].n = 1
	}
}

func (w *lowering) lookup(v *ssa.Lookup, to span) func(*frame) {
	m, typ, key, commaOK := w.register(v.X), w.typeOf(v.X), w.place(v.Index), v.CommaOk
	if typ.kind == reflect.String {
		return w.indexString(v.X, v.Index, to.at)
	}
	return func(f *frame) {
		if e, _ := f.find(f.regs[m].table(), typ.key, f.at(key)); e != nil {
			deliver(f.at(to), e.value, true, commaOK)
		} else {
			clear(f.at(to))
		}
	}
}

// startRange keeps a range over a string as the string and an offset, and one over a map as a cursor.
func (w *lowering) startRange(v *ssa.Range, to int) func(*frame) {
	x := w.register(v.X)
	return func(f *frame) {
		if f.regs[to] = f.regs[x]; f.regs[x].table() != nil {
			m := f.regs[x].table()
			f.regs[to].ref = &cursor{table: m, end: m.added}
		}
	}
}

func (w *lowering) next(v *ssa.Next, to span) func(*frame) {
	iterator, parts := w.register(v.Iter), w.typeOf(v).fields
	if v.IsString {
		return func(f *frame) {
			at := &f.regs[iterator]
			r, width := utf8.DecodeRuneInString(at.text()[at.n:])
			copy(f.at(to), []cell{boolCell(width > 0), {n: at.n}, {n: int64(r)}})
			at.n += int64(width)
		}
	}
	key, value := span{to.at + parts[1].offset, parts[1].typ.size}, span{to.at + parts[2].offset, parts[2].typ.size}
	return func(f *frame) {
		clear(f.at(to))
		if c, ok := f.regs[iterator].ref.(*cursor); ok {
			if e := c.advance(); e != nil {
				f.regs[to.at].n = 1
				copy(f.at(key), e.key)
				copy(f.at(value), e.value)
			}
		}
	}
}

func (w *lowering) conversion(fromType, toType types.Type) func(*thread, cell) cell {
	switch from, to := w.rtype(fromType), w.rtype(toType); {
	case from.kind == reflect.Slice || to.kind == reflect.Slice:
		if from.kind == reflect.Slice {
			return toString(w.rtype(elementOf(fromType)))
		}
		return fromString(w.rtype(elementOf(toType)))
	case from.kind == reflect.String:
		return func(_ *thread, x cell) cell { return x }
	case to.kind == reflect.String:
		return func(_ *thread, x cell) cell {
			if x.n != int64(rune(x.n)) {
				x.n = utf8.RuneError
			}
			return stringCell(string(rune(x.n)))
		}
	case from.floating() && to.floating():
		return func(_ *thread, x cell) cell { return to.round(x.float()) }
	case from.floating() && to.unsigned():
		return func(_ *thread, x cell) cell { return cell{n: to.wrap(int64(uint64(x.float())))} }
	case from.floating():
		return func(_ *thread, x cell) cell { return cell{n: to.wrap(int64(x.float()))} }
	case to.floating() && from.unsigned():
		return func(_ *thread, x cell) cell { return toFloat(to, uint64(x.n)) }
	case to.floating():
		return func(_ *thread, x cell) cell { return toFloat(to, x.n) }
	default:
		return func(_ *thread, x cell) cell { return cell{n: to.wrap(x.n)} }
	}
}

// toFloat rounds only once, which a float32 by way of a float64 would not.
func toFloat[T int64 | uint64](to *rtype, n T) cell {
	if to.kind == reflect.Float32 {
		return floatCell(float64(float32(n)))
	}
	return floatCell(float64(n))
}

// toString converts from a slice of bytes or of runes.
func toString(element *rtype) func(*thread, cell) cell {
	return func(t *thread, x cell) cell {
		t.allocateText(x.slice().len)
		if element.kind == reflect.Uint8 {
			return stringCell(string(x.slice().bytes()))
		}
		var text strings.Builder
		for _, r := range x.slice().cells(1) {
			text.WriteRune(rune(r.n))
		}
		return t.newString(text.String())
	}
}

func fromString(element *rtype) func(*thread, cell) cell {
	if element.kind == reflect.Uint8 {
		return func(t *thread, x cell) cell { return sliceOf(t, []byte(x.text()), numberCell) }
	}
	return func(t *thread, x cell) cell { return sliceOf(t, []rune(x.text()), numberCell) }
}

func numberCell[T byte | rune](n T) cell { return cell{n: int64(n)} }
