package dsl

import (
	"warplab/dsl/cuda"
	"warplab/dsl/lab"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
)

// wire adds arrays, GPUs and kernels to the language.
func wire(r *object.Runtime) {
	r.RegisterModule("numpy", func(*object.Thread) *object.Module { return numpy.Module() })
	r.PredefineLazy("np", func(t *object.Thread) object.Value { return t.Import("numpy") })
	lab.Register(r)
	cuda.Register(r)
}
