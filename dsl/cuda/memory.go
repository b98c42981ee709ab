package cuda

import (
	"slices"
	"weak"

	"warplab/dsl/lab"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
)

// zeros makes a host array from the arguments shape, dtype, strides and order.
func zeros(t *object.Thread, a object.Args) *ndarray.Array {
	if object.Given(a[2]) {
		panic(object.NotImplementedError.Errorf("strides= is not available here: allocate a wider array and slice it"))
	}
	dtype := a[1]
	if dtype == nil {
		dtype = numberType(ndarray.Float64)
	}
	made := t.CallKw(t.GetAttr(t.Import("numpy"), "zeros"), []object.Value{a[0], dtype}, []object.Keyword{{Name: "order", Value: a[3]}})
	return lab.ArrayOf(made)
}

func zerosLike(t *object.Thread, model object.Value) *ndarray.Array {
	a := arrayFrom(t, model)
	if a.IsFortran() && !a.IsContiguous() {
		return numpy.Zeros(t, a.DType, a.T().Shape...).T()
	}
	return numpy.Zeros(t, a.DType, a.Shape...)
}

// arrayFrom views a host or device array, or converts a list or a number.
func arrayFrom(t *object.Thread, v object.Value) *ndarray.Array {
	if a := lab.ArrayOf(v); a != nil {
		return a
	}
	return numpy.AsArray(t, v)
}

func toDevice(t *object.Thread, a object.Args) object.Value {
	source, copied, into := a[0], t.Truth(a[2]), a[3]
	if object.Given(into) {
		target, ok := into.(*deviceArray)
		if !ok {
			panic(object.TypeError.Errorf("to= must be a device array, not %s", object.TypeName(into)))
		}
		if copied {
			target.copyFrom(t, source)
		}
		return target
	}
	if _, there := source.(lab.DeviceArray); there {
		return source
	}
	if !copied {
		return onDevice(zerosLike(t, source), false)
	}
	return onDevice(reservedCopy(t, arrayFrom(t, source)), true)
}

// mappedMemory holds the host arrays that the device reaches without a copy.
type mappedMemory []weak.Pointer[byte]

func markMapped(t *object.Thread, a *ndarray.Array) object.Value {
	if all := t.State[mappedMemory](); len(a.Data) > 0 {
		*all = append(slices.DeleteFunc(*all, func(p weak.Pointer[byte]) bool { return p.Value() == nil }), weak.Make(&a.Data[0]))
	}
	return numpy.Wrap(a)
}

func isMapped(t *object.Thread, a *ndarray.Array) bool {
	return len(a.Data) > 0 && slices.ContainsFunc(*t.State[mappedMemory](), func(p weak.Pointer[byte]) bool { return p.Value() == &a.Data[0] })
}

func memoryFuncs() []object.Member {
	const layout = "shape, dtype=float64, strides=None, order='C'"
	const unwritten = " It holds no values yet: the checker reports a kernel that reads an element before writing it."
	const plain = "Returns a NumPy array of zeros. Copies take no simulated time, so it differs in nothing from any other."
	hostArray := func(t *object.Thread, a object.Args) object.Value { return numpy.Wrap(zeros(t, a)) }
	hostArrayLike := func(t *object.Thread, a object.Args) object.Value { return numpy.Wrap(zerosLike(t, a[0])) }
	const mapped = "Returns a NumPy array of zeros that kernels use in place, so that arguments which overlap in it are one memory."
	mappedArray := func(t *object.Thread, a object.Args) object.Value { return markMapped(t, zeros(t, a)) }
	return []object.Member{
		object.Func("to_device(obj, stream=0, copy=True, to=None)", "Copies an array to the GPU, or into the device array to.", toDevice),
		object.Func("device_array("+layout+", stream=0)", "Allocates an array on the GPU."+unwritten,
			func(t *object.Thread, a object.Args) object.Value { return onDevice(zeros(t, a), false) }),
		object.Func("device_array_like(ary, stream=0)", "Allocates an array on the GPU with the shape and dtype of another."+unwritten,
			func(t *object.Thread, a object.Args) object.Value { return onDevice(zerosLike(t, a[0]), false) }),
		object.Func("pinned_array("+layout+")", plain, hostArray),
		object.Func("mapped_array("+layout+", stream=0, portable=False, wc=False)", mapped, mappedArray),
		object.Func("managed_array("+layout+", stream=0, attach_global=True)", mapped, mappedArray),
		object.Func("pinned_array_like(ary)", plain, hostArrayLike),
		object.Func("mapped_array_like(ary, stream=0, portable=False, wc=False)", mapped,
			func(t *object.Thread, a object.Args) object.Value { return markMapped(t, zerosLike(t, a[0])) }),
		object.Func("pinned(*arrays)", "Pins host arrays for a with statement, which changes nothing here.",
			func(*object.Thread, object.Args) object.Value { return &scope{object.None} }),
		object.Func("defer_cleanup()", "Puts off freeing memory for a with statement, which changes nothing here.",
			func(*object.Thread, object.Args) object.Value { return &scope{object.None} }),
		object.Func("is_cuda_array(obj)", "Tests whether a value is a device array.", func(_ *object.Thread, a object.Args) object.Value {
			_, ok := a[0].(lab.DeviceArray)
			return object.Bool(ok)
		}),
	}
}

// scope is a context manager with nothing to do but give its value.
type scope struct{ value object.Value }

var scopeType = object.NewType("context", "A context for a with statement.")

func (*scope) Type() *object.Type                          { return scopeType }
func (s *scope) Enter(*object.Thread) object.Value         { return s.value }
func (*scope) Exit(*object.Thread, *object.Exception) bool { return false }
