package passes

import (
	"math/bits"

	"warplab/engine/ir"
)

// mostOffset bounds the constant that a memory instruction can add to its address.
const mostOffset = 1 << 23

// sum is an integer written as rest + steps*stride + constant. A nil rest is zero.
type sum struct {
	rest, stride    *value
	steps, constant int64
}

// addresser moves the constant part of each address into its instruction, so that
// neighbouring accesses share a register.
type addresser struct {
	*cursor
	zeros alignments
	sums  map[sumKey]sum
	rows  map[rowKey][]row
	sure  bool // the access is unguarded, so its index is valid
}

type sumKey struct {
	*value
	strided bool
}

// row is an address in a family whose members are whole strides apart, as in a[k, j] and a[k+1, j].
type row struct {
	address, stride *value
	steps           int64
}

type rowKey struct {
	block            *block
	rest, size, base *value
}

func (f *function) foldAddresses() {
	a := addresser{zeros: f.findAlignments(), sums: map[sumKey]sum{}, rows: map[rowKey][]row{}}
	f.rewrite(simplify, func(c *cursor, v *value) *value {
		if !v.op.Memory() || v.op == ir.OpTexture || v.args[0].op == opConst {
			return nil
		}
		a.cursor, a.sure = c, !v.guarded
		s := a.split(v.args[0], false)
		offset := wrap(v.args[0].class, s.constant+int64(v.offset))
		if offset > -mostOffset && offset < mostOffset {
			v.args[0], v.offset = a.orZero(s.rest, v.args[0].class), int32(offset)
		}
		return nil
	})
	f.deadCode()
}

func (a *addresser) orZero(v *value, class ir.Class) *value {
	if v == nil {
		return a.number(class, 0)
	}
	return v
}

// split takes v apart. It finds a stride only if asked to.
func (a *addresser) split(v *value, strided bool) sum {
	if n, ok := v.immediate(); ok {
		return sum{constant: n}
	}
	if o := v.operand; o.Kind == ir.KindAddress && o.Class == ir.Class32 {
		return sum{constant: int64(a.offsets[o.Index]) + int64(int32(o.Bits))}
	}
	if !a.sees(v) || !v.op.Arithmetic() {
		return sum{rest: v}
	}
	key := sumKey{v, strided}
	s, known := a.sums[key]
	if !known || s.rest != nil && s.rest.block != nil && !s.rest.block.dominates(a.block) {
		s = a.takeApart(v, strided)
		s.constant, s.steps = wrap(v.class, s.constant), wrap(v.class, s.steps)
		a.sums[key] = s
	}
	return s
}

func (a *addresser) takeApart(v *value, strided bool) sum {
	if x, factor, ok := v.scaled(); ok {
		s := a.split(x, strided)
		if s.rest == x && !a.halfInvariant(x) {
			return sum{rest: v}
		}
		return sum{a.scale(a.orZero(s.rest, v.class), factor), s.stride, s.steps * factor, s.constant * factor}
	}
	x, n, isOr := v.withImmediate(ir.OpOr)
	switch {
	case v.integer(ir.OpAdd), isOr && n >= 0 && bits.Len64(uint64(n)) <= a.zeros.of(x):
		return a.combine(v, ir.OpAdd, 1, strided)
	case v.integer(ir.OpSub):
		return a.combine(v, ir.OpSub, -1, strided)
	case v.integer(ir.OpMul) && strided:
		for i, x := range v.args {
			if s := a.split(x, false); s.constant != 0 {
				return sum{rest: a.apply(ir.OpMul, a.orZero(s.rest, v.class), v.args[1-i]), stride: v.args[1-i], steps: s.constant}
			}
		}
	case v.integer(ir.OpMadWide):
		return a.splitElement(v)
	}
	return sum{rest: v}
}

// halfInvariant reports whether v adds something that the loop changes to something that it does not.
func (a *addresser) halfInvariant(v *value) bool {
	l := a.block.loop
	if a.kernel.Optimised || l == nil || !v.integer(ir.OpAdd) || v.args[1].op == opConst {
		return false
	}
	return l.contains(v.args[0].block) != l.contains(v.args[1].block)
}

// scale multiplies the terms of a sum separately, if one can then leave the loop.
func (a *addresser) scale(v *value, factor int64) *value {
	if a.halfInvariant(v) {
		return a.apply(ir.OpAdd, a.by(ir.OpMul, v.args[0], factor), a.by(ir.OpMul, v.args[1], factor))
	}
	return a.by(ir.OpMul, v, factor)
}

func (a *addresser) combine(v *value, op ir.Op, sign int64, strided bool) sum {
	x, y := a.split(v.args[0], strided), a.split(v.args[1], strided)
	if x.rest == v.args[0] && y.rest == v.args[1] {
		return sum{rest: v}
	}
	if x.stride == nil {
		x.stride = y.stride
	} else if y.stride != nil && y.stride != x.stride {
		y = sum{rest: a.whole(y, v.class), constant: y.constant}
	}
	return sum{a.apply(op, a.orZero(x.rest, v.class), a.orZero(y.rest, v.class)), x.stride, x.steps + sign*y.steps, x.constant + sign*y.constant}
}

// whole is s without its constant.
func (a *addresser) whole(s sum, class ir.Class) *value {
	if s.stride == nil {
		return a.orZero(s.rest, class)
	}
	return a.apply(ir.OpAdd, a.orZero(s.rest, class), a.by(ir.OpMul, s.stride, s.steps))
}

// splitElement takes base + index*size apart. The index has only 32 bits, so it gives
// up its parts only under NoWrap, which promises an array of under 2**30 elements.
func (a *addresser) splitElement(v *value) sum {
	base, index := a.split(v.args[2], false), sum{rest: v.args[0]}
	size, constant := v.args[1].immediate()
	if !constant || !a.sure || !v.is(ir.NoWrap) || v.typ != ir.S32 {
		return sum{rest: a.like(v, v.args[0], v.args[1], a.orZero(base.rest, ir.Class64)), constant: base.constant}
	}
	if s := a.split(v.args[0], true); s.constant > -mostOffset && s.constant < mostOffset {
		index = s
	}
	element := func(index, base *value) *value {
		return a.make(form{op: ir.OpMadWide, typ: ir.S32}, ir.Class64, index, v.args[1], base)
	}
	const remembered = 8
	key := rowKey{a.block, index.rest, v.args[1], base.rest}
	rows := a.rows[key]
	var near *row
	for i := max(len(rows)-remembered, 0); i < len(rows); i++ {
		if r := &rows[i]; (r.stride == index.stride || r.stride == nil) && (near == nil || near.steps != index.steps) {
			near = r
		}
	}
	var address *value
	switch {
	case near != nil && near.steps == index.steps:
		return sum{rest: near.address, constant: base.constant + size*index.constant}
	case near != nil:
		address = element(a.by(ir.OpMul, index.stride, index.steps-near.steps), near.address)
	default:
		address = element(a.whole(index, ir.Class32), a.orZero(base.rest, ir.Class64))
	}
	a.rows[key] = append(rows, row{address, index.stride, index.steps})
	return sum{rest: address, constant: base.constant + size*index.constant}
}

// alignments holds, for each 32-bit integer, how many of its low bits are known to be zero.
type alignments struct {
	zeros   []uint8
	offsets []int
}

func (z alignments) of(v *value) int {
	switch o := v.operand; {
	case o.Kind == ir.KindImm:
		return bits.TrailingZeros32(uint32(o.Bits))
	case o.Kind == ir.KindAddress && o.Class == ir.Class32:
		return bits.TrailingZeros32(uint32(o.Bits) + uint32(z.offsets[o.Index]))
	case int(v.id) >= len(z.zeros):
		return 0
	}
	return int(z.zeros[v.id])
}

func (f *function) findAlignments() alignments {
	z := alignments{make([]uint8, f.count), f.offsets}
	f.each(func(v *value) { z.zeros[v.id] = 32 })
	for changed := true; changed; {
		changed = false
		f.each(func(v *value) {
			if n := uint8(min(z.transfer(v), 32)); n < z.zeros[v.id] {
				z.zeros[v.id], changed = n, true
			}
		})
	}
	return z
}

func (z alignments) transfer(v *value) int {
	if v.typ.Float() || v.is(ir.Saturate) {
		return 0
	}
	switch v.op {
	case opPhi:
		least := 32
		for _, a := range v.args {
			least = min(least, z.of(a))
		}
		return least
	case ir.OpAdd, ir.OpSub, ir.OpOr, ir.OpXor, ir.OpSelect:
		return min(z.of(v.args[0]), z.of(v.args[1]))
	case ir.OpAnd:
		return max(z.of(v.args[0]), z.of(v.args[1]))
	case ir.OpMul:
		return z.of(v.args[0]) + z.of(v.args[1])
	case ir.OpShl:
		n, _ := v.args[1].immediate()
		return z.of(v.args[0]) + int(min(max(n, 0), 32))
	}
	return 0
}
