// Package lab gives the language its simulator: GPUs, declared blocks,
// launches, runs, charts and sweeps.
package lab

import (
	"warplab/dsl/object"
	"warplab/engine/arch"
)

// Register predefines the simulator's names and cell magics.
func Register(r *object.Runtime) {
	r.Predefine(gpuType, useFunc, blockType, loadFunc, storeFunc, computeFunc, waitFunc, barrierFunc, repeatFunc,
		compareFunc, sweepFunc, lineChartFunc, barChartFunc, loadPTXFunc)
	r.RegisterMagic("ptx", ptxMagic)
	r.RegisterMagic("cuda", cudaMagic)
}

// session is what the simulator remembers from cell to cell.
type session struct {
	serials serials
	settings
	point *point // the point of a sweep whose function is running, if any
	// finding is the kind of the first finding since TakeFinding.
	finding string
}

// settings are the part of a session of which each point of a sweep has its own.
type settings struct {
	gpu     *gpuValue
	elapsed float64 // simulated seconds
}

func sessionOf(t *object.Thread) *session { return t.State[session]() }

func currentGPU(t *object.Thread) *gpuValue {
	s := sessionOf(t)
	if s.gpu == nil {
		s.gpu = presetGPU(t, object.Str(defaultPreset))
	}
	return s.gpu
}

// CurrentGPU is the GPU on which kernel[grid, block](...) runs.
func CurrentGPU(t *object.Thread) *arch.GPU { return currentGPU(t).table }

// Elapsed is the simulated time of the session's launches so far, in seconds.
func Elapsed(t *object.Thread) float64 { return sessionOf(t).elapsed }

var useFunc = object.Func("use(gpu)",
	`Makes a GPU, or a preset's name, the one that kernel[grid, block](...) runs on. Until then it is "h100".`,
	func(t *object.Thread, a object.Args) object.Value {
		sessionOf(t).gpu = presetGPU(t, a[0])
		return nil
	})
