package passes

import (
	"slices"

	"warplab/engine/ir"
)

// widestAccess is the most bytes that one lane reads or writes at once.
const widestAccess = 16

// placeVariables gives each variable its address, in the order of declaration.
func placeVariables(p *ir.Program) {
	p.Variables = slices.Clone(p.Variables)
	var end [ir.Generic]int
	dynamicAlign := 1
	for i := range p.Variables {
		v := &p.Variables[i]
		switch {
		case v.Dynamic:
			dynamicAlign = max(dynamicAlign, v.Align, widestAccess)
		case v.Space != ir.Global:
			v.Offset = roundUp(end[v.Space], max(v.Align, v.Element.Size(), 1))
			end[v.Space] = v.Offset + v.Bytes
		}
	}
	p.SharedBytes, p.LocalBytes = roundUp(end[ir.Shared], dynamicAlign), end[ir.Local]
	for i := range p.Variables {
		if v := &p.Variables[i]; v.Dynamic {
			v.Offset = p.SharedBytes
		}
	}
}

// localAlignment is the most that the compiler assumes of a local address, given its register or nil.
func (f *function) localAlignment(base *value) int {
	switch {
	case !f.kernel.Optimised:
		return widestAccess // the middle end aligns an array whose accesses it merges
	case base != nil:
		return 1
	}
	align := 8
	for _, v := range f.kernel.Variables {
		if v.Space == ir.Local {
			align = max(align, v.Align)
		}
	}
	return align
}

// dropUnusedLocals gives back the local memory of a kernel whose arrays all went to registers.
func (f *function) dropUnusedLocals() {
	used := false
	f.each(func(v *value) { used = used || v.op.Memory() && (v.space == ir.Local || v.space == ir.Generic) })
	if used {
		return
	}
	f.program.LocalBytes = 0
	for i := range f.program.Variables {
		if v := &f.program.Variables[i]; v.Space == ir.Local {
			v.Offset, v.Bytes = 0, 0
		}
	}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
