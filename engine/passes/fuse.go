package passes

import (
	"slices"

	"warplab/engine/ir"
)

// fuse joins operations that the hardware does in one instruction. Where the IR has
// no such instruction, the inner operation stays and becomes Free.
func (f *function) fuse() {
	onlyAdded := f.allUsers(func(user, _ *value) bool { return user.contractible(ir.OpAdd) || user.contractible(ir.OpSub) })
	f.rewrite(func(c *cursor, v *value) *value {
		switch {
		case !v.op.Arithmetic() || v.guarded:
			return nil
		case v.contractible(ir.OpAdd) || v.contractible(ir.OpSub):
			return fuseMultiplyAdd(c, v, onlyAdded)
		case v.typ.Float() || v.is(ir.Saturate):
			return nil
		case v.extends(ir.S32) && v.args[0].operand.Kind == ir.KindParam:
			return c.wholeParam(v.args[0].operand.Index)
		case v.op == ir.OpSelect && v.class == ir.Class32:
			return fuseWraparound(c, v)
		case v.ghost:
			return shortenGhost(c, v)
		case v.op == ir.OpShl && v.class == ir.Class32:
			return fuseField(c, v)
		case v.op == ir.OpAdd && v.class == ir.Class64:
			return fuseLongAdd(c, v)
		case v.op == ir.OpAdd || v.op == ir.OpSub:
			return fuseAdd(c, v)
		case v.logical() && v.class == ir.Class32 && v.op != ir.OpLop3:
			return fuseLogic(c, v)
		}
		return nil
	})
	f.deadCode()
	f.foldModifiers()
}

// wholeParam undoes the narrowing of a bounded parameter, if it was one.
func (f *function) wholeParam(index int32) *value {
	if p := f.kernel.Params[index]; p.Type.Class() == ir.Class64 && p.Bounded && (interval{p.Min, p.Max}).fits(ir.S32) {
		return f.constant(ir.Operand{Kind: ir.KindParam, Class: ir.Class64, Index: index})
	}
	return nil
}

// allUsers tells, for each value, whether accepts holds for all that use it.
func (f *function) allUsers(accepts func(user, v *value) bool) func(*value) bool {
	refused := make([]bool, f.count)
	f.each(func(user *value) {
		for _, a := range user.args {
			refused[a.id] = refused[a.id] || !user.ghost && !accepts(user, a)
		}
	})
	return func(v *value) bool { return int(v.id) < len(refused) && !refused[v.id] }
}

// contractible reports whether v is the float operation op, with no rounding mode that forbids fusing it.
func (v *value) contractible(op ir.Op) bool {
	return v.op == op && v.typ.Float() && v.round == ir.RoundDefault && !v.guarded
}

// fuseMultiplyAdd follows NVIDIA's compilers. The middle end fuses any product in the
// same block, the left one first; the assembler only those that then disappear.
func fuseMultiplyAdd(c *cursor, v *value, onlyAdded func(*value) bool) *value {
	best := -1
	for i, p := range v.args {
		if !p.contractible(ir.OpMul) || p.typ != v.typ || p.flags != v.flags&^ir.Saturate || !c.sees(p) {
			continue
		}
		if (onlyAdded(p) && p.block.loop == c.block.loop || !c.kernel.Optimised && p.block == c.block) && (best < 0 || p.uses < v.args[best].uses) {
			best = i
		}
	}
	if best < 0 {
		return nil
	}
	x, y, z := v.args[best].args[0], v.args[best].args[1], v.args[1-best]
	if v.op == ir.OpSub && best == 0 {
		z = c.op(ir.OpNeg, v.typ, z)
	} else if v.op == ir.OpSub {
		x = c.op(ir.OpNeg, v.typ, x)
	}
	return c.make(form{op: ir.OpMad, typ: v.typ, flags: v.flags}, v.class, x, y, z)
}

// near reports whether v is computed as often as what the cursor makes.
func (c *cursor) near(v *value) bool {
	return v.block != nil && v.block.loop == c.block.loop && !v.free()
}

func fuseAdd(c *cursor, v *value) *value {
	if v.class != ir.Class32 {
		return nil
	}
	if v.op == ir.OpSub {
		if x, n, ok := v.args[1].scaled(); ok && c.near(v.args[1]) && v.args[1].uses == 1 {
			return c.apply(ir.OpMad, x, c.number(v.class, -n), v.args[0])
		}
		return nil
	}
	if w := fuseFunnel(c, v); w != nil {
		return w
	}
	for _, mostUses := range [...]int32{1, 3} {
		for i, inner := range v.args {
			other := v.args[1-i]
			_, _, scales := inner.scaled()
			switch {
			case !c.near(inner) || inner.uses > mostUses, inner.uses > 1 && inner.block != c.block: // its operands would have to stay alive too
			case inner.integer(ir.OpMul):
				return c.apply(ir.OpMad, inner.args[0], inner.args[1], other)
			case scales:
				return c.apply(ir.OpShlAdd, inner.args[0], inner.args[1], other)
			case inner.integer(ir.OpAdd) && inner.uses == 1 && c.gpu.CC >= 50:
				return c.apply(ir.OpAdd3, inner.args[0], inner.args[1], other)
			}
		}
	}
	return nil
}

func fuseLongAdd(c *cursor, v *value) *value {
	for i, inner := range v.args {
		if inner.integer(ir.OpMadWide) && inner.args[2].equals(0) && c.sees(inner) {
			return c.like(inner, inner.args[0], inner.args[1], v.args[1-i])
		}
	}
	for i, inner := range v.args {
		_, _, scales := inner.scaled()
		switch {
		case !c.near(inner):
		case inner.integer(ir.OpShl) && scales:
			return c.apply(ir.OpShlAdd, inner.args[0], inner.args[1], v.args[1-i])
		case inner.uses > 1:
		case inner.integer(ir.OpMul):
			return c.apply(ir.OpMad, inner.args[0], inner.args[1], v.args[1-i])
		case inner.integer(ir.OpAdd) && c.gpu.CC >= 70:
			return c.apply(ir.OpAdd3, inner.args[0], inner.args[1], v.args[1-i])
		}
	}
	return nil
}

// shortenGhost saves the engine work on the 64-bit indices that only checks read.
func shortenGhost(c *cursor, v *value) *value {
	if v.op != ir.OpAdd || v.class != ir.Class64 {
		return nil
	}
	for _, wantProduct := range [...]bool{true, false} {
		for i, inner := range v.args {
			switch {
			case inner.block != c.block:
			case wantProduct && inner.integer(ir.OpMadWide) && inner.args[2].equals(0):
				return c.like(inner, inner.args[0], inner.args[1], v.args[1-i])
			case !wantProduct && inner.extension():
				return c.make(form{op: ir.OpMadWide, typ: inner.from}, ir.Class64, inner.args[0], c.number(ir.Class32, 1), v.args[1-i])
			}
		}
	}
	return nil
}

// fuseWraparound does Python's "i + n if i < 0 else i" in one instruction, as
// the hardware's add-and-minimum can.
func fuseWraparound(c *cursor, v *value) *value {
	wrapped, i, cond := v.args[0], v.args[1], v.args[2]
	if !cond.comparesIntegers() || cond.mode != ir.Lt || cond.typ != ir.S32 || cond.args[0] != i || !cond.args[1].equals(0) {
		return nil
	}
	if !wrapped.integer(ir.OpAdd) || !slices.Contains(wrapped.args, i) {
		return nil
	}
	negative := c.make(form{op: ir.OpShr, typ: ir.U32, flags: ir.Free}, ir.Class32, i, c.number(ir.Class32, 31))
	return c.apply(ir.OpMad, negative, wrapped.args[1-slices.Index(wrapped.args, i)], i)
}
