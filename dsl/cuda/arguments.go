package cuda

import (
	"fmt"

	"warplab/dsl/jit"
	"warplab/dsl/lab"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/engine"
)

// typeOf returns the type that a host value has in a kernel.
func typeOf(t *object.Thread, name string, v object.Value) jit.Type {
	if e, parts := jit.Components(v); parts != nil {
		return numberTypeOf(e, parts[0])
	}
	if memory, ok := v.(jit.DeviceMemory); ok {
		return memory.ArgumentType(name)
	}
	if a := lab.ArrayOf(v); a != nil {
		return arrayTypeOf(name, a)
	}
	if items, fields, ok := jit.TupleItems(t, v); ok {
		t.Enter()
		tuple := jit.Type{Kind: jit.Tuple, Fields: fields}
		for i, item := range items {
			tuple.Items = append(tuple.Items, typeOf(t, jit.ItemName(name, i), item))
		}
		t.Leave()
		return tuple
	}
	if _, callable := v.(jit.Callee); callable || v == object.None {
		return jit.Type{Kind: jit.Static, Value: v}
	}
	advice := "pass numbers, NumPy or device arrays, or tuples of them"
	switch v.(type) {
	case *object.List, object.Range:
		advice = "make it an array with np.array(" + name + ")"
	case *object.BigInt:
		advice = "it does not fit in 64 bits"
	case *object.Function:
		advice = "put @cuda.jit(device=True) above its def"
	}
	panic(object.TypeError.Errorf("a kernel cannot take %s, of type %s: %s", name, object.TypeName(v), advice))
}

func numberTypeOf(e jit.Element, s ndarray.Scalar) jit.Type {
	t := jit.Type{Kind: jit.Number, Element: e}
	if n := s.Int(); e.DType.IsSigned() || e.DType.IsInteger() && n >= 0 {
		t.Range = jit.RangeOf(n)
	}
	return t
}

func arrayTypeOf(name string, a *ndarray.Array) jit.Type {
	t := jit.Type{Kind: jit.Array, DType: a.DType, NDim: a.NDim(), Layout: jit.Strided, Range: jit.Positive}
	if a.IsContiguous() {
		t.Layout = jit.RowMajor
	} else if a.IsFortran() {
		t.Layout = jit.ColumnMajor
	}
	lo, hi := a.Span()
	for axis, length := range a.Shape {
		if max(length, a.Size(), (hi-lo)/a.DType.Size()) >= jit.SmallLimit {
			panic(object.LimitExceeded.Errorf("%s is too large: a kernel's array must span fewer than %d elements", name, jit.SmallLimit))
		}
		if length > 1 && a.Strides[axis]%a.DType.Size() != 0 {
			panic(object.ValueError.Errorf("the elements of %s are not aligned in memory: pass a copy", name))
		}
		t.Range = min(t.Range, jit.RangeOf(int64(length)))
	}
	return t
}

// declared gives an argument the type that a signature declares. An array keeps
// its own layout, which changes no result.
func declared(t *object.Thread, v object.Value, actual, want jit.Type) jit.Type {
	switch want.Kind {
	case jit.Number:
		_, parts := jit.Components(v)
		if actual.DType.IsFloat() && want.DType.IsInteger() {
			panic(object.TypeError.Errorf("'%s' object cannot be interpreted as an integer", object.TypeName(v)))
		}
		return numberTypeOf(want.Element, parts[0].Cast(want.DType))
	case jit.Tuple:
		items, _, _ := jit.TupleItems(t, v)
		for i, item := range items {
			actual.Items[i] = declared(t, item, actual.Items[i], want.Items[i])
		}
	}
	return actual
}

// cacheKey tells apart the types for which different code is compiled.
func cacheKey(key []byte, types []jit.Type) []byte {
	for _, t := range types {
		key = append(key, byte(t.Kind), byte(t.DType), byte(t.Lanes), byte(t.NDim), byte(t.Layout), byte(t.Range))
		switch t.Kind {
		case jit.Static:
			key = fmt.Appendf(key, "%p", t.Value)
		case jit.Tuple:
			key = append(cacheKey(fmt.Append(key, t.Fields), t.Items), ')')
		}
	}
	return key
}

// binder lays out a launch's arguments as jit.Compile expects them.
type binder struct {
	t       *object.Thread
	memory  *lab.Memory
	args    []engine.Arg
	copying bool // whether the next array gets a copy of its own
}

func (b *binder) add(name string, v object.Value, t jit.Type) {
	switch t.Kind {
	case jit.Number:
		_, parts := jit.Components(v)
		for _, part := range append(parts, ndarray.Scalar{})[:max(t.Lanes, 1)] {
			b.args = append(b.args, engine.Arg{Bits: jit.Bits(part.Cast(t.DType))})
		}
	case jit.Tuple:
		items, _, _ := jit.TupleItems(b.t, v)
		for i, item := range items {
			b.add(jit.ItemName(name, i), item, t.Items[i])
		}
	case jit.Array:
		b.addArray(name, v, t)
	}
}

func (b *binder) addArray(name string, v object.Value, t jit.Type) {
	a := lab.ArrayOf(v)
	if b.copying {
		b.args = append(b.args, b.memory.BindCopy(b.t, name, v))
	} else {
		b.args = append(b.args, b.memory.Bind(name, v))
	}
	for _, length := range a.Shape[:t.NDim] {
		b.args = append(b.args, engine.Arg{Bits: uint64(length)})
	}
	if t.Layout != jit.Strided {
		return
	}
	for axis, stride := range a.Strides {
		if a.Shape[axis] == 1 {
			stride = 0 // it is never used, and may be anything
		}
		b.args = append(b.args, engine.Arg{Bits: uint64(stride / a.DType.Size())})
	}
}

// sharingMemory lists the other arguments that overlap the i-th, if they are host
// arrays. Numba gives each a copy, so they are not one memory on the device.
func sharingMemory(t *object.Thread, args []object.Value, i int) (others []int) {
	if a, ok := args[i].(*numpy.Array); ok && !isMapped(t, a.Array) {
		for j, arg := range args {
			if other, ok := arg.(*numpy.Array); ok && j != i && a.Overlaps(other.Array) {
				others = append(others, j)
			}
		}
	}
	return others
}
