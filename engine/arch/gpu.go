// Package arch describes GPUs as tables of figures. Nothing in the engine
// depends on a GPU's name, only on these entries.
package arch

import (
	"fmt"
	"strings"
)

// WarpSize is the number of lanes in a warp, on every generation.
const WarpSize = 32

// AllLanes is the mask of a whole warp.
const AllLanes uint32 = 1<<WarpSize - 1

// CC is a compute capability times ten: 35 is CC 3.5.
type CC int

func (c CC) String() string { return fmt.Sprintf("%d.%d", c/10, c%10) }

// Family is the name of the architecture, such as "Kepler".
func (c CC) Family() string {
	switch c {
	case 75:
		return "Turing"
	case 89:
		return "Ada"
	}
	return [...]string{1: "Tesla", "Fermi", "Kepler", 5: "Maxwell", "Pascal", "Volta", "Ampere", "Hopper"}[c/10]
}

// BankRule names the generation whose shared memory a GPU has.
type BankRule uint8

// The bank rules, in the order of their keyword's values.
const (
	BanksTesla BankRule = iota
	BanksFermi
	BanksKepler
	BanksMaxwell
)

// Coalescing names the way a warp's global addresses become transactions.
type Coalescing uint8

// The coalescing rules, in the order of their keyword's values.
const (
	CoalesceStrict   Coalescing = iota // CC 1.0 and 1.1
	CoalesceSegments                   // CC 1.2 and 1.3
	CoalesceLines                      // CC 2.x
	CoalesceSectors                    // CC 3.0 on
)

// GPU is one table. A field's tags give the keyword that overrides it, the
// values that it may take, and what it means.
type GPU struct {
	Name    string // of the preset
	Card    string // the product whose figures the preset has
	CC      CC
	Changed []string // the keywords whose values differ from the preset's

	SMs           int `key:"sms" range:"1,1024" doc:"streaming multiprocessors"`
	MaxWarps      int `key:"max_warps" range:"1,64" doc:"resident warps per SM"`
	MaxBlocks     int `key:"max_blocks" range:"1,64" doc:"resident blocks per SM"`
	MaxThreads    int `key:"max_threads" range:"32,1024" doc:"threads per block"`
	Registers     int `key:"registers" range:"1024,1048576" doc:"32-bit registers per SM"`
	RegisterParts int `key:"register_parts" range:"1,4" doc:"parts of the register file, each holding whole warps"`
	MaxRegisters  int `key:"max_registers" range:"16,255" doc:"registers per thread"`
	SharedBytes   int `key:"shared" range:"0,1048576" doc:"bytes of shared memory per SM"`

	BlockRegisters int `key:"block_registers" range:"1024,1048576" doc:"the most registers for one block"`
	RegisterUnit   int `key:"register_unit" range:"1,4096" doc:"registers are given in multiples of this, to a warp (to a block on CC 1.x)"`
	BlockShared    int `key:"block_shared" range:"0,1048576" doc:"the most bytes of shared memory for one block"`
	SharedUnit     int `key:"shared_unit" range:"1,4096" doc:"shared memory is given in multiples of this"`
	SharedReserved int `key:"shared_reserved" range:"0,65536" doc:"bytes of shared memory that the driver takes for each block"`

	Banks      int        `key:"banks" range:"1,64" doc:"shared-memory banks"`
	BankBytes  int        `key:"bank_bytes" oneof:"4,8" doc:"consecutive bytes that map to one bank"`
	BankRule   BankRule   `key:"bank_rule" oneof:"tesla,fermi,kepler,maxwell" doc:"how lanes take turns on the banks"`
	Coalescing Coalescing `key:"coalescing" oneof:"strict,segments,lines,sectors" doc:"how a warp's global addresses become transactions"`

	Schedulers int    `key:"schedulers" range:"1,4" doc:"warp schedulers per SM"`
	Dispatch   int    `key:"dispatch" range:"1,2" doc:"instructions that a scheduler may issue at once, from one warp"`
	Scheduler  string `key:"scheduler" oneof:"gto,lrr,oldest,greedy_youngest,greedy_rounds,two_level" doc:"which ready warp issues next"`
	WarpPool   string `key:"warp_pool" oneof:"per_scheduler,shared" doc:"which warps a scheduler may take"`
	Release    string `key:"release" oneof:"block,warp" doc:"when an exited warp's slot and registers come back"`
	Refill     string `key:"refill" oneof:"block,warp" doc:"with release by warp, whether room is looked for when a block ends or whenever a warp does"`
	Admit      string `key:"admit" oneof:"block,warp" doc:"whether a new block enters whole, as in hardware, or a warp at a time"`
	BlockOrder string `key:"block_order" oneof:"ascending,descending,random" doc:"the order in which blocks start"`
	Seed       int    `key:"seed" range:"0,2147483647" doc:"the seed of the random block order"`

	Timing
}

// IndependentLanes reports whether the lanes of a warp make progress on their own.
func (g *GPU) IndependentLanes() bool { return g.CC >= 70 }

// L1Left is the L1 cache that an SM has while its blocks hold sharedInUse bytes.
func (g *GPU) L1Left(sharedInUse int) int {
	switch {
	case g.CC < 50: // one memory, split before the launch
		return max(g.L1Bytes-g.SharedBytes, 0)
	case g.CC < 70: // two memories
		return g.L1Bytes
	}
	return max(g.L1Bytes-sharedInUse, 0)
}

// String is the preset's name with what was changed, such as "k40 (bank_bytes=8)".
func (g *GPU) String() string {
	if len(g.Changed) == 0 {
		return g.Name
	}
	var changes []string
	for _, e := range g.Entries() {
		if e.Source == Overridden {
			changes = append(changes, fmt.Sprintf("%s=%v", e.Key, e.Value))
		}
	}
	return g.Name + " (" + strings.Join(changes, ", ") + ")"
}
