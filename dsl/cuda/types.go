package cuda

import (
	"fmt"
	"slices"
	"strings"

	"warplab/dsl/jit"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
)

var (
	typeType      = object.NewType("numba.types.Type", "A type in a kernel. float32[:, ::1] is an array type, and void(float32[:]) a signature.")
	signatureType = object.NewType("numba.Signature", "A function's types: result(argument, ...).")
)

// typeValue is a type as a Python value.
type typeValue struct{ kernel jit.Type }

// numberType is the type of a plain number. NumPy takes it as a dtype too.
type numberType ndarray.DType

func newTypeValue(t jit.Type) object.Value {
	if t.Kind == jit.Number && t.Lanes == 0 {
		return numberType(t.DType)
	}
	return &typeValue{t}
}

func (*typeValue) Type() *object.Type            { return typeType }
func (v *typeValue) KernelType() jit.Type        { return v.kernel }
func (v *typeValue) Str(*object.Thread) string   { return v.kernel.String() }
func (v *typeValue) Hash(t *object.Thread) int64 { return t.Hash(object.Str(v.Repr(t))) }

func (v *typeValue) Repr(*object.Thread) string {
	if k := v.kernel; k.Kind == jit.Array {
		return fmt.Sprintf("Array(%s, %d, '%c', False, aligned=True)", k.Element, k.NDim, k.Layout)
	}
	return v.kernel.String()
}

func (v *typeValue) Compare(t *object.Thread, op object.Op, other object.Value) object.Value {
	if w, ok := other.(*typeValue); ok && (op == object.Eq || op == object.Ne) {
		return object.Bool((v.Repr(t) == w.Repr(t)) == (op == object.Eq))
	}
	return nil
}

func (v *typeValue) Describe() (signature, doc string) {
	if v.kernel.Kind == jit.Number && !v.kernel.Complex {
		return "", fmt.Sprintf("A vector of %d %s values, named x, y, z and w, inside a kernel.", v.kernel.Lanes, v.kernel.DType)
	}
	return "", "The type " + v.kernel.String() + ", for a signature or a cast in a kernel."
}

func (v *typeValue) GetItem(_ *object.Thread, key object.Value) object.Value {
	return arrayOf(v.kernel, key)
}

func (v *typeValue) Call(t *object.Thread, args []object.Value, _ []object.Keyword) object.Value {
	if v.kernel.Kind == jit.Number && !areTypes(args) {
		panic(object.NotImplementedError.Errorf("%s values exist only inside a kernel", v.kernel))
	}
	return &signature{jit.Signature{Result: &v.kernel, Args: readTypes(t, args)}}
}

func (numberType) Type() *object.Type           { return typeType }
func (n numberType) DType() ndarray.DType       { return ndarray.DType(n) }
func (n numberType) KernelType() jit.Type       { return jit.Scalar(n.DType()) }
func (n numberType) Repr(*object.Thread) string { return n.DType().String() }

func (n numberType) Describe() (signature, doc string) {
	name := n.DType().String()
	return name + "(x)", "Converts a number to " + name + ". It is also a dtype, and " + name + "[:] is an array type for a signature."
}

func (n numberType) GetItem(_ *object.Thread, key object.Value) object.Value {
	return arrayOf(n.KernelType(), key)
}

// Call makes a signature of types, and otherwise converts a value.
func (n numberType) Call(t *object.Thread, args []object.Value, kwargs []object.Keyword) object.Value {
	if areTypes(args) {
		return (&typeValue{n.KernelType()}).Call(t, args, kwargs)
	}
	return t.CallKw(numpy.ScalarType(n.DType()), args, kwargs)
}

func init() {
	typeType.Define(
		object.Getter("name", "The type's name.", func(t *object.Thread, v object.Value) object.Value { return object.Str(t.Str(v)) }),
		object.Getter("bitwidth", "The bits in one element.", func(_ *object.Thread, v object.Value) object.Value {
			return object.Int(8 * v.(jit.TypeValue).KernelType().Size())
		}))
}

// arrayOf implements float32[:, ::1], in which ::1 marks the contiguous axis.
func arrayOf(element jit.Type, key object.Value) object.Value {
	axes, ok := key.(object.Tuple)
	if !ok {
		axes = object.Tuple{key}
	}
	t := jit.Type{Kind: jit.Array, Element: element.Element, NDim: len(axes), Layout: jit.Strided}
	for i, axis := range axes {
		slice, ok := axis.(object.Slice)
		switch {
		case !ok || element.Kind != jit.Number:
			panic(object.TypeError.Errorf("an array type is an element type with a ':' for each axis, as in float32[:, :]"))
		case slice.Step == object.Int(1) && i == len(axes)-1:
			t.Layout = jit.RowMajor
		case slice.Step == object.Int(1) && i == 0:
			t.Layout = jit.ColumnMajor
		}
	}
	return &typeValue{t}
}

func areTypes(values []object.Value) bool {
	return !slices.ContainsFunc(values, func(v object.Value) bool {
		_, ok := v.(jit.TypeValue)
		return !ok
	})
}

func readTypes(t *object.Thread, values []object.Value) []jit.Type {
	types := make([]jit.Type, len(values))
	for i, v := range values {
		named, ok := v.(jit.TypeValue)
		if !ok {
			panic(object.TypeError.Errorf("%s is not one of Numba's types, such as int32 or float32[:]", t.Repr(v)))
		}
		types[i] = named.KernelType()
	}
	return types
}

type namedType struct {
	name  string
	value object.Value
}

func namedTypes() (all []namedType) {
	add := func(t jit.Type, names string) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, namedType{name, newTypeValue(t)})
		}
	}
	aliases := [ndarray.NumDTypes]string{
		ndarray.Bool: "boolean bool_", ndarray.Int8: "char", ndarray.Uint8: "byte uchar", ndarray.Int16: "short", ndarray.Uint16: "ushort",
		ndarray.Int32: "intc", ndarray.Uint32: "uintc", ndarray.Int64: "intp int_ long_ longlong ssize_t",
		ndarray.Uint64: "uintp uint ulong ulonglong size_t", ndarray.Float64: "double",
	}
	for d := range ndarray.DType(ndarray.NumDTypes) {
		add(jit.Scalar(d), d.String()+" "+d.Code()[1:]+" "+aliases[d])
	}
	add(complexType(ndarray.Float32), "complex64 c8")
	add(complexType(ndarray.Float64), "complex128 c16")
	add(jit.Void, "void none")
	return all
}

func complexType(part ndarray.DType) jit.Type {
	return jit.Type{Kind: jit.Number, DType: part, Lanes: 2, Complex: true}
}

// vectorTypes lists float32x4 and its kin, under CUDA C's names too.
func vectorTypes() (all []namedType) {
	cNames := [ndarray.NumDTypes]string{
		ndarray.Int8: "char", ndarray.Uint8: "uchar", ndarray.Int16: "short", ndarray.Uint16: "ushort",
		ndarray.Int32: "int", ndarray.Uint32: "uint", ndarray.Int64: "long longlong", ndarray.Uint64: "ulong ulonglong",
		ndarray.Float32: "float", ndarray.Float64: "double",
	}
	for d, names := range cNames {
		for lanes := 1; lanes <= 4 && names != ""; lanes++ {
			e := jit.Element{DType: ndarray.DType(d), Lanes: lanes}
			v := &typeValue{jit.Type{Kind: jit.Number, Element: e}}
			all = append(all, namedType{e.String(), v})
			for name := range strings.FieldsSeq(names) {
				all = append(all, namedType{fmt.Sprint(name, lanes), v})
			}
		}
	}
	return all
}

var arrayTypeFunc = object.Func("Array(dtype, ndim, layout)", "Returns an array type. The layout is 'C', 'F' or 'A' for any strides.",
	func(t *object.Thread, a object.Args) object.Value {
		element, ndim, layout := readTypes(t, a[:1])[0], t.Int(a[1]), t.Text(a[2])
		if element.Kind != jit.Number || ndim < 0 || ndim > ndarray.MaxDims || !slices.Contains([]string{"C", "F", "A"}, layout) {
			panic(object.ValueError.Errorf("an array type is written as Array(float32, 2, 'C')"))
		}
		return &typeValue{jit.Type{Kind: jit.Array, Element: element.Element, NDim: ndim, Layout: jit.Layout(layout[0])}}
	})

var uniTupleFunc = object.Func("UniTuple(dtype, count)", "Returns the type of a tuple whose items have one type.",
	func(t *object.Thread, a object.Args) object.Value {
		const longest = 1000 // as in Numba
		count := t.Int(a[1])
		if count < 0 || count > longest {
			panic(object.ValueError.Errorf("a tuple type has from 0 to %d items", longest))
		}
		return &typeValue{jit.Type{Kind: jit.Tuple, Items: slices.Repeat(readTypes(t, a[:1]), count)}}
	})

var tupleFunc = object.Func("Tuple(types)", "Returns the type of a tuple.", func(t *object.Thread, a object.Args) object.Value {
	return &typeValue{jit.Type{Kind: jit.Tuple, Items: readTypes(t, t.Collect(a[0]))}}
})

var typeofFunc = object.Func("typeof(value)", "Returns the type that a value has as a kernel's argument.",
	func(t *object.Thread, a object.Args) object.Value { return newTypeValue(typeOf(t, "the value", a[0])) })

var fromDTypeFunc = object.Func("from_dtype(dtype)", "Returns the element type for a NumPy dtype.",
	func(t *object.Thread, a object.Args) object.Value { return numberType(numpy.DTypeOf(t, a[0])) })
