package numpy

import (
	"math"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

var iteratorType = object.NewType("numpy.iterator", "An iterator over an array's indices.")

func gridFunctions() members {
	return members{
		object.Func("meshgrid(*xi, sparse=False, indexing='xy')", "Returns each vector repeated along the others' axes.", func(t *thread, a args) value {
			grids := openGrid(t, arraysOf(t, a[0]), choice(t, "indexing", a[2], "xy", "ij") == "xy")
			if !t.Truth(a[1]) {
				grids = broadcast(t, grids...)
			}
			return object.Tuple(object.Values(grids, func(x *nd.Array) value { return Wrap(clone(t, x)) }))
		}),
		object.Func("ix_(*args)", "Returns index arrays that pick every combination of the given indices.", func(t *thread, a args) value {
			vectors := arraysOf(t, a[0])
			for i, x := range vectors {
				require(x.NDim() == 1, "Cross index must be 1 dimensional")
				if x.DType == nd.Bool || x.Size() == 0 {
					vectors[i] = nd.FlatNonzero(x)
				}
			}
			return object.Tuple(wrapAll(openGrid(t, vectors, false)))
		}),
		object.Func("indices(dimensions, dtype=int64)", "Returns, for each axis, every element's index on it.", func(t *thread, a args) value {
			return Wrap(indexGrid(t, intsOf(t, a[0]), dtypeOr(t, a[1], nd.Int64)))
		}),
		object.Func("fromfunction(function, shape, *, dtype=float64)", "Calls function with one array of indices for each axis.", func(t *thread, a args) value {
			return t.Call(a[0], t.Collect(Wrap(indexGrid(t, intsOf(t, a[1]), dtypeOr(t, a[2], nd.Float64))))...)
		}),
		object.Func("ndindex(*shape)", "Iterates over the indices of a shape in C order.", func(t *thread, a args) value {
			shape := intsOf(t, spread(a[0]))
			checkShape(t, nd.Bool, shape)
			return &object.Iterator{Class: iteratorType, Next: countTo(nd.Count(shape), func(i int) value { return indexTuple(i, shape) })}
		}),
		object.Func("ndenumerate(arr)", "Iterates over pairs of an index and its element.", func(t *thread, a args) value {
			x := AsArray(t, a[0])
			return &object.Iterator{Class: iteratorType, Next: countTo(x.Size(), func(i int) value {
				return object.Tuple{indexTuple(i, x.Shape), Scalar{x.At(i)}}
			})}
		}),
	}
}

func indexTuple(i int, shape []int) value {
	index := make([]int, len(shape))
	for axis := len(shape) - 1; axis >= 0; axis-- {
		index[axis], i = i%shape[axis], i/shape[axis]
	}
	return intTuple(index)
}

// openGrid stands each vector on an axis of its own. With swap, the first two trade places.
func openGrid(t *thread, vectors []*nd.Array, swap bool) []*nd.Array {
	require(len(vectors) <= nd.MaxDims, "a grid may have at most %d axes", nd.MaxDims)
	grids := make([]*nd.Array, len(vectors))
	for i, x := range vectors {
		axis := i
		if swap && i < 2 && len(vectors) > 1 {
			axis = 1 - i
		}
		grids[i] = standOn(flat(t, x), axis, len(vectors))
	}
	return grids
}

func indexGrid(t *thread, shape []int, d nd.DType) *nd.Array {
	out := Zeros(t, d, append([]int{len(shape)}, shape...)...)
	for axis, length := range shape {
		check(out.Pick(0, axis).Assign(standOn(counting(t, length), axis, len(shape))))
	}
	return out
}

// sliceGrid is np.mgrid, or np.ogrid if open.
type sliceGrid struct{ open bool }

var sliceGridType = object.NewType("numpy.grid", "Turns slices into coordinate arrays: x, y = np.mgrid[0:4, 0:1:5j].")

func (sliceGrid) Type() *object.Type { return sliceGridType }

func (g sliceGrid) GetItem(t *thread, key value) value {
	keys, ok := key.(object.Tuple)
	if !ok {
		return Wrap(sliceRange(t, key))
	}
	vectors, d := make([]*nd.Array, len(keys)), nd.Int64
	for i, key := range keys {
		vectors[i] = sliceRange(t, key)
		d = nd.Promote(d, vectors[i].DType)
	}
	grids := openGrid(t, vectors, false)
	if g.open {
		return object.Tuple(object.Values(grids, func(x *nd.Array) value { return Wrap(cast(t, x, d)) }))
	}
	return Wrap(stack(t, broadcast(t, grids...), 0))
}

func sliceRange(t *thread, key value) *nd.Array {
	s, ok := key.(object.Slice)
	if !ok {
		panic(object.TypeError.Errorf("a grid takes slices, not '%s'", object.TypeName(key)))
	}
	if s.Start == object.None {
		s.Start = object.Int(0)
	}
	if s.Step == object.None {
		s.Step = object.Int(1)
	}
	if count, ok := s.Step.(object.Complex); ok {
		x, _ := linspace(t, s.Start, s.Stop, int(math.Min(math.Hypot(real(count), imag(count)), 1<<60)), true)
		return x
	}
	return arange(t, s.Start, s.Stop, s.Step, nil)
}
