package passes

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
)

// chooseSpills takes long-lived, seldom used registers first, until the rest fit everywhere.
func (f *function) chooseSpills(lives lives, weights []registerWeight, pressure []int, room int) []bool {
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

// spill stores the registers to local memory at each write, and loads them at each read,
// unless they are among the last few, as many as passing, to have been used.
func (f *function) spill(spilled []bool, passing int) {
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
	layout := ir.Layout{Name: "spills", Element: ir.U32}
	p.Variables = append(p.Variables, ir.Variable{Layout: layout, Space: ir.Local, Bytes: p.SpillBytes, Align: 8, Offset: start})
	p.LocalBytes = start + p.SpillBytes
	access := func(op ir.Op, register ir.Operand, line int32) ir.Instr {
		return ir.Instr{
			Op: op, Type: unsignedType(register.Class), Space: ir.Local, Flags: ir.Spill,
			Src: []ir.Operand{area}, Offset: homes[register.Index], Line: line,
		}
	}
	for _, b := range f.blocks {
		var code []ir.Instr
		held := heldValues{most: passing}
		for _, in := range b.code {
			for i, o := range in.Src {
				if o.Kind != ir.KindReg || !spilled[o.Index] || in.Is(ghostly) { // a ghost reads the slot that the engine still has
					continue
				}
				register, ok := held.find(o.Index)
				if !ok {
					load := access(ir.OpLoad, o, in.Line)
					register = f.newRegister(o.Class)
					load.Dst = []ir.Operand{register}
					code = insertEarly(code, load)
				}
				held.use(o.Index, register)
				in.Src[i] = register
			}
			code = append(code, in)
			for _, d := range in.Dst {
				if spilled[d.Index] {
					store := access(ir.OpStore, d, in.Line)
					store.Src = append(store.Src, d)
					code = append(code, store)
					held.use(d.Index, d)
				}
			}
		}
		b.code = code
	}
}

// heldValues are the spilled values that are still in registers, the latest used last.
type heldValues struct {
	most      int
	spilled   []int32
	registers []ir.Operand
}

func (h *heldValues) find(spilled int32) (register ir.Operand, ok bool) {
	if at := slices.Index(h.spilled, spilled); at >= 0 {
		return h.registers[at], true
	}
	return register, false
}

func (h *heldValues) use(spilled int32, register ir.Operand) {
	if at := slices.Index(h.spilled, spilled); at >= 0 || len(h.spilled) == h.most {
		at = max(at, 0)
		h.spilled, h.registers = slices.Delete(h.spilled, at, at+1), slices.Delete(h.registers, at, at+1)
	}
	h.spilled, h.registers = append(h.spilled, spilled), append(h.registers, register)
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
