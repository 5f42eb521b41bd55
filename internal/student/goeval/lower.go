package goeval

import (
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// lowering turns one function's instructions into steps.
type lowering struct {
	*linker
	fn     *function
	places map[ssa.Value]span
	starts []int // each block's first step
}

func (l *linker) lower(source *ssa.Function, fn *function) {
	w := &lowering{l, fn, map[ssa.Value]span{}, make([]int, len(source.Blocks))}
	line := w.lineOf(source, 0)
	for _, p := range source.Params {
		w.place(p)
	}
	for _, v := range source.FreeVars {
		w.place(v)
	}
	// Registers are handed out in the order of the code, so that equal sources give equal programs.
	for _, block := range source.Blocks {
		for _, instr := range block.Instrs {
			if v, ok := instr.(ssa.Value); ok {
				w.lineOf(instr, 0)
				w.place(v)
			}
		}
	}
	sites := w.callSites(source)
	for _, block := range source.Blocks {
		w.starts[block.Index] = len(fn.steps)
		// Many instructions have no place of their own, and take their neighbour's.
		for _, instr := range slices.Backward(block.Instrs) {
			line = w.lineOf(instr, line)
		}
		for _, instr := range block.Instrs {
			line = w.lineOf(instr, line)
			if run := w.instruction(instr); run != nil {
				fn.steps = append(fn.steps, step{run, int32(1 + w.cellsMoved(instr)/4), line, sites[instr]})
			}
		}
	}
	l.spend(len(fn.steps))
	if source.Recover != nil {
		fn.recovered = w.starts[source.Recover.Index]
	}
}

// lineOf returns a node's line in the student's files, or otherwise the given line.
func (w *lowering) lineOf(node interface{ Pos() token.Pos }, otherwise int32) int32 {
	line := w.program.files.line(node.Pos())
	if line == 0 {
		return otherwise
	}
	w.pos = node.Pos()
	return int32(line)
}

func (w *lowering) cellsMoved(instr ssa.Instruction) int {
	cells := 0
	for _, operand := range instr.Operands(nil) {
		cells += w.places[*operand].size
	}
	if v, ok := instr.(ssa.Value); ok {
		cells += w.places[v].size
	}
	if block := instr.Block(); instr == block.Instrs[len(block.Instrs)-1] {
		for _, successor := range block.Succs {
			for _, phi := range phis(successor) {
				cells += w.place(phi).size
			}
		}
	}
	return cells
}

func (w *lowering) typeOf(v ssa.Value) *rtype {
	if _, isRange := v.(*ssa.Range); isRange {
		return &rtype{size: 1} // go/ssa's type for it is not one of Go's
	}
	if array := madeArray(v); array != nil {
		return w.rtype(types.NewSlice(array.Elem()))
	}
	return w.rtype(v.Type())
}

// place returns a value's registers.
func (w *lowering) place(v ssa.Value) span {
	if s, placed := w.places[v]; placed {
		return s
	}
	s := w.reserve(w.typeOf(v).size)
	w.places[v] = s
	switch v := v.(type) {
	case *ssa.Const:
		if v.Value != nil {
			w.fn.presets = append(w.fn.presets, preset{register: s.at, constant: w.constant(v)})
		}
	case *ssa.Function:
		w.fn.presets = append(w.fn.presets, preset{register: s.at, constant: cell{ref: &closure{fn: w.function(v)}}})
	case *ssa.Global:
		w.fn.presets = append(w.fn.presets, preset{register: s.at, global: w.global(v) + 1})
	}
	return s
}

func (w *lowering) reserve(size int) span {
	w.fn.registers += size
	return span{w.fn.registers - size, size}
}

// register is place for a value that takes one cell.
func (w *lowering) register(v ssa.Value) int { return w.place(v).at }

func (w *lowering) placeAll(values []ssa.Value) []span {
	spans := make([]span, len(values))
	for i, v := range values {
		spans[i] = w.place(v)
	}
	return spans
}

func (w *lowering) constant(c *ssa.Const) cell {
	switch typ := w.typeOf(c); {
	case typ.kind == reflect.Bool:
		return boolCell(constant.BoolVal(c.Value))
	case typ.kind == reflect.String && c.Value.Kind() == constant.String:
		w.spend(len(constant.StringVal(c.Value)) / cellBytes)
		return stringCell(constant.StringVal(c.Value))
	case typ.kind == reflect.String:
		return stringCell(string(rune(c.Int64())))
	case typ.floating():
		return typ.round(c.Float64())
	case typ.unsigned():
		return cell{n: int64(c.Uint64())}
	default:
		return cell{n: c.Int64()}
	}
}

// gather copies values to consecutive cells.
func (f *frame) gather(to []cell, values []span) {
	for _, s := range values {
		to = to[copy(to, f.at(s)):]
	}
}

// instruction returns what runs an instruction, or nil if nothing need run.
func (w *lowering) instruction(instr ssa.Instruction) func(*frame) {
	switch instr := instr.(type) {
	case *ssa.Phi:
		return nil // set by the jump that leads here
	case *ssa.Jump:
		return w.jump(instr.Block(), 0)
	case *ssa.If:
		condition, yes, no := w.register(instr.Cond), w.jump(instr.Block(), 0), w.jump(instr.Block(), 1)
		return func(f *frame) {
			if f.regs[condition].n != 0 {
				yes(f)
			} else {
				no(f)
			}
		}
	case *ssa.Return:
		results := w.placeAll(instr.Results)
		return func(f *frame) {
			f.gather(f.results, results)
			f.next = -f.next
		}
	case *ssa.Panic:
		x := w.register(instr.X)
		return func(f *frame) { f.panicWith(f.regs[x]) }
	case *ssa.Call:
		return w.call(instr)
	case *ssa.Defer:
		return w.deferCall(instr)
	case *ssa.Go:
		prepare := w.prepareCall(&instr.Call)
		return func(f *frame) { f.startGoroutine(prepare(f)) }
	case *ssa.Send:
		return w.send(instr)
	case *ssa.RunDefers:
		return func(f *frame) {
			for f.deferred != nil && len(f.deferred.calls) > 0 {
				f.callDeferred()
			}
		}
	case *ssa.Store:
		address, x := w.register(instr.Addr), w.place(instr.Val)
		return func(f *frame) { copy(f.notNil(f.regs[address]).pointee(x.size), f.at(x)) }
	case *ssa.MapUpdate:
		m, typ, key, x := w.register(instr.Map), w.typeOf(instr.Map), w.place(instr.Key), w.place(instr.Value)
		return func(f *frame) { f.put(f.regs[m].table(), typ.key, f.at(key), f.at(x)) }
	case ssa.Value:
		return w.expression(instr, w.place(instr))
	}
	w.refuse(unsupported, instr.String())
	return nil
}

func phis(block *ssa.BasicBlock) []*ssa.Phi {
	var all []*ssa.Phi
	for _, instr := range block.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		all = append(all, phi)
	}
	return all
}

// jump goes to one of a block's successors, and sets its phis all at once.
func (w *lowering) jump(from *ssa.BasicBlock, successor int) func(*frame) {
	to := from.Succs[successor]
	start, edge := &w.starts[to.Index], slices.Index(to.Preds, from)
	var sources, targets []span
	size := 0
	for _, phi := range phis(to) {
		sources, targets = append(sources, w.place(phi.Edges[edge])), append(targets, w.place(phi))
		size += w.place(phi).size
	}
	if size == 0 {
		return func(f *frame) { f.next = *start }
	}
	w.spend(len(sources))
	spare := w.reserve(size)
	return func(f *frame) {
		values := f.at(spare)
		f.gather(values, sources)
		for _, target := range targets {
			values = values[copy(f.at(target), values):]
		}
		f.next = *start
	}
}

func (w *lowering) call(instr *ssa.Call) func(*frame) {
	results := w.place(instr)
	if builtin, ok := instr.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "len" {
		length, x := lengthOf(w.typeOf(instr.Call.Args[0])), w.register(instr.Call.Args[0])
		return func(f *frame) { f.regs[results.at] = intCell(length(f.regs[x:])) }
	}
	if callee := instr.Call.StaticCallee(); callee != nil && isMarker(callee.Object()) {
		return nil
	}
	if isPrivateAlarm(instr) {
		delay := w.place(instr.Call.Args[0])
		return func(f *frame) { privateAlarm(f.thread, f.at(delay), f.at(results)) }
	}
	prepare := w.prepareCall(&instr.Call)
	return func(f *frame) {
		callee := prepare(f)
		f.enter(callee, f.at(results))
		f.machine.run.recycle(callee)
	}
}

func (w *lowering) deferCall(instr *ssa.Defer) func(*frame) {
	// go/ssa may leave out the step that would run it, when the function around the loop returns.
	if instr.DeferStack != nil {
		w.refuse(unsupported, "for range func { defer }")
	}
	prepare := w.prepareCall(&instr.Call)
	return func(f *frame) {
		call := prepare(f)
		call.deferredAt, f.deferred.calls = f.line(), append(f.deferred.calls, call)
	}
}

// prepareCall returns what makes a call's frame, with the arguments in it.
func (w *lowering) prepareCall(call *ssa.CallCommon) func(*frame) *frame {
	args := w.placeAll(call.Args)
	if call.IsInvoke() {
		receiver, id := w.register(call.Value), call.Method.Id()
		w.noteCalled(id)
		return func(f *frame) *frame {
			b := f.notNil(f.regs[receiver]).box()
			callee := f.newFrame(b.typ.methods[id].fn, nil)
			f.gather(callee.regs[copy(callee.regs, b.cells):], args)
			return callee
		}
	}
	var fn *function
	switch target := call.Value.(type) {
	case *ssa.Function:
		fn = w.function(target)
	case *ssa.Builtin:
		fn = w.builtin(target, call.Args)
	default:
		value := w.register(target)
		return func(f *frame) *frame {
			callee := f.frameOf(f.regs[value])
			if callee.fn == nilFunction {
				return callee
			}
			f.gather(callee.regs, args)
			return callee
		}
	}
	return func(f *frame) *frame {
		callee := f.newFrame(fn, nil)
		f.gather(callee.regs, args)
		return callee
	}
}

func elementOf(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return elementOf(t.Elem())
	case interface{ Elem() types.Type }:
		return t.Elem()
	}
	return types.Typ[types.Byte] // of a string
}
