package ptx

import "warplab/engine/ir"

var vectorSizes = map[string]int{"v2": 2, "v4": 4, "v8": 8}

func (l *lowerer) vectorSize() int {
	n, _ := l.choose(vectorSizes)
	return max(n, 1)
}

func (l *lowerer) mov() {
	n, t := l.vectorSize(), l.typ()
	l.takes(2)
	to, from := l.elements(l.operand(0)), l.elements(l.operand(1))
	switch {
	case len(to) == 1 && len(from) == 1 && n == 1:
		l.move(to[0], t, l.read(from[0], t))
	case n > 1:
		var values []ir.Operand
		for _, o := range l.vector(l.operand(1), n) {
			values = append(values, l.op(ir.OpMov, registerType(t), l.read(o, t)))
		}
		for i, o := range l.vector(l.operand(0), n) {
			l.move(o, t, values[i])
		}
	case len(to) == 1:
		l.pack(t, from)
	default:
		l.unpack(t, to)
	}
}

// partType is the type of each of n parts of t.
func (l *lowerer) partType(t ir.Type, n int) ir.Type {
	if n != 2 && n != 4 || t.Size() < n {
		panic(l.errorf("%s cannot split into %d parts", l.in, n))
	}
	return unsigned(t.Size() / n)
}

func (l *lowerer) pack(t ir.Type, from []operand) {
	part := l.partType(t, len(from))
	var values []ir.Operand
	for _, o := range from {
		values = append(values, l.read(o, part))
	}
	l.result(t, l.join(values, part.Size()))
}

// join puts values of the given bytes side by side, the first one lowest.
func (l *lowerer) join(values []ir.Operand, bytes int) ir.Instr {
	if n := len(values) / 2; n > 1 {
		values, bytes = []ir.Operand{l.value(l.join(values[:n], bytes)), l.value(l.join(values[n:], bytes))}, bytes*n
	}
	switch bytes {
	case 1:
		return operation(ir.OpPermute, ir.U32, values[0], values[1], u32(0x40))
	case 2:
		return joinHalves(values[0], values[1])
	}
	return operation(ir.OpPack, ir.U64, values...)
}

func (l *lowerer) unpack(t ir.Type, to []operand) {
	part := l.partType(t, len(to))
	whole := l.op(ir.OpMov, registerType(t), l.source(1, t))
	for i, o := range to {
		if !o.sink() {
			l.move(o, part, l.bytesFrom(whole, i*part.Size()))
		}
	}
}

// bytesFrom gives the word of x that holds a byte, shifted so that the byte is lowest.
func (l *lowerer) bytesFrom(x ir.Operand, offset int) ir.Operand {
	if x.Class == ir.Class64 {
		x = l.op([...]ir.Op{ir.OpLow, ir.OpHigh}[offset/4], ir.U32, x)
	}
	if offset%4 != 0 {
		x = l.op(ir.OpShr, ir.U32, x, u32(offset%4*8))
	}
	return x
}

func (l *lowerer) convert() {
	if l.has("pack") {
		l.convertAndPack()
		return
	}
	to, from := l.number(), l.number()
	in := conversion(to, from, ir.Operand{})
	if to.Float() || from.Float() {
		in.Flags = l.flushes(min(max(to, from), ir.F32))
	}
	if l.has("sat") {
		in.Flags |= ir.Saturate
	}
	whole := false
	if in.Round, whole = l.choose(wholeRoundings); !whole {
		in.Round, _ = l.choose(roundings)
	}
	finite := to.Float() && to.Size() <= 4 && to != ir.F32 && l.has("satfinite")
	one := func(x ir.Operand) ir.Instr {
		in.Src = []ir.Operand{x}
		if finite {
			return l.rectified(l.clampToFinite(in))
		}
		return l.rectified(simplify(in, whole))
	}
	half, packed := halfOf[to]
	if !packed {
		l.result(to, one(l.sources(from)[0]))
		return
	}
	in.Type = half
	src := l.uniform(2, from)
	low := l.value(one(src[1]))
	defer l.free()()
	l.result(to, joinHalves(low, l.value(one(src[0]))))
}

// simplify turns a conversion into the plainer operation that it may be.
func simplify(in ir.Instr, whole bool) ir.Instr {
	to, from := in.Type, in.From
	switch {
	case whole && to == from && to.Float():
		in.Op = ir.OpRound
	case in.Flags != 0 || to != from && (to.Float() || from.Float()):
		return in
	case to.Size() == from.Size() && to.Size() >= 4, to == from && to.Float():
		in.Op, in.Round = ir.OpMov, ir.RoundDefault
	case to.Size() == 4 && from.Size() == 8:
		in.Op = ir.OpLow
	default:
		return in
	}
	in.From = ir.NoType
	return in
}

// clampToFinite applies .satfinite to a conversion to a 16-bit float.
func (l *lowerer) clampToFinite(in ir.Instr) ir.Instr {
	largest := uint64(0x7bff)
	if in.Type == ir.BF16 {
		largest = 0x7f7f
	}
	bound := func(op ir.Op, x ir.Operand, limit uint64) ir.Instr {
		return ir.Instr{Op: op, Type: in.Type, Flags: ir.PropagateNaN | ir.Free, Src: []ir.Operand{x, ir.Imm(in.Type, limit)}}
	}
	return bound(ir.OpMax, l.value(bound(ir.OpMin, l.value(in), largest)), largest|0x8000)
}

// convertAndPack saturates two integers, and packs them below what is left of a third.
func (l *lowerer) convertAndPack() {
	l.ignore("sat", "b32")
	to, from := l.typ(ir.U8, ir.S8, ir.U16, ir.S16), l.typ(ir.S32)
	src := l.uniform(4-to.Size(), from)
	narrow := func(x ir.Operand) ir.Operand {
		in := conversion(to, from, x)
		in.Flags = ir.Saturate
		return l.value(in)
	}
	restore := l.free()
	packed := l.join([]ir.Operand{narrow(src[1]), narrow(src[0])}, to.Size())
	if to.Size() == 1 {
		packed = joinHalves(l.value(packed), src[2])
	}
	restore()
	l.result(ir.U32, packed)
}
