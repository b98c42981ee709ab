package numpy

import (
	"slices"
	"strings"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

// intsOf reads an integer or a sequence of them.
func intsOf(t *thread, v value) []int {
	if t.TryIndex(v) != nil || sequenceOf(t, v) == nil && v.Type() != ArrayType {
		return []int{t.Int(v)}
	}
	var ints []int
	for item := range t.Each(v) {
		ints = append(ints, t.Int(item))
	}
	return ints
}

// spread reads the *args of a method that takes f(2, 3) and f((2, 3)) alike.
func spread(v value) value {
	if all := v.(object.Tuple); len(all) == 1 {
		return all[0]
	}
	return v
}

func intTuple(ints []int) value { return object.Tuple(object.Values(ints, object.NewInt)) }

// checkAxis turns an axis that may count from the end into one from the start.
func checkAxis(axis, ndim int) int {
	if axis < -ndim || axis >= ndim {
		panic(axisError.Errorf("axis %d is out of bounds for array of dimension %d", axis, ndim))
	}
	return (axis + ndim) % ndim
}

func axisOf(t *thread, v value, ndim int) int { return checkAxis(t.Int(v), ndim) }

// axesOf reads one axis, several distinct ones, or None for all.
func axesOf(t *thread, v value, ndim int) []int {
	if !object.Given(v) {
		return nd.Axes(ndim)
	}
	axes := intsOf(t, v)
	for i, axis := range axes {
		axes[i] = checkAxis(axis, ndim)
		require(!slices.Contains(axes[:i], axes[i]), "duplicate value in 'axis'")
	}
	return axes
}

// alongAxis reads an axis for which None means that x is flattened first.
func alongAxis(t *thread, x *nd.Array, v value) (*nd.Array, int) {
	if !object.Given(v) {
		return flat(t, x), 0
	}
	x = atLeast(x, 1)
	return x, axisOf(t, v, x.NDim())
}

// choice reads a string that must be one of those that are supported.
func choice(t *thread, name string, v value, supported ...string) string {
	text, _ := v.(object.Str)
	require(slices.Contains(supported, string(text)), "%s must be one of '%s' here, not %s",
		name, strings.Join(supported, "', '"), lazyRepr{t, v})
	return string(text)
}

// A lazyRepr is formatted only if its message is.
type lazyRepr struct {
	t *thread
	v value
}

func (r lazyRepr) String() string { return r.t.Repr(r.v) }

// orderOf reads a memory order, and returns x's axes from the slowest to the fastest in that order.
func orderOf(t *thread, v value, x *nd.Array) []int {
	order := nd.Axes(x.NDim())
	if !object.Given(v) {
		return nd.MemoryOrder(x)
	}
	switch letter := choice(t, "order", object.Str(strings.ToUpper(t.Text(v))), "C", "F", "A", "K"); {
	case letter == "K":
		return nd.MemoryOrder(x)
	case letter == "F" || letter == "A" && x.IsFortran() && !x.IsContiguous():
		slices.Reverse(order)
	}
	return order
}

func isFortran(t *thread, order value) bool {
	return object.Given(order) && choice(t, "order", order, "C", "F") == "F"
}

func dtypeOr(t *thread, v value, otherwise nd.DType) nd.DType {
	if !object.Given(v) {
		return otherwise
	}
	return DTypeOf(t, v)
}

func arraysOf(t *thread, v value) []*nd.Array {
	var arrays []*nd.Array
	for item := range t.Each(v) {
		arrays = append(arrays, AsArray(t, item))
	}
	return arrays
}

// target reads an argument that is to be written to.
func target(v value, role string) *nd.Array {
	array, ok := v.(*Array)
	if !ok {
		panic(object.TypeError.Errorf("%s must be a numpy.ndarray, not %s", role, object.TypeName(v)))
	}
	require(!array.ReadOnly, "%s is read-only", role)
	return array.Array
}

// deliver returns a result, or stores it in the out= argument and returns that.
func deliver(result *nd.Array, out value) value {
	if !object.Given(out) {
		return unbox(result)
	}
	to := target(out, "output array")
	require(slices.Equal(to.Shape, result.Shape), "output array has shape %s, but the result has shape %s",
		nd.FormatShape(to.Shape), nd.FormatShape(result.Shape))
	check(to.Assign(result))
	return out
}

// oneOrTuple returns a lone result as itself.
func oneOrTuple(results []value) value {
	if len(results) == 1 {
		return results[0]
	}
	return object.Tuple(results)
}

func wrapAll(arrays []*nd.Array) []value { return object.Values(arrays, wrap) }
