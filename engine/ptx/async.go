package ptx

import "warplab/engine/ir"

// copyAsync lowers cp.async to a load and a store, so the data is there before any wait for it.
func (l *lowerer) copyAsync() {
	if !l.has("async") {
		panic(l.errorf("%s is not a PTX instruction", l.in))
	}
	if l.has("commit_group") || l.has("wait_group") || l.has("wait_all") {
		l.hint()
		return
	}
	path, operands := l.require(loadPaths, "one of .ca and .cg"), len(l.in.operands)
	if l.has("L2::cache_hint") {
		operands--
	}
	l.ignoreCacheHints()
	l.ignore("shared", "shared::cta", "global")
	bytes := l.literal(2)
	if bytes != 4 && bytes != 8 && bytes != 16 {
		panic(l.errorf("%s copies 4, 8 or 16 bytes, not %d", l.in, bytes))
	}
	defer l.unguarded()()
	to, load := l.place(l.operand(0), ir.Shared), l.place(l.operand(1), ir.Global).access(ir.OpLoad, ir.U32)
	load.Path = path
	for range bytes / 4 {
		load.Dst = append(load.Dst, l.Reg(ir.U32))
	}
	if operands == 4 {
		l.loadPart(load, l.operand(3))
	} else {
		l.add(load)
	}
	l.add(to.access(ir.OpStore, ir.U32, load.Dst...))
}

// loadPart loads only as many bytes as size says, or none if it is a true predicate, and zeros the rest.
func (l *lowerer) loadPart(load ir.Instr, size operand) {
	total := 4 * len(load.Dst)
	restore := l.free()
	var bytes ir.Operand
	if size.kind == nameOperand && l.register(size, ir.U32).Class == ir.ClassPred {
		bytes = l.op(ir.OpSelect, ir.U32, u32(0), u32(total), l.read(size, ir.Pred))
	} else {
		bytes = l.read(size, ir.U32)
	}
	for _, d := range load.Dst {
		l.add(ir.Instr{Op: ir.OpMov, Type: ir.U32, Dst: []ir.Operand{d}, Src: []ir.Operand{u32(0)}})
	}
	whole := l.test(ir.Ge, ir.U32, bytes, u32(total))
	restore()
	load.Guard = whole
	l.add(load)
	if size.kind == numberOperand && size.value.bits == uint64(total) {
		return
	}
	// The ragged end of an array comes a byte at a time.
	done := l.NewLabel()
	l.JumpIf(whole, true, done)
	for i := range total - 1 {
		l.JumpIf(l.test(ir.Le, ir.U32, bytes, u32(i)), true, done)
		b, word := l.Reg(ir.U32), load.Dst[i/4]
		l.add(ir.Instr{Op: ir.OpLoad, Type: ir.U8, Offset: load.Offset + int32(i), Dst: []ir.Operand{b}, Src: load.Src[:1:1]})
		l.add(ir.Instr{Op: ir.OpShlAdd, Type: ir.U32, Dst: []ir.Operand{word}, Src: []ir.Operand{b, u32(i % 4 * 8), word}})
	}
	l.Place(done)
}
