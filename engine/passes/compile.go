// Package passes is the optimising back end. It turns a front end's kernel into
// what NVIDIA's compilers would make of it, so that the engine times the
// instructions that a GPU would run.
//
// The work is the two tables of passes in this file. Those of the first table
// keep the code in static single assignment (SSA) form, in which each value is
// written once.
package passes

import (
	"cmp"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Options adjust a compilation.
type Options struct {
	// MaxRegisters caps the registers per thread, unless it is 0. Values that do
	// not fit are spilled to local memory.
	MaxRegisters int
}

type pass struct {
	name string
	run  func(*function)
}

var optimisations = []pass{
	{"simplify", (*function).tidy},
	{"infer spaces", (*function).inferSpaces},
	{"promote locals", (*function).promoteLocals},
	{"apply ranges", (*function).applyRanges},
	{"merge conditions", (*function).mergeConditions},
	{"share loads", (*function).shareLoads},
	{"hoist", (*function).hoist},
	{"unroll fully", (*function).unrollFully},
	{"expand divisions", (*function).expandDivisions},
	{"hoist", (*function).hoist},
	{"unroll partly", (*function).unrollPartly},
	{"fold addresses", (*function).foldAddresses},
	{"promote indexed locals", (*function).promoteIndexedLocals},
	{"share addresses", (*function).shareAddresses},
	{"share loads", (*function).shareLoads},
	{"hoist", (*function).hoist},
	{"merge accesses", (*function).mergeAccesses},
	{"sink", (*function).sink},

	// From here on the code is shaped for the machine.

	{"fuse", (*function).fuse},
	{"aggregate atomics", (*function).aggregateAtomics},
	{"share reciprocals", (*function).shareReciprocals},
	{"mark long divisions", (*function).markLongDivisions},
	{"predicate", (*function).predicate},
	{"merge accesses", (*function).mergeAccesses}, // that branches kept apart
	{"save leaving values", (*function).saveLeavingValues},
	{"supply constants", (*function).supplyConstants},
	{"guard selections", (*function).guardSelections},
	{"copy pointers", (*function).copyPointers},
	{"schedule", (*function).schedule},
	{"drop repeated checks", (*function).dropRepeatedChecks},
	{"balance units", (*function).balanceUnits},
	{"mark reconvergence", (*function).markReconvergence},
	{"add prologue", (*function).addPrologue},
}

var allocation = []pass{
	{"leave SSA", (*function).leaveSSA},
	{"count registers", (*function).countRegisters},
	{"assign slots", (*function).assignSlots},
	{"emit", (*function).emit},
}

// Compile optimises k for g. It does not change k.
func Compile(k *ir.Kernel, g *arch.GPU, o Options) (*ir.Program, error) {
	f := enterSSA(k, g, o)
	for _, p := range optimisations {
		p.run(f)
	}
	return f.finish(), nil
}

func enterSSA(k *ir.Kernel, g *arch.GPU, o Options) *function {
	f := newFunction(k)
	f.gpu, f.cap = g, registerCap(k, g, o)
	f.target = f.cap
	f.rotateLoops()
	f.buildSSA()
	return f
}

func (f *function) finish() *ir.Program {
	f.dropUnusedLocals()
	for _, p := range allocation {
		p.run(f)
	}
	for _, h := range f.hints {
		f.program.LoopNotes = append(f.program.LoopNotes, h.note)
	}
	slices.SortStableFunc(f.program.LoopNotes, func(a, b ir.LoopNote) int { return cmp.Compare(a.Line, b.Line) })
	return f.program
}

// registerCap is the least of the GPU's limit, the caller's, the source's, and what the launch bounds leave.
func registerCap(k *ir.Kernel, g *arch.GPU, o Options) int {
	const fewest = 8
	most := g.MaxRegisters
	if k.MaxThreads > 0 {
		warps := roundUp(roundUp(k.MaxThreads, arch.WarpSize)/arch.WarpSize*max(k.MinBlocks, 1), g.RegisterParts)
		most = min(most, g.Registers/(warps*arch.WarpSize)/fewest*fewest)
	}
	for _, limit := range []int{k.MaxRegisters, o.MaxRegisters} {
		if limit > 0 {
			most = min(most, limit)
		}
	}
	return max(most, fewest)
}

// Assemble makes k runnable as it stands: it lays out variables, orders blocks
// and gives each register a slot of its own. It does not change k.
func Assemble(k *ir.Kernel) (*ir.Program, error) {
	f := newFunction(k)
	f.analyse()
	p := f.program
	slots := make([]int32, len(k.Regs))
	for r, class := range k.Regs {
		slots[r] = addSlot(p, class)
	}
	for _, b := range f.blocks {
		b.code = slices.Clone(b.code)
		for i := range b.code {
			in := &b.code[i]
			in.Dst, in.Src = slices.Clone(in.Dst), slices.Clone(in.Src)
		}
	}
	f.eachOperand(func(o *ir.Operand) { o.Index = slots[o.Index] })
	f.emit()
	p.Registers = reservedRegisters
	return p, nil
}
