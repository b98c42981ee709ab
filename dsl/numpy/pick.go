package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func elementFunctions() []arrayFunction {
	return []arrayFunction{
		{"take", "indices, axis=None", "Returns the elements at the given indices.", true, func(t *thread, x *nd.Array, a args) value {
			x, axis := alongAxis(t, x, a[1])
			return unbox(take(t, x, axis, integersOf(t, a[0])))
		}},
		{"put", "indices, values", "Stores values at positions in C order.", true, func(t *thread, x *nd.Array, a args) value {
			put(t, x, integersOf(t, a[0]), a[1])
			return nil
		}},
		{"repeat", "repeats, axis=None", "Repeats each element.", true, repeat},
		{"nonzero", "", "Returns, for each axis, the indices of the elements that are not zero.", true, func(t *thread, x *nd.Array, _ args) value {
			return object.Tuple(wrapAll(nonzero(t, x)))
		}},
		{"flatnonzero", "", "Returns the positions in C order of the elements that are not zero.", false, func(t *thread, x *nd.Array, _ args) value {
			return Wrap(flatNonzero(t, x))
		}},
		{"argwhere", "", "Returns one row of indices for each element that is not zero.", false, func(t *thread, x *nd.Array, _ args) value {
			return Wrap(stack(t, nonzero(t, x), 0).T())
		}},
		{"clip", "min=None, max=None, out=None, *, a_min=None, a_max=None", "Limits the elements to a range.", true, clip},
		{"round", "decimals=0, out=None", "Rounds to so many decimals, ties to even.", true, func(t *thread, x *nd.Array, a args) value {
			return deliver(round(t, x, t.Int(a[0])), a[1])
		}},
		{"dot", "b, out=None", "Returns the sum of products over a's last axis and b's last but one.", true, func(t *thread, x *nd.Array, a args) value {
			return deliverCast(t, dot(t, x, AsArray(t, a[0])), a[1])
		}},
	}
}

func pickFunctions() members {
	return members{
		object.Func("where(condition, x=..., y=..., /)", "Takes x where the condition holds and y elsewhere. Without them, it is nonzero.", func(t *thread, a args) value {
			if a[1] == nil {
				return object.Tuple(wrapAll(nonzero(t, AsArray(t, a[0]))))
			}
			require(a[2] != nil, "either both or neither of x and y should be given")
			return where(t, a[0], a[1], a[2])
		}),
		object.Func("select(condlist, choicelist, default=0)", "Takes each element from the first choice whose condition holds.", func(t *thread, a args) value {
			conditions, choices, result := t.Collect(a[0]), t.Collect(a[1]), a[2]
			require(len(conditions) == len(choices) && len(choices) > 0, "list of cases must be same length as list of conditions")
			operands := []operand{operandOf(t, result)}
			for _, v := range choices {
				operands = append(operands, operandOf(t, v))
			}
			result = Convert(t, result, commonType(operands...))
			for i, condition := range slices.Backward(conditions) {
				result = where(t, condition, choices[i], result)
			}
			return result
		}),
		object.Func("take_along_axis(arr, indices, axis=-1)", "Picks by indices that differ from row to row, such as argsort's.", func(t *thread, a args) value {
			x, axis := alongAxis(t, AsArray(t, a[0]), a[2])
			picks, indices := integersOf(t, a[1]), make([]nd.Index, x.NDim())
			require(picks.NDim() == x.NDim(), "`indices` and `arr` must have the same number of dimensions")
			for other, length := range x.Shape {
				indices[other] = byArray(standOn(counting(t, length), other, x.NDim()))
			}
			indices[axis] = byArray(picks)
			return Wrap(subscript(t, x, indices...).Gather())
		}),
		object.Func("unravel_index(indices, shape)", "Turns positions in C order into an index for each axis.", func(t *thread, a args) value {
			positions, shape := integersOf(t, a[0]), intsOf(t, a[1])
			size, _ := nd.Bytes(nd.Bool, shape)
			for _, i := range ints(t, positions) {
				require(i >= 0 && int(i) < size, "index %d is out of bounds for array with size %d", i, size)
			}
			return object.Tuple(object.Values(unravel(t, positions, shape), unbox))
		}),
		object.Func("ravel_multi_index(multi_index, dims)", "Turns an index for each axis into positions in C order.", func(t *thread, a args) value {
			indices, shape, position := t.Collect(a[0]), intsOf(t, a[1]), value(object.Int(0))
			require(len(indices) == len(shape), "parameter multi_index must be a sequence of length %d", len(shape))
			for axis, length := range shape {
				index := integersOf(t, indices[axis])
				require(!slices.ContainsFunc(ints(t, index), func(i int64) bool { return i < 0 || int(i) >= length }), "invalid entry in coordinates array")
				position = calc(t, nd.Add, calc(t, nd.Multiply, position, object.Int(length)), Wrap(index))
			}
			return position
		}),
	}
}

func flatNonzero(t *thread, x *nd.Array) *nd.Array {
	reserveScratch(t, x.Size(), 9)
	return nd.FlatNonzero(x)
}

func nonzero(t *thread, x *nd.Array) []*nd.Array {
	require(x.NDim() > 0, "Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead.")
	if x.NDim() == 1 {
		return []*nd.Array{flatNonzero(t, x)}
	}
	return unravel(t, flatNonzero(t, x), x.Shape)
}

func unravel(t *thread, positions *nd.Array, shape []int) []*nd.Array {
	indices, rest := make([]*nd.Array, len(shape)), wrap(positions)
	for axis, length := range slices.Backward(shape) {
		indices[axis] = AsArray(t, calc(t, nd.Remainder, rest, object.Int(length)))
		rest = calc(t, nd.FloorDivide, rest, object.Int(length))
	}
	return indices
}
