package jit

import (
	"slices"

	"warplab/dsl/ndarray"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

func (a *array) named(name string) *array {
	renamed := *a
	renamed.name = name
	return &renamed
}

// christen names a newly declared array after the variable that receives it.
func (c *compiler) christen(a *array, name string) *array {
	if a.base.op.Kind == ir.KindAddress {
		c.Variables[a.base.op.Index].Name = name
	}
	return a.named(name)
}

func (c *compiler) denseStrides(shape []scalar, layout Layout) []scalar {
	strides := make([]scalar, len(shape))
	axes := ndarray.Axes(len(shape))
	if layout == RowMajor {
		slices.Reverse(axes)
	}
	for i, axis := range axes {
		if strides[axis] = integer(1); i > 0 {
			strides[axis] = c.scale(strides[axes[i-1]], shape[axes[i-1]])
		}
	}
	return strides
}

func (c *compiler) product(factors []scalar) scalar {
	total := integer(1)
	for _, f := range factors {
		total = c.scale(total, f)
	}
	return total
}

// generic returns the view with an address that is valid in any space.
func (c *compiler) generic(a *array) *array {
	if a.space == ir.Global || a.space == ir.Generic {
		return a
	}
	view := *a
	view.space, view.base = ir.Generic, c.add(c.cast(a.base, u64), typed(u64, int64(a.space.Window())))
	return &view
}

// declare adds a variable, and returns the row-major array that fills it.
func (c *compiler) declare(v ir.Variable, e Element, shape []int) *array {
	v.Element, v.Shape = e.DType.InMemory(), shape
	if e.Lanes > 0 {
		v.Shape = append(slices.Clone(shape), e.Lanes)
	}
	if v.Dynamic {
		v.Shape = nil
	}
	v.Align = max(v.Align, accessWidth(e)*e.DType.Size())
	a := &array{Element: e, space: v.Space, layout: RowMajor, base: scalar{dtype: u32, op: c.Variable(v)}}
	for _, length := range shape {
		a.shape = append(a.shape, integer(length))
	}
	a.strides = c.denseStrides(a.shape, RowMajor)
	return a
}

// The most bytes that one declared array may have. No GPU offers more.
const (
	maxDeclaredBytes = 512 << 10
	maxConstantBytes = 64 << 10
)

// allocateArray implements cuda.shared.array and cuda.local.array.
func (c *compiler) allocateArray(space ir.Space, args []value) *array {
	shape, e := c.constantShape(space, args[0]), c.elementType(args[1])
	v := ir.Variable{Name: space.String() + " array", Space: space}
	bytes, ok := ndarray.Bytes(u8, append(slices.Clone(shape), e.Size()))
	v.Bytes, v.Dynamic = bytes, ok && bytes == 0 && space == ir.Shared && len(shape) == 1
	switch {
	case !v.Dynamic && slices.Min(shape) <= 0:
		panic(c.refuse("the lengths of a %s array must be positive, not %s", space, ndarray.FormatShape(shape)))
	case !ok || bytes > maxDeclaredBytes:
		panic(c.refuse("a %s %s array of shape %s is larger than any GPU allows", space, e, ndarray.FormatShape(shape)))
	case !isNone(args[2]):
		if v.Align = c.constantInt(args[2], "the alignment"); v.Align < 8 || v.Align > maxDeclaredBytes || v.Align&(v.Align-1) != 0 {
			panic(c.refuse("the alignment must be a power of two, and at least 8"))
		}
	}
	if space == ir.Local {
		return c.declare(v, e, shape)
	}
	// Each place that declares shared memory has one array, however often it is reached.
	place := c.site(c.callSite)
	if c.shared[place] == nil {
		c.shared[place] = c.declare(v, e, shape)
	}
	a := *c.shared[place]
	if v.Dynamic {
		size := c.op(ir.OpDiv, scalar{dtype: u32, op: ir.Launch(ir.DynamicShared)}, typed(u32, int64(e.Size())))
		a.shape = []scalar{c.cast(size, i64)}
	}
	return &a
}

func (c *compiler) constantShape(space ir.Space, v value) (shape []int) {
	lengths := []value{v}
	if t, ok := asGroup(v, tupleKind); ok && len(t.items) > 0 {
		lengths = t.items
	}
	for _, length := range lengths {
		n := c.whole(length, "the shape of a "+space.String()+" array")
		if !n.known() && space == ir.Shared {
			panic(c.refuse("the shape of a shared array must be a constant: use a global or a variable of an enclosing function, " +
				"or declare shape 0 and give the bytes at the launch, as in kernel[grid, block, 0, bytes]"))
		}
		shape = append(shape, c.constantInt(n, "the shape of a local array"))
		if !n.literal && !n.passed || n.dtype != i64 {
			c.unportable("compute the array's shape outside the kernel, as a Python int")
		}
	}
	return shape
}

func (c *compiler) elementType(v value) Element {
	if s, ok := v.(static); ok {
		if e, ok := c.elementOf(s.Value); ok {
			if class, _ := s.Value.(*object.Type); class != nil && class.Module == "" {
				c.unportable("write " + e.String() + " for " + class.Name)
			}
			return e
		}
	}
	panic(c.refuse("dtype must be an element type such as float32, np.int64 or a.dtype, not %s", describe(v)))
}

// constantArray copies a host array into constant memory, as Numba does with
// any array that a kernel reads from outside itself.
func (c *compiler) constantArray(name string, key object.Value, host *ndarray.Array) *array {
	if c.constants[key] == nil {
		bytes := host.Size() * host.DType.Size()
		if bytes > maxConstantBytes {
			panic(c.refuse("%s has %d bytes, but constant memory holds %d: pass it as an argument", name, bytes, maxConstantBytes))
		}
		v := ir.Variable{Name: name, Space: ir.Constant, Bytes: bytes, Data: host.Copy().Raw()}
		c.constants[key] = c.declare(v, Element{DType: host.DType}, host.Shape).named(name)
	}
	return c.constants[key]
}

func (c *compiler) length(v value) scalar {
	switch v := c.present(v).(type) {
	case *array:
		if len(v.shape) > 0 {
			return v.shape[0]
		}
	case *group:
		if v.kind == tupleKind {
			n := integer(len(v.items))
			n.literal = true
			return n
		} else if v.kind == rangeKind {
			return c.library("range_length", v).(scalar)
		}
	}
	panic(c.refuse("%s has no length", describe(v)))
}

func transposed(a *array) *array {
	view := *a
	view.shape, view.strides = slices.Clone(a.shape), slices.Clone(a.strides)
	slices.Reverse(view.shape)
	slices.Reverse(view.strides)
	if len(a.shape) > 1 && a.layout != Strided {
		view.layout = RowMajor + ColumnMajor - a.layout
	}
	return &view
}

func (c *compiler) mustBeDense(a *array, method string) {
	if a.layout != RowMajor {
		panic(c.refuse("%s needs an array that is contiguous in C order: index %s by hand, or pass np.ascontiguousarray(%[2]s)", method, a.name))
	}
}

func (c *compiler) flatten(a *array, method string) *array {
	c.mustBeDense(a, method)
	view := *a
	view.shape, view.strides = []scalar{c.product(a.shape)}, []scalar{integer(1)}
	return &view
}

// lengths reads a shape that is given as a tuple or as separate arguments.
func (c *compiler) lengths(args []value) (shape []scalar) {
	if len(args) == 1 && isGroup(args[0], tupleKind) {
		args = itemsOf(args[0])
	}
	for _, length := range args {
		shape = append(shape, c.cast(c.whole(length, "a length"), i64))
	}
	return shape
}

func (c *compiler) reshape(a *array, args []value) *array {
	c.mustBeDense(a, "reshape()")
	view := *a
	view.shape = c.lengths(args)
	size := c.product(a.shape)
	if open := slices.IndexFunc(view.shape, func(s scalar) bool { return s.is(-1) }); open >= 0 {
		view.shape[open] = integer(1)
		view.shape[open] = c.floorDivide(object.FloorDiv, size, c.product(view.shape))
	}
	c.raiseIf(c.compare(object.Ne, c.product(view.shape), size), "ValueError", "total size of new array must be unchanged")
	view.strides = c.denseStrides(view.shape, RowMajor)
	return &view
}

// viewAs reads an array's bytes as elements of another type.
func (c *compiler) viewAs(a *array, e Element) *array {
	view := *a
	view.Element = e
	if e.Size() == a.Size() {
		return &view
	}
	if c.mustBeDense(a, "view()"); len(a.shape) == 0 {
		panic(c.refuse("view() of an array with no axes must keep the element's size"))
	}
	last := len(a.shape) - 1
	bytes, size := c.scale(a.shape[last], integer(a.Size())), integer(e.Size())
	c.raiseIf(c.truth(c.floorDivide(object.Mod, bytes, size)), "ValueError", "new type not compatible with array")
	view.shape = append(slices.Clone(a.shape[:last]), c.floorDivide(object.FloorDiv, bytes, size))
	view.strides = c.denseStrides(view.shape, RowMajor)
	if a.base.op.Kind == ir.KindAddress {
		variable := &c.Variables[a.base.op.Index]
		variable.Align = max(variable.Align, accessWidth(e)*e.DType.Size())
	}
	return &view
}
