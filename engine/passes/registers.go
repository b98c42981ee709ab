package passes

import (
	"slices"

	"warplab/engine/ir"
)

// reservedRegisters is what a thread needs beyond its values: the stack pointer, and two that the hardware keeps.
const reservedRegisters = 3

// squeeze is how many registers ptxas can save to stay within a target, by keeping
// counters in uniform registers and computing cheap values again.
const squeeze = 3

// Each value that ptxas reloads pushes another out of its register, up to mostPassing of them. So
// a loop that is a few registers over the cap spills twice as many.
const mostPassing = 17

// countRegisters works out how many registers the GPU needs, and spills values if the cap is lower.
func (f *function) countRegisters() {
	lives := f.findLives(ghostly)
	weights := f.weighRegisters()
	pressure := make([]int, lives.starts[len(f.blocks)]+1)
	for r, l := range lives.of {
		for _, s := range l {
			pressure[s.from] += weights[r].size
			pressure[s.to] -= weights[r].size
		}
	}
	for i := 1; i < len(pressure); i++ {
		pressure[i] += pressure[i-1]
	}
	need := slices.Max(pressure) + reservedRegisters
	if need > f.cap {
		passing := max(min(need-f.cap, mostPassing, f.cap/2), 1)
		f.spill(f.chooseSpills(lives, weights, pressure, f.cap-reservedRegisters-passing), passing)
	}
	// Pairs and vectors must be aligned, and sources should lie in different banks, so
	// an allocation has gaps unless it is pressed for room.
	loose := need + 1 + need/8
	if need <= f.target+2*squeeze {
		loose = min(loose, f.target)
	}
	f.program.Registers = min(loose, f.cap)
}

type registerWeight struct {
	size int // in hardware registers
	cost int // of going to memory at each use
}

func (f *function) weighRegisters() []registerWeight {
	weights := make([]registerWeight, len(f.classes))
	for _, b := range f.blocks {
		cost := b.frequency()
		for i := range b.code {
			in := &b.code[i]
			if in.Is(ghostly) {
				continue
			}
			eachRead(in, func(o *ir.Operand) {
				if o.Kind == ir.KindReg {
					weights[o.Index].cost += cost
				}
			})
			for _, d := range in.Dst {
				if weights[d.Index].cost += cost; d.Class != ir.ClassPred && !in.Is(ir.Uniform) {
					weights[d.Index].size = d.Class.Slots()
				}
			}
		}
	}
	for _, o := range f.counters {
		weights[o.Index].size = 0
	}
	return weights
}

// markUniformCounters finds the integers that start at constants and step by numbers, alike in all lanes. ptxas
// keeps them in uniform registers, unless they are addresses in global memory.
func (f *function) markUniformCounters() {
	if f.gpu.CC < 75 || len(f.loops) == 0 {
		return
	}
	varying := f.findVarying()
	f.each(func(v *value) {
		x, _, steps := v.withImmediate(ir.OpAdd)
		v.uniformCounter = !varying[v.id] && (v.op == opPhi || steps && x.op != opConst)
	})
	f.each(func(v *value) {
		if v.op.Memory() && !v.ghost && v.args[0].class == ir.Class64 {
			v.args[0].uniformCounter = false
		}
	})
	ordinary := func(a *value) bool {
		return !a.uniformCounter && a.op != opConst && (a.op != ir.OpMov || a.args[0].op != opConst)
	}
	for changed := true; changed; {
		changed = false
		f.each(func(v *value) {
			if v.uniformCounter && slices.ContainsFunc(v.args, ordinary) {
				v.uniformCounter, changed = false, true
			}
		})
	}
}
