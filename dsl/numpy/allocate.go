package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// Every array whose size a user controls is made here, so that the session's limits hold.

// checkShape returns the bytes that an array would take, or refuses it. Views are held to the limit too,
// so that no loop over one can be endless.
func checkShape(t *thread, d nd.DType, shape []int) int64 {
	require(len(shape) <= nd.MaxDims, "maximum supported dimension for an ndarray is currently %d, found %d", nd.MaxDims, len(shape))
	require(!slices.ContainsFunc(shape, func(n int) bool { return n < 0 }), "negative dimensions are not allowed")
	size, ok := nd.Bytes(d, shape)
	require(ok, "array is too big; `arr.size * arr.dtype.itemsize` is larger than the maximum possible size.")
	if int64(size) > t.Limits.ArrayBytes {
		e := object.MemoryError.Errorf("Unable to allocate %d MiB for an array with shape %s and data type %s: an array may hold at most %d MiB",
			(size+1<<20-1)>>20, nd.FormatShape(shape), d, t.Limits.ArrayBytes>>20)
		e.Hint = "The setting is limits.array_bytes."
		panic(e)
	}
	return int64(size)
}

func reserve(t *thread, d nd.DType, shape ...int) {
	t.Poll()
	t.ReserveArray(checkShape(t, d, shape))
}

// reserveScratch asks for working memory of so many bytes for each of n elements.
func reserveScratch(t *thread, n, each int) { t.Reserve(int64(n) * int64(each)) }

// Zeros returns a new array in C order, or raises an error if the session's limits do not allow it.
func Zeros(t *object.Thread, d nd.DType, shape ...int) *nd.Array {
	reserve(t, d, shape...)
	return nd.New(d, shape...)
}

// zerosInOrder lays the axes out from the slowest to the fastest in the given order.
func zerosInOrder(t *thread, d nd.DType, shape, order []int) *nd.Array {
	reserve(t, d, shape...)
	return nd.New(d, nd.Permute(shape, order)...).Transpose(nd.Inverse(order))
}

func copyInOrder(t *thread, x *nd.Array, d nd.DType, order []int) *nd.Array {
	out := zerosInOrder(t, d, x.Shape, order)
	check(out.Assign(x))
	return out
}

// clone returns a copy in C order.
func clone(t *thread, x *nd.Array) *nd.Array {
	reserve(t, x.DType, x.Shape...)
	return x.Copy()
}

// cast returns x itself if it has type d.
func cast(t *thread, x *nd.Array, d nd.DType) *nd.Array {
	if x.DType == d {
		return x
	}
	return copyInOrder(t, x, d, nd.MemoryOrder(x))
}

// reshaped returns a view if it can, and a copy if not.
func reshaped(t *thread, x *nd.Array, shape ...int) *nd.Array {
	checkShape(t, x.DType, shape)
	view, ok := x.Reshape(shape...)
	if !ok {
		view, _ = clone(t, x).Reshape(shape...)
	}
	return view
}

func flat(t *thread, x *nd.Array) *nd.Array { return reshaped(t, x, x.Size()) }

// atLeast adds leading axes until there are ndim.
func atLeast(x *nd.Array, ndim int) *nd.Array {
	for x.NDim() < ndim {
		x = x.Expand(0)
	}
	return x
}

// broadcast returns views of one shape.
func broadcast(t *thread, arrays ...*nd.Array) []*nd.Array {
	shapes := make([][]int, len(arrays))
	for i, x := range arrays {
		shapes[i] = x.Shape
	}
	shape := must(nd.BroadcastShape(shapes...))
	checkShape(t, nd.Bool, shape)
	views := make([]*nd.Array, len(arrays))
	for i, x := range arrays {
		views[i], _ = x.BroadcastTo(shape)
	}
	return views
}

// ints returns the elements in C order, to be read only. An int has 64 bits on every supported processor.
func ints(t *thread, x *nd.Array) []int64 { return nd.Elements[int64](cast(t, x, nd.Int64)) }

func floats(t *thread, x *nd.Array) []float64 { return nd.Elements[float64](cast(t, x, nd.Float64)) }

// tabulate returns the vector f(0), f(1), ... f(n-1).
func tabulate[T int64 | float64](t *thread, d nd.DType, n int, f func(i int) T) *nd.Array {
	out := Zeros(t, d, n)
	values := nd.Elements[T](out)
	for i := range values {
		t.Poll()
		values[i] = f(i)
	}
	return out
}

func intVector(t *thread, n int, f func(i int) int64) *nd.Array { return tabulate(t, nd.Int64, n, f) }

func floatVector(t *thread, n int, f func(i int) float64) *nd.Array {
	return tabulate(t, nd.Float64, n, f)
}

// counting returns 0, 1, ... n-1.
func counting(t *thread, n int) *nd.Array {
	out := Zeros(t, nd.Int64, n)
	values := nd.Elements[int64](out)
	for i := range values {
		values[i] = int64(i)
	}
	return out
}

// standOn views a vector as lying along one of ndim axes.
func standOn(vector *nd.Array, axis, ndim int) *nd.Array {
	return atLeast(vector, ndim).MoveAxis(ndim-1, axis)
}
