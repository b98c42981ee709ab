package arch

import (
	"math"

	"warplab/engine/ir"
)

// CheckLaunch refuses, with a LaunchError, a launch that the GPU could not start.
func (g *GPU) CheckLaunch(grid, block ir.Dim, registers, sharedBytes int) error {
	if err := g.checkShape("grid", "blocks", grid, g.MaxGrid()); err != nil {
		return err
	}
	if err := g.checkShape("block", "threads", block, g.MaxBlock()); err != nil {
		return err
	}
	threads := int(block.Count())
	switch {
	case threads > g.MaxThreads:
		return refuse("a block of %d x %d x %d is %d threads, and %s allows at most %d threads per block",
			block[0], block[1], block[2], threads, g, g.MaxThreads)
	case registers < 0 || registers > g.MaxRegisters:
		return refuse("the kernel needs %d registers per thread, and %s allows at most %d", registers, g, g.MaxRegisters)
	case sharedBytes < 0 || sharedBytes > g.BlockShared:
		return refuse("a block needs %d bytes of shared memory, and %s allows at most %d", sharedBytes, g, g.BlockShared)
	}
	switch o := g.Occupancy(threads, registers, sharedBytes); {
	case o.Blocks > 0:
		return nil
	case o.Limiter == ResourceWarps:
		return refuse("a block of %d threads is %d warps, and an SM of %s holds at most %d", threads, o.WarpsPerBlock, g, g.MaxWarps)
	case o.Limiter == ResourceShared:
		return refuse("a block takes %d bytes of shared memory, with rounding and the driver's share, and an SM of %s has %d",
			o.SharedBytes, g, g.SharedBytes)
	default:
		return refuse("a block of %d threads with %d registers each takes %d registers after rounding, and %s allows at most %d; "+
			"use smaller blocks or fewer registers", threads, registers, g.blockRegisters(o.WarpsPerBlock, registers), g, g.BlockRegisters)
	}
}

// MaxGrid is the most blocks along each axis of a grid.
func (g *GPU) MaxGrid() ir.Dim {
	switch {
	case g.CC < 20:
		return ir.Dim{math.MaxUint16, math.MaxUint16, 1}
	case g.CC < 30:
		return ir.Dim{math.MaxUint16, math.MaxUint16, math.MaxUint16}
	}
	return ir.Dim{math.MaxInt32, math.MaxUint16, math.MaxUint16}
}

// MaxBlock is the most threads along each axis of a block.
func (g *GPU) MaxBlock() ir.Dim { return ir.Dim{g.MaxThreads, g.MaxThreads, 64} }

func (g *GPU) checkShape(what, of string, shape, most ir.Dim) error {
	for axis, n := range shape {
		if n < 1 || n > most[axis] {
			return refuse("the %s has %d %s along %c, and %s allows from 1 to %d", what, n, of, "xyz"[axis], g, most[axis])
		}
	}
	return nil
}

func refuse(format string, args ...any) error {
	return ir.Errorf(ir.LaunchError, ir.Line{}, format, args...)
}
