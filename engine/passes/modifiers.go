package passes

import (
	"slices"

	"warplab/engine/ir"
)

// foldModifiers makes Free what the hardware does on the way into or out of another
// instruction: negations, halves of a register pair, and the like.
func (f *function) foldModifiers() {
	absorbed := f.allUsers(func(user, v *value) bool {
		switch {
		case v.shortens():
			return user.op == ir.OpStore && user.typ.Size() < 4 || user.op == opPhi || user.spoilsHighBits()
		case !user.op.Arithmetic():
			return false
		case v.typ.Float():
			return user.op != ir.OpLow && user.op != ir.OpHigh && (user.typ.Float() || user.from.Float())
		}
		return v.extends(ir.U32) || user.integer(ir.OpAdd) || user.integer(ir.OpAdd3) || user.integer(ir.OpShlAdd) && user.args[0] != v
	})
	f.each(func(v *value) {
		switch {
		case v.free() || !v.op.Arithmetic():
		case v.op == ir.OpLow && f.absorb(v.args[0], ir.OpShr):
			// The low half of a shift is one funnel shift, which v stands for.
		case v.op == ir.OpLow, v.op == ir.OpHigh, v.op == ir.OpPack, v.class == ir.ClassPred && v.combinesForFree():
			v.flags |= ir.Free
		case v.op == ir.OpConvert && v.typ == ir.F32 && v.from == ir.F32 && v.is(ir.Saturate):
			if x := v.args[0]; x.uses == 1 && x.typ == ir.F32 && x.op >= ir.OpAdd && x.op <= ir.OpMad {
				v.flags |= ir.Free
			}
		case v.typ.Float():
			if (v.op == ir.OpNeg || v.op == ir.OpAbs) && absorbed(v) {
				v.flags |= ir.Free
			}
		case v.shortens(): // the hardware clears a short number's high bits only when they could matter
			if absorbed(v) || f.kernel.Optimised && !v.args[0].spoilsHighBits() {
				v.flags |= ir.Free
			}
		case v.extension():
			if absorbed(v) || f.gpu.CC < 20 {
				v.flags |= ir.Free
			}
		case v.typ.Class() == ir.Class32 && !slices.ContainsFunc(v.args, (*value).fusedIn):
			f.absorbOperand(v)
		}
	})
}

// shortens reports whether v cuts an integer to 8 or 16 bits.
func (v *value) shortens() bool {
	return v.integer(ir.OpConvert) && v.class == ir.Class32 && min(v.typ.Size(), v.from.Size()) < 4 && !v.from.Float()
}

// spoilsHighBits reports whether v's result can have more bits than its operands.
func (v *value) spoilsHighBits() bool {
	return slices.ContainsFunc([]ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpMad, ir.OpAdd3, ir.OpShlAdd, ir.OpShl, ir.OpNeg, ir.OpNot}, v.integer)
}

// combinesForFree reports whether the predicate v can ride on a comparison, or on its user.
func (v *value) combinesForFree() bool {
	return v.op == ir.OpNot || v.logical() && slices.ContainsFunc(v.args, func(a *value) bool {
		if a.op == ir.OpNot {
			a = a.args[0]
		}
		return a.op == ir.OpCompare && a.uses == 1
	})
}

// fusedIn reports whether v is an integer operation that its user has taken in.
func (v *value) fusedIn() bool {
	return v.is(ir.Free) && v.op != ir.OpLow && v.op != ir.OpHigh
}

func (f *function) absorbOperand(v *value) {
	var takes []ir.Op
	switch {
	case v.op == ir.OpAdd && f.gpu.CC >= 50:
		takes = []ir.Op{ir.OpSub, ir.OpShr, ir.OpMulHi}
	case v.op == ir.OpSub && f.gpu.CC >= 50:
		takes = []ir.Op{ir.OpSub, ir.OpAdd}
	case (v.op == ir.OpMin || v.op == ir.OpMax) && f.gpu.CC >= 90:
		takes = []ir.Op{ir.OpAdd, v.op}
	case v.comparesIntegers() && v.mode <= ir.Ne && v.args[1].equals(0):
		takes = []ir.Op{ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpLop3}
	}
	for _, a := range v.args {
		if a.block == v.block && f.absorb(a, takes...) {
			return
		}
	}
}

// absorb makes inner Free, if it is one of the operations and has one user.
func (f *function) absorb(inner *value, ops ...ir.Op) bool {
	if inner.uses != 1 || inner.free() || !slices.ContainsFunc(ops, inner.integer) || slices.ContainsFunc(inner.args, (*value).fusedIn) {
		return false
	}
	if inner.op == ir.OpShr && inner.args[1].operand.Kind != ir.KindImm {
		return false
	}
	inner.flags |= ir.Free
	return true
}
