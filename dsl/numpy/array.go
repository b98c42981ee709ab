package numpy

import (
	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// Array is an instance of np.ndarray.
type Array struct {
	*nd.Array
	base *Array // the array that owns the buffer, if this is a view
}

// ArrayType is the class np.ndarray.
var ArrayType = object.NewType("numpy.ndarray", "An N-dimensional array of numbers of one type.")

// Wrap returns x as a Python value, without copying it.
func Wrap(x *nd.Array) *Array { return &Array{Array: x} }

func wrap(x *nd.Array) value { return Wrap(x) }

// unbox is wrap that turns an array of no dimensions into a scalar, as most of NumPy's functions do.
func unbox(x *nd.Array) value {
	if x.NDim() == 0 {
		return Scalar{x.Load(x.Offset)}
	}
	return Wrap(x)
}

// derived records the base of a result that is a view of the source.
func derived(source, result value) value {
	from, _ := source.(*Array)
	view, _ := result.(*Array)
	if from != nil && view != nil && view != from && view.base == nil && view != from.base && view.SameBuffer(from.Array) {
		if view.base = from.base; view.base == nil {
			view.base = from
		}
	}
	return result
}

// Type implements object.Value.
func (*Array) Type() *object.Type { return ArrayType }

// Repr implements object.Reprer.
func (x *Array) Repr(t *object.Thread) string { return printOptions(t).Repr(x.Array) }

// Str implements object.Strer.
func (x *Array) Str(t *object.Thread) string { return printOptions(t).Str(x.Array) }

// Format implements object.Formatter.
func (x *Array) Format(t *object.Thread, spec string) string {
	if x.NDim() > 0 && spec == "" {
		return x.Str(t)
	}
	if x.NDim() > 0 {
		panic(object.TypeError.Errorf("unsupported format string passed to numpy.ndarray.__format__"))
	}
	return t.Format(Item(x.At(0)), spec)
}

// Len implements object.Sized.
func (x *Array) Len(*object.Thread) int {
	if x.NDim() == 0 {
		panic(object.TypeError.Errorf("len() of unsized object"))
	}
	return x.Shape[0]
}

// Truth implements object.Truther.
func (x *Array) Truth(*object.Thread) bool {
	require(x.Size() > 0, "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty.")
	require(x.Size() == 1, "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()")
	return x.At(0).Float() != 0
}

// Number implements object.Number.
func (x *Array) Number(*object.Thread) object.Value {
	if x.NDim() > 0 {
		panic(object.TypeError.Errorf("only 0-dimensional arrays can be converted to Python scalars"))
	}
	return Item(x.At(0))
}

// Index implements object.Indexer.
func (x *Array) Index(*object.Thread) object.Value {
	if x.NDim() > 0 || !x.DType.IsInteger() {
		return nil
	}
	return Item(x.At(0))
}

// Iterate implements object.Iterable.
func (x *Array) Iterate(*object.Thread) object.Next {
	if x.NDim() == 0 {
		panic(object.TypeError.Errorf("iteration over a 0-d array"))
	}
	rows := x.Array
	return countTo(rows.Shape[0], func(i int) value {
		if rows.NDim() == 1 {
			return Scalar{rows.At(i)}
		}
		return derived(x, Wrap(rows.Pick(0, i)))
	})
}

// countTo iterates over item(0) to item(n-1).
func countTo(n int, item func(i int) value) object.Next {
	next := 0
	return func(*thread) value {
		if next == n {
			return nil
		}
		next++
		return item(next - 1)
	}
}

// Contains implements object.Container.
func (x *Array) Contains(t *object.Thread, item object.Value) bool {
	return anyTrue(t, x.Compare(t, object.Eq, item))
}

// Binary implements object.BinaryOperand.
func (x *Array) Binary(t *object.Thread, op object.Op, other object.Value, reflected bool) object.Value {
	return binary(t, op, x, other, reflected)
}

// InPlace implements object.InPlaceOperand.
func (x *Array) InPlace(t *object.Thread, op object.Op, other object.Value) object.Value {
	switch {
	case !isOperand(other):
		return nil
	case op == object.MatMul:
		return deliverCast(t, matmul(t, x.Array, AsArray(t, other)), x)
	}
	return ufuncCall{op: operators[op], out: x}.run(t, x, other)
}

// Unary implements object.UnaryOperand.
func (x *Array) Unary(t *object.Thread, op object.Op) object.Value { return calc1(t, operators[op], x) }

// Compare implements object.Comparer.
func (x *Array) Compare(t *object.Thread, op object.Op, other object.Value) object.Value {
	if !isOperand(other) && (op == object.Eq || op == object.Ne) {
		return unbox(filled(t, Zeros(t, nd.Bool, x.Shape...), object.Bool(op == object.Ne)))
	}
	return binary(t, op, x, other, false)
}
