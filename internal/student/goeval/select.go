package goeval

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// operation returns what makes a send of a value, or a receive if that is nil.
func (w *lowering) operation(channel, value ssa.Value) func(*frame) *operation {
	c, sends, x := w.register(channel), value != nil, span{}
	if sends {
		x = w.place(value)
	}
	return func(f *frame) *operation {
		f.allocate(operationBytes + x.size*cellBytes)
		return &operation{channel: f.regs[c].channel(), sends: sends, value: slices.Clone(f.at(x))}
	}
}

func (w *lowering) send(instr *ssa.Send) func(*frame) {
	send := w.operation(instr.Chan, instr.X)
	return func(f *frame) { f.choose([]*operation{send(f)}, false) }
}

func (w *lowering) receive(v *ssa.UnOp, to span) func(*frame) {
	receive, commaOK := w.operation(v.X, nil), v.CommaOk
	return func(f *frame) {
		op := f.choose([]*operation{receive(f)}, false)
		deliver(f.at(to), op.value, op.done, commaOK)
	}
}

// selectCase lowers a select. Its result is the index of the case, whether
// a value was received, and then a place for the value of each receive.
func (w *lowering) selectCase(v *ssa.Select, to span) func(*frame) {
	makers, received := make([]func(*frame) *operation, len(v.States)), make([]span, len(v.States))
	parts, hasDefault := w.typeOf(v).fields[firstReceived:], !v.Blocking
	for i, state := range v.States {
		if makers[i] = w.operation(state.Chan, state.Send); state.Dir == types.RecvOnly {
			received[i], parts = span{to.at + parts[0].offset, parts[0].typ.size}, parts[1:]
		}
	}
	return func(f *frame) {
		cases := make([]*operation, len(makers))
		for i, operation := range makers {
			cases[i] = operation(f)
		}
		op := f.choose(cases, hasDefault)
		clear(f.at(to))
		if f.regs[to.at].n = -1; op != nil {
			f.regs[to.at], f.regs[to.at+1] = intCell(op.index), boolCell(op.done)
			copy(f.at(received[op.index]), op.value)
		}
	}
}

// firstReceived is the index in a select's result of the value of its first receive.
const firstReceived = 2

// isPrivateAlarm reports whether a call is to time.After, and all that is done with the result is to wait for it at once.
func isPrivateAlarm(call *ssa.Call) bool {
	callee, uses := call.Call.StaticCallee(), *call.Referrers()
	if callee == nil || callee.String() != "time.After" || len(uses) != 1 || uses[0].Block() != call.Block() {
		return false
	}
	block := call.Block().Instrs
	if slices.ContainsFunc(block[slices.Index(block, ssa.Instruction(call))+1:slices.Index(block, uses[0])], mayTakeTime) {
		return false
	}
	switch use := uses[0].(type) {
	case *ssa.UnOp:
		return len(*use.Referrers()) == 0
	case *ssa.Select:
		return ignoresValue(use, call)
	}
	return false
}

// mayTakeTime is true of all that can park a thread, but for the call in case <-ctx.Done().
func mayTakeTime(instr ssa.Instruction) bool {
	call, isCall := instr.(*ssa.Call)
	return mayPark(instr) && (!isCall || !call.Call.IsInvoke() || call.Call.Method.Name() != "Done")
}

// ignoresValue reports whether a select receives from a channel, and makes no use of what it gets.
func ignoresValue(s *ssa.Select, channel ssa.Value) bool {
	index := firstReceived
	for _, state := range s.States {
		if state.Chan == channel {
			return !slices.ContainsFunc(*s.Referrers(), func(use ssa.Instruction) bool {
				part, ok := use.(*ssa.Extract)
				return ok && part.Index == index
			})
		}
		index += oneIf(state.Dir == types.RecvOnly)
	}
	return false
}

// mayPark reports whether other threads can run in the middle of an instruction.
func mayPark(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Call, *ssa.RunDefers, *ssa.Send, *ssa.Select:
		return true
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	}
	return false
}
