package passes

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
)

// ghostly marks the instructions of ghosts until slots are assigned.
const ghostly ir.Flags = 1 << 14

// register is v as an operand. Until phis are coalesced, a value's register is its id.
func (v *value) register() ir.Operand {
	if v.op == opConst {
		return v.operand
	}
	return ir.Operand{Kind: ir.KindReg, Class: v.class, Index: v.id}
}

// saveLeavingValues copies a loop's variable at the top of each turn, if that value is needed after
// the loop. The variable can then be updated ahead of the branch, which saves a second one.
func (f *function) saveLeavingValues() {
	saved := map[*value]*value{}
	from := func(v *value, b *block) *value {
		if v.op != opPhi || !v.block.isHeader() {
			return v
		}
		l := v.block.loop
		if l.contains(b) || l.latch.cond == nil || f.hasSideExit(l) {
			return v
		}
		if saved[v] == nil {
			saved[v] = f.newValue(form{op: ir.OpMov, typ: typeOf(v.class)}, v.class, l.latch.line, v)
		}
		return saved[v]
	}
	var order []*value
	f.each(func(v *value) {
		if v.op == opPhi {
			order = append(order, v)
		}
		for i, a := range v.args {
			if !v.ghost {
				v.args[i] = from(a, v.block)
			}
		}
	})
	for _, phi := range order {
		if saved[phi] != nil {
			phi.block.prepend(saved[phi])
		}
	}
}

// leaveSSA turns values into code. A phi shares a register with its arguments
// where their lives allow, and gets copies where they do not.
func (f *function) leaveSSA() {
	read := f.renumber()
	f.each(func(v *value) {
		if v.uniformCounter {
			f.counters = append(f.counters, v.register())
		}
	})
	for _, b := range f.blocks {
		b.code = make([]ir.Instr, len(b.values))
		for i, v := range b.values {
			b.code[i] = v.lower(read[v.id])
		}
		if b.values = nil; b.cond != nil {
			b.test, b.cond = b.cond.register(), nil
		}
	}
	c := coalescer{function: f, lives: f.findLives(0), leader: make([]int32, len(f.classes))}
	c.coalesce()
	f.eachOperand(func(o *ir.Operand) { *o = c.renamed(*o) })
	for i, o := range f.counters {
		f.counters[i] = c.renamed(o)
	}
	var split []func()
	for _, b := range f.blocks {
		split = append(split, c.placeCopies(b)...)
	}
	for _, b := range f.blocks {
		b.phis = nil
	}
	for _, do := range split {
		do()
	}
	if split != nil {
		f.analyse()
	}
}

// renumber gives the values consecutive ids, and reports which instructions' results are read.
func (f *function) renumber() []bool {
	number := func(v *value) { v.id, f.classes = int32(len(f.classes)), append(f.classes, v.class) }
	f.each(func(v *value) {
		number(v)
		for _, part := range v.parts {
			number(part)
		}
	})
	read := make([]bool, len(f.classes))
	f.each(func(v *value) {
		for _, a := range v.args {
			if a.op != opConst {
				read[a.maker().id] = true
			}
		}
	})
	return read
}

func (v *value) lower(read bool) ir.Instr {
	in := v.instr()
	in.Line = v.line
	operands := make([]ir.Operand, 0, len(v.args)+1+len(v.parts))
	for _, a := range v.sources() {
		operands = append(operands, a.register())
	}
	in.Src, in.Dst = slices.Clip(operands), operands[len(operands):]
	if !v.void {
		in.Dst = append(in.Dst, v.register())
	}
	for _, part := range v.parts {
		in.Dst = append(in.Dst, part.register())
	}
	if v.guarded {
		in.Guard, in.GuardNot = v.guard().register(), v.skipWhen
	}
	// A load that a check reads has to bring its value, so it cannot be Free.
	if v.ghost && !(v.op.Memory() && read) {
		in.Flags |= ir.Free | ghostly
	}
	return in
}

// eachOperand visits every register that the code reads or writes.
func (f *function) eachOperand(visit func(*ir.Operand)) {
	register := func(o *ir.Operand) {
		if o.Kind == ir.KindReg {
			visit(o)
		}
	}
	for _, b := range f.blocks {
		for i := range b.code {
			eachRead(&b.code[i], register)
			for j := range b.code[i].Dst {
				register(&b.code[i].Dst[j])
			}
		}
		register(&b.test)
	}
}

func (f *function) newRegister(c ir.Class) ir.Operand {
	f.classes = append(f.classes, c)
	return ir.Operand{Kind: ir.KindReg, Class: c, Index: int32(len(f.classes) - 1)}
}

type coalescer struct {
	*function
	lives  lives
	leader []int32 // of each register's set
}

func (c *coalescer) renamed(o ir.Operand) ir.Operand {
	for o.Kind == ir.KindReg && c.leader[o.Index] != o.Index {
		c.leader[o.Index] = c.leader[c.leader[o.Index]]
		o.Index = c.leader[o.Index]
	}
	return o
}

func (c *coalescer) coalesce() {
	for r := range c.leader {
		c.leader[r] = int32(r)
	}
	type pair struct {
		phi, arg *value
		depth    int
	}
	var pairs []pair
	for _, b := range c.blocks {
		for _, phi := range b.phis {
			for i, a := range phi.args {
				if a.op != opConst && a.ghost == phi.ghost {
					pairs = append(pairs, pair{phi, a, min(b.depth(), b.preds[i].depth())})
				}
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.depth, a.depth) })
	for _, p := range pairs {
		x, y := c.renamed(p.phi.register()).Index, c.renamed(p.arg.register()).Index
		if of := c.lives.of; x != y && !of[x].overlaps(of[y]) {
			c.leader[y], of[x], of[y] = x, append(of[x], of[y]...).normalised(), nil
		}
	}
}

// copies lists the moves that the phis need on the edge from b to s, all to happen at once.
func (c *coalescer) copies(b, s *block) []ir.Instr {
	var moves []ir.Instr
	zeros := 0
	for _, phi := range s.phis {
		a := phi.along(b)
		to, from := c.renamed(phi.register()), c.renamed(a.register())
		if to == from {
			continue
		}
		in := ir.Instr{Op: ir.OpMov, Type: typeOf(phi.class), Dst: []ir.Operand{to}, Src: []ir.Operand{from}, Line: b.line}
		if phi.ghost {
			in.Flags = ir.Free | ghostly
		} else if a.undefined {
			in.Flags = ir.Free
		} else if a.class == ir.Class32 && a.equals(0) && c.gpu.CC >= 70 { // one instruction clears two registers
			if zeros++; zeros%2 == 0 {
				in.Flags = ir.Free
			}
		}
		moves = append(moves, in)
	}
	return moves
}

// placeCopies puts an edge's copies before b's branch, if the lanes that go the other way
// lose nothing by it. For any other edge it returns what gives that a block of its own.
func (c *coalescer) placeCopies(b *block) (split []func()) {
	var moves [2][]ir.Instr
	for i, s := range b.succs {
		moves[i] = c.copies(b, s)
	}
	for i, s := range b.succs {
		if c.servesBothWays(moves[1-i], b, s, moves[i]) {
			b.code = append(b.code, c.sequence(moves[1-i])...)
			return nil
		}
	}
	for i, s := range b.succs {
		if code := c.sequence(moves[i]); len(b.succs) == 2 && c.harms(moves[i], b, b.other(s), moves[1-i]) {
			split = append(split, func() { c.interpose(s, b).code = code })
		} else {
			b.code = append(b.code, code...)
		}
	}
	return split
}

// servesBothWays reports whether the moves for one of b's ways include theirs, those for the way to s, and do no harm there.
func (c *coalescer) servesBothWays(moves []ir.Instr, b, s *block, theirs []ir.Instr) bool {
	rest := slices.Clone(moves)
	for _, wanted := range theirs {
		i := slices.IndexFunc(rest, func(in ir.Instr) bool { return in.Dst[0] == wanted.Dst[0] && in.Src[0] == wanted.Src[0] })
		if i < 0 || wanted.Dst[0] == b.test {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return len(theirs) > 0 && !c.harms(rest, b, s, nil)
}

// harms reports whether moves overwrite what b's branch needs, or the lanes that go on to s with their own moves.
func (c *coalescer) harms(moves []ir.Instr, b, s *block, theirs []ir.Instr) bool {
	start := c.lives.starts[s.index]
	return slices.ContainsFunc(moves, func(in ir.Instr) bool {
		to := in.Dst[0]
		return to == b.test || c.lives.of[to.Index].meets(span{start, start + 1}) ||
			slices.ContainsFunc(theirs, func(other ir.Instr) bool { return other.Src[0] == to })
	})
}

// sequence orders simultaneous moves so that none overwrites another's source.
func (c *coalescer) sequence(moves []ir.Instr) []ir.Instr {
	if len(moves) < 2 {
		return moves
	}
	readers := map[ir.Operand]int{}
	for _, in := range moves {
		readers[in.Src[0]]++
	}
	var code []ir.Instr
	pending := slices.Clone(moves)
	for len(pending) > 0 {
		before := len(pending)
		pending = slices.DeleteFunc(pending, func(in ir.Instr) bool {
			if readers[in.Dst[0]] > 0 {
				return false
			}
			code = append(code, in)
			readers[in.Src[0]]--
			return true
		})
		if len(pending) == before { // only cycles are left
			save := pending[0]
			save.Dst = []ir.Operand{c.newRegister(save.Src[0].Class)}
			code, pending[0].Src = append(code, save), slices.Clone(save.Dst)
			readers[save.Src[0]]--
		}
	}
	return code
}
