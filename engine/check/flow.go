package check

import (
	"sync"

	"warplab/engine/ir"
)

// flow answers questions about the paths through a program.
type flow struct {
	code  []ir.Instr
	after sync.Map // by PC: a []int32 that marks the instructions which can follow it
}

// walk visits each instruction that can run from start on, once. It goes no
// further where visit returns false. visited[pc] is set to mark.
func (f *flow) walk(start int32, visited []int32, mark int32, visit func(pc int32) bool) {
	for stack := []int32{start}; len(stack) > 0; {
		pc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for ; int(pc) < len(f.code) && visited[pc] != mark; pc++ {
			visited[pc] = mark
			in := &f.code[pc]
			if !visit(pc) {
				break
			}
			if in.Op == ir.OpBranch {
				stack = append(stack, in.Target)
			}
			if !fallsThrough(in) {
				break
			}
		}
	}
}

func fallsThrough(in *ir.Instr) bool {
	return in.Op != ir.OpBranch && in.Op != ir.OpExit || in.Guard.Valid()
}

// reaches reports whether a path leads from one instruction to another.
func (f *flow) reaches(from, to int32) bool {
	known, ok := f.after.Load(from)
	if !ok {
		visited := make([]int32, len(f.code))
		f.walk(from, visited, 1, func(int32) bool { return true })
		known, _ = f.after.LoadOrStore(from, visited)
	}
	return known.([]int32)[to] != 0
}

// follows reports whether an instruction comes after another, with no way back.
func (f *flow) follows(later, earlier int32) bool {
	return f.reaches(earlier, later) && !f.reaches(later, earlier)
}

// wholeBlock reports whether every thread that passes an instruction meets its block there.
func wholeBlock(in *ir.Instr) bool {
	zero := func(o ir.Operand) bool { return o.Kind == ir.KindImm && o.Bits == 0 }
	return in.Op == ir.OpBarrier && in.Mode != ir.BarrierArrive && zero(in.Src[0]) && zero(in.Src[1])
}

// phases calls visit with each set of instructions that can run between two
// barriers of the whole block. Copies of one source line's barrier count as one.
func (f *flow) phases(visit func(pcs []int32)) {
	divides := func(in *ir.Instr) bool { return wholeBlock(in) && !in.Guard.Valid() }
	starts := map[int32][]int32{-1: {0}}
	for pc := range f.code {
		if in := &f.code[pc]; wholeBlock(in) {
			starts[in.Line] = append(starts[in.Line], int32(pc)+1)
		}
	}
	visited := make([]int32, len(f.code))
	var pcs []int32
	for line, group := range starts {
		pcs = pcs[:0]
		for _, start := range group {
			f.walk(start, visited, line+2, func(pc int32) bool {
				pcs = append(pcs, pc)
				return !divides(&f.code[pc])
			})
		}
		visit(pcs)
	}
}
