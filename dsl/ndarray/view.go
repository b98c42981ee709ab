package ndarray

import (
	"slices"
	"strings"
)

// View returns an array on the same buffer with another geometry.
func (a *Array) View(offset int, shape, strides []int) *Array {
	return &Array{DType: a.DType, Data: a.Data, Offset: offset, Shape: shape, Strides: strides, ReadOnly: a.ReadOnly}
}

// Pick returns the view at index i, which must be in range, of an axis, without that axis.
func (a *Array) Pick(axis, i int) *Array {
	return a.View(a.Offset+i*a.Strides[axis], Without(a.Shape, axis), Without(a.Strides, axis))
}

// Slice returns the view of count elements along an axis, from start, step apart.
func (a *Array) Slice(axis, start, count, step int) *Array {
	if count == 0 {
		start, step = 0, 1
	}
	return a.View(a.Offset+start*a.Strides[axis], With(a.Shape, axis, count), With(a.Strides, axis, a.Strides[axis]*step))
}

// Expand returns the view with a new axis of length 1.
func (a *Array) Expand(axis int) *Array {
	return a.View(a.Offset, slices.Insert(slices.Clone(a.Shape), axis, 1), slices.Insert(slices.Clone(a.Strides), axis, 0))
}

// Transpose returns the view whose axis i is a's axis order[i].
func (a *Array) Transpose(order []int) *Array {
	return a.View(a.Offset, Permute(a.Shape, order), Permute(a.Strides, order))
}

// T returns the view with the axes reversed.
func (a *Array) T() *Array {
	order := Axes(a.NDim())
	slices.Reverse(order)
	return a.Transpose(order)
}

// MoveAxis returns the view with one axis in a new place and the others in their order.
func (a *Array) MoveAxis(from, to int) *Array {
	return a.Transpose(slices.Insert(Without(Axes(a.NDim()), from), to, from))
}

// Reshape returns a view with the same elements in C order, or false if that needs a copy.
// The shape must hold as many elements as a.
func (a *Array) Reshape(shape ...int) (*Array, bool) {
	shape = slices.Clone(shape)
	strides := cStrides(a.DType, shape)
	if a.IsContiguous() {
		return a.View(a.Offset, shape, strides), true
	}
	// Each evenly spaced run of the old axes can be split into new ones, but no new axis can span two runs.
	runs, steps := coalesce(a.Shape, a.Strides)
	run := len(runs) - 1
	left, step := runs[run], steps[run]
	for axis := len(shape) - 1; axis >= 0; axis-- {
		if left == 1 && run > 0 {
			run--
			left, step = runs[run], steps[run]
		}
		if left%shape[axis] != 0 {
			return nil, false
		}
		strides[axis] = step
		left, step = left/shape[axis], step*shape[axis]
	}
	return a.View(a.Offset, shape, strides), true
}

// coalesce merges neighbouring axes that one stride can walk, and drops those of length 1. One axis at least remains.
func coalesce(shape, strides []int) (runs, steps []int) {
	for axis, length := range shape {
		last := len(runs) - 1
		switch {
		case length == 1:
		case last >= 0 && steps[last] == length*strides[axis]:
			runs[last], steps[last] = runs[last]*length, strides[axis]
		default:
			runs, steps = append(runs, length), append(steps, strides[axis])
		}
	}
	if len(runs) == 0 {
		return []int{1}, []int{0}
	}
	return runs, steps
}

// BroadcastTo returns the view that repeats a to fill shape, or false if the shapes do not agree.
func (a *Array) BroadcastTo(shape []int) (*Array, bool) {
	if slices.Equal(a.Shape, shape) {
		return a, true
	}
	extra := len(shape) - a.NDim()
	if extra < 0 {
		return nil, false
	}
	strides := make([]int, len(shape))
	for axis, length := range a.Shape {
		if length == shape[extra+axis] {
			strides[extra+axis] = a.Strides[axis]
		} else if length != 1 {
			return nil, false
		}
	}
	return a.View(a.Offset, shape, strides), true
}

// BroadcastShape returns the shape to which all the given shapes broadcast.
func BroadcastShape(shapes ...[]int) ([]int, error) {
	var out []int
	for _, shape := range shapes {
		for len(out) < len(shape) {
			out = slices.Insert(out, 0, 1)
		}
		tail := out[len(out)-len(shape):]
		for axis, length := range shape {
			if tail[axis] == 1 {
				tail[axis] = length
			} else if length != 1 && length != tail[axis] {
				return nil, Errorf(ValueError, "operands could not be broadcast together with shapes %s", ListShapes(shapes))
			}
		}
	}
	return out, nil
}

// ListShapes writes shapes as NumPy's broadcasting errors do, each followed by a space.
func ListShapes(shapes [][]int) string {
	var text strings.Builder
	for _, shape := range shapes {
		text.WriteString(TightShape(shape) + " ")
	}
	return text.String()
}

// MemoryOrder returns the axes of arrays of one shape from the slowest in memory to the fastest: NumPy's
// order "K". Where the arrays disagree, C order wins.
func MemoryOrder(arrays ...*Array) []int {
	order := Axes(arrays[0].NDim())
	for i := len(order) - 2; i >= 0; i-- {
		axis, place := order[i], i
		for j := i + 1; j < len(order); j++ {
			faster, known := isFaster(arrays, axis, order[j])
			if faster {
				place = j
			} else if known {
				break
			}
		}
		copy(order[i:place], order[i+1:])
		order[place] = axis
	}
	return order
}

// isFaster reports whether every array that moves along both axes takes shorter steps along x than along y.
func isFaster(arrays []*Array, x, y int) (faster, known bool) {
	for _, a := range arrays {
		dx, dy := a.Strides[x], a.Strides[y]
		if dx == 0 || dy == 0 || a.Shape[x] == 1 || a.Shape[y] == 1 {
			continue
		}
		if max(dx, -dx) >= max(dy, -dy) {
			return false, true
		}
		known = true
	}
	return known, known
}

// Axes returns 0, 1, ... n-1.
func Axes(n int) []int {
	axes := make([]int, n)
	for i := range axes {
		axes[i] = i
	}
	return axes
}

// Permute returns values[order[0]], values[order[1]], ...
func Permute(values, order []int) []int {
	out := make([]int, len(order))
	for i, from := range order {
		out[i] = values[from]
	}
	return out
}

// Inverse returns the permutation that undoes order.
func Inverse(order []int) []int {
	out := make([]int, len(order))
	for i, from := range order {
		out[from] = i
	}
	return out
}

// With returns a copy of values with one replaced.
func With(values []int, i, value int) []int {
	out := slices.Clone(values)
	out[i] = value
	return out
}

// Without returns a copy of values with one removed.
func Without(values []int, i int) []int { return slices.Concat(values[:i], values[i+1:]) }
