package ptx

import "warplab/engine/ir"

// target finds a label. A fragment may branch to one that it does not include.
func (l *lowerer) target(name string) ir.Label {
	sym := l.lookup(name)
	if sym == nil && l.lenient {
		return l.frame.done
	}
	if sym == nil || sym.kind != labelSymbol {
		panic(l.errorf("there is no label %q", name))
	}
	fr := l.frame
	if fr.placed[sym.label] && (fr.rolled[sym.label] || fr.function.noUnroll || l.unit.noUnroll) {
		l.NoteLoop(sym.label, 1)
		fr.placed[sym.label] = false // one note for each loop
	}
	return sym.label
}

func (l *lowerer) branch() {
	l.ignore("uni")
	l.takes(1)
	l.emit(ir.Instr{Op: ir.OpBranch, Target: int32(l.target(l.operand(0).name))})
}

// branchIndexed lowers a jump table to a search by halves. Hardware takes one branch, so only the last costs anything.
func (l *lowerer) branchIndexed() {
	l.ignore("idx", "uni")
	l.takes(2)
	index, table := l.source(0, ir.U32), l.lookup(l.operand(1).name)
	if table == nil || table.kind != tableSymbol || len(table.table) == 0 {
		panic(l.errorf("%s needs a .branchtargets list", l.in))
	}
	defer l.unguarded()()
	l.spend(len(table.table))
	var search func(first int, labels []string)
	search = func(first int, labels []string) {
		if len(labels) == 1 {
			l.Jump(l.target(labels[0]))
			return
		}
		half, upper, restore := len(labels)/2, l.NewLabel(), l.free()
		l.JumpIf(l.test(ir.Ge, ir.U32, index, u32(first+half)), true, upper)
		restore()
		search(first, labels[:half])
		l.Place(upper)
		search(first+half, labels[half:])
	}
	search(0, table.table)
}

func (l *lowerer) ret() {
	l.ignore("uni")
	if l.frame.caller == nil {
		l.exit()
		return
	}
	l.takes(0)
	l.emit(ir.Instr{Op: ir.OpBranch, Target: int32(l.frame.done)})
}

func (l *lowerer) exit() {
	l.takes(0)
	l.emit(ir.Instr{Op: ir.OpExit})
}

func (l *lowerer) trap() {
	l.takes(0)
	l.fail("the kernel reached a " + l.in.opcode + " instruction")
}

func (l *lowerer) fail(message string) { l.emit(ir.Instr{Op: ir.OpTrap, Aux: l.Text(message)}) }

func (l *lowerer) sleep() {
	l.takes(1)
	l.emit(ir.Instr{Op: ir.OpSleep, Flags: ir.Approx, Src: []ir.Operand{l.source(0, l.typ(ir.U32))}})
}
