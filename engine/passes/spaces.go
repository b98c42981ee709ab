package passes

import "warplab/engine/ir"

// inferSpaces gives generic accesses their space, where the address shows it.
func (f *function) inferSpaces() {
	var generic []*value
	f.each(func(v *value) {
		if v.op.Memory() && v.space == ir.Generic {
			generic = append(generic, v)
		}
	})
	if generic == nil {
		return
	}
	spaces := make([]spaceSet, f.count)
	windows := false
	for _, v := range f.constants {
		spaces[v.id] = f.spaceOfOperand(v.operand)
		windows = windows || spaces[v.id]&inWindow != 0
	}
	for changed := windows; changed; {
		changed = false
		f.each(func(v *value) {
			if s := spaceOfValue(v, spaces); v.class == ir.Class64 && s&^spaces[v.id] != 0 {
				spaces[v.id], changed = spaces[v.id]|s, true
			}
		})
	}
	f.rewrite(func(c *cursor, v *value) *value {
		if !v.op.Memory() || v.space != ir.Generic {
			return nil
		}
		s := spaceSet(1 << ir.Global)
		if windows {
			s = spaces[v.args[0].id]
		}
		for space := range ir.Generic {
			// No instruction stores to constant memory or is atomic in local memory.
			allowed := v.op == ir.OpLoad || space <= ir.Shared || v.op == ir.OpStore && space == ir.Local
			if s == 1<<space && allowed {
				if v.space = space; space != ir.Global {
					v.args[0] = c.low(v.args[0])
				}
			}
		}
		return nil
	})
	f.deadCode()
	f.narrow(nil)
}

// spaceSet has a bit for each space that a value may point into. The bit of
// Generic stands for anything at all, plain numbers included.
type spaceSet uint8

const inWindow spaceSet = 1<<ir.Shared | 1<<ir.Local | 1<<ir.Constant

func (f *function) spaceOfOperand(o ir.Operand) spaceSet {
	space := ir.Space(min(o.Bits>>ir.WindowBits, uint64(ir.Generic)))
	switch {
	case o.Class != ir.Class64:
	case o.Kind == ir.KindAddress, o.Kind == ir.KindParam && f.kernel.Params[o.Index].Pointer:
		return 1 << ir.Global
	case o.Kind == ir.KindImm && space != ir.Global:
		return 1 << space
	}
	return 1 << ir.Generic
}

func spaceOfValue(v *value, spaces []spaceSet) spaceSet {
	const unknown = 1 << ir.Generic
	of := func(a *value) spaceSet {
		if a.op == opPart {
			return unknown
		}
		return spaces[a.id]
	}
	switch {
	case v.op == opPhi, v.op == ir.OpSelect:
		var s spaceSet
		for _, a := range v.args {
			if a.class == ir.Class64 {
				s |= of(a)
			}
		}
		return s
	case v.op == ir.OpMadWide:
		return of(v.args[2])
	case v.integer(ir.OpAdd):
		// One operand is the pointer, and the other an offset.
		x, y := of(v.args[0]), of(v.args[1])
		if x == 0 || y == 0 {
			return 0
		}
		if x == unknown {
			return y
		}
		if y == unknown {
			return x
		}
		return x | y
	}
	return unknown
}
