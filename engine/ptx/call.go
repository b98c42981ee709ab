package ptx

import (
	"slices"

	"warplab/engine/ir"
)

const maxCallDepth = 200

// A callSite is the operands of a call.
type callSite struct{ results, args []operand }

func (l *lowerer) call() {
	l.ignore("uni")
	var site callSite
	next := 0
	if l.operand(0).kind == listOperand {
		site.results, next = l.operand(0).items, 1
	}
	callee := l.operand(next)
	if next+1 < len(l.in.operands) {
		site.args = l.operand(next + 1).items
	}
	if l.lenient {
		l.emit(ir.Instr{Op: ir.OpBranch, Target: int32(l.frame.done)})
		return
	}
	defer l.unguarded()()
	if sym := l.lookup(callee.name); sym != nil {
		l.callIndirect(l.resize(l.integerRegister(callee), ir.U32), site)
		return
	}
	f := l.unit.functions[callee.name]
	switch {
	case f == nil:
		panic(l.errorf("the function %q is not declared", callee.name))
	case f.entry:
		panic(l.errorf("%s is a kernel, and cannot be called", readName(f.name).plain))
	case !l.fits(f, site):
		panic(l.errorf("this call does not match the parameters of %s", readName(f.name).plain))
	case f.body == nil:
		l.callLibrary(f, site)
	default:
		l.callInline(f, site)
	}
}

// fits reports whether a call has the numbers and sizes of arguments and results that f has.
func (l *lowerer) fits(f *function, site callSite) bool {
	same := func(d *declaration, o operand) bool {
		s := l.slotNamed(o)
		return s == nil || d.bytes() == 0 || max(s.declaration.bytes(), 4) == max(d.bytes(), 4)
	}
	return slices.EqualFunc(f.params, site.args, same) && slices.EqualFunc(f.results, site.results, same)
}

func (l *lowerer) slotNamed(o operand) *slot {
	if sym := l.lookup(o.name); sym != nil && o.kind == nameOperand {
		return sym.slot
	}
	return nil
}

func (l *lowerer) active(f *function) bool {
	for fr := l.frame; fr != nil; fr = fr.caller {
		if fr.function == f {
			return true
		}
	}
	return false
}

// callIndirect tries each function that the pointer could hold.
func (l *lowerer) callIndirect(pointer ir.Operand, site callSite) {
	done := l.NewLabel()
	l.spend(len(l.unit.order))
	for _, f := range l.unit.order {
		if f.addressTaken && !f.entry && f.body != nil && l.fits(f, site) && !l.active(f) {
			other := l.NewLabel()
			l.JumpIf(l.test(ir.Ne, ir.U32, pointer, u32(f.id)), true, other)
			l.callInline(f, site)
			l.Jump(done)
			l.Place(other)
		}
	}
	l.fail("a call through a pointer reached no function with these parameters, or reached one recursively")
	l.Place(done)
}

func (l *lowerer) callInline(f *function, site callSite) {
	switch {
	case l.frame.depth >= maxCallDepth:
		panic(l.errorf("calls nest more than %d deep", maxCallDepth))
	case l.active(f):
		l.callAgain(f, site)
		return
	case l.facts.recursive[f]:
		l.callRecursive(f, site)
		return
	}
	callee := &scope{}
	for i, d := range f.params {
		sym := callee.define(d.name, l.bind(d, site.args[i]))
		if len(sym.registers) > 1 {
			for j, o := range l.vector(site.args[i], d.vector) {
				l.assign(&symbol{declaration: d, registers: sym.registers[j:]}, l.read(o, d.typ))
			}
		} else if sym.slot == nil || sym.slot != l.slotNamed(site.args[i]) {
			l.assign(sym, l.argument(site.args[i], d.typ))
		}
	}
	for i, d := range f.results {
		callee.define(d.name, l.bind(d, site.results[i]))
	}
	l.inlineIn(callee, f)
	for i, d := range f.results {
		if sym := callee.names[d.name]; len(sym.registers) > 1 {
			for j, o := range l.vector(site.results[i], d.vector) {
				l.move(o, d.typ, sym.registers[j])
			}
		} else if sym.slot == nil || sym.slot != l.slotNamed(site.results[i]) {
			l.giveResult(site.results[i], d.typ, l.valueOf(sym))
		}
	}
}

// inlineIn lowers a function's body in the scope of its parameters, and comes back to the call.
func (l *lowerer) inlineIn(callee *scope, f *function) {
	caller, in, rest := l.scope, l.in, slices.Clone(l.rest)
	l.scope = callee
	l.inline(f)
	l.scope, l.in, l.rest = caller, in, rest
}

// bind makes the symbol for a function's parameter or result. It shares the caller's slot, if both have one.
func (l *lowerer) bind(d *declaration, o operand) *symbol {
	if s := l.slotNamed(o); s != nil && d.space == "param" {
		return &symbol{kind: slotSymbol, declaration: d, slot: s}
	}
	if d.elements(0) != 1 && (d.space != "reg" || d.shape != nil) || d.space == "tex" {
		panic(l.errorf("%s must be passed in a .param variable", d.name))
	}
	return l.newSymbol(d, d.name)
}

func (l *lowerer) assign(sym *symbol, x ir.Operand) {
	t := sym.declaration.typ
	if sym.slot != nil {
		l.writeSlot(sym.slot, 0, t, x)
		return
	}
	l.emit(ir.Instr{Op: ir.OpMov, Type: registerType(t), Dst: sym.registers[:1:1], Src: []ir.Operand{x}})
}

func (l *lowerer) valueOf(sym *symbol) ir.Operand {
	if sym.slot != nil {
		return l.scalarIn(sym.slot, sym.declaration.typ)
	}
	return sym.registers[0]
}

// scalarIn reads the value at the start of a slot.
func (l *lowerer) scalarIn(s *slot, t ir.Type) ir.Operand {
	if t == ir.Pred {
		panic(l.errorf("%s cannot hold a predicate", s.declaration.name))
	}
	if !s.memory.Valid() {
		return l.readSlot(s, 0, t.Size())
	}
	return l.loadFrom(place{space: ir.Local, base: s.memory}, t)
}

func (l *lowerer) loadFrom(p place, t ir.Type) ir.Operand {
	load := p.access(ir.OpLoad, t)
	load.Dst = []ir.Operand{l.Reg(t)}
	l.emit(load)
	return load.Dst[0]
}

// argument reads a call's argument, which is a slot, a register or a number.
func (l *lowerer) argument(o operand, t ir.Type) ir.Operand {
	if s := l.slotNamed(o); s != nil {
		return l.scalarIn(s, t)
	}
	return l.read(o, t)
}

func (l *lowerer) giveResult(to operand, t ir.Type, x ir.Operand) {
	if s := l.slotNamed(to); s != nil && t != ir.Pred && !s.kernel {
		l.writeSlot(s, 0, t, x)
		return
	}
	l.move(to, t, x)
}
