package passes

import "warplab/engine/ir"

// half gives the 32-bit integer of type t that the 64-bit v extends, or nil.
func (f *function) half(v *value, t ir.Type) *value {
	if v.extends(t) {
		return v.args[0]
	}
	n, ok := v.immediate()
	if ok && v.class == ir.Class64 && (t == ir.S32 && n == int64(int32(n)) || t == ir.U32 && n == int64(uint32(n))) {
		return f.number(ir.Class32, n)
	}
	return nil
}

// halves matches two 64-bit integers that extend 32-bit ones of the same type.
func (f *function) halves(x, y *value) (a, b *value, t ir.Type) {
	for _, t := range [...]ir.Type{ir.S32, ir.U32} {
		if a := f.half(x, t); a != nil {
			if b := f.half(y, t); b != nil {
				return a, b, t
			}
		}
	}
	return nil, nil, ir.NoType
}

func narrowCheck(c *cursor, v *value) {
	for _, a := range v.args {
		if c.half(a, ir.S32) == nil {
			return
		}
	}
	for i, a := range v.args {
		v.args[i] = c.half(a, ir.S32)
	}
	v.typ = ir.S32
}

func simplifyWidth(c *cursor, v *value) *value {
	x := v.args[0]
	switch {
	case v.op == ir.OpConvert:
		return simplifyConvert(c, v)
	case v.op == ir.OpPack:
		if y := v.args[1]; x.op == ir.OpLow && y.op == ir.OpHigh && x.args[0] == y.args[0] {
			return x.args[0]
		}
	case v.op == ir.OpLow && (x.op == ir.OpPack || x.extension()):
		return x.args[0]
	case v.op == ir.OpHigh && x.op == ir.OpPack:
		return x.args[1]
	case v.op == ir.OpHigh && x.extends(ir.S32):
		return c.shift(ir.OpShr, ir.S32, x.args[0], 31)
	case v.op == ir.OpHigh && x.extends(ir.U32):
		return c.number(ir.Class32, 0)
	case v.op == ir.OpLow && x.operand.Kind == ir.KindParam:
		return c.constant(ir.Operand{Kind: ir.KindParam, Index: x.operand.Index})
	}
	v.typ = ir.U64
	return nil
}

func simplifyConvert(c *cursor, v *value) *value {
	x, to, from := v.args[0], v.typ, v.from
	if from.Float() || v.is(ir.Saturate) {
		return undoWidening(c, v)
	}
	if to.Float() {
		if from.Size() == 8 && (x.extends(ir.U32) || x.extends(from32(from))) {
			return c.make(form{op: v.op, typ: to, from: x.from, round: v.round, flags: v.flags}, v.class, x.args[0])
		}
		if from.Size() < 4 && x.extendedFrom(from) {
			v.from = from32(from)
		}
		return nil
	}
	switch {
	case from == ir.Pred || to == ir.Pred:
		return nil
	case to.Size() == from.Size() && to.Size() >= 4:
		return x
	case from.Size() == 8:
		return c.make(form{op: v.op, typ: to, from: ir.U32}, v.class, c.low(x))
	case to.Size() == 8 && from.Size() < 4:
		return c.extend(ir.S32, c.make(form{op: v.op, typ: ir.S32, from: from}, ir.Class32, x))
	case to.Size() == 8:
		if v.typ = ir.S64; !c.kernel.Optimised && x.launchNumber() != ir.NoMode {
			v.from = ir.S32
		}
	case to.Size() == 4 && x.extendedFrom(from), to.Size() <= from.Size() && x.extendedFrom(to):
		return x
	}
	return nil
}

// from32 is the 32-bit integer type with the sign of t.
func from32(t ir.Type) ir.Type {
	if t.Signed() {
		return ir.S32
	}
	return ir.U32
}

// extendedFrom reports whether v already holds a number of the small type t.
func (v *value) extendedFrom(t ir.Type) bool {
	if _, mask, ok := v.withImmediate(ir.OpAnd); ok {
		return mask >= 0 && mask <= limitsOf(t).hi
	}
	m := v.maker()
	if m.op != ir.OpLoad && m.op != ir.OpConvert || m.typ.Float() || m.typ.Size() >= 4 {
		return false
	}
	return limitsOf(m.typ).within(limitsOf(t))
}

// launchNumber names the coordinate or size of the launch that v is, if it is one.
func (v *value) launchNumber() ir.Mode {
	switch {
	case v.operand.Kind == ir.KindLaunch:
		return ir.Mode(v.operand.Index)
	case v.op == ir.OpRead && v.mode <= ir.SMID:
		return v.mode
	}
	return ir.NoMode
}

// undoWidening does float32(float64(x) op float64(y)) in float32. The result is
// the same, because a float64 has more than twice the digits.
func undoWidening(c *cursor, v *value) *value {
	wide := v.args[0]
	if v.typ != ir.F32 || v.from != ir.F64 || v.round > ir.Nearest || v.flags != 0 || c.kernel.Optimised {
		return nil
	}
	if wide.typ != ir.F64 || wide.round > ir.Nearest || wide.flags != 0 {
		return nil
	}
	switch wide.op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv:
		if x, y := c.single(wide.args[0]), c.single(wide.args[1]); x != nil && y != nil {
			return c.make(form{op: wide.op, typ: ir.F32, round: wide.round}, ir.Class32, x, y)
		}
	case ir.OpConvert:
		return c.single(wide)
	}
	return nil
}
