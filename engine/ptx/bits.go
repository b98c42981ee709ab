package ptx

import "warplab/engine/ir"

func logic(op ir.Op, sources int) func(*lowerer) {
	return func(l *lowerer) {
		t := l.typ(append(integerTypes, ir.Pred)...)
		l.result(t, operation(op, registerType(t), l.uniform(sources, t)...))
	}
}

func (l *lowerer) logicalNot() {
	t := l.typ(integerTypes...)
	r := registerType(t)
	zero := l.test(ir.Eq, r, l.extend(l.sources(t)[0], t), ir.Int(t, 0))
	l.result(t, operation(ir.OpSelect, r, ir.Int(t, 1), ir.Int(t, 0), zero))
}

func (l *lowerer) lop3() {
	t := l.typ(ir.U32)
	combine, tested := l.choose(map[string]ir.Op{"and": ir.OpAnd, "or": ir.OpOr})
	in := operation(ir.OpLop3, t, l.source(1, t), l.source(2, t), l.source(3, t))
	in.Aux = int32(l.literal(4) & 0xff)
	if !tested {
		l.takes(5)
		l.result(t, in)
		return
	}
	d, to := l.value(in), l.vector(operand{kind: vectorOperand, items: l.pair()}, 2)
	defer l.free()()
	p := l.op(combine, ir.Pred, l.test(ir.Ne, t, d, u32(0)), l.source(5, ir.Pred))
	l.move(to[0], t, d)
	l.move(to[1], ir.Pred, p)
}

func (l *lowerer) shift() {
	t := l.typ(integerTypes...)
	src := l.sources(t, ir.U32)
	if l.in.opcode == "shl" {
		l.result(t, operation(ir.OpShl, registerType(t), src...))
		return
	}
	l.result(t, operation(ir.OpShr, registerType(t), l.extend(src[0], t), src[1]))
}

var clampOrWrap = map[string]ir.Flags{"clamp": ir.Saturate, "wrap": 0}

func (l *lowerer) funnel() {
	op := l.require(map[string]ir.Op{"l": ir.OpFunnelL, "r": ir.OpFunnelR}, "a direction")
	flags, t := l.require(clampOrWrap, "one of .clamp and .wrap"), l.typ(ir.U32)
	l.result(t, ir.Instr{Op: op, Type: t, Flags: flags, Src: l.uniform(3, t)})
}

// permuteModes holds, for each mode, the four selectors that the low two bits of c choose among.
var permuteModes = map[string]uint64{
	"f4e": 0x6543_5432_4321_3210, "b4e": 0x0123_7012_6701_5670, "rc8": 0x3333_2222_1111_0000,
	"ecl": 0x3333_3222_3211_3210, "ecr": 0x3210_2210_1110_0000, "rc16": 0x3232_1010_3232_1010,
}

func (l *lowerer) permute() {
	t := l.typ(ir.U32)
	src := l.uniform(3, t)
	if selectors, moded := l.choose(permuteModes); moded {
		restore := l.free()
		shift := l.op(ir.OpShl, t, l.op(ir.OpAnd, t, src[2], u32(3)), u32(4))
		src[2] = l.op(ir.OpLow, t, l.op(ir.OpShr, ir.U64, ir.Imm(ir.U64, selectors), shift))
		restore()
	}
	l.result(t, operation(ir.OpPermute, t, src...))
}

func bitCount(op ir.Op) func(*lowerer) {
	return func(l *lowerer) {
		t := l.typ(ir.U32, ir.U64)
		out := ir.U32
		if op == ir.OpBrev {
			out = t
		}
		l.result(out, operation(op, t, l.sources(t)...))
	}
}

// ones is a run of length set bits from start on, cut off at the top of t.
func (l *lowerer) ones(t ir.Type, start, length ir.Operand) ir.Operand {
	return l.op(ir.OpShl, t, l.op(ir.OpNot, t, l.op(ir.OpShl, t, ir.Int(t, -1), length)), start)
}

// fieldBounds reads a bit field's start and length, of which the 32-bit forms see only the low bytes.
func (l *lowerer) fieldBounds(t ir.Type, src []ir.Operand) (start, length ir.Operand) {
	if t.Size() == 8 {
		return src[0], src[1]
	}
	return l.extend(src[0], ir.U8), l.extend(src[1], ir.U8)
}

func (l *lowerer) extractField() {
	t := l.typ(longTypes...)
	src := l.sources(t, ir.U32, ir.U32)
	start, length := l.fieldBounds(t, src[1:])
	shifted := l.op(ir.OpShr, t, src[0], start)
	if !t.Signed() {
		l.result(t, operation(ir.OpAnd, t, shifted, l.ones(t, u32(0), length)))
		return
	}
	l.result(t, l.signExtend(t, shifted, length))
}

// signExtend keeps the low length bits of x. None leaves 0.
func (l *lowerer) signExtend(t ir.Type, x, length ir.Operand) ir.Instr {
	width := u32(8 * t.Size())
	spare := l.op(ir.OpSub, ir.U32, width, l.op(ir.OpMin, ir.U32, length, width))
	return operation(ir.OpShr, t, l.op(ir.OpShl, t, x, spare), spare)
}

func (l *lowerer) insertField() {
	t := l.typ(ir.U32, ir.U64)
	src := l.sources(t, t, ir.U32, ir.U32)
	start, length := l.fieldBounds(t, src[2:])
	mask := l.ones(t, start, length)
	inserted := l.op(ir.OpAnd, t, l.op(ir.OpShl, t, src[0], start), mask)
	l.result(t, operation(ir.OpOr, t, inserted, l.op(ir.OpAnd, t, src[1], l.op(ir.OpNot, t, mask))))
}

// findBit finds the highest bit that differs from the sign, or gives all ones.
func (l *lowerer) findBit() {
	t := l.typ(longTypes...)
	x, top := l.sources(t)[0], u32(8*t.Size()-1)
	restore := l.free()
	if t.Signed() {
		x = l.op(ir.OpXor, t, x, l.op(ir.OpShr, t, x, top))
	}
	restore()
	zeros := l.op(ir.OpClz, unsigned(t.Size()), x)
	defer l.free()()
	if l.has("shiftamt") {
		l.result(ir.U32, operation(ir.OpSelect, ir.U32, u32(-1), zeros, l.test(ir.Gt, ir.U32, zeros, top)))
		return
	}
	l.result(ir.U32, operation(ir.OpSub, ir.U32, top, zeros))
}

// findNthBit searches by halves for the n-th set bit from a base, upwards or, for a negative n, downwards.
func (l *lowerer) findNthBit() {
	t := l.typ(ir.U32)
	src := l.sources(t, t, ir.S32)
	down := l.test(ir.Lt, ir.S32, src[2], u32(0))
	mirror := l.op(ir.OpSelect, t, u32(31), u32(0), down)
	base := l.op(ir.OpXor, t, src[1], mirror)
	mask := l.op(ir.OpAnd, t, l.op(ir.OpSelect, t, l.op(ir.OpBrev, t, src[0]), src[0], down), l.op(ir.OpShl, t, u32(-1), base))
	here := l.test(ir.Eq, t, src[2], u32(0)) // n = 0 asks about the base itself
	mask = l.op(ir.OpSelect, t, l.op(ir.OpAnd, t, mask, l.op(ir.OpShl, t, u32(1), base)), mask, here)
	n := l.op(ir.OpMax, t, l.op(ir.OpAbs, ir.S32, src[2]), u32(1))
	at := u32(0)
	for step := 16; step > 0; step /= 2 {
		further := l.op(ir.OpAdd, t, at, u32(step))
		below := l.op(ir.OpPopc, t, l.op(ir.OpAnd, t, mask, l.ones(t, u32(0), further)))
		at = l.op(ir.OpSelect, t, further, at, l.test(ir.Lt, t, below, n))
	}
	l.result(t, operation(ir.OpSelect, t, u32(-1), l.op(ir.OpXor, t, at, mirror), l.test(ir.Lt, t, l.op(ir.OpPopc, t, mask), n)))
}

// wrapped applies .wrap, which keeps five bits of a count. Shifts clamp by themselves.
func (l *lowerer) wrapped(counts []ir.Operand) {
	if l.require(clampOrWrap, "one of .clamp and .wrap") == 0 {
		for i := range counts {
			counts[i] = l.op(ir.OpAnd, ir.U32, counts[i], u32(31))
		}
	}
}

func (l *lowerer) bitMask() {
	t := l.typ(ir.U32)
	src := l.uniform(2, t)
	l.wrapped(src)
	l.move(l.operand(0), t, l.ones(t, src[0], src[1]))
}

func (l *lowerer) extendField() {
	t := l.typ(wordTypes...)
	src := l.sources(t, ir.U32)
	l.wrapped(src[1:])
	l.result(t, l.signExtend(t, src[0], src[1]))
}
