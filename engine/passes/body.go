package passes

import (
	"slices"

	"warplab/engine/ir"
)

// body is the size of one turn of a loop, without its counting and its test.
type body struct {
	values       int
	instructions int // as the middle end counts them
	weight       int // as the assembler does
	sharedLoads  int
	slowLoads    bool // it loads from global or local memory
}

// loopControl is the instructions that count, test and branch.
const loopControl = 3

func (f *function) measure(blocks []*block) body {
	size := body{instructions: -loopControl, weight: -loopControl}
	added := map[*value]bool{}
	for _, b := range blocks {
		for _, v := range b.values {
			if v.op == ir.OpAdd || v.op == ir.OpSub {
				added[v.args[0]], added[v.args[1]] = true, true
			}
		}
	}
	for _, b := range blocks {
		size.values += len(b.phis) + len(b.values) + 1
		if b.cond != nil {
			size.instructions++
			size.weight++
		}
		for _, phi := range b.phis {
			if !b.isHeader() && !phi.ghost { // one way has a move
				size.weight++
			}
		}
		for _, v := range b.values {
			if !v.free() {
				f.include(&size, v, v.folds(added[v]))
			}
		}
	}
	size.instructions, size.weight = max(size.instructions, 1), max(size.weight, 1)
	return size
}

// include adds v to a body.
func (f *function) include(size *body, v *value, folds bool) {
	steps, _ := f.cost(v)
	switch {
	case folds:
		steps = 0
	case v.integer(ir.OpAdd): // the limits count a 64-bit one once
		steps = 1
	}
	size.instructions, size.weight = size.instructions+steps, size.weight+f.weight(v, steps)
	if v.plainLoad() && v.space == ir.Shared {
		size.sharedLoads++
	}
	size.slowLoads = size.slowLoads || v.plainLoad() && v.slow()
}

// weight is what the assembler counts for v: its PTX instruction, an address's offset, the
// widening of a short load (again where it is compared), and all the steps of a division or a function.
func (f *function) weight(v *value, steps int) int {
	switch v.op {
	case ir.OpLoad, ir.OpStore, ir.OpAtomic:
		weight := 1
		if v.offset != 0 {
			weight++
		}
		if v.op == ir.OpLoad && v.typ.Size() < 4 {
			weight++
		}
		return weight
	case ir.OpCompare:
		if slices.ContainsFunc(v.args, func(a *value) bool { return a.op == ir.OpLoad && a.typ.Size() < 4 }) {
			return 2
		}
	case ir.OpDiv, ir.OpRem, ir.OpMath:
		return steps
	case ir.OpAdd, ir.OpAnd, ir.OpOr, ir.OpShl, ir.OpMadWide:
		if f.kernel.Optimised { // what the PTX has apart stays apart until later
			return 1
		}
	}
	return min(steps, 1)
}

// folds guesses whether v will become part of another instruction.
func (v *value) folds(added bool) bool {
	switch v.op {
	case ir.OpLow, ir.OpHigh, ir.OpPack, ir.OpNot, ir.OpNeg:
		return true
	case ir.OpAnd, ir.OpOr:
		return v.class == ir.ClassPred
	case ir.OpMul, ir.OpShl, ir.OpMadWide:
		return added && v.uses == 1 && (v.op != ir.OpMadWide || v.args[2].equals(0))
	case ir.OpAdd:
		return v.class == ir.Class64 && !v.typ.Float() && v.args[1].operand.Kind == ir.KindImm
	}
	return false
}

// branchesSimply reports whether no branch in l lies inside another, or inside an instruction.
func (f *function) branchesSimply(l *loop) bool {
	return !f.loopHas(l, f.branchesInside) && !slices.ContainsFunc(f.blocksOf(l), func(b *block) bool {
		return b.cond != nil && !b.dominates(l.latch)
	})
}
