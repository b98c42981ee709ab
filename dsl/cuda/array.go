package cuda

import (
	"fmt"
	"slices"

	"warplab/dsl/jit"
	"warplab/dsl/lab"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/engine"
)

// deviceArray is a view of an allocation in the GPU's global memory.
type deviceArray struct {
	view       *ndarray.Array
	allocation *engine.Buffer
}

var deviceArrayType = object.NewType("numba.cuda.DeviceNDArray",
	"An array in the GPU's memory. Kernels work on it in place; copy_to_host() fetches it.")

// onDevice makes a new, contiguous array device memory. Unless it is filled,
// the checker reports a read of it that comes before a write.
func onDevice(a *ndarray.Array, filled bool) *deviceArray {
	allocation := &engine.Buffer{Data: a.Data}
	if !filled {
		allocation.Written = make([]uint64, (len(a.Data)+63)/64)
	}
	return &deviceArray{a, allocation}
}

func (*deviceArray) Type() *object.Type { return deviceArrayType }

// Device implements lab.DeviceArray.
func (d *deviceArray) Device() (*ndarray.Array, *engine.Buffer) { return d.view, d.allocation }

// ArgumentType implements jit.DeviceMemory.
func (d *deviceArray) ArgumentType(name string) jit.Type { return arrayTypeOf(name, d.view) }

// HostArray lets NumPy's functions fetch the array.
func (d *deviceArray) HostArray() *ndarray.Array { return copyKeepingOrder(d.view) }

func (d *deviceArray) Repr(*object.Thread) string {
	return fmt.Sprintf("<DeviceNDArray of %s, shape %s; copy_to_host() fetches it>", d.view.DType, ndarray.FormatShape(d.view.Shape))
}

func (d *deviceArray) Len(t *object.Thread) int { return t.Len(d.asNumPy()) }

func (d *deviceArray) Iterate(t *object.Thread) object.Next {
	i, n := 0, d.Len(t)
	return func(t *object.Thread) object.Value {
		if i++; i > n {
			return nil
		}
		return d.GetItem(t, object.Int(i-1))
	}
}

func (d *deviceArray) Binary(_ *object.Thread, op object.Op, other object.Value, _ bool) object.Value {
	if _, host := other.(*numpy.Array); host {
		return nil
	}
	panic(object.TypeError.Errorf("a device array has no '%s': compute in a kernel, or fetch it with copy_to_host()", op))
}

// asNumPy shows NumPy the device's own memory, to borrow its rules for views.
func (d *deviceArray) asNumPy() object.Value { return numpy.Wrap(d.view) }

// viewFrom wraps what NumPy made of asNumPy, which must not be a copy.
func (d *deviceArray) viewFrom(v object.Value) object.Value {
	a, ok := v.(*numpy.Array)
	if !ok {
		return v
	}
	if a.Size() > 0 && !a.SameBuffer(d.view) {
		panic(object.NotImplementedError.Errorf("this would copy a device array, which allows only views: " +
			"use integers and slices, or fetch it with copy_to_host()"))
	}
	return &deviceArray{a.Array, d.allocation}
}

func (d *deviceArray) GetItem(t *object.Thread, key object.Value) object.Value {
	return d.viewFrom(t.GetItem(d.asNumPy(), key))
}

func (d *deviceArray) SetItem(t *object.Thread, key, v object.Value) {
	parts, ok := key.(object.Tuple)
	if !ok {
		parts = object.Tuple{key}
	}
	if !slices.Contains(parts, object.Ellipsis) {
		parts = append(slices.Clone(parts), object.Ellipsis) // so that one element is a view too
	}
	d.GetItem(t, parts).(*deviceArray).assign(t, v)
}

// assign copies a host or device value into the array.
func (d *deviceArray) assign(t *object.Thread, v object.Value) {
	source, fromDevice := v.(*deviceArray)
	if fromDevice {
		v = source.asNumPy()
	}
	t.SetItem(d.asNumPy(), object.Ellipsis, v)
	if fromDevice && source.allocation.Written != nil && source.view.Size() == d.view.Size() {
		d.inheritWritten(source)
	} else {
		d.markWritten()
	}
}

func (d *deviceArray) markWritten() {
	if d.view.Size()*d.view.DType.Size() == len(d.allocation.Data) {
		d.allocation.Written = nil
	}
	for i := 0; i < d.view.Size() && d.allocation.Written != nil; i++ {
		word, mask := d.writtenBits(i)
		*word |= mask
	}
}

// inheritWritten marks the elements whose source held a value.
func (d *deviceArray) inheritWritten(source *deviceArray) {
	for i := 0; i < d.view.Size() && d.allocation.Written != nil; i++ {
		if word, mask := source.writtenBits(i); *word&mask != 0 {
			word, mask = d.writtenBits(i)
			*word |= mask
		}
	}
}

// writtenBits locates the bits that say whether the i-th element holds a value.
func (d *deviceArray) writtenBits(i int) (word *uint64, mask uint64) {
	at := d.view.Locate(i)
	return &d.allocation.Written[at/64], (1<<d.view.DType.Size() - 1) << (at % 64)
}

func copyKeepingOrder(a *ndarray.Array) *ndarray.Array {
	if a.IsFortran() && !a.IsContiguous() {
		return a.T().Copy().T()
	}
	return a.Copy()
}

func reservedCopy(t *object.Thread, a *ndarray.Array) *ndarray.Array {
	t.ReserveArray(int64(a.Size()) * int64(a.DType.Size()))
	return copyKeepingOrder(a)
}

// matching returns other as an array with d's shape, since a copy between host
// and device converts nothing.
func (d *deviceArray) matching(other object.Value) *ndarray.Array {
	a := lab.ArrayOf(other)
	if a == nil {
		panic(object.TypeError.Errorf("a copy to or from the device needs an array, not %s", object.TypeName(other)))
	}
	if a.DType != d.view.DType {
		panic(object.TypeError.Errorf("incompatible dtype: %s vs. %s", d.view.DType, a.DType))
	}
	squeezed := func(shape []int) []int {
		return slices.DeleteFunc(slices.Clone(shape), func(n int) bool { return n == 1 })
	}
	if !slices.Equal(squeezed(a.Shape), squeezed(d.view.Shape)) {
		panic(object.ValueError.Errorf("incompatible shape: %s vs. %s", ndarray.FormatShape(d.view.Shape), ndarray.FormatShape(a.Shape)))
	}
	a, _ = a.Reshape(d.view.Shape...)
	return a
}

func (d *deviceArray) copyFrom(t *object.Thread, source object.Value) {
	a := d.matching(source)
	if other, ok := source.(*deviceArray); ok {
		d.assign(t, &deviceArray{a, other.allocation})
	} else {
		d.assign(t, numpy.Wrap(a))
	}
}

func (d *deviceArray) copyToHost(t *object.Thread, a object.Args) object.Value {
	if !object.Given(a[0]) {
		return numpy.Wrap(reservedCopy(t, d.view))
	}
	if _, ok := a[0].(*numpy.Array); !ok {
		panic(object.TypeError.Errorf("copy_to_host() fills a NumPy array, not %s", object.TypeName(a[0])))
	}
	t.Check(object.ValueError, d.matching(a[0]).Assign(d.view))
	return a[0]
}

func split(t *object.Thread, d *deviceArray, a object.Args) object.Value {
	section, parts := positive(t, "section", object.Int(t.Int(a[0]))), object.NewList()
	if d.view.NDim() != 1 {
		panic(object.ValueError.Errorf("only a 1-D array can be split"))
	}
	t.ReserveItems(d.view.Size() / section)
	for start, n := 0, d.view.Size(); start < n; start += section {
		t.Poll()
		parts.Items = append(parts.Items, &deviceArray{d.view.Slice(0, start, min(section, n-start), 1), d.allocation})
	}
	return parts
}

func init() {
	for _, attr := range []struct{ name, doc string }{
		{"shape", "The length of each axis."}, {"strides", "The bytes between neighbours along each axis."},
		{"dtype", "The type of the elements."}, {"size", "The number of elements."}, {"ndim", "The number of axes."},
		{"nbytes", "The bytes of all the elements."}, {"flags", "How the elements lie in memory."},
	} {
		deviceArrayType.Define(object.Getter(attr.name, attr.doc, func(t *object.Thread, d *deviceArray) object.Value {
			return t.GetAttr(d.asNumPy(), attr.name)
		}))
	}
	for _, method := range []struct{ name, doc string }{
		{"reshape", "Returns a view with another shape."}, {"ravel", "Returns a view with one axis."},
		{"squeeze", "Returns a view without the axes of length 1."}, {"view", "Returns a view of the same bytes as another dtype."},
	} {
		deviceArrayType.Define(object.Method(method.name+"(*args, **options)", method.doc, func(t *object.Thread, d *deviceArray, a object.Args) object.Value {
			return d.viewFrom(t.CallKw(t.GetAttr(d.asNumPy(), method.name), a[0].(object.Tuple), keywordsOf(t, a[1])))
		}))
	}
	transposed := func(t *object.Thread, d *deviceArray) object.Value {
		t.ReserveArray(int64(len(d.view.Data)))
		return onDevice(d.view.T().Copy(), true)
	}
	deviceArrayType.Define(
		object.Method("copy_to_host(ary=None, stream=0)", "Returns the contents as a new NumPy array, or copies them into ary.",
			func(t *object.Thread, d *deviceArray, a object.Args) object.Value { return d.copyToHost(t, a) }),
		object.Method("copy_to_device(ary, stream=0)", "Overwrites the contents with a host or device array of the same shape and dtype.",
			func(t *object.Thread, d *deviceArray, a object.Args) object.Value {
				d.copyFrom(t, a[0])
				return nil
			}),
		object.Getter("alloc_size", "The bytes that the array spans.", func(_ *object.Thread, d *deviceArray) object.Value {
			lo, hi := d.view.Span()
			return object.Int(hi - lo)
		}),
		object.Method("split(section, stream=0)", "Returns views of consecutive parts, each of that many elements but perhaps the last.", split),
		object.Getter("T", "A transposed copy.", transposed),
		object.Method("transpose()", "Returns a transposed copy.", func(t *object.Thread, d *deviceArray, _ object.Args) object.Value { return transposed(t, d) }),
		object.Method("is_c_contiguous()", "Tests whether the elements lie side by side, row by row.",
			func(_ *object.Thread, d *deviceArray, _ object.Args) object.Value {
				return object.Bool(d.view.IsContiguous())
			}),
		object.Method("is_f_contiguous()", "Tests whether the elements lie side by side, column by column.",
			func(_ *object.Thread, d *deviceArray, _ object.Args) object.Value {
				return object.Bool(d.view.IsFortran())
			}),
	)
}

func keywordsOf(t *object.Thread, options object.Value) (keywords []object.Keyword) {
	for name, v := range options.(*object.Dict).All() {
		keywords = append(keywords, object.Keyword{Name: t.Text(name), Value: v})
	}
	return keywords
}
