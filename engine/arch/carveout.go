package arch

// carveOutsKiB are the sizes that an SM's shared memory can take from CC 7.0,
// where it is carved from the L1 cache. The SM's largest is always one too.
var carveOutsKiB = [...]int{8, 16, 32, 64, 100, 132, 164, 196}

// reserveFactor is fitted to the H100: even a kernel with no shared memory gets
// room for the driver's share of this many times the blocks that the warp slots hold.
const reserveFactor = 4

// CarveOut is the shared memory that each SM has during a launch: the smallest
// size that keeps the launch's occupancy. Where exiting warps free their slots,
// it bounds how many more blocks can come in.
func (g *GPU) CarveOut(o Occupancy) int {
	if g.CC < 70 {
		return g.SharedBytes
	}
	need := max(o.Blocks*o.SharedBytes, min(reserveFactor*o.Limits[ResourceWarps], g.MaxBlocks)*g.SharedReserved)
	for _, size := range carveOutsKiB {
		if size<<10 >= need {
			return min(size<<10, g.SharedBytes)
		}
	}
	return g.SharedBytes
}
