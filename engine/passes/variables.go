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

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
