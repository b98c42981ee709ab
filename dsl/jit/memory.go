package jit

import (
	"slices"
	"strings"

	"warplab/dsl/object"
	"warplab/engine/ir"
)

func memoryIntrinsics() []*Intrinsic {
	load := func(name, doc string, in ir.Instr) *Intrinsic {
		return function("cuda."+name+"(array, index)", "Returns array[index], "+doc, func(c *compiler, a []value) value {
			return c.load(c.inGlobalMemory(c.element(a[0], a[1], name+"()"), name), in)
		})
	}
	store := func(name, doc string) *Intrinsic {
		return function("cuda."+name+"(array, index, value)", "Does array[index] = value, "+doc, func(c *compiler, a []value) value {
			c.store(c.inGlobalMemory(c.element(a[0], a[1], name+"()"), name), a[2])
			return none
		})
	}
	const ignored = " The hint changes nothing here."
	return []*Intrinsic{
		function("cuda.shared.array(shape, dtype, alignment=None)", "Declares an array that the threads of a block share. "+
			"The shape is a constant; 0 takes the bytes that the launch gives, as in kernel[grid, block, 0, bytes].",
			func(c *compiler, a []value) value { return c.allocateArray(ir.Shared, a) }),
		function("cuda.local.array(shape, dtype, alignment=None)", "Declares an array of constant shape for each thread. "+
			"It lives in registers if all its indices turn out constant, and otherwise in local memory.",
			func(c *compiler, a []value) value { return c.allocateArray(ir.Local, a) }),
		function("cuda.const.array_like(array)", "Returns a host array's copy in constant memory, made when the kernel is compiled.",
			func(c *compiler, a []value) value { return c.array(a[0], "the argument of array_like()") }),
		load("ldg", "through the read-only cache, as CUDA's __ldg does. It is not in Numba.", ir.Instr{Path: ir.PathReadOnly}),
		load("ldca", "cached at all levels.", ir.Instr{}),
		load("ldcg", "cached in L2 but not in L1.", ir.Instr{Path: ir.PathBypass}),
		load("ldcs", "marked as streaming."+ignored, ir.Instr{}),
		load("ldlu", "marked as its last use."+ignored, ir.Instr{}),
		store("stcg", "cached in L2."+ignored), store("stcs", "marked as streaming."+ignored),
		store("stwb", "written back."+ignored), store("stwt", "written through."+ignored),
		load("ldcv", "read afresh each time, as a volatile load is.", ir.Instr{Path: ir.PathBypass, Flags: ir.Volatile}),
		function("cuda.tex1Dfetch(array, index)", "Returns array[index] through the texture unit, or 0 outside the array. It is not in Numba.",
			func(c *compiler, a []value) value { return c.fetch("tex1Dfetch", a[0], a[1]) }),
		function("cuda.tex2Dfetch(array, x, y)", "Returns array[y, x] through the texture unit, or 0 outside the array. It is not in Numba.",
			func(c *compiler, a []value) value { return c.fetch("tex2Dfetch", a[0], a[2], a[1]) }),
	}
}

func (c *compiler) inGlobalMemory(a *array, function string) *array {
	if a.space != ir.Global {
		panic(c.refuse("%s() takes only an array argument, which is in global memory", function))
	}
	return a
}

// fetch reads through the texture unit, which does its own addressing at no cost to the warp.
func (c *compiler) fetch(function string, subject value, indices ...value) value {
	a := c.inGlobalMemory(c.array(subject, "the first argument of "+function+"()"), function)
	if len(a.shape) != len(indices) {
		panic(c.refuse("%s() needs a %d-D array, not a %s", function, len(indices), describe(a)))
	}
	at, inside, offset := *a, truthValue(true), typed(i32, 0)
	c.free(func() {
		for axis, index := range indices {
			i := c.cast(c.whole(index, "an index"), u64)
			within := c.compare(object.Lt, i, c.cast(a.shape[axis], u64))
			// A fetch from outside reads at the edge, and is then discarded.
			inside, offset = c.op(ir.OpAnd, inside, within), c.advance(offset, c.choice(within, i, typed(u64, 0)), a.strides[axis])
		}
		at.base = c.address(a, offset)
	})
	texel := c.load(&at, ir.Instr{Path: ir.PathTexture})
	c.free(func() {
		texel = mapScalars(texel, func(part scalar) scalar { return c.choice(inside, part, typed(part.dtype, 0)) })
	})
	return texel
}

var (
	unsignedTypes = []dtype{u32, u64}
	integerTypes  = []dtype{i32, u32, i64, u64}
	numberTypes   = []dtype{i32, u32, i64, u64, f32, f64}
)

// atomicOperation is one of the functions of cuda.atomic that take a value.
type atomicOperation struct {
	name, doc string
	mode      ir.Mode
	types     []dtype
	// replaces says when a float's minimum or maximum, which the hardware lacks, is replaced by the value.
	replaces ir.Mode
}

func atomicIntrinsics() []*Intrinsic {
	const returns = ", as one indivisible step. Returns the old value."
	all := []*Intrinsic{
		function("cuda.atomic.cas(ary, idx, old, val)", "Stores val in ary[idx] if that equals old"+returns,
			func(c *compiler, a []value) value { return c.compareAndSwap("cas", a[0], a[1], a[2], a[3]) }),
		function("cuda.atomic.compare_and_swap(ary, old, val)", "Stores val in ary[0] if that equals old"+returns,
			func(c *compiler, a []value) value {
				return c.compareAndSwap("compare_and_swap", a[0], integer(0), a[1], a[2])
			}),
	}
	for _, op := range []atomicOperation{
		{"add", "Adds val to ary[idx]", ir.AtomAdd, numberTypes, 0},
		{"sub", "Subtracts val from ary[idx]", ir.AtomAdd, numberTypes, 0},
		{"max", "Raises ary[idx] to val", ir.AtomMax, numberTypes, ir.Lt},
		{"min", "Lowers ary[idx] to val", ir.AtomMin, numberTypes, ir.Gt},
		{"nanmax", "Raises ary[idx] to val, taking NaN as missing", ir.AtomMax, numberTypes, ir.LtU},
		{"nanmin", "Lowers ary[idx] to val, taking NaN as missing", ir.AtomMin, numberTypes, ir.GtU},
		{"and_", "Does ary[idx] &= val", ir.AtomAnd, integerTypes, 0},
		{"or_", "Does ary[idx] |= val", ir.AtomOr, integerTypes, 0},
		{"xor", "Does ary[idx] ^= val", ir.AtomXor, integerTypes, 0},
		{"exch", "Stores val in ary[idx]", ir.AtomExch, integerTypes, 0},
		{"inc", "Adds 1 to ary[idx], or sets it to 0 if it has reached val", ir.AtomInc, unsignedTypes, 0},
		{"dec", "Subtracts 1 from ary[idx], or sets it to val if it is 0 or above val", ir.AtomDec, unsignedTypes, 0},
	} {
		all = append(all, function("cuda.atomic."+op.name+"(ary, idx, val)", op.doc+returns, op.emit))
	}
	return all
}

func (op atomicOperation) emit(c *compiler, a []value) value {
	at := c.atomicTarget(op.name, op.types, a[0], a[1])
	v := c.toElement(a[2], at.Element).(scalar)
	switch {
	case op.name == "sub" && v.dtype.IsFloat():
		v = c.op(ir.OpNeg, v)
	case op.name == "sub":
		v = c.narrowOp(ir.OpNeg, v)
	case op.replaces != ir.NoMode && v.dtype.IsFloat():
		return c.swapWhile(at, op.replaces, v)
	}
	return c.atomic(op.mode, at, v)
}

func (c *compiler) atomicTarget(name string, types []dtype, subject, index value) *array {
	if i, ok := index.(scalar); ok {
		index = c.cast(i, i64) // Numba takes even a float here
	}
	at := c.element(subject, index, "cuda.atomic."+name+"()")
	if at.Lanes > 0 || !slices.Contains(types, at.DType) {
		names := make([]string, len(types))
		for i, d := range types {
			names[i] = d.String()
		}
		panic(c.refuse("cuda.atomic.%s() needs an array of %s, not of %s", name, strings.Join(names, " or "), at.Element))
	}
	if c.noteWrite(at); at.space == ir.Local {
		panic(c.refuse("an atomic needs global or shared memory: no other thread sees a local array, so assign to it plainly"))
	}
	return at
}

func (c *compiler) atomic(mode ir.Mode, at *array, values ...scalar) scalar {
	d := values[0].dtype
	in := ir.Instr{Op: ir.OpAtomic, Type: d.InMemory(), Mode: mode, Space: at.space}
	return c.emit(d, in, append([]scalar{at.base}, values...)...)
}

func (c *compiler) compareAndSwap(name string, subject, index, expected, desired value) value {
	at := c.atomicTarget(name, integerTypes, subject, index)
	return c.atomic(ir.AtomCAS, at, c.toElement(expected, at.Element).(scalar), c.toElement(desired, at.Element).(scalar))
}

// swapWhile stores a float by compare-and-swap for as long as "old replaces v"
// holds, and returns the old value.
func (c *compiler) swapWhile(at *array, replaces ir.Mode, v scalar) scalar {
	bits := u32
	if v.dtype == f64 {
		bits = u64
	}
	old := c.variable(c.load(at, ir.Instr{Flags: ir.Volatile}).(scalar))
	again, done := c.NewLabel(), c.newJoin()
	c.jumpIf(c.test(ir.Unordered, v, v), true, done, nil)
	if c.reachable {
		c.cut(again)
		c.NoteLoop(again, 1)
		c.jumpIf(c.test(replaces, old, v), false, done, nil)
		seen := c.atomic(ir.AtomCAS, at, c.reinterpret(old, bits), c.reinterpret(v, bits))
		c.jumpIf(c.compare(object.Eq, seen, c.reinterpret(old, bits)), true, done, nil)
		c.set(old, seen)
		c.Jump(again)
		c.reachable = false
	}
	c.arrive(done, nil)
	return c.variable(old)
}
