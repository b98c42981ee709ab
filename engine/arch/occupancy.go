package arch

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
