package jit

import (
	"warplab/dsl/object"
	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// These helpers emit one instruction on operands whose types already agree.
// They fold integer constants, because shapes and tuple indices must be known.

// emit adds an instruction whose result has type d.
func (c *compiler) emit(d dtype, in ir.Instr, sources ...scalar) scalar {
	in.Src = operands(sources)
	if c.options.FastMath && in.Type == ir.F32 && flushes(in.Op) {
		in.Flags |= ir.FlushToZero
	}
	if in.Op.Arithmetic() && allKnown(sources) && (in.Op == ir.OpCompare || !in.Type.Float() && !in.From.Float()) {
		var bits [3]uint64
		for i, s := range sources {
			bits[i] = s.op.Bits
		}
		if result, err := lanes.Eval(&in, bits[0], bits[1], bits[2]); err == nil {
			return constant(fromBits(d, result))
		}
	}
	return scalar{dtype: d, op: c.Value(registerTypes[d], in)}
}

func flushes(op ir.Op) bool {
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpMad, ir.OpDiv, ir.OpSqrt, ir.OpMin, ir.OpMax, ir.OpCompare:
		return true
	}
	return false
}

func operands(values []scalar) []ir.Operand {
	out := make([]ir.Operand, len(values))
	for i, v := range values {
		out[i] = v.op
	}
	return out
}

func allKnown(values []scalar) bool {
	for _, v := range values {
		if !v.known() {
			return false
		}
	}
	return true
}

// op emits arithmetic whose result has the type of its first source.
func (c *compiler) op(op ir.Op, sources ...scalar) scalar { return c.opWith(op, 0, sources...) }

func (c *compiler) opWith(op ir.Op, flags ir.Flags, sources ...scalar) scalar {
	d := sources[0].dtype
	if d == boolean && len(sources) == 2 {
		if result, ok := shortcut(op, sources[0], sources[1]); ok {
			return result
		}
	}
	return c.emit(d, ir.Instr{Op: op, Type: registerTypes[d], Flags: flags}, sources...)
}

// shortcut simplifies 'and' and 'or' of a known predicate.
func shortcut(op ir.Op, a, b scalar) (scalar, bool) {
	if b.known() {
		a, b = b, a
	}
	if !a.known() || op == ir.OpXor {
		return scalar{}, false
	}
	if a.is(1) == (op == ir.OpOr) {
		b = a
	}
	return scalar{dtype: boolean, op: b.op}, true
}

// noWrap is the promise that Numba makes of signed sums: their overflow is undefined.
func noWrap(s scalar) ir.Flags {
	if s.dtype.IsSigned() {
		return ir.NoWrap
	}
	return 0
}

func (c *compiler) add(a, b scalar) scalar {
	if b.is(0) {
		return scalar{dtype: a.dtype, op: a.op}
	} else if a.is(0) {
		return scalar{dtype: b.dtype, op: b.op}
	}
	return c.opWith(ir.OpAdd, noWrap(a), a, b)
}

func (c *compiler) sub(a, b scalar) scalar { return c.opWith(ir.OpSub, noWrap(a), a, b) }

// scale multiplies integers whose product is known to fit, such as an index and a stride.
func (c *compiler) scale(a, b scalar) scalar {
	if b.is(1) {
		return scalar{dtype: a.dtype, op: a.op}
	} else if a.is(1) {
		return scalar{dtype: b.dtype, op: b.op}
	}
	return c.opWith(ir.OpMul, noWrap(a), a, b)
}

func (c *compiler) not(p scalar) scalar {
	if p.known() {
		return scalar{dtype: boolean, op: truthValue(!p.is(1)).op, literal: p.literal}
	}
	return c.op(ir.OpNot, p)
}

func (c *compiler) choice(p, yes, no scalar) scalar {
	if p.known() {
		if !p.is(1) {
			yes = no
		}
		return scalar{dtype: yes.dtype, op: yes.op}
	}
	return c.op(ir.OpSelect, yes, no, p)
}

var compareModes = map[object.Op]ir.Mode{
	object.Eq: ir.Eq, object.Ne: ir.Ne, object.Lt: ir.Lt, object.Le: ir.Le, object.Gt: ir.Gt, object.Ge: ir.Ge,
}

func (c *compiler) compare(op object.Op, a, b scalar) scalar {
	if a.dtype == boolean {
		a, b = c.cast(a, u32), c.cast(b, u32)
	}
	mode := compareModes[op]
	if a.dtype.IsFloat() && mode == ir.Ne {
		mode = ir.NeU
	}
	return c.test(mode, a, b)
}

func (c *compiler) test(mode ir.Mode, a, b scalar) scalar {
	return c.emit(boolean, ir.Instr{Op: ir.OpCompare, Type: registerTypes[a.dtype], Mode: mode}, a, b)
}

// cast converts a number as Numba does: as in C.
func (c *compiler) cast(s scalar, to dtype) scalar {
	from := s.dtype
	switch {
	case from == to:
		return s
	case s.known() && (!from.IsFloat() || !to.IsInteger()):
		return constant(s.host().Cast(to))
	case to == boolean:
		return c.compare(object.Ne, s, typed(from, 0))
	case from == boolean:
		return c.choice(s, typed(to, 1), typed(to, 0))
	case from.IsFloat() && to.IsInteger() && to.Size() == 1:
		return c.cast(c.cast(s, widen[to]), to)
	case !from.IsFloat() && !to.IsFloat() && sameRegister(from, to):
		return scalar{dtype: to, op: s.op}
	}
	in := ir.Instr{Op: ir.OpConvert, Type: to.InMemory(), From: registerTypes[from]}
	if from.IsInteger() && to.IsInteger() && to.Size() == 8 {
		in.Type = ir.U64 // the source's sign decides how it is extended
		if from.IsSigned() {
			in.Type = ir.S64
		}
	}
	return c.emit(to, in, s)
}

// widen gives the type through which the hardware converts a float to a byte.
var widen = map[dtype]dtype{i8: i16, u8: u16}

// sameRegister reports whether an integer conversion leaves the register's bits as they are.
func sameRegister(from, to dtype) bool {
	if from.Size() == 8 || to.Size() == 8 {
		return from.Size() == to.Size()
	}
	return to.Size() == 4 || conversionCost(from, to) < unsafeCost
}

// reinterpret gives a number's bits another type of the same size.
func (c *compiler) reinterpret(s scalar, to dtype) scalar {
	if to.Size() < 4 && to.IsInteger() {
		return c.cast(scalar{dtype: u32, op: s.op}, to)
	}
	return scalar{dtype: to, op: s.op}
}

// free runs f, whose instructions cost nothing.
func (c *compiler) free(f func()) {
	flags := c.Flags
	c.Flags |= ir.Free
	f()
	c.Flags = flags
}
