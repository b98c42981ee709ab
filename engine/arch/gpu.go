// Package arch describes GPUs as tables of figures. Nothing in the engine
// depends on a GPU's name, only on these entries.
package arch

// WarpSize is the number of lanes in a warp, on every generation.
const WarpSize = 32

// CC is a compute capability times ten: 35 is CC 3.5.
type CC int

// GPU is one table. A field's tags give the keyword that overrides it, the
// values that it may take, and what it means.
type GPU struct {
	Name string
	CC   CC

	SMs           int `key:"sms" range:"1,1024" doc:"streaming multiprocessors"`
	MaxWarps      int `key:"max_warps" range:"1,64" doc:"resident warps per SM"`
	MaxBlocks     int `key:"max_blocks" range:"1,64" doc:"resident blocks per SM"`
	MaxThreads    int `key:"max_threads" range:"32,1024" doc:"threads per block"`
	Registers     int `key:"registers" range:"1024,1048576" doc:"32-bit registers per SM"`
	RegisterParts int `key:"register_parts" range:"1,4" doc:"parts of the register file, each holding whole warps"`
	MaxRegisters  int `key:"max_registers" range:"16,255" doc:"registers per thread"`
	SharedBytes   int `key:"shared" range:"0,1048576" doc:"bytes of shared memory per SM"`

	Banks     int `key:"banks" range:"1,64" doc:"shared-memory banks"`
	BankBytes int `key:"bank_bytes" oneof:"4,8" doc:"consecutive bytes that map to one bank"`

	Schedulers int    `key:"schedulers" range:"1,4" doc:"warp schedulers per SM"`
	Dispatch   int    `key:"dispatch" range:"1,2" doc:"instructions that a scheduler may issue at once, from one warp"`
	Scheduler  string `key:"scheduler" oneof:"gto,lrr,oldest,greedy_youngest,two_level" doc:"which ready warp issues next"`
	WarpPool   string `key:"warp_pool" oneof:"per_scheduler,shared" doc:"which warps a scheduler may take"`
	Release    string `key:"release" oneof:"block,warp" doc:"when an exited warp's slot and registers come back"`
	Admit      string `key:"admit" oneof:"block,warp" doc:"whether a new block enters whole, as in hardware, or a warp at a time"`
	BlockOrder string `key:"block_order" oneof:"ascending,descending,random" doc:"the order in which blocks start"`
	Seed       int    `key:"seed" range:"0,2147483647" doc:"the seed of the random block order"`

	Timing
}

// IndependentLanes reports whether the lanes of a warp make progress on their own.
func (g *GPU) IndependentLanes() bool { return g.CC >= 70 }
