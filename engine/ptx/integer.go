package ptx

import (
	"slices"

	"warplab/engine/ir"
)

var packedIntegers = map[string]ir.Type{"u16x2": ir.U16, "s16x2": ir.S16}

// arithmetic lowers an operation that both integers and floats have.
func arithmetic(op ir.Op, sources int) func(*lowerer) {
	return func(l *lowerer) {
		if slices.Contains(l.rest, "cc") {
			l.withCarry()
		} else if half, packed := l.choose(packedIntegers); packed && sources == 2 {
			l.packedInteger(op, half)
		} else if t := l.number(); t.Float() {
			l.float(op, t, sources)
		} else if op == ir.OpMul || op == ir.OpMad {
			l.multiply(t, op == ir.OpMad)
		} else {
			l.result(t, l.integer(op, t, l.uniform(sources, t)))
		}
	}
}

func (l *lowerer) integer(op ir.Op, t ir.Type, src []ir.Operand) ir.Instr {
	if op != ir.OpAdd && op != ir.OpSub && op != ir.OpNeg {
		for i := range src {
			src[i] = l.extend(src[i], t)
		}
	}
	in := operation(op, registerType(t), src...)
	if t == ir.S32 && (op == ir.OpAdd || op == ir.OpSub) && l.has("sat") {
		in.Flags = ir.Saturate
	}
	if (op == ir.OpMin || op == ir.OpMax) && slices.Contains(l.in.modifiers, "relu") {
		l.has("relu")
		return operation(ir.OpMax, in.Type, l.value(in), u32(0))
	}
	return in
}

// packedInteger works on the two 16-bit halves of a register at once.
func (l *lowerer) packedInteger(op ir.Op, half ir.Type) {
	src := l.uniform(2, ir.U32)
	restore := l.free()
	low := l.value(l.integer(op, half, slices.Clone(src)))
	high := l.value(l.integer(op, half, []ir.Operand{l.highHalf(src[0]), l.highHalf(src[1])}))
	restore()
	l.result(ir.U32, joinHalves(low, high))
}

func (l *lowerer) highHalf(x ir.Operand) ir.Operand { return l.op(ir.OpShr, ir.U32, x, u32(16)) }

func joinHalves(low, high ir.Operand) ir.Instr {
	return operation(ir.OpPermute, ir.U32, low, high, u32(0x5410))
}

var productParts = map[string]string{"lo": "lo", "hi": "hi", "wide": "wide"}

var twiceAsWide = map[ir.Type]ir.Type{ir.U16: ir.U32, ir.S16: ir.S32, ir.U32: ir.U64, ir.S32: ir.S64}

func (l *lowerer) multiply(t ir.Type, add bool) {
	part, out := l.require(productParts, "one of .lo, .hi and .wide"), t
	if part == "wide" {
		if out = twiceAsWide[t]; out == ir.NoType {
			panic(l.errorf("%s is not supported: the operation is not defined for this type", l.in))
		}
	}
	var src []ir.Operand
	op := ir.OpMul
	if add {
		src, op = l.sources(t, t, out), ir.OpMad
	} else {
		src = l.sources(t, t)
	}
	if part != "lo" {
		src[0], src[1] = l.extend(src[0], t), l.extend(src[1], t)
	}
	in := operation(op, registerType(t), src...)
	switch {
	case part == "hi" && t.Size() < 4:
		in = l.plus(operation(ir.OpShr, in.Type, l.op(ir.OpMul, in.Type, src[:2]...), u32(16)), src[2:])
	case part == "hi":
		in = l.plus(operation(ir.OpMulHi, t, src[0], src[1]), src[2:])
	case part == "wide" && t.Size() == 4:
		in = operation(ir.OpMadWide, t, append(src, ir.Int(out, 0))[:3]...)
	}
	l.result(out, in)
}

// plus adds the addend, if there is one, to what in computes.
func (l *lowerer) plus(in ir.Instr, addend []ir.Operand) ir.Instr {
	if len(addend) == 0 {
		return in
	}
	sum := operation(ir.OpAdd, in.Type, l.value(in), addend[0])
	if in.Type == ir.S32 && l.has("sat") {
		sum.Flags = ir.Saturate
	}
	return sum
}

// multiply24 multiplies the low 24 bits of its sources, which was the fast multiply of compute capability 1.x.
func (l *lowerer) multiply24() {
	t, op := l.typ(wordTypes...), ir.OpMul
	sources := 2
	if l.in.opcode == "mad24" {
		op, sources = ir.OpMad, 3
	}
	src, restore := l.uniform(sources, t), func() {}
	if l.unit.early() {
		restore = l.free()
	}
	for i := range 2 {
		src[i] = l.op(ir.OpShr, t, l.op(ir.OpShl, t, src[i], u32(8)), u32(8))
	}
	restore()
	if l.has("lo") || !l.has("hi") {
		l.result(t, operation(op, t, src...))
		return
	}
	product := l.op(ir.OpMadWide, t, src[0], src[1], ir.Int(ir.U64, 0))
	l.result(t, l.plus(operation(ir.OpLow, t, l.op(ir.OpShr, ir.U64, product, u32(16))), src[2:]))
}

// withCarry lowers the instructions that add long numbers a word at a time.
// Hardware keeps the carry in a predicate, so only the sum costs anything.
func (l *lowerer) withCarry() {
	t := l.typ(longTypes...)
	u := unsigned(t.Size())
	name, carryIn, carryOut := l.in.opcode[:3], len(l.in.opcode) == 4, l.has("cc")
	if !l.carry.Valid() {
		l.carry = l.Reg(ir.Pred)
	}
	var src []ir.Operand
	op := ir.OpAdd
	switch name {
	case "mad":
		src = l.uniform(3, t)
		product := l.require(map[string]ir.Op{"lo": ir.OpMul, "hi": ir.OpMulHi}, "one of .lo and .hi")
		src = []ir.Operand{l.op(product, t, src[:2]...), src[2]}
	case "sub":
		op = ir.OpSub
		fallthrough
	case "add":
		src = l.uniform(2, t)
	default:
		panic(l.errorf("%s is not supported: .cc cannot be used here", l.in))
	}
	sum := l.op(op, u, src...)
	defer l.free()()
	wrapped := func(before, after ir.Operand) ir.Operand {
		if op == ir.OpSub {
			return l.test(ir.Gt, u, after, before)
		}
		return l.test(ir.Lt, u, after, before)
	}
	carry := wrapped(src[0], sum)
	if carryIn {
		total := l.op(op, u, sum, l.op(ir.OpSelect, u, ir.Int(u, 1), ir.Int(u, 0), l.carry))
		sum, carry = total, l.op(ir.OpOr, ir.Pred, carry, wrapped(sum, total))
	}
	l.move(l.operand(0), t, sum)
	if carryOut {
		l.emit(ir.Instr{Op: ir.OpMov, Type: ir.Pred, Dst: []ir.Operand{l.carry}, Src: []ir.Operand{carry}})
	}
}

func (l *lowerer) absoluteDifference() {
	t := l.typ(integerTypes...)
	src, r := l.uniform(3, t), registerType(t)
	restore := l.free()
	a, b := l.extend(src[0], t), l.extend(src[1], t)
	distance := l.op(ir.OpSub, r, l.op(ir.OpMax, r, a, b), l.op(ir.OpMin, r, a, b))
	restore()
	l.result(t, operation(ir.OpAdd, r, distance, src[2]))
}

func (l *lowerer) dot4() {
	a, b := l.typ(wordTypes...), l.typ(wordTypes...)
	l.result(a, ir.Instr{Op: ir.OpDot4, Type: a, From: b, Src: l.uniform(3, ir.U32)})
}

// dot2 multiplies the two halves of a by two bytes of b.
func (l *lowerer) dot2() {
	a, b := l.typ(wordTypes...), l.typ(wordTypes...)
	first := l.require(map[string]int{"lo": 0, "hi": 2}, "one of .lo and .hi")
	src := l.uniform(3, ir.U32)
	restore := l.free()
	sum := l.op(ir.OpMad, ir.U32, l.field(src[0], a, 0, 16), l.field(src[1], b, 8*first, 8), src[2])
	last := operation(ir.OpMad, ir.U32, l.field(src[0], a, 16, 16), l.field(src[1], b, 8*first+8, 8), sum)
	restore()
	l.result(a, last)
}

// field takes width bits of a word from start on, extended by the sign of t.
func (l *lowerer) field(x ir.Operand, t ir.Type, start, width int) ir.Operand {
	return l.op(ir.OpShr, t, l.op(ir.OpShl, t, x, u32(32-start-width)), u32(32-width))
}
