package numpy

import (
	"slices"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func libModule() *object.Module {
	tricks := newModule("numpy.lib.stride_tricks", "Views that overlap themselves.",
		object.Func("sliding_window_view(x, window_shape, axis=None)", "Returns a read-only view of every window, with the window's axes last.", slidingWindows))
	return newModule("numpy.lib", "Holds stride_tricks.").Set("stride_tricks", tricks)
}

func slidingWindows(t *thread, a args) value {
	x, window := AsArray(t, a[0]), intsOf(t, a[1])
	axes := axesOf(t, a[2], x.NDim())
	require(len(window) == len(axes), "window_shape must have one length for each of the %d axes", len(axes))
	shape := slices.Concat(x.Shape, window)
	for i, axis := range axes {
		require(window[i] <= x.Shape[axis], "window shape cannot be larger than input array shape")
		shape[axis] -= window[i] - 1
	}
	checkShape(t, x.DType, shape)
	return derived(a[0], readOnly(x.View(x.Offset, shape, slices.Concat(x.Strides, nd.Permute(x.Strides, axes)))))
}
