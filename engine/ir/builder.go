package ir

// Label is a place in the code that branches can name before it is known.
type Label int32

// Builder assembles a Kernel.
type Builder struct {
	Kernel
	// Line is given to each instruction that is added.
	Line int32
	// Flags are added to each instruction that is added.
	Flags  Flags
	labels []int32
}

// Reg makes a virtual register that can hold t.
func (b *Builder) Reg(t Type) Operand {
	b.Regs = append(b.Regs, t.Class())
	return Operand{Kind: KindReg, Class: t.Class(), Index: int32(len(b.Regs) - 1)}
}

// Param adds a parameter.
func (b *Builder) Param(p Param) Operand {
	b.Params = append(b.Params, p)
	return Operand{Kind: KindParam, Class: p.Type.Class(), Index: int32(len(b.Params) - 1)}
}

// Variable declares memory and returns its address.
func (b *Builder) Variable(v Variable) Operand {
	b.Variables = append(b.Variables, v)
	address := Operand{Kind: KindAddress, Index: int32(len(b.Variables) - 1)}
	if v.Space == Global {
		address.Class = Class64
	}
	return address
}

// Text adds a text for OpCheck or OpTrap, and returns its Aux.
func (b *Builder) Text(s string) int32 {
	b.Texts = append(b.Texts, s)
	return int32(len(b.Texts) - 1)
}

// Emit adds an instruction. A branch's Target is a Label.
func (b *Builder) Emit(in Instr) {
	in.Line = b.Line
	in.Flags |= b.Flags
	b.Code = append(b.Code, in)
}

// Value adds an instruction whose result is a new register of the given type.
func (b *Builder) Value(result Type, in Instr) Operand {
	dst := b.Reg(result)
	in.Dst = []Operand{dst}
	b.Emit(in)
	return dst
}

// Op adds arithmetic whose result has the type of its sources.
func (b *Builder) Op(op Op, t Type, src ...Operand) Operand {
	return b.Value(t, Instr{Op: op, Type: t, Src: src})
}

// Compare adds a comparison.
func (b *Builder) Compare(how Mode, t Type, x, y Operand) Operand {
	return b.Value(Pred, Instr{Op: OpCompare, Type: t, Mode: how, Src: []Operand{x, y}})
}

// Assign copies src to the register dst.
func (b *Builder) Assign(t Type, dst, src Operand) {
	b.Emit(Instr{Op: OpMov, Type: t, Dst: []Operand{dst}, Src: []Operand{src}})
}

// NewLabel makes a label, to be placed once.
func (b *Builder) NewLabel() Label {
	b.labels = append(b.labels, -1)
	return Label(len(b.labels) - 1)
}

// Place puts a label at the next instruction.
func (b *Builder) Place(l Label) { b.labels[l] = int32(len(b.Code)) }

// Jump adds an unconditional branch.
func (b *Builder) Jump(to Label) { b.Emit(Instr{Op: OpBranch, Target: int32(to)}) }

// JumpIf adds a branch for the lanes in which the predicate register equals want.
func (b *Builder) JumpIf(predicate Operand, want bool, to Label) {
	b.Emit(Instr{Op: OpBranch, Guard: predicate, GuardNot: !want, Target: int32(to)})
}

// NoteLoop records a loop whose back edges go to header, at the current line.
func (b *Builder) NoteLoop(header Label, unroll int) {
	b.Loops = append(b.Loops, Loop{Header: int32(header), Line: b.Line, Unroll: unroll})
}

// Finish ends the code with an exit and resolves the labels.
func (b *Builder) Finish() *Kernel {
	b.Emit(Instr{Op: OpExit})
	for i := range b.Code {
		if in := &b.Code[i]; in.Op == OpBranch {
			in.Target = b.labels[in.Target]
		}
	}
	for i := range b.Loops {
		b.Loops[i].Header = b.labels[b.Loops[i].Header]
	}
	return &b.Kernel
}
