package numpy

import (
	"math"
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func productFunctions() members {
	product := func(signature, doc string, f func(t *thread, x, y *nd.Array) *nd.Array) object.Member {
		return object.Func(signature, doc, func(t *thread, a args) value { return unbox(f(t, AsArray(t, a[0]), AsArray(t, a[1]))) })
	}
	return members{
		object.Func("matmul(x1, x2, /, out=None)", "Returns x1 @ x2. Leading axes hold stacks of matrices.", func(t *thread, a args) value {
			return deliverCast(t, matmul(t, AsArray(t, a[0]), AsArray(t, a[1])), a[2])
		}),
		product("vdot(a, b, /)", "Returns the dot product of the flattened arrays.", func(t *thread, x, y *nd.Array) *nd.Array {
			return dot(t, flat(t, x), flat(t, y))
		}),
		product("inner(a, b, /)", "Returns the sum of products over the last axes.", func(t *thread, x, y *nd.Array) *nd.Array {
			if n := y.NDim(); n > 1 && x.NDim() > 0 {
				y = swapAxes(y, n-1, n-2)
			}
			return dot(t, x, y)
		}),
		product("outer(a, b)", "Returns the matrix of all products of two vectors.", func(t *thread, x, y *nd.Array) *nd.Array {
			return AsArray(t, outer(t, nd.Multiply, flat(t, x), flat(t, y)))
		}),
		product("kron(a, b)", "Returns a with each element replaced by that multiple of b.", kronecker),
		object.Func("tensordot(a, b, axes=2)", "Returns the sum of products over pairs of axes.", tensorDot),
		object.Func("einsum(subscripts, /, *operands)", "Returns the sum of products that a formula such as 'ij,jk->ik' describes.", einsum),
	}
}

func kronecker(t *thread, x, y *nd.Array) *nd.Array {
	n := max(x.NDim(), y.NDim())
	x, y = atLeast(x, n), atLeast(y, n)
	var blocks, within, shape []int
	for axis := range n {
		blocks, within, shape = append(blocks, x.Shape[axis], 1), append(within, 1, y.Shape[axis]), append(shape, x.Shape[axis]*y.Shape[axis])
	}
	return reshaped(t, AsArray(t, calc(t, nd.Multiply, Wrap(reshaped(t, x, blocks...)), Wrap(reshaped(t, y, within...)))), shape...)
}

// deliverCast is deliver that refuses to store a float result in an integer array, and the like.
func deliverCast(t *thread, result *nd.Array, out value) value {
	if object.Given(out) {
		requireCast(t, result.DType, target(out, "output array").DType, object.Str("same_kind"))
	}
	return deliver(result, out)
}

func multiplyMatrices(t *thread, x, y *nd.Array) *nd.Array {
	d := nd.Promote(x.DType, y.DType)
	reserve(t, d, x.Shape[0], y.Shape[1])
	if !x.IsContiguous() || !y.IsContiguous() || d.Size() < 4 {
		reserveScratch(t, x.Size()+y.Size(), max(d.Size(), 4))
	}
	return nd.MatMul(t.Poll, cast(t, x, d), cast(t, y, d))
}

func matmul(t *thread, x, y *nd.Array) *nd.Array {
	const signature = "gufunc signature (n?,k),(k,m?)->(n?,m?)"
	for i, z := range []*nd.Array{x, y} {
		require(z.NDim() > 0, "matmul: Input operand %d does not have enough dimensions (has 0, gufunc core with signature (n?,k),(k,m?)->(n?,m?) requires 1)", i)
	}
	inner, other := x.Shape[x.NDim()-1], y.Shape[max(y.NDim()-2, 0)]
	require(inner == other, "matmul: Input operand 1 has a mismatch in its core dimension 0, with %s (size %d is different from %d)", signature, other, inner)
	if y.NDim() <= 2 || x.NDim() == 1 {
		return dot(t, x, y)
	}
	xStack, yStack := x.NDim()-2, y.NDim()-2
	stack := must(nd.BroadcastShape(x.Shape[:xStack], y.Shape[:yStack]))
	out := Zeros(t, nd.Promote(x.DType, y.DType), slices.Concat(stack, []int{x.Shape[xStack], y.Shape[yStack+1]})...)
	x, _ = x.BroadcastTo(slices.Concat(stack, x.Shape[xStack:]))
	y, _ = y.BroadcastTo(slices.Concat(stack, y.Shape[yStack:]))
	if out.Size() > 0 {
		multiplyStacks(t, out, x, y)
	}
	return out
}

func multiplyStacks(t *thread, out, x, y *nd.Array) {
	if out.NDim() == 2 {
		check(out.Assign(multiplyMatrices(t, x, y)))
		return
	}
	for i := range out.Shape[0] {
		multiplyStacks(t, out.Pick(0, i), x.Pick(0, i), y.Pick(0, i))
	}
}

func dot(t *thread, x, y *nd.Array) *nd.Array {
	if x.NDim() == 0 || y.NDim() == 0 {
		return AsArray(t, calc(t, nd.Multiply, Wrap(x), Wrap(y)))
	}
	i, j := x.NDim()-1, max(y.NDim()-2, 0)
	if x.Shape[i] != y.Shape[j] {
		panic(object.ValueError.Errorf("shapes %s and %s not aligned: %d (dim %d) != %d (dim %d)",
			nd.TightShape(x.Shape), nd.TightShape(y.Shape), x.Shape[i], i, y.Shape[j], j))
	}
	return contract(t, x, y, []int{i}, []int{j})
}

// contract sums products over pairs of axes, as one matrix product.
func contract(t *thread, x, y *nd.Array, xAxes, yAxes []int) *nd.Array {
	xFree, yFree := otherAxes(x, xAxes), otherAxes(y, yAxes)
	rows, inner, columns := nd.Permute(x.Shape, xFree), nd.Permute(x.Shape, xAxes), nd.Permute(y.Shape, yFree)
	require(slices.Equal(inner, nd.Permute(y.Shape, yAxes)), "shape-mismatch for sum")
	x = reshaped(t, x.Transpose(slices.Concat(xFree, xAxes)), nd.Count(rows), nd.Count(inner))
	y = reshaped(t, y.Transpose(slices.Concat(yAxes, yFree)), nd.Count(inner), nd.Count(columns))
	return reshaped(t, multiplyMatrices(t, x, y), slices.Concat(rows, columns)...)
}

func tensorDot(t *thread, a args) value {
	x, y := AsArray(t, a[0]), AsArray(t, a[1])
	if t.TryIndex(a[2]) != nil {
		n := t.Int(a[2])
		require(n >= 0 && n <= min(x.NDim(), y.NDim()), "shape-mismatch for sum")
		return Wrap(contract(t, x, y, nd.Axes(x.NDim())[x.NDim()-n:], nd.Axes(n)))
	}
	pair := t.Collect(a[2])
	require(len(pair) == 2, "axes must be an integer or a pair of sequences")
	return Wrap(contract(t, x, y, axesOf(t, pair[0], x.NDim()), axesOf(t, pair[1], y.NDim())))
}

func linalgModule() *object.Module {
	return newModule("numpy.linalg", "Norms and matrix powers.",
		object.Func("norm(x, ord=None, axis=None, keepdims=False)", "Returns the length of a vector, or the Frobenius, 1 or inf norm of a matrix.", norm),
		object.Func("matrix_power(a, n)", "Multiplies a square matrix by itself n times.", func(t *thread, a args) value {
			x, n := AsArray(t, a[0]), t.Int(a[1])
			require(x.NDim() == 2 && x.Shape[0] == x.Shape[1], "matrix_power takes a square matrix")
			if n < 0 {
				panic(unsupported("a negative matrix power"))
			}
			result := identity(t, x.Shape[0], x.DType)
			for ; n > 0; n >>= 1 {
				if n&1 == 1 {
					result = matmul(t, result, x)
				}
				x = matmul(t, x, x)
			}
			return Wrap(result)
		}),
	)
}

func norm(t *thread, a args) value {
	x := AsArray(t, a[0])
	x = cast(t, x, nd.PromoteWeak(x.DType, nd.Float64))
	axes, keep := axesOf(t, a[2], x.NDim()), t.Truth(a[3])
	over := func(op nd.Op, v value, axes ...int) value {
		return reduction{axis: intTuple(axes), keep: true}.run(t, op, AsArray(t, v))
	}
	var result value
	switch order := a[1]; {
	case !object.Given(order) && !object.Given(a[2]):
		all := flat(t, x.Transpose(nd.MemoryOrder(x)))
		result = calc1(t, nd.Sqrt, Wrap(atLeast(dot(t, all, all), x.NDim())))
	case len(axes) != 1 && len(axes) != 2:
		panic(object.ValueError.Errorf("Improper number of dimensions to norm."))
	case !object.Given(order) || len(axes) == 2 && order == object.Str("fro") || len(axes) == 1 && t.Float(order) == 2:
		result = calc1(t, nd.Sqrt, over(nd.Add, calc1(t, nd.Square, Wrap(x)), axes...))
	default:
		p, sizes, extreme := t.Float(order), calc1(t, nd.Absolute, Wrap(x)), nd.Maximum
		if p < 0 {
			extreme = nd.Minimum
		}
		switch {
		case len(axes) == 2 && math.Abs(p) == 1:
			result = over(extreme, over(nd.Add, sizes, axes[0]), axes[1])
		case len(axes) == 2 && math.IsInf(p, 0):
			result = over(extreme, over(nd.Add, sizes, axes[1]), axes[0])
		case len(axes) == 2:
			panic(unsupported("the matrix norm of order " + t.Repr(order)))
		case math.IsInf(p, 0):
			result = over(extreme, sizes, axes...)
		case p == 0:
			result = over(nd.Add, calc1(t, nd.Sign, sizes), axes...)
		default:
			result = calc(t, nd.Power, over(nd.Add, calc(t, nd.Power, sizes, object.Float(p)), axes...), object.Float(1/p))
		}
	}
	if keep {
		return result
	}
	return unbox(dropAxes(AsArray(t, result), axes))
}
