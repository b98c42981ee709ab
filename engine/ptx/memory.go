package ptx

import (
	"slices"
	"strings"

	"warplab/engine/ir"
)

const widestAccess = 16 // bytes

var (
	orderings = map[string]ir.Flags{
		"weak": 0, "volatile": ir.Volatile, "relaxed": ir.Volatile, "acquire": ir.Volatile | ir.Acquire,
		"release": ir.Volatile | ir.Release, "acq_rel": ir.Volatile | ir.Acquire | ir.Release,
	}
	scopes    = map[string]ir.Scope{"cta": ir.ScopeBlock, "gpu": ir.ScopeDevice, "gl": ir.ScopeDevice, "sys": ir.ScopeSystem}
	loadPaths = map[string]ir.Path{"ca": ir.PathDefault, "cs": ir.PathDefault, "lu": ir.PathDefault, "cg": ir.PathBypass, "cv": ir.PathBypass}
	atomics   = map[string]ir.Mode{
		"add": ir.AtomAdd, "min": ir.AtomMin, "max": ir.AtomMax, "inc": ir.AtomInc, "dec": ir.AtomDec,
		"and": ir.AtomAnd, "or": ir.AtomOr, "xor": ir.AtomXor, "exch": ir.AtomExch, "cas": ir.AtomCAS,
	}
)

// An ordering is how an access is ordered with those of other threads.
type ordering struct {
	flags ir.Flags
	scope ir.Scope
}

func (o ordering) of(in ir.Instr) ir.Instr {
	in.Flags, in.Scope = o.flags, o.scope
	return in
}

// ordering takes the modifiers that loads, stores and atomics share, and checks the number of operands.
func (l *lowerer) ordering(operands int) (o ordering) {
	o.flags, _ = l.choose(orderings)
	o.scope, _ = l.choose(scopes)
	if l.has("L2::cache_hint") {
		operands++
	}
	l.takes(operands)
	l.ignore("mmio")
	l.ignoreCacheHints()
	return o
}

// ignoreCacheHints takes eviction priorities and prefetch sizes, which hardware is free to ignore too.
func (l *lowerer) ignoreCacheHints() {
	l.rest = slices.DeleteFunc(l.rest, func(m string) bool { return strings.HasPrefix(m, "L1::") || strings.HasPrefix(m, "L2::") })
}

func (l *lowerer) inParameterSpace() bool {
	return l.has("param") || l.has("param::entry") || l.has("param::func")
}

// perAccess is how many values of t one access moves at most.
func perAccess(t ir.Type) int { return min(4, widestAccess/t.Size()) }

func (l *lowerer) load() {
	n, t, order := l.vectorSize(), l.number(), l.ordering(2)
	to := l.vector(l.operand(0), n)
	if l.inParameterSpace() {
		l.loadParameter(to, t)
		return
	}
	if slices.Contains(l.rest, "cv") {
		order.flags |= ir.Volatile
	}
	path, _ := l.choose(loadPaths)
	if (l.has("nc") || l.in.opcode == "ldu") && path == ir.PathDefault {
		path = ir.PathReadOnly
	}
	p := l.place(l.operand(1), l.space())
	if n > perAccess(t) { // the first access may overwrite the address
		p.base = l.op(ir.OpMov, addressType(p.space), p.base)
	}
	for part := range slices.Chunk(to, perAccess(t)) {
		in := order.of(p.access(ir.OpLoad, t))
		if addressType(p.space) == ir.U64 {
			in.Path = path
		}
		l.results(part, []ir.Type{t}, in)
		p = p.plus(len(part) * t.Size())
	}
	for _, o := range to {
		if t == ir.U64 && p.space != ir.Shared && p.space != ir.Local {
			l.resolve(o)
		}
	}
}

func (l *lowerer) store() {
	n, t, order := l.vectorSize(), l.number(), l.ordering(2)
	l.ignore("wb", "cg", "cs", "wt")
	var values []ir.Operand
	for _, o := range l.vector(l.operand(1), n) {
		values = append(values, l.read(o, t))
	}
	if l.inParameterSpace() {
		l.storeParameter(values, t)
		return
	}
	p := l.writable(l.operand(0))
	for part := range slices.Chunk(values, perAccess(t)) {
		l.emit(order.of(p.access(ir.OpStore, t, part...)))
		p = p.plus(len(part) * t.Size())
	}
}

func (l *lowerer) writable(address operand) place {
	p := l.place(address, l.space())
	if p.space == ir.Constant {
		panic(l.errorf("%s writes to constant memory", l.in))
	}
	return p
}

// atomic lowers atom, and red, which returns nothing. A vector's elements are atomic one by one.
func (l *lowerer) atomic() {
	mode, n, t := l.require(atomics, "an operation"), l.vectorSize(), l.number()
	address, operands := 1, 3
	if l.in.opcode == "red" {
		address, operands = 0, 2
	}
	if mode == ir.AtomCAS {
		operands++
	}
	order := l.ordering(operands)
	order.flags &^= ir.Volatile
	l.ignore("noftz")
	p := l.writable(l.operand(address))
	if t.Size() == 1 || p.space == ir.Local || t.Float() && mode > ir.AtomMax && mode != ir.AtomExch {
		panic(l.errorf("%s is not supported: PTX has no such atomic operation", l.in))
	}
	if mode == ir.AtomCAS && l.isErrorCode(p.base) {
		l.fail("the kernel raised a Python exception")
	}
	for i, o := range l.vector(l.operand(address+1), n) {
		in := order.of(p.plus(i*t.Size()).access(ir.OpAtomic, t, l.read(o, t)))
		if in.Mode = mode; mode == ir.AtomCAS {
			in.Src = append(in.Src, l.source(address+2, t))
		}
		if address == 0 || l.operand(0).sink() {
			l.emit(in)
		} else {
			l.write(l.vector(l.operand(0), n)[i], t, in)
		}
	}
}

func (l *lowerer) fence() {
	if l.has("proxy") { // orders other kinds of access, of which there are none here
		l.hint()
		return
	}
	l.takes(0)
	l.ignore("sc", "acq_rel", "acquire", "release")
	l.emit(ir.Instr{Op: ir.OpFence, Scope: l.require(scopes, "a scope")})
}

// hint lowers an instruction that changes no value. It takes its issue slot and does no more.
func (l *lowerer) hint() {
	l.rest = nil
	l.emit(ir.Instr{Op: ir.OpNop})
}

func (l *lowerer) createPolicy() {
	l.rest = nil
	l.move(l.operand(0), ir.U64, ir.Int(ir.U64, 0))
}
