package arch

import (
	"math"
	"slices"
)

// Resource is something that a block needs on an SM.
type Resource uint8

// The resources.
const (
	ResourceWarps Resource = iota
	ResourceBlocks
	ResourceRegisters
	ResourceShared
	NumResources
)

func (r Resource) String() string {
	return [...]string{"warps", "blocks", "registers", "shared"}[r]
}

// Occupancy is how many blocks of one shape fit on an SM, and what each takes.
type Occupancy struct {
	Blocks, Warps int
	Fraction      float64
	Limiter       Resource
	Limits        [NumResources]int // the blocks that each resource alone would allow

	// A block's needs, after rounding to allocation units.
	WarpsPerBlock int
	WarpRegisters int // per warp; on CC 1.x the block's, divided among its warps
	SharedBytes   int
}

// Unlimited is the limit of a resource that a block does not use.
const Unlimited = math.MaxInt32

// Occupancy works out how many blocks fit on one SM, given a block's threads,
// each thread's registers and the block's bytes of shared memory. Each resource
// allows some number of blocks, and the smallest number wins; of equal ones,
// the first.
func (g *GPU) Occupancy(threads, registers, shared int) Occupancy {
	o := Occupancy{
		WarpsPerBlock: (max(threads, 1) + WarpSize - 1) / WarpSize,
		SharedBytes:   roundUp(shared+g.SharedReserved, g.SharedUnit),
	}
	if threads <= g.MaxThreads {
		o.Limits[ResourceWarps] = g.MaxWarps / o.WarpsPerBlock
	}
	o.Limits[ResourceBlocks] = g.MaxBlocks
	o.WarpRegisters, o.Limits[ResourceRegisters] = g.registerLimit(o.WarpsPerBlock, registers)
	if shared <= g.BlockShared {
		o.Limits[ResourceShared] = fits(g.SharedBytes, o.SharedBytes)
	}

	o.Blocks = slices.Min(o.Limits[:])
	o.Limiter = Resource(slices.Index(o.Limits[:], o.Blocks))
	o.Warps = o.Blocks * o.WarpsPerBlock
	o.Fraction = float64(o.Warps) / float64(g.MaxWarps)
	return o
}

// registerLimit gives a warp's share of registers, and the blocks that the
// register file holds.
func (g *GPU) registerLimit(warps, registers int) (perWarp, blocks int) {
	perBlock := g.blockRegisters(warps, registers)
	if g.CC < 20 {
		perWarp, blocks = perBlock/warps, fits(g.Registers, perBlock)
	} else {
		// A warp lives in one part of the file, so each part wastes its remainder.
		perWarp = g.warpRegisters(registers)
		blocks = Unlimited
		if perWarp > 0 {
			blocks = g.Registers / g.RegisterParts / perWarp * g.RegisterParts / warps
		}
	}
	if registers > g.MaxRegisters || perBlock > g.BlockRegisters {
		return perWarp, 0
	}
	return perWarp, blocks
}

// blockRegisters is what one block needs to start on an empty SM.
func (g *GPU) blockRegisters(warps, registers int) int {
	if g.CC < 20 {
		return roundUp(roundUp(warps, 2)*WarpSize*registers, g.RegisterUnit)
	}
	return roundUp(warps, g.RegisterParts) * g.warpRegisters(registers)
}

// fermiDoubleUnit lists the register counts for which Fermi's unit is twice the usual.
var fermiDoubleUnit = []int{21, 22, 29, 30, 37, 38, 45, 46}

func (g *GPU) warpRegisters(registers int) int {
	unit := g.RegisterUnit
	if g.CC/10 == 2 && slices.Contains(fermiDoubleUnit, registers) {
		unit *= 2
	}
	return roundUp(registers*WarpSize, unit)
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func fits(have, need int) int {
	if need == 0 {
		return Unlimited
	}
	return have / need
}
