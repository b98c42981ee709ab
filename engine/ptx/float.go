package ptx

import (
	"math"
	"slices"

	"warplab/engine/ir"
)

var (
	roundings      = map[string]ir.Round{"rn": ir.Nearest, "rz": ir.TowardZero, "rm": ir.Down, "rp": ir.Up}
	wholeRoundings = map[string]ir.Round{"rni": ir.Nearest, "rzi": ir.TowardZero, "rmi": ir.Down, "rpi": ir.Up}
)

// flushes takes .ftz. Compute capability 1.x had no subnormal float32 at all.
func (l *lowerer) flushes(t ir.Type) ir.Flags {
	if l.has("ftz") || t == ir.F32 && l.unit.early() {
		return ir.FlushToZero
	}
	return 0
}

func (l *lowerer) floatModifiers(op ir.Op, t ir.Type) ir.Instr {
	in := ir.Instr{Op: op, Type: t, Flags: l.flushes(t)}
	in.Round, _ = l.choose(roundings)
	if l.has("sat") {
		in.Flags |= ir.Saturate
	}
	// Early PTX named no rounding for the approximate forms.
	slow := op == ir.OpDiv || op == ir.OpSqrt || op == ir.OpRcp || op == ir.OpMath
	if slow && (l.has("approx") || l.has("full") || in.Round == ir.RoundDefault && (t != ir.F64 || op == ir.OpMath)) {
		in.Flags |= ir.Approx
	}
	return in
}

func (l *lowerer) float(op ir.Op, t ir.Type, sources int) {
	in := l.floatModifiers(op, t)
	switch op {
	case ir.OpRem:
		panic(l.errorf("%s is not supported: the operation is not defined for this type", l.in))
	case ir.OpMin, ir.OpMax:
		l.extreme(in)
		return
	}
	in.Src = l.uniform(sources, t)
	if op == ir.OpDiv && t == ir.F32 && slices.Contains(l.in.modifiers, "approx") {
		in.Src[1] = l.fastDivisor(in.Src[1])
	}
	l.result(t, l.rectified(in))
}

// fastDivisor is x as div.approx sees it: infinite, if its reciprocal is subnormal.
func (l *lowerer) fastDivisor(x ir.Operand) ir.Operand {
	defer l.free()()
	huge := l.test(ir.Gt, ir.F32, l.op(ir.OpAbs, ir.F32, x), ir.Float(ir.F32, 0x1p126))
	return l.op(ir.OpSelect, ir.F32, l.op(ir.OpMul, ir.F32, x, ir.Float(ir.F32, 4)), x, huge)
}

// rectified applies .relu, which turns negative results into 0 at no cost.
func (l *lowerer) rectified(in ir.Instr) ir.Instr {
	if !slices.Contains(l.in.modifiers, "relu") {
		return in
	}
	l.has("relu")
	return ir.Instr{Op: ir.OpMax, Type: in.Type, Flags: ir.PropagateNaN | ir.Free, Src: []ir.Operand{l.value(in), ir.Imm(in.Type, 0)}}
}

// extreme lowers min and max, of two values or three.
func (l *lowerer) extreme(in ir.Instr) {
	t := in.Type
	l.takes(3, 4)
	src := l.uniform(len(l.in.operands)-1, t)
	if l.has("NaN") {
		in.Flags |= ir.PropagateNaN
	}
	in.Src = slices.Clone(src)
	if l.has("abs") {
		for i, x := range src {
			in.Src[i] = l.op(ir.OpAbs, t, x)
		}
	}
	if len(src) == 3 {
		first := in
		first.Src = in.Src[:2]
		in.Src = []ir.Operand{l.value(first), in.Src[2]}
	}
	if t != ir.F64 && l.has("xorsign") {
		// Multiplying by ±1 sets the sign of any result but a NaN.
		sign := l.op(ir.OpCopySign, t, one(t), l.op(ir.OpXor, ir.U32, src[0], src[1]))
		in = ir.Instr{Op: ir.OpMul, Type: t, Round: ir.Nearest, Flags: ir.Free, Src: []ir.Operand{l.value(in), sign}}
	}
	l.result(t, in)
}

// one is 1.0, in each half of a packed type.
func one(t ir.Type) ir.Operand {
	if bits, half := map[ir.Type]uint64{ir.F16: 0x3c00, ir.F16x2: 0x3c003c00, ir.BF16: 0x3f80, ir.BF16x2: 0x3f803f80}[t]; half {
		return ir.Imm(t, bits)
	}
	return ir.Float(t, 1)
}

func floatFunction(op ir.Op, mode ir.Mode) func(*lowerer) {
	return func(l *lowerer) {
		in := l.floatModifiers(op, l.typ(floatTypes...))
		in.Mode, in.Src = mode, l.sources(in.Type)
		l.result(in.Type, in)
	}
}

// copySign takes the sign first, unlike C.
func (l *lowerer) copySign() {
	t := l.typ(ir.F32, ir.F64)
	src := l.uniform(2, t)
	l.result(t, operation(ir.OpCopySign, t, src[1], src[0]))
}

func (l *lowerer) classify() {
	t := l.typ(ir.F32, ir.F64)
	x, infinity, smallest := l.op(ir.OpAbs, t, l.sources(t)[0]), ir.Float(t, math.Inf(1)), ir.Float(t, 0x1p-1022)
	if t == ir.F32 {
		smallest = ir.Float(t, 0x1p-126)
	}
	subnormal := func() ir.Instr {
		return operation(ir.OpAnd, ir.Pred, l.test(ir.Lt, t, x, smallest), l.test(ir.Ne, t, x, ir.Float(t, 0)))
	}
	classes := map[string]ir.Mode{"finite": ir.Lt, "infinite": ir.Eq, "number": ir.Ordered, "notanumber": ir.Unordered}
	switch {
	case l.has("subnormal"):
		l.result(ir.Pred, subnormal())
	case l.has("normal"): // PTX counts zero as normal
		l.result(ir.Pred, operation(ir.OpXor, ir.Pred, l.test(ir.Lt, t, x, infinity), l.value(subnormal())))
	default:
		l.result(ir.Pred, comparison(l.require(classes, "a class of numbers"), t, x, infinity))
	}
}
