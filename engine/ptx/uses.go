package ptx

import "warplab/engine/ir"

// PTX says neither which parameters are pointers nor what its arrays hold. Both
// show in the accesses, once each address is traced to the object that it is in.

// A base says which object a value points into: a parameter's, a variable, or as below.
type base int32

const (
	unwritten base = iota
	noObject       // a plain number
	anyObject
	firstObject
)

func (l *lowerer) baseOf(x ir.Operand, bases []base) base {
	switch {
	case x.Kind == ir.KindReg:
		return bases[x.Index]
	case x.Kind == ir.KindParam && x.Class == ir.Class64:
		return firstObject + base(x.Index)
	case x.Kind == ir.KindAddress:
		return firstObject + base(len(l.Params)) + base(x.Index)
	}
	return noObject
}

// either is the base of a value that may come from two places.
func either(a, b base) base {
	if a == unwritten || b == unwritten || a == b {
		return max(a, b)
	}
	return anyObject
}

func (l *lowerer) resultBase(in *ir.Instr, bases []base) base {
	source := func(i int) base { return l.baseOf(in.Src[i], bases) }
	switch in.Op {
	case ir.OpMov, ir.OpLow, ir.OpSub:
		return source(0)
	case ir.OpConvert:
		if b := source(0); b == unwritten || b >= firstObject+base(len(l.Params)) { // a shared or local address, widened
			return b
		}
	case ir.OpMad, ir.OpMadWide:
		return source(2)
	case ir.OpSelect:
		return either(source(0), source(1))
	case ir.OpAdd:
		a, b := min(source(0), source(1)), max(source(0), source(1))
		if a == unwritten {
			return unwritten
		} else if a == noObject {
			return b
		}
		return anyObject
	case ir.OpLoad, ir.OpAtomic, ir.OpPack, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpMin, ir.OpMax:
		if in.Type.Size() == 8 && (in.Op != ir.OpAnd || source(0) != noObject) {
			return anyObject
		}
	}
	return noObject
}

// bases finds the base of every register, regardless of where in the code it is read.
func (l *lowerer) bases() []base {
	bases, readers := make([]base, len(l.Regs)), make([][]*ir.Instr, len(l.Regs))
	var work []*ir.Instr
	for i := range l.Code {
		work = append(work, &l.Code[i])
		for _, x := range l.Code[i].Src {
			if x.Kind == ir.KindReg {
				readers[x.Index] = append(readers[x.Index], &l.Code[i])
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, d := range work[0].Dst {
			if b := either(bases[d.Index], l.resultBase(work[0], bases)); b != bases[d.Index] {
				bases[d.Index], work = b, append(work, readers[d.Index]...)
			}
		}
	}
	return bases
}

// noteUses marks the pointers among the parameters, and gives byte arrays the type that they are accessed as.
func (l *lowerer) noteUses() {
	bases := l.bases()
	accessed := make([]typeSet, len(l.Params)+len(l.Variables))
	for i := range l.Code {
		if in := &l.Code[i]; in.Op.Memory() {
			if b := l.baseOf(in.Src[0], bases); b >= firstObject {
				accessed[b-firstObject] |= 1 << in.Type
			}
		}
	}
	byWords := l.indexedByWords(bases)
	for _, p := range l.parameters {
		for _, part := range p.pieces {
			used := accessed[part.index] != 0 && !l.facts.narrowPointers
			if p.typ != ir.NoType {
				p.pointer, p.accessed = p.pointer || used, accessed[part.index].only()
				p.byWords = byWords[firstObject+base(part.index)]
			}
			l.Params[part.index].Pointer = used || p.pointer && part.bytes == 8
		}
	}
	for d, sym := range l.module {
		if shared := l.unit.data[d]; shared != nil && sym.address.Valid() {
			retype(shared, accessed[len(l.Params)+int(sym.address.Index)])
		}
	}
	for i := range l.Variables {
		retype(&l.Variables[i], accessed[len(l.Params)+i])
	}
}

// indexedByWords finds the objects to which the code adds an index times 4. That
// tells an array of int from one of long long whose high halves are never read.
func (l *lowerer) indexedByWords(bases []base) map[base]bool {
	found, timesFour := map[base]bool{}, map[ir.Operand]bool{}
	for i := range l.Code {
		in := &l.Code[i]
		by := func(n uint64) bool { return in.Src[1].Kind == ir.KindImm && in.Src[1].Bits == n }
		switch {
		case (in.Op == ir.OpMadWide || in.Op == ir.OpMul) && by(4), in.Op == ir.OpShl && by(2):
			timesFour[in.Dst[0]], found[l.resultBase(in, bases)] = true, true
		case in.Op == ir.OpAdd && (timesFour[in.Src[0]] || timesFour[in.Src[1]]):
			found[l.resultBase(in, bases)] = true
		}
	}
	return found
}

// A typeSet has a bit for each ir.Type.
type typeSet uint32

// only gives the one type in the set. Among types of one size it prefers a float, since
// compilers copy floats as integers, and then a signed one, since they write .u32 for int.
func (s typeSet) only() (t ir.Type) {
	for candidate := ir.U8; candidate <= ir.F64; candidate++ {
		if s&(1<<candidate) != 0 && t != ir.NoType && t.Size() != candidate.Size() {
			return ir.NoType
		} else if s&(1<<candidate) != 0 {
			t = candidate
		}
	}
	if t == ir.U32 || t == ir.U64 {
		return t + ir.S32 - ir.U32
	}
	return t
}

func retype(v *ir.Variable, accessed typeSet) {
	t := accessed.only()
	if v.Element == ir.U8 && v.Shape == nil && t != ir.NoType && v.Bytes%t.Size() == 0 {
		v.Element = t
	}
}
