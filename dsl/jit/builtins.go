package jit

import (
	"slices"
	"strconv"
	"strings"

	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

// standIn declares the GPU's version of a host function, whose documentation serves both.
func standIn(signature string, emit emitter) *Intrinsic { return function(signature, "", emit) }

func builtinStandIns() []*Intrinsic {
	return []*Intrinsic{
		standIn("abs(x)", func(c *compiler, a []value) value { return c.abs(a[0]) }),
		standIn("bool(x)", func(c *compiler, a []value) value { return c.truth(a[0]) }),
		standIn("complex(real, imag=None)", (*compiler).complex),
		standIn("divmod(x, y)", (*compiler).divmod),
		standIn("enumerate(iterable, start=0)", func(c *compiler, a []value) value {
			return newGroup(enumerateKind, a[0], c.cast(c.whole(a[1], "the start"), i64))
		}),
		standIn("float(x)", (*compiler).float),
		standIn("int(x)", func(c *compiler, a []value) value {
			if x := c.number(a[0], "the argument of int()"); !x.dtype.IsInteger() {
				return c.cast(x, i64)
			}
			return c.present(a[0])
		}),
		standIn("isinstance(x, classes)", func(c *compiler, a []value) value { return truthValue(c.isInstance(c.present(a[0]), a[1])) }),
		standIn("len(x)", func(c *compiler, a []value) value { return c.length(a[0]) }),
		standIn("max(*values)", func(c *compiler, a []value) value { return c.extreme(ir.OpMax, itemsOf(a[0])) }),
		standIn("min(*values)", func(c *compiler, a []value) value { return c.extreme(ir.OpMin, itemsOf(a[0])) }),
		standIn("pow(x, y)", func(c *compiler, a []value) value { return c.binary(object.Pow, a[0], a[1]) }),
		standIn("print(*values)", func(c *compiler, a []value) value { return c.print(itemsOf(a[0])) }),
		standIn("range(*bounds)", func(c *compiler, a []value) value { return c.newRange(itemsOf(a[0])) }),
		standIn("round(x, ndigits=None)", (*compiler).round),
		standIn("sum(iterable, start=0)", fromLibrary("total")),
		standIn("type(x)", func(c *compiler, a []value) value {
			return static{numpy.ScalarType(c.number(a[0], "the argument of type()").dtype)}
		}),
		standIn("zip(*iterables)", func(c *compiler, a []value) value {
			if len(itemsOf(a[0])) == 0 {
				panic(c.refuse("zip() needs something to loop over"))
			}
			return newGroup(zipKind, itemsOf(a[0])...)
		}),
	}
}

// operatorStandIns are the functions of the module operator.
func operatorStandIns() (all []*Intrinsic) {
	for op := object.Add; op <= object.Ge; op++ {
		name := "operator." + op.Name()
		if op == object.And || op == object.Or {
			name += "_"
		}
		all = append(all, standIn(name+"(a, b)", func(c *compiler, a []value) value {
			if op >= object.Lt {
				return c.relate(op, a[0], a[1])
			}
			return c.binary(op, a[0], a[1])
		}))
	}
	return slices.DeleteFunc(all, func(in *Intrinsic) bool { return in.Name == "operator.matmul" || in.Name == "operator.divmod" })
}

func itemsOf(v value) []value { return v.(*group).items }

func (c *compiler) isInstance(v, class value) bool {
	if classes, ok := asGroup(class, tupleKind); ok {
		return slices.ContainsFunc(classes.items, func(one value) bool { return c.isInstance(v, one) })
	}
	host, _ := class.(static)
	x, number := v.(scalar)
	switch host.Value {
	case object.IntType:
		return number && x.dtype.IsInteger()
	case object.FloatType:
		return number && x.dtype.IsFloat()
	case object.ComplexType:
		return isGroup(v, complexKind)
	case object.TupleType:
		return isGroup(v, tupleKind)
	}
	return typeOf(v).Kind == Number && typeOf(v).Element == c.elementType(class)
}

func (c *compiler) abs(v value) value {
	if z, ok := asGroup(v, complexKind); ok {
		return c.math(ir.Hypot, scalarsOf(z)...)
	}
	switch x := c.number(v, "the argument of abs()"); {
	case x.dtype.IsFloat():
		return c.op(ir.OpAbs, x)
	case x.dtype.IsSigned():
		return c.narrowOp(ir.OpAbs, x)
	case x.dtype == boolean:
		return c.cast(x, i8)
	default:
		return x
	}
}

func (c *compiler) complex(a []value) value {
	if isNone(a[1]) {
		a = a[:1]
	}
	e := Element{f32, 2, true}
	for _, part := range a {
		if typeOf(part).DType != f32 {
			e.DType = f64
		}
	}
	return c.construct(e, a)
}

func (c *compiler) divmod(a []value) value {
	x, y := c.balance(divmodCases, c.number(a[0], "the dividend"), c.number(a[1], "the divisor"))
	return newGroup(tupleKind, c.floorDivide(object.FloorDiv, x, y), c.floorDivide(object.Mod, x, y))
}

// float leaves a float32 as it is, as Numba does.
func (c *compiler) float(a []value) value {
	if text, ok := textOf(a[0]); ok {
		x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			panic(c.refuse("could not convert string to float: %s", object.Quote(text)))
		}
		return floating(f64, x)
	}
	x := c.number(a[0], "the argument of float()")
	if x.dtype.IsFloat() {
		return x
	}
	if x.dtype == boolean {
		c.unportable("write float64(x) to convert a bool")
	}
	return c.cast(x, f64)
}

func textOf(v value) (string, bool) {
	s, _ := v.(static)
	text, ok := s.Value.(object.Str)
	return string(text), ok
}

// extreme implements min and max, whose result has the type that holds every argument.
func (c *compiler) extreme(op ir.Op, args []value) value {
	pair := len(args) == 2
	if len(args) == 1 && isGroup(args[0], tupleKind) {
		args = itemsOf(args[0])
	} else if len(args) == 1 {
		return c.library(map[ir.Op]string{ir.OpMin: "least", ir.OpMax: "greatest"}[op], c.array(args[0], "a lone argument of "+op.String()+"()"))
	}
	if len(args) == 0 {
		panic(c.refuse("%s() needs values to compare", op))
	}
	role := "an argument of " + op.String() + "()"
	best := c.number(args[0], role)
	for _, arg := range args[1:] {
		next := c.number(arg, role)
		if best.dtype == boolean || next.dtype == boolean {
			c.unportable("convert the bool with int(x)")
		}
		d := ndarray.Promote(best.dtype, next.dtype)
		// Two floats go to the hardware's instruction, which ignores a NaN. Otherwise a NaN stays only if it comes first.
		native := !d.IsFloat() && d != boolean || pair && best.dtype >= f32 && next.dtype >= f32
		best, next = c.cast(best, d), c.cast(next, d)
		if native {
			best = c.op(op, best, next)
		} else if op == ir.OpMin {
			best = c.choice(c.compare(object.Lt, next, best), next, best)
		} else {
			best = c.choice(c.compare(object.Gt, next, best), next, best)
		}
	}
	return best
}

func (c *compiler) newRange(bounds []value) value {
	if len(bounds) == 0 || len(bounds) > 3 {
		panic(c.refuse("range() takes 1 to 3 arguments, but is given %d", len(bounds)))
	}
	d, args := c.resolve(uniform(len(bounds), i32, i64, u64), c.numbers(bounds, "range")...)
	if len(args) == 1 {
		args = []scalar{typed(d, 0), args[0]}
	}
	return groupOf(rangeKind, append(args, typed(d, 1))[:3])
}

func (c *compiler) round(a []value) value {
	_, args := c.resolve(uniform(1, f32, f64), c.number(a[0], "the argument of round()"))
	x := args[0]
	if isNone(a[1]) {
		return c.emit(i64, ir.Instr{Op: ir.OpConvert, Type: ir.S64, From: registerTypes[x.dtype], Round: ir.Nearest}, x)
	}
	digits := c.cast(c.whole(a[1], "ndigits"), i64)
	return c.cast(c.library("round_digits", x, digits).(scalar), x.dtype)
}
