package ptx

import "warplab/engine/ir"

var comparisons = map[string]ir.Mode{
	"eq": ir.Eq, "ne": ir.Ne, "lt": ir.Lt, "le": ir.Le, "gt": ir.Gt, "ge": ir.Ge,
	"lo": ir.Lt, "ls": ir.Le, "hi": ir.Gt, "hs": ir.Ge,
	"equ": ir.EqU, "neu": ir.NeU, "ltu": ir.LtU, "leu": ir.LeU, "gtu": ir.GtU, "geu": ir.GeU,
	"num": ir.Ordered, "nan": ir.Unordered,
}

var (
	combiners = map[string]ir.Op{"and": ir.OpAnd, "or": ir.OpOr, "xor": ir.OpXor}
	halfOf    = map[ir.Type]ir.Type{ir.F16x2: ir.F16, ir.BF16x2: ir.BF16}
)

// conditions reads the comparison of set or setp: one test, or one for each half
// of a packed type. combine joins a test with the predicate operand, if there is one.
func (l *lowerer) conditions(t ir.Type) (tests []ir.Instr, combine func(ir.Instr) ir.Instr) {
	how, flags := l.require(comparisons, "a comparison"), l.flushes(t)
	a, b := l.extend(l.source(1, t), t), l.extend(l.source(2, t), t)
	tests = []ir.Instr{comparison(how, registerType(t), a, b)}
	if half, packed := halfOf[t]; packed {
		restore := l.free()
		tests = []ir.Instr{comparison(how, half, a, b), comparison(how, half, l.highHalf(a), l.highHalf(b))}
		tests[1].Flags = ir.Free
		restore()
	}
	for i := range tests {
		tests[i].Flags |= flags
	}
	op, combined := l.choose(combiners)
	if !combined {
		l.takes(3)
		return tests, func(in ir.Instr) ir.Instr { return in }
	}
	l.takes(4)
	c := l.source(3, ir.Pred)
	return tests, func(in ir.Instr) ir.Instr { return operation(op, ir.Pred, l.value(in), c) }
}

func (l *lowerer) setPredicate() {
	tests, combine := l.conditions(l.number())
	to := l.pair()
	if len(to) == 1 {
		l.write(to[0], ir.Pred, combine(tests[0]))
		return
	}
	if len(tests) == 1 { // the second result is from the opposite comparison
		holds := l.value(tests[0])
		tests = []ir.Instr{operation(ir.OpMov, ir.Pred, holds), operation(ir.OpNot, ir.Pred, holds)}
	}
	// Either destination may be a source or the guard, so neither is written early.
	p, q := l.value(combine(tests[0])), l.value(combine(tests[1]))
	if l.guard.Valid() {
		l.guard = l.op(ir.OpMov, ir.Pred, l.guard)
	}
	l.move(to[0], ir.Pred, p)
	l.move(to[1], ir.Pred, q)
}

// set gives 1.0 or all ones where the comparison holds, and 0 elsewhere.
func (l *lowerer) set() {
	out := l.number()
	tests, combine := l.conditions(l.number())
	yes := ir.Int(out, -1)
	if out.Float() {
		yes = one(out)
	}
	pick := func(test ir.Instr) ir.Instr {
		return operation(ir.OpSelect, registerType(out), yes, ir.Imm(out, 0), l.value(combine(test)))
	}
	if len(tests) == 1 {
		l.result(out, pick(tests[0]))
		return
	}
	if out.Size() != 4 {
		panic(l.errorf("%s is not supported: the result of a packed comparison has 32 bits", l.in))
	}
	restore := l.free()
	low, high := l.value(pick(tests[0])), l.value(pick(tests[1]))
	restore()
	l.result(out, joinHalves(low, high))
}

func (l *lowerer) selectByPredicate() {
	t := l.number()
	l.result(t, operation(ir.OpSelect, registerType(t), l.sources(t, t, ir.Pred)...))
}

func (l *lowerer) selectBySign() {
	t, by := l.number(), l.typ(ir.S32, ir.F32)
	src := l.sources(t, t, by)
	test := comparison(ir.Ge, by, src[2], ir.Imm(by, 0))
	test.Flags = l.flushes(by)
	l.result(t, operation(ir.OpSelect, registerType(t), src[0], src[1], l.value(test)))
}
