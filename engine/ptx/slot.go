package ptx

import "warplab/engine/ir"

// A slot is a variable in the .param space: a parameter of the kernel, or an
// argument or result of a call. It lives in registers, or in the kernel's own
// parameters, unless the code needs its address. Then it is in local memory.
type slot struct {
	declaration *declaration
	cells       map[int]cell // by offset
	memory      ir.Operand   // its local address, if it has one
	kernel      bool
}

// A cell is the part of a slot that one store wrote, or that one parameter holds.
type cell struct {
	bytes int
	value ir.Operand
}

func (l *lowerer) newSlot(d *declaration) *slot {
	s := &slot{declaration: d, cells: map[int]cell{}}
	if l.facts.inMemory[d] {
		if l.recursion != nil {
			panic(l.errorf("the address of the parameter %s cannot be taken in a recursive function", d.name))
		}
		layout := ir.Layout{Name: d.name, Element: ir.U8}
		s.memory = l.Variable(ir.Variable{Layout: layout, Space: ir.Local, Bytes: (d.bytes() + 7) &^ 7, Align: max(d.alignment(), 8)})
	}
	return s
}

func (l *lowerer) needsMemory(s *slot) { l.facts.learn(l.facts.inMemory, s.declaration) }

// slotStride spaces out the made-up addresses of kernel parameters that have no
// real one. They serve as long as every load through them can be traced.
const slotStride = 1 << 16

func (l *lowerer) slotAddress(s *slot) ir.Operand {
	if s.memory.Valid() {
		return s.memory
	}
	if !s.kernel {
		l.needsMemory(s)
	}
	l.addressed = append(l.addressed, s)
	return u32(len(l.addressed) * slotStride)
}

// spillAddressed gives real addresses to the parameters that have made-up ones.
func (l *lowerer) spillAddressed() {
	for _, s := range l.addressed {
		l.needsMemory(s)
	}
}

// slotAt reads an address in the .param space. It gives a slot that is in registers, or else a place.
func (l *lowerer) slotAt(address operand, bytes int) (*slot, place) {
	o := l.inner(address)
	p := place{space: ir.Local, offset: l.displacement(o)}
	var s *slot
	if sym := l.lookup(o.name); sym != nil && sym.kind == slotSymbol && !o.indexed {
		s = sym.slot
	} else if sym == nil && l.lenient {
		return &slot{declaration: &declaration{}, cells: map[int]cell{}}, p
	} else {
		o.value = constant{}
		p.base = l.pointer(o, ir.Local)
		root, at := l.trace(p.base)
		if root.Kind != ir.KindImm || at < slotStride || at/slotStride > len(l.addressed) {
			l.spillAddressed()
			return nil, p
		}
		s, p.offset = l.addressed[at/slotStride-1], p.offset+int32(at%slotStride)
	}
	if d := s.declaration; p.offset < 0 || int(p.offset)+bytes > max(d.bytes(), 4) {
		panic(l.errorf("%s reaches outside %s, which has %d bytes", l.in, d.name, d.bytes()))
	}
	if p.base = s.memory; p.base.Valid() && !s.kernel {
		return nil, p
	}
	return s, p
}

func (l *lowerer) loadParameter(to []operand, t ir.Type) {
	s, p := l.slotAt(l.operand(1), len(to)*t.Size())
	var values []ir.Operand
	for i := range to {
		at := p.plus(i * t.Size())
		if s == nil {
			values = append(values, l.loadFrom(at, t))
		} else {
			values = append(values, l.extend(l.readSlot(s, int(at.offset), t.Size()), t))
		}
	}
	for i, o := range to {
		l.move(o, t, values[i])
	}
}

// readSlot gives bytes of a slot that is in registers.
func (l *lowerer) readSlot(s *slot, offset, bytes int) ir.Operand {
	if s.kernel && bytes == 8 {
		l.facts.learn(l.facts.wide, piece{s.declaration, offset})
	} else if s.kernel && s.declaration.bytes() >= 8 {
		l.facts.learn(l.facts.split, piece{s.declaration, offset &^ 7})
	}
	for start := offset; start > offset-8; start-- {
		c, found := s.cells[start]
		switch {
		case !found || offset+bytes > start+c.bytes:
		case bytes == c.bytes:
			return c.value
		case bytes < 8:
			return l.bytesFrom(c.value, offset-start)
		}
	}
	if bytes > 1 && s.overlaps(offset, bytes) {
		half := bytes / 2
		return l.value(l.join([]ir.Operand{l.readSlot(s, offset, half), l.readSlot(s, offset+half, half)}, half))
	}
	return ir.Imm(unsigned(bytes), 0) // padding
}

func (s *slot) overlaps(offset, bytes int) bool {
	for start := offset - 7; start < offset+bytes; start++ {
		if c, found := s.cells[start]; found && start+c.bytes > offset {
			return true
		}
	}
	return false
}

func (l *lowerer) storeParameter(values []ir.Operand, t ir.Type) {
	s, p := l.slotAt(l.operand(0), len(values)*t.Size())
	if s != nil && s.kernel {
		panic(l.errorf("%s writes to a parameter of the kernel", l.in))
	}
	for i, x := range values {
		if at := p.plus(i * t.Size()); s == nil {
			l.emit(at.access(ir.OpStore, t, x))
		} else {
			l.writeSlot(s, int(at.offset), t, x)
		}
	}
}

func (l *lowerer) writeSlot(s *slot, offset int, t ir.Type, x ir.Operand) {
	if s.memory.Valid() {
		l.emit(place{ir.Local, s.memory, int32(offset)}.access(ir.OpStore, t, x))
		return
	}
	c := s.cells[offset]
	if c.bytes != t.Size() {
		if s.overlaps(offset, t.Size()) {
			l.needsMemory(s)
		}
		c = cell{t.Size(), l.namedRegister(s.declaration, "", t)}
		s.cells[offset] = c
	}
	l.emit(ir.Instr{Op: ir.OpMov, Type: registerType(t), Dst: []ir.Operand{c.value}, Src: []ir.Operand{x}})
}
