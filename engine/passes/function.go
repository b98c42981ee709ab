package passes

import (
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// Operations that exist only inside the passes.
const (
	opConst = ir.NumOps + iota // an operand that is not a register
	opPhi                      // one argument for each predecessor
	opPart                     // a further result of args[0]
	opGet                      // reads variable aux, until SSA form is built
	opSet                      // writes it
)

// form is all of an instruction but its operands.
type form struct {
	op          ir.Op
	typ, from   ir.Type
	mode        ir.Mode
	round       ir.Round
	space       ir.Space
	path        ir.Path
	scope       ir.Scope
	flags       ir.Flags
	offset, aux int32
}

func formOf(in *ir.Instr) form {
	return form{in.Op, in.Type, in.From, in.Mode, in.Round, in.Space, in.Path, in.Scope, in.Flags, in.Offset, in.Aux}
}

func (f form) instr() ir.Instr {
	return ir.Instr{
		Op: f.op, Type: f.typ, From: f.from, Mode: f.mode, Round: f.round, Space: f.space, Path: f.path,
		Scope: f.scope, Flags: f.flags, Offset: f.offset, Aux: f.aux,
	}
}

func (f form) is(flags ir.Flags) bool { return f.flags&flags != 0 }

// value is an instruction in SSA form, and also its first result.
type value struct {
	form
	id, line int32
	class    ir.Class
	void     bool // it has no result

	// If guarded, the last argument is a predicate. Lanes where it equals skipWhen
	// skip the instruction, and their results are undefined.
	guarded, skipWhen bool

	undefined bool // a constant that stands for any value

	uniformCounter bool // ptxas would keep it in a uniform register

	// deadCode sets these two. A ghost serves only diagnosis, so it costs nothing
	// and does not count as a use.
	ghost bool
	uses  int32

	args    []*value
	parts   []*value // the results after the first
	block   *block   // nil for a constant
	operand ir.Operand
	forward *value // what has replaced it
}

// block is straight code. It exits if it has no successors; if it has two, the
// first is taken where the condition holds.
type block struct {
	preds, succs []*block
	line         int32    // of the branch or exit
	flags        ir.Flags // likewise
	position     int      // in the source, which the layout follows where it can
	hint         *loopHint

	// The contents in SSA form.
	phis, values []*value
	cond         *value

	// The contents before and after that.
	code []ir.Instr
	test ir.Operand

	// What analyse finds.
	index       int // in function.blocks
	idom        *block
	children    []*block
	enter, exit int // when a walk of the dominator tree enters and leaves it
	loop        *loop
}

// function is a kernel on its way through the passes.
type function struct {
	kernel *ir.Kernel
	gpu    *arch.GPU
	cap    int // registers per thread
	target int // those that the scheduler aims to stay within

	blocks      []*block // in the order of the final code
	dominance   []*block // each after its dominator and its forward predecessors
	loops       []*loop  // inner ones first
	irreducible bool
	hints       []*loopHint

	count       int32 // of value ids
	spare       []value
	constants   map[ir.Operand]*value
	expressions map[expression]*value // kept from one rewrite to the next for its memory
	variables   []ir.Class            // for opGet and opSet
	classes     []ir.Class            // of the registers, after SSA form
	counters    []ir.Operand          // the registers of uniform counters
	offsets     []int                 // of kernel.Variables
	program     *ir.Program
}

func (f *function) newValue(what form, class ir.Class, line int32, args ...*value) *value {
	if len(f.spare) == 0 {
		f.spare = make([]value, 128)
	}
	v := &f.spare[0]
	f.spare = f.spare[1:]
	*v = value{form: what, id: f.count, class: class, line: line, args: args}
	f.count++
	return v
}

func (f *function) newBlock(near *block) *block {
	b := &block{position: near.position, line: near.line, flags: near.flags, loop: near.loop, index: len(f.blocks)}
	f.blocks = append(f.blocks, b)
	return b
}

func (f *function) newPhi(b *block, class ir.Class, args ...*value) *value {
	phi := f.newValue(form{op: opPhi}, class, b.line, args...)
	phi.block = b
	b.phis = append(b.phis, phi)
	return phi
}

// addPart gives v one more result.
func (f *function) addPart(v *value, class ir.Class) *value {
	part := f.newValue(form{op: opPart}, class, v.line, v)
	part.block = v.block
	v.parts = append(v.parts, part)
	return part
}

func (f *function) constant(o ir.Operand) *value {
	v := f.constants[o]
	if v == nil {
		v = f.newValue(form{op: opConst}, o.Class, 0)
		v.operand, f.constants[o] = o, v
	}
	return v
}

func (f *function) number(class ir.Class, n int64) *value {
	return f.constant(ir.Int(typeOf(class), n))
}

func (f *function) truth(holds bool) *value {
	if holds {
		return f.number(ir.ClassPred, 1)
	}
	return f.number(ir.ClassPred, 0)
}

func (f *function) undefined(class ir.Class) *value {
	v := f.newValue(form{op: opConst}, class, 0)
	v.operand, v.undefined = ir.Imm(typeOf(class), 0), true
	return v
}

// each visits every phi and instruction, in the order of the code.
func (f *function) each(visit func(*value)) {
	for _, b := range f.blocks {
		b.each(visit)
	}
}

func (b *block) each(visit func(*value)) {
	for _, v := range b.phis {
		visit(v)
	}
	for _, v := range b.values {
		visit(v)
	}
}

// resolve makes every use of a replaced value use its replacement, and drops the replaced.
func (f *function) resolve() {
	replaced := func(v *value) bool { return v.forward != nil }
	for _, b := range f.blocks {
		b.phis, b.values = slices.DeleteFunc(b.phis, replaced), slices.DeleteFunc(b.values, replaced)
		b.each((*value).resolveArgs)
		if b.cond != nil {
			b.cond = b.cond.current()
		}
	}
}

func (v *value) current() *value {
	end := v
	for end.forward != nil {
		end = end.forward
	}
	for v != end {
		v, v.forward = v.forward, end
	}
	return end
}

func (v *value) resolveArgs() {
	for i, a := range v.args {
		if a.forward != nil {
			v.args[i] = a.current()
		}
	}
}

// add appends v, which may come from another block.
func (b *block) add(v *value) *value {
	v.block = b
	for _, part := range v.parts {
		part.block = b
	}
	b.values = append(b.values, v)
	return v
}

// onlyExits reports whether b does nothing but end its threads.
func (b *block) onlyExits() bool { return len(b.succs)+len(b.values)+len(b.code) == 0 }

// typeOf is the type that stands for a class where the sign does not matter.
func typeOf(c ir.Class) ir.Type {
	return [...]ir.Type{ir.Class32: ir.S32, ir.Class64: ir.S64, ir.ClassPred: ir.Pred}[c]
}
