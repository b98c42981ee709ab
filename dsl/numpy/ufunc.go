package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// A ufunc is an elementwise function such as np.add.
type ufunc nd.Op

var ufuncType = object.NewType("numpy.ufunc", "A function that works element by element, with broadcasting.")

const ufuncKeywords = "/, out=None, *, where=True, dtype=None, casting='same_kind')"

func (ufunc) Type() *object.Type    { return ufuncType }
func (u ufunc) Repr(*thread) string { return "<ufunc '" + nd.Op(u).String() + "'>" }

func (u ufunc) Describe() (signature, doc string) {
	op, operands := nd.Op(u), "(x, "
	if op.Arity() == 2 {
		operands = "(x1, x2, "
	}
	return op.String() + operands + ufuncKeywords, op.Doc() + ", element by element."
}

func (u ufunc) Call(t *thread, positional []value, keywords []object.Keyword) value {
	op := nd.Op(u)
	n := op.Arity()
	if len(positional) == n && len(keywords) == 0 {
		return calc(t, op, positional[0], positional[n-1])
	}
	signature, doc := u.Describe()
	return object.Func(signature, doc, func(t *thread, a args) value {
		out := a[n]
		if outs, ok := out.(object.Tuple); ok && len(outs) == 1 {
			out = outs[0]
		}
		return ufuncCall{op: op, out: out, where: a[n+1], dtype: a[n+2], casting: a[n+3]}.run(t, a[0], a[n-1])
	}).Call(t, positional, keywords)
}

// combining returns the operation, which must take two operands and give their type.
func (u ufunc) combining(method string) nd.Op {
	op := nd.Op(u)
	require(op.Arity() == 2, "%s only supported for binary functions", method)
	if op.IsComparison() {
		panic(unsupported(op.String() + "." + method))
	}
	return op
}

func init() {
	ufuncType.Define(
		object.Getter("__name__", "The function's name.", func(_ *thread, u ufunc) value { return object.Str(nd.Op(u).String()) }),
		object.Method("reduce(array, axis=0, dtype=None, out=None, keepdims=False, initial=None)", "Combines the elements along axes.",
			func(t *thread, u ufunc, a args) value {
				r := reduction{axis: a[1], dtype: a[2], out: a[3], keep: t.Truth(a[4]), initial: a[5]}
				return r.run(t, u.combining("reduce"), AsArray(t, a[0]))
			}),
		object.Method("accumulate(array, axis=0, dtype=None, out=None)", "Returns the running results along an axis.",
			func(t *thread, u ufunc, a args) value {
				return accumulate(t, u.combining("accumulate"), AsArray(t, a[0]), a[1:])
			}),
		object.Method("reduceat(array, indices)", "Combines a vector's elements from each index up to the next, as for the rows of a CSR matrix.",
			func(t *thread, u ufunc, a args) value {
				return Wrap(reduceAt(t, u.combining("reduceat"), AsArray(t, a[0]), integersOf(t, a[1])))
			}),
		object.Method("outer(a, b, /)", "Applies the function to every pair of elements.", func(t *thread, u ufunc, a args) value {
			require(nd.Op(u).Arity() == 2, "outer product only supported for binary functions")
			return outer(t, nd.Op(u), AsArray(t, a[0]), AsArray(t, a[1]))
		}),
		object.Method("at(a, indices, b, /)", "Does a[indices] op= b so that a repeated index counts each time, as atomics do.",
			func(t *thread, u ufunc, a args) value {
				op, x, values := u.combining("at"), target(a[0], "first operand"), AsArray(t, a[2])
				s, d := subscript(t, x, indicesOf(t, a[1])...), must(op.Resolve(x.DType, values.DType))
				if s.IsView() {
					ufuncCall{op: op, out: Wrap(s.View), casting: object.Str("unsafe")}.run(t, Wrap(s.View), Wrap(values))
				} else {
					reserve(t, d, s.Shape()...)
					s.Combine(op, d, broadcastTo(t, values, s.Shape()))
				}
				return nil
			}),
	)
}

// reduceAt gives an empty run its first element, as NumPy does.
func reduceAt(t *thread, op nd.Op, x, indices *nd.Array) *nd.Array {
	require(x.NDim() == 1 && indices.NDim() == 1, "reduceat takes only vectors here")
	x = cast(t, x, accumulator(t, op, x.DType, nil, nil))
	starts, out := ints(t, indices), Zeros(t, x.DType, indices.Size())
	for i, start := range starts {
		if t.Poll(); start < 0 || start >= int64(x.Size()) {
			panic(object.IndexError.Errorf("index %d out-of-bounds in %s.reduceat [0, %d)", start, op, x.Size()))
		}
		end := int64(x.Size())
		if i+1 < len(starts) {
			end = min(end, starts[i+1])
		}
		r, from, count := reduction{}, int(start), int(max(end-start, 1))
		if op == nd.Add { // NumPy's pairwise sum starts after the first element
			r.initial, from, count = unbox(x.Pick(0, from)), from+1, count-1
		}
		out.Store(out.Locate(i), r.fold(t, op, x.Slice(0, from, count, 1)).At(0))
	}
	return out
}

func outer(t *thread, op nd.Op, x, y *nd.Array) value {
	x = reshaped(t, x, slices.Concat(x.Shape, slices.Repeat([]int{1}, y.NDim()))...)
	return calc(t, op, Wrap(x), Wrap(y))
}
