package passes

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
)

// reservedRegisters is what a thread needs beyond its values: the stack pointer, and two that the hardware keeps.
const reservedRegisters = 3

// squeeze is how many registers ptxas can save to stay within a target, by keeping
// counters in uniform registers and computing cheap values again.
const squeeze = 3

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
		f.spill(f.chooseSpills(lives, weights, pressure))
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
	cost int // of going to memory at each use, with loops taken to run 8 times
}

func (f *function) weighRegisters() []registerWeight {
	weights := make([]registerWeight, len(f.classes))
	for _, b := range f.blocks {
		cost := 1 << (3 * min(b.depth(), 6))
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
	return weights
}

// chooseSpills takes long-lived, seldom used registers first, until the rest fit everywhere.
func (f *function) chooseSpills(lives lives, weights []registerWeight, pressure []int) []bool {
	const shortestSpill = 8 // places; a shorter life gains nothing from a store and a load
	var candidates []int
	worth := make([]float64, len(weights))
	for r, l := range lives.of {
		length := int32(0)
		for _, s := range l {
			length += s.to - s.from
		}
		if weights[r].size > 0 && length > shortestSpill {
			candidates, worth[r] = append(candidates, r), float64(length)/float64(weights[r].cost)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })
	room := f.cap - reservedRegisters - f.cap/8 // some take the values on their way in and out
	crowded := slices.DeleteFunc(lives.peaks(), func(place int32) bool { return pressure[place] <= room })
	spilled := make([]bool, len(weights))
	for _, r := range candidates {
		var relieved [][]int32
		for _, s := range lives.of[r] {
			from, _ := slices.BinarySearch(crowded, s.from)
			to, _ := slices.BinarySearch(crowded, s.to)
			relieved, spilled[r] = append(relieved, crowded[from:to]), spilled[r] || from < to
		}
		fits := false
		for _, places := range relieved {
			for _, place := range places {
				pressure[place] -= weights[r].size
				fits = fits || pressure[place] <= room
			}
		}
		if fits {
			crowded = slices.DeleteFunc(crowded, func(place int32) bool { return pressure[place] <= room })
		}
	}
	return spilled
}

// spill stores the registers to local memory at each write, and loads them at each read.
func (f *function) spill(spilled []bool) {
	p := f.program
	homes := make([]int32, len(spilled))
	start := roundUp(p.LocalBytes, 8)
	for _, class := range [...]ir.Class{ir.Class64, ir.Class32} {
		for r := range spilled {
			if spilled[r] && f.classes[r] == class {
				homes[r] = int32(p.SpillBytes)
				p.SpillBytes += 4 * class.Slots()
			}
		}
	}
	if p.SpillBytes == 0 {
		return
	}
	area := ir.Operand{Kind: ir.KindAddress, Index: int32(len(p.Variables))}
	p.Variables = append(p.Variables, ir.Variable{Layout: ir.Layout{Name: "spills", Element: ir.U32}, Space: ir.Local, Bytes: p.SpillBytes, Align: 8, Offset: start})
	p.LocalBytes = start + p.SpillBytes
	access := func(op ir.Op, register ir.Operand, line int32) ir.Instr {
		return ir.Instr{Op: op, Type: unsignedType(register.Class), Space: ir.Local, Flags: ir.Spill, Src: []ir.Operand{area}, Offset: homes[register.Index], Line: line}
	}
	const stay = 3 // instructions for which a spilled value is still in a register
	type passing struct {
		register ir.Operand
		since    int
	}
	for _, b := range f.blocks {
		var code []ir.Instr
		held := map[int32]passing{}
		for place, in := range b.code {
			for i, o := range in.Src {
				if o.Kind != ir.KindReg || !spilled[o.Index] || in.Is(ghostly) { // a ghost reads the slot that the engine still has
					continue
				}
				if h, ok := held[o.Index]; !ok || place > h.since+stay {
					load := access(ir.OpLoad, o, in.Line)
					load.Dst = []ir.Operand{f.newRegister(o.Class)}
					code, held[o.Index] = insertEarly(code, load), passing{load.Dst[0], place}
				}
				in.Src[i] = held[o.Index].register
			}
			code = append(code, in)
			for _, d := range in.Dst {
				if spilled[d.Index] {
					store := access(ir.OpStore, d, in.Line)
					store.Src = append(store.Src, d)
					code, held[d.Index] = append(code, store), passing{d, place}
				}
			}
		}
		b.code = code
	}
}

// insertEarly adds a reload a few instructions before the end of code, to hide some of its latency.
func insertEarly(code []ir.Instr, load ir.Instr) []ir.Instr {
	const lead = 6
	at := len(code)
	for at > max(len(code)-lead, 0) && (code[at-1].Op.Arithmetic() || code[at-1].Is(ir.Spill) && code[at-1].Offset != load.Offset) {
		at--
	}
	return slices.Insert(code, at, load)
}

// assignSlots gives registers their slots in the engine, reusing those of dead ones.
// Classes never share a slot, because they spread their lanes over it differently
// and divergent lanes hold different registers at the same time.
func (f *function) assignSlots() {
	lives := f.findLives(0)
	hulls := make([]span, len(f.classes))
	var starting []int32
	for r, l := range lives.of {
		if len(l) > 0 {
			hulls[r], starting = span{l[0].from, l[len(l)-1].to}, append(starting, int32(r))
		}
	}
	f.holdLateResults(lives, hulls)
	ending := slices.Clone(starting)
	slices.SortStableFunc(starting, func(a, b int32) int { return cmp.Compare(hulls[a].from, hulls[b].from) })
	slices.SortStableFunc(ending, func(a, b int32) int { return cmp.Compare(hulls[a].to, hulls[b].to) })
	slots := make([]int32, len(f.classes))
	var idle [ir.ClassPred + 1][]int32
	for _, r := range starting {
		for ; hulls[ending[0]].to <= hulls[r].from; ending = ending[1:] {
			class := f.classes[ending[0]]
			idle[class] = append(idle[class], slots[ending[0]])
		}
		if class := f.classes[r]; len(idle[class]) > 0 {
			last := len(idle[class]) - 1
			slots[r], idle[class] = idle[class][last], idle[class][:last]
		} else {
			slots[r] = addSlot(f.program, class)
		}
	}
	f.eachOperand(func(o *ir.Operand) { o.Index = slots[o.Index] })
}

// holdLateResults keeps a slot out of use while a result that nothing reads may still
// be on its way to it, and keeps sources apart from the results of warp-wide work.
func (f *function) holdLateResults(lives lives, hulls []span) {
	const flight = 128 // places
	for _, b := range f.blocks {
		for i := range b.code {
			in, place := &b.code[i], lives.placeOf(b, i)
			if in.Op.Arithmetic() || in.Is(ir.Free) {
				continue
			}
			for _, d := range in.Dst {
				if in.Op.Memory() && hulls[d.Index].to == place+2 {
					hulls[d.Index].to += flight
				}
			}
			for _, s := range in.Src {
				if s.Kind == ir.KindReg && (in.Op.Collective() || len(in.Dst) > 1) {
					hulls[s.Index].to = max(hulls[s.Index].to, place+2)
				}
			}
		}
	}
}

func addSlot(p *ir.Program, class ir.Class) int32 {
	slot := int32(p.Slots)
	for range class.Slots() {
		p.Regs, p.Slots = append(p.Regs, class), p.Slots+1
	}
	return slot
}
