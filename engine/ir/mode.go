package ir

// Mode picks the variant of an operation.
type Mode uint8

// The modes, grouped by the operations that take them.
const (
	NoMode Mode = iota

	// OpCompare. The ordered forms are false on a NaN, the U forms true.

	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	EqU
	NeU
	LtU
	LeU
	GtU
	GeU
	Ordered
	Unordered

	// OpAtomic and OpReduce.

	AtomAdd
	AtomMin
	AtomMax
	AtomInc
	AtomDec
	AtomAnd
	AtomOr
	AtomXor
	AtomExch
	AtomCAS

	// OpShuffle.

	ShuffleIdx
	ShuffleUp
	ShuffleDown
	ShuffleXor

	// OpVote and OpMatch.

	VoteAny
	VoteAll
	VoteUniform
	VoteBallot

	// OpBarrier. BarrierCount gives a U32; BarrierAnd and BarrierOr a Pred.

	BarrierSync
	BarrierArrive
	BarrierCount
	BarrierAnd
	BarrierOr

	// OpRead. Those from BlockDimX to DynamicShared are fixed for a launch, and
	// can also be operands.

	BlockDimX
	BlockDimY
	BlockDimZ
	GridDimX
	GridDimY
	GridDimZ
	SMCount
	DynamicShared
	ThreadX
	ThreadY
	ThreadZ
	BlockX
	BlockY
	BlockZ
	LaneID
	WarpID
	SMID
	LaneMaskEq
	LaneMaskLt
	LaneMaskLe
	LaneMaskGt
	LaneMaskGe
	ActiveMask
	Clock
	Clock64
	Nanoseconds

	// OpMath. Those from Atan2 on take two sources.

	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
	Exp
	Exp2
	Expm1
	Log
	Log2
	Log10
	Log1p
	Rsqrt
	Cbrt
	Erf
	Erfc
	Gamma
	Lgamma
	Atan2
	Pow
	Hypot
	Remainder
	NextAfter
	Ldexp // the second source is S32

	NumModes
)

var modeNames = [NumModes]string{
	"", "eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan",
	"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas",
	"idx", "up", "down", "bfly", "any", "all", "uni", "ballot", "sync", "arrive", "popc", "and", "or",
	"ntid.x", "ntid.y", "ntid.z", "nctaid.x", "nctaid.y", "nctaid.z", "nsmid", "dynamic_smem_size",
	"tid.x", "tid.y", "tid.z", "ctaid.x", "ctaid.y", "ctaid.z", "laneid", "warpid", "smid",
	"lanemask_eq", "lanemask_lt", "lanemask_le", "lanemask_gt", "lanemask_ge", "activemask", "clock", "clock64", "globaltimer",
	"sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh",
	"exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "rsqrt", "cbrt", "erf", "erfc", "gamma", "lgamma",
	"atan2", "pow", "hypot", "remainder", "nextafter", "ldexp",
}

func (m Mode) String() string { return modeNames[m] }

// Round is a rounding mode.
type Round uint8

// The rounding modes. RoundDefault rounds as Nearest does, but lets a multiply
// fuse with an add; from a float to an integer it truncates.
const (
	RoundDefault Round = iota
	Nearest
	TowardZero
	Down
	Up
)

// Flags modify an instruction.
type Flags uint16

// The flags.
const (
	// Free instructions run but cost nothing: no issue slot, no counter, no
	// hardware register. They stand for bounds checks and what feeds them, a
	// declared block's own bookkeeping, and work that hardware folds into
	// another instruction. One still waits for a load that it reads, so it
	// belongs just before its first user. A Free load either reads a buffer
	// that nothing writes, or is there only for the checker to see.
	Free Flags = 1 << iota
	// Uniform instructions run once for the warp, on the uniform datapath.
	Uniform
	// Volatile accesses are never removed, merged or moved, and never race with
	// each other. PTX's relaxed, acquire and release accesses are Volatile too.
	Volatile
	Acquire
	Release
	FlushToZero
	Saturate
	Approx
	PropagateNaN
	// NoWrap promises that a signed result does not overflow.
	NoWrap
	// Spill marks local traffic that the register allocator added.
	Spill
	// Elected marks an atomic that one lane does for the warp, if an earlier one has chosen that lane.
	Elected
	// OnMultiplier marks an integer add, shift or selection that runs as a multiply-add, which
	// is how the compiler shares such work between two units.
	OnMultiplier
)

// Path is the way a global load takes through the caches.
type Path uint8

// The paths.
const (
	PathDefault  Path = iota
	PathReadOnly      // __ldg, ld.global.nc
	PathTexture       // as a texture fetch
	PathBypass        // straight to L2: ld.global.cg
)

// Scope is how far a fence or an atomic reaches.
type Scope uint8

// The scopes.
const (
	ScopeDevice Scope = iota
	ScopeBlock
	ScopeSystem
)
