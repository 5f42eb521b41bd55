package goeval

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"
)

// indexing lowers the instructions on slices, arrays and strings.
func (w *lowering) indexing(v ssa.Value, to span) func(*frame) {
	switch v := v.(type) {
	case *ssa.MakeSlice:
		return w.makeSlice(v, to.at)
	case *ssa.Slice:
		return w.reslice(v, to.at)
	case *ssa.Index:
		typ := w.typeOf(v.X)
		if typ.kind == reflect.String {
			return w.indexString(v.X, v.Index, to.at)
		}
		x, index := w.register(v.X), w.register(v.Index)
		return func(f *frame) { copy(f.at(to), f.regs[x+f.checkIndex(f.regs[index], typ.length)*to.size:]) }
	case *ssa.IndexAddr:
		view, index, size := w.view(v.X), w.register(v.Index), w.rtype(pointee(v.Type())).size
		return func(f *frame) {
			s := view(f)
			f.regs[to.at] = cell{int64(s.offset + f.checkIndex(f.regs[index], s.len)*size), s.array}
		}
	case *ssa.SliceToArrayPointer:
		x, length := w.register(v.X), w.rtype(pointee(v.Type())).length
		return func(f *frame) {
			s := f.regs[x].slice()
			if s.len < length {
				f.throwRuntime("cannot convert slice with length %d to array or pointer to array with length %d", s.len, length)
			}
			f.regs[to.at] = cell{int64(s.offset), f.regs[x].ref}
		}
	}
	w.refuse(unsupported, v.String())
	return nil
}

// view returns what reads a slice, or a pointer to an array, as a slice.
func (w *lowering) view(v ssa.Value) func(*frame) slice {
	x := w.register(v)
	if w.typeOf(v).kind == reflect.Slice {
		return func(f *frame) slice { return f.regs[x].slice() }
	}
	length := w.rtype(pointee(v.Type())).length
	return func(f *frame) slice {
		p := f.notNil(f.regs[x])
		return slice{p.ref.(*object), int(p.n), length, length}
	}
}

func (t *thread) checkIndex(index cell, length int) int {
	if index.n < 0 {
		t.throwRuntime("index out of range [%d]", index.n)
	}
	if index.n >= int64(length) {
		t.throwRuntime("index out of range [%d] with length %d", index.n, length)
	}
	return int(index.n)
}

func (w *lowering) indexString(text, index ssa.Value, to int) func(*frame) {
	x, i := w.register(text), w.register(index)
	return func(f *frame) {
		s := f.regs[x].text()
		f.regs[to] = numberCell(s[f.checkIndex(f.regs[i], len(s))])
	}
}

// madeArray returns the array that go/ssa allocates for a make with a constant size, or nil
// for any other value. It is treated as a slice, so the limit on a type's size does not apply.
func madeArray(v ssa.Value) *types.Array {
	if alloc, ok := v.(*ssa.Alloc); ok && alloc.Comment == "makeslice" {
		return pointee(v.Type()).(*types.Array)
	}
	return nil
}

func (w *lowering) makeSlice(v *ssa.MakeSlice, to int) func(*frame) {
	length, capacity, size := w.register(v.Len), w.register(v.Cap), w.rtype(elementOf(v.Type())).size
	return func(f *frame) {
		n, most := f.regs[length].n, f.regs[capacity].n
		if n < 0 {
			f.throwRuntime("makeslice: len out of range")
		}
		if most < n {
			f.throwRuntime("makeslice: cap out of range")
		}
		f.regs[to] = f.newSlice(size, int(n), int(min(most, maxSlice+1))).cell()
	}
}

// bound returns what reads one of the bounds in x[low:high:max], any of which may be left out.
func (w *lowering) bound(v ssa.Value) func(f *frame, omitted int) int {
	if v == nil {
		return func(_ *frame, omitted int) int { return omitted }
	}
	x := w.register(v)
	return func(f *frame, _ int) int { return int(f.regs[x].n) }
}

func (w *lowering) reslice(v *ssa.Slice, to int) func(*frame) {
	low, high, most := w.bound(v.Low), w.bound(v.High), w.bound(v.Max)
	if w.typeOf(v.X).kind == reflect.String {
		x := w.register(v.X)
		return func(f *frame) {
			s := f.regs[x].text()
			from, end := low(f, 0), high(f, len(s))
			f.checkBounds(from, end, len(s), "length")
			f.regs[to] = f.newString(s[from:end])
		}
	}
	view, size, hasMax := w.view(v.X), w.rtype(elementOf(v.Type())).size, v.Max != nil
	return func(f *frame) {
		s := view(f)
		from, end, limit := low(f, 0), high(f, s.len), most(f, s.cap)
		if hasMax {
			f.checkThreeBounds(from, end, limit, s.cap)
		} else {
			f.checkBounds(from, end, limit, "capacity")
		}
		f.regs[to] = slice{s.array, s.offset + from*size, end - from, limit - from}.cell()
	}
}

func (t *thread) checkBounds(low, high, limit int, limitName string) {
	switch {
	case high < 0:
		t.throwRuntime("slice bounds out of range [:%d]", high)
	case high > limit:
		t.throwRuntime("slice bounds out of range [:%d] with %s %d", high, limitName, limit)
	case low < 0:
		t.throwRuntime("slice bounds out of range [%d:]", low)
	case low > high:
		t.throwRuntime("slice bounds out of range [%d:%d]", low, high)
	}
}

func (t *thread) checkThreeBounds(low, high, limit, capacity int) {
	switch {
	case limit < 0:
		t.throwRuntime("slice bounds out of range [::%d]", limit)
	case limit > capacity:
		t.throwRuntime("slice bounds out of range [::%d] with capacity %d", limit, capacity)
	case high < 0:
		t.throwRuntime("slice bounds out of range [:%d:]", high)
	case high > limit:
		t.throwRuntime("slice bounds out of range [:%d:%d]", high, limit)
	case low < 0:
		t.throwRuntime("slice bounds out of range [%d::]", low)
	case low > high:
		t.throwRuntime("slice bounds out of range [%d:%d:]", low, high)
	}
}
