package jit

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// Components returns the type and the parts of a host number, or no parts if v
// is not one that fits a GPU. Python's int is int64, and its float is float64.
func Components(v object.Value) (Element, []ndarray.Scalar) {
	var s ndarray.Scalar
	switch v := v.(type) {
	case numpy.Scalar:
		s = v.Scalar
	case object.Bool:
		s = ndarray.BoolScalar(bool(v))
	case object.Int:
		s = ndarray.IntScalar(i64, int64(v))
	case object.Float:
		s = ndarray.FloatScalar(f64, float64(v))
	case *object.BigInt:
		if !v.IsUint64() {
			return Element{}, nil
		}
		s = ndarray.Scalar{DType: u64, Bits: v.Uint64()}
	case object.Complex:
		z := complex128(v)
		return Element{f64, 2, true}, []ndarray.Scalar{ndarray.FloatScalar(f64, real(z)), ndarray.FloatScalar(f64, imag(z))}
	default:
		return Element{}, nil
	}
	return Element{DType: s.DType}, []ndarray.Scalar{s}
}

// TupleItems returns the items of a tuple, with their names if it is a named one.
func TupleItems(t *object.Thread, v object.Value) (items object.Tuple, fields []string, ok bool) {
	items, ok = object.Unwrap(v).(object.Tuple)
	if ok && v.Type() != object.TupleType {
		fields = fieldsOf(t, v.Type())
	}
	return items, fields, ok
}

// fieldsOf returns the fields of a namedtuple class, or nil.
func fieldsOf(t *object.Thread, v object.Value) (fields []string) {
	if class, ok := v.(*object.Type); ok && class.IsSubclass(object.TupleType) {
		names, _ := class.Lookup("_fields").(object.Tuple)
		for _, name := range names {
			fields = append(fields, t.Str(name))
		}
	}
	return fields
}

// global is a name that a function reads from outside itself. Numba takes its
// value when it first compiles the function for some types, and keeps that.
type global struct {
	function    *Function
	types, name string
}

func (c *compiler) global(name string) object.Value {
	f := c.frame.owner
	key := global{f, c.frame.types, name}
	if v := f.frozen[key]; v != nil {
		return v
	}
	if c.read[key] == nil {
		v := f.Python.Lookup(c.thread, name)
		if a, ok := v.(*numpy.Array); ok && a.Size() <= maxConstantBytes {
			v = c.snapshot(a)
		}
		c.read[key] = v
	}
	return c.read[key]
}

// snapshot copies an array once, however many functions read it.
func (j *job) snapshot(a *numpy.Array) object.Value {
	if j.snapshots[a] == nil {
		j.snapshots[a] = numpy.Wrap(a.Copy())
	}
	return j.snapshots[a]
}

// freeze keeps the globals that a successful compilation has read.
func (j *job) freeze() {
	for key, v := range j.read {
		if key.function.frozen == nil {
			key.function.frozen = map[global]object.Value{}
		}
		key.function.frozen[key] = v
	}
}

// fromHost freezes a host value into the kernel, as it is now.
func (c *compiler) fromHost(name string, v object.Value) value {
	c.spend(1)
	if e, parts := Components(v); parts != nil {
		numbers := make([]scalar, len(parts))
		for i, part := range parts {
			numbers[i] = constant(part)
			numbers[i].literal = true
		}
		return e.assemble(numbers)
	}
	if items, fields, ok := TupleItems(c.thread, v); ok {
		c.thread.Enter()
		g := &group{kind: tupleKind, fields: fields}
		for _, item := range items {
			g.items = append(g.items, c.fromHost(name, item))
		}
		c.thread.Leave()
		return g
	}
	switch v := v.(type) {
	case *numpy.Array:
		return c.constantArray(name, v, v.Array)
	case *Intrinsic:
		if v.read {
			return v.emit(c, nil)
		}
	case object.Range:
		return newGroup(rangeKind, integer(v.Start), integer(v.Stop), integer(v.Step))
	case *object.BigInt:
		panic(c.refuse("%s does not fit in 64 bits", name))
	case *object.List, *object.Dict, *object.Set:
		panic(c.refuse("%s is a %s, which a kernel cannot read: make it a tuple or a NumPy array", name, object.TypeName(v)))
	case *object.Instance:
		panic(c.refuse("%s is a %s object, which a kernel cannot read: copy what it needs into variables first", name, object.TypeName(v)))
	case DeviceMemory:
		return c.capture(name, v)
	}
	return static{v}
}

// DeviceMemory is a Python value that is an array on the GPU.
type DeviceMemory interface {
	object.Value
	ArgumentType(name string) Type
}

// Capture is a device array that a kernel reads from outside itself. It is
// passed as one more argument.
type Capture struct {
	Name  string
	Value DeviceMemory
	view  *array
}

func (c *compiler) capture(name string, v DeviceMemory) *array {
	i := slices.IndexFunc(c.captures, func(known Capture) bool { return known.Value == v })
	if i < 0 {
		i, c.captures = len(c.captures), append(c.captures, Capture{name, v, c.arrayParameter(name, v.ArgumentType(name))})
	}
	a := *c.captures[i].view
	if a.layout != Strided {
		a.strides = c.denseStrides(a.shape, a.layout) // here, since the first use may be on another path
	}
	return &a
}

var unaryOperators = map[ast.UnaryOpNumber]object.Op{ast.USub: object.Neg, ast.UAdd: object.Pos, ast.Invert: object.Invert}

// literal returns the value of an expression that holds only literals, or nil.
// CPython computes those before Numba sees them, so 2**64 - 1 is exact.
func (c *compiler) literal(e ast.Expr) (v object.Value) {
	switch e := e.(type) {
	case *ast.UnaryOp:
		if op, ok := unaryOperators[e.Op]; ok {
			if operand := c.literal(e.Operand); operand != nil {
				c.thread.Catch(object.ExceptionType, func() { v = c.thread.Unary(op, operand) })
			}
		}
	case *ast.BinOp:
		if right := c.literal(e.Right); right != nil {
			c.spend(1)
			if left := c.literal(e.Left); left != nil && foldable(c.operator(e.Op), left, right) {
				c.thread.Catch(object.ExceptionType, func() { v = c.thread.Binary(c.operator(e.Op), left, right) })
			}
		}
	default:
		v = syntax.Constant(e)
	}
	return v
}

// foldable leaves out text, and the powers and shifts that would be huge.
func foldable(op object.Op, left, right object.Value) bool {
	const mostBits = 128
	if n, ok := right.(object.Int); ok && (op == object.Pow || op == object.LShift) {
		if _, small := left.(object.Int); n > mostBits || !small && left.Type() == object.IntType {
			return false
		}
	} else if _, big := right.(*object.BigInt); big && (op == object.Pow || op == object.LShift) {
		return false
	}
	return left.Type() != object.StrType && right.Type() != object.StrType
}

// elementOf returns the element type that a host value names.
func (c *compiler) elementOf(v object.Value) (Element, bool) {
	if t, ok := v.(TypeValue); ok {
		return t.KernelType().Element, t.KernelType().Kind == Number
	}
	d, ok := numpy.AsDType(v)
	return Element{DType: d}, ok
}

func (c *compiler) nameOf(callee object.Value) string {
	if name, ok := c.thread.LookupAttr(callee, "__name__").(object.Str); ok {
		return string(name)
	}
	return object.TypeName(callee)
}

// intrinsicFor finds the GPU's version of a host function, or returns nil.
func (c *compiler) intrinsicFor(callee object.Value) *Intrinsic {
	if in, ok := callee.(*Intrinsic); ok {
		return in
	}
	name := c.nameOf(callee)
	if in := standIns()[name]; in != nil && object.Is(c.thread.Builtin(name), callee) {
		return in
	}
	for _, module := range []string{"math", "numpy", "operator"} {
		if in := standIns()[module+"."+name]; in != nil && object.Is(c.thread.Import(module).Attr(c.thread, name), callee) {
			return in
		}
	}
	return nil
}

func (c *compiler) refuseCall(callee object.Value) refusal {
	name := c.nameOf(callee)
	if _, plain := callee.(*object.Function); plain {
		return c.refuse("%s() is a host function: put @cuda.jit(device=True) above its def to call it from a kernel", name)
	}
	switch name {
	case "zeros", "ones", "empty", "full", "array", "arange", "zeros_like", "empty_like", "list", "device_array":
		return c.refuse("a kernel cannot allocate with %s(): use cuda.local.array or cuda.shared.array, or pass an array in", name)
	case "random", "rand", "randn", "randint", "uniform", "normal", "gauss":
		return c.refuse("%s() runs only on the host: use the generators of numba.cuda.random, or pass random numbers in an array", name)
	case "str", "repr", "format":
		return c.refuse(noText)
	}
	if !object.IsCallable(callee) {
		return c.refuse("%s is not callable", name)
	}
	return c.refuse("%s() is not available in a kernel: write it out with loops, arithmetic and the math module", name)
}
