package goeval

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// valueSet holds values that live in registers and can differ between two frames.
type valueSet map[ssa.Value]bool

func (set valueSet) add(v ssa.Value) {
	switch v.(type) {
	case *ssa.Parameter, *ssa.FreeVar, ssa.Instruction:
		set[v] = true
	}
}

// callSites finds, for each call or channel operation, the values that may still be used after it.
// Only those tell two states apart: the reply to the last try, say, does not.
func (w *lowering) callSites(source *ssa.Function) map[ssa.Instruction]*callSite {
	liveIn := make([]valueSet, len(source.Blocks))
	for changed := true; changed; {
		changed = false
		for _, block := range slices.Backward(source.Blocks) {
			live := w.scanBack(block, liveIn, nil)
			changed = changed || len(live) != len(liveIn[block.Index])
			liveIn[block.Index] = live
		}
	}
	sites := map[ssa.Instruction]*callSite{}
	for _, block := range source.Blocks {
		w.scanBack(block, liveIn, func(call ssa.Instruction, live valueSet) {
			site := &callSite{tail: source.Recover == nil && isTailCall(call)}
			for v := range live {
				site.live = append(site.live, w.place(v))
			}
			w.spend(len(live))
			slices.SortFunc(site.live, func(a, b span) int { return a.at - b.at })
			sites[call] = site
		})
	}
	return sites
}

// scanBack returns what is live at the start of a block, given what is at the start of the others.
func (w *lowering) scanBack(block *ssa.BasicBlock, liveIn []valueSet, atCall func(ssa.Instruction, valueSet)) valueSet {
	live := valueSet{}
	if recovery := block.Parent().Recover; recovery != nil {
		maps.Copy(live, liveIn[recovery.Index])
	}
	for _, successor := range block.Succs {
		maps.Copy(live, liveIn[successor.Index])
		for _, phi := range phis(successor) {
			live.add(phi.Edges[slices.Index(successor.Preds, block)])
		}
	}
	w.spend(1 + (len(live)+len(block.Instrs))/8)
	for _, instr := range slices.Backward(block.Instrs) {
		if v, ok := instr.(ssa.Value); ok {
			delete(live, v)
		}
		if _, isPhi := instr.(*ssa.Phi); isPhi {
			continue
		}
		if atCall != nil && mayPark(instr) {
			atCall(instr, live)
		}
		for _, operand := range instr.Operands(nil) {
			live.add(*operand)
		}
	}
	return live
}

// isTailCall reports whether a function does nothing after a call but return its results.
func isTailCall(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return false
	}
	block := call.Block().Instrs
	var results []ssa.Value
	if call.Call.Signature().Results().Len() == 1 {
		results = append(results, call)
	}
	for _, after := range block[slices.Index(block, instr)+1:] {
		if part, ok := after.(*ssa.Extract); ok && part.Tuple == call && part.Index == len(results) {
			results = append(results, part)
			continue
		}
		end, returns := after.(*ssa.Return)
		return returns && slices.Equal(end.Results, results) && len(results) == call.Call.Signature().Results().Len()
	}
	return false
}
