package arch

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// limits are what a compute capability promises of one SM.
type limits struct {
	warps, blocks             int
	kiRegisters, kiPerBlock   int
	perThread, registerUnit   int
	parts                     int
	sharedKiB, blockSharedKiB int
	sharedUnit                int
	schedulers, dispatch      int
}

// card is what one product of that capability adds: its size, its speed, and
// the lanes that each kind of unit serves per SM per cycle.
type card struct {
	name, product                     string
	sms, clockMHz, l1KiB, l2KiB, gbps int
	fp32, integer, intMul, fp64       int
	half, special, memory             int
}

type generation struct {
	cc CC
	limits
	card
}

// generations has one row for every compute capability. A card without doubles
// or halves has a width of 1 for them, which no kernel reaches. Tesla, Maxwell
// and Pascal multiply 16-bit halves at full rate, and take several steps for 32 bits.
var generations = []generation{
	{10, limits{24, 8, 8, 8, 124, 256, 1, 16, 16, 512, 1, 1}, card{"g80", "GeForce 8800 GTX", 16, 1350, 0, 0, 86, 8, 8, 8, 1, 1, 2, 8}},
	{11, limits{24, 8, 8, 8, 124, 256, 1, 16, 16, 512, 1, 1}, card{"9800gtx", "GeForce 9800 GTX", 16, 1688, 0, 0, 70, 8, 8, 8, 1, 1, 2, 8}},
	{12, limits{32, 8, 16, 16, 124, 512, 1, 16, 16, 512, 1, 1}, card{"gt240", "GeForce GT 240", 12, 1340, 0, 0, 54, 8, 8, 8, 1, 1, 2, 8}},
	{13, limits{32, 8, 16, 16, 124, 512, 1, 16, 16, 512, 1, 1}, card{"gtx280", "GeForce GTX 280", 30, 1296, 0, 0, 142, 8, 8, 8, 1, 1, 2, 8}},
	{20, limits{48, 8, 32, 32, 63, 64, 2, 48, 48, 128, 2, 1}, card{"gtx480", "GeForce GTX 480", 15, 1401, 64, 768, 177, 32, 32, 16, 4, 1, 4, 16}},
	{21, limits{48, 8, 32, 32, 63, 64, 2, 48, 48, 128, 2, 2}, card{"gtx460", "GeForce GTX 460", 7, 1350, 64, 512, 115, 48, 48, 16, 4, 1, 8, 16}},
	{30, limits{64, 16, 64, 64, 63, 256, 4, 48, 48, 256, 4, 2}, card{"gtx680", "GeForce GTX 680", 8, 1006, 64, 512, 192, 192, 160, 32, 8, 1, 32, 32}},
	{32, limits{64, 16, 64, 32, 255, 256, 4, 48, 48, 256, 4, 2}, card{"tk1", "Jetson TK1", 1, 852, 64, 128, 15, 192, 160, 32, 8, 1, 32, 32}},
	{35, limits{64, 16, 64, 64, 255, 256, 4, 48, 48, 256, 4, 2}, card{"k40", "Tesla K40", 15, 745, 64, 1536, 288, 192, 160, 32, 64, 1, 32, 32}},
	{37, limits{64, 16, 128, 64, 255, 256, 4, 112, 48, 256, 4, 2}, card{"k80", "Tesla K80, one of its two GPUs", 13, 875, 128, 1536, 240, 192, 160, 32, 64, 1, 32, 32}},
	{50, limits{64, 32, 64, 64, 255, 256, 4, 64, 48, 256, 4, 2}, card{"gtx750ti", "GeForce GTX 750 Ti", 5, 1085, 24, 2048, 86, 128, 128, 128, 4, 1, 32, 32}},
	{52, limits{64, 32, 64, 64, 255, 256, 4, 96, 48, 256, 4, 2}, card{"gtx980", "GeForce GTX 980", 16, 1216, 48, 2048, 224, 128, 128, 128, 4, 1, 32, 32}},
	{53, limits{64, 32, 64, 32, 255, 256, 4, 64, 48, 256, 4, 2}, card{"tx1", "Jetson TX1", 2, 998, 24, 256, 26, 128, 128, 128, 4, 128, 32, 32}},
	{60, limits{64, 32, 64, 64, 255, 256, 2, 64, 48, 256, 2, 2}, card{"p100", "Tesla P100 SXM2", 56, 1480, 24, 4096, 720, 64, 64, 64, 32, 64, 16, 16}},
	{61, limits{64, 32, 64, 64, 255, 256, 4, 96, 48, 256, 4, 2}, card{"gtx1080", "GeForce GTX 1080", 20, 1733, 48, 2048, 320, 128, 128, 128, 4, 1, 32, 32}},
	{62, limits{64, 32, 64, 32, 255, 256, 4, 64, 48, 256, 4, 2}, card{"tx2", "Jetson TX2", 2, 1300, 24, 512, 60, 128, 128, 128, 4, 128, 32, 32}},
	{70, limits{64, 32, 64, 64, 255, 256, 4, 96, 96, 256, 4, 1}, card{"v100", "Tesla V100 SXM2", 80, 1530, 128, 6144, 900, 64, 64, 64, 32, 64, 16, 32}},
	{72, limits{64, 32, 64, 64, 255, 256, 4, 96, 96, 256, 4, 1}, card{"xavier", "Jetson AGX Xavier", 8, 1377, 128, 512, 137, 64, 64, 64, 2, 64, 16, 32}},
	{75, limits{32, 16, 64, 64, 255, 256, 4, 64, 64, 256, 4, 1}, card{"t4", "Tesla T4", 40, 1590, 96, 4096, 320, 64, 64, 64, 2, 64, 16, 16}},
	{80, limits{64, 32, 64, 64, 255, 256, 4, 164, 163, 128, 4, 1}, card{"a100", "A100 SXM4 40GB", 108, 1410, 192, 40960, 1555, 64, 64, 64, 32, 128, 16, 32}},
	{86, limits{48, 16, 64, 64, 255, 256, 4, 100, 99, 128, 4, 1}, card{"rtx3090", "GeForce RTX 3090", 82, 1695, 128, 6144, 936, 128, 64, 64, 2, 64, 16, 16}},
	{87, limits{48, 16, 64, 64, 255, 256, 4, 164, 163, 128, 4, 1}, card{"orin", "Jetson AGX Orin", 16, 1300, 192, 4096, 205, 128, 64, 64, 2, 128, 16, 16}},
	{89, limits{48, 24, 64, 64, 255, 256, 4, 100, 99, 128, 4, 1}, card{"rtx4090", "GeForce RTX 4090", 128, 2520, 128, 73728, 1008, 128, 64, 64, 2, 64, 16, 16}},
	{90, limits{64, 32, 64, 64, 255, 256, 4, 228, 227, 128, 4, 1}, card{name: measuredPreset, product: "H100 SXM5 80GB", sms: 132}},
}

// measuredPreset is the one preset whose timing was measured. It has timingFor's figures.
const measuredPreset = "h100"

// families are other names for presets.
var families = map[string]string{
	"tesla": "g80", "gt200": "gtx280", "fermi": "gtx480", "kepler": "k40", "maxwell": "gtx980", "pascal": "gtx1080",
	"volta": "v100", "turing": "t4", "ampere": "a100", "ada": "rtx4090", "lovelace": "rtx4090", "hopper": "h100",
}

// Presets lists the presets' names, oldest first.
func Presets() []string {
	names := make([]string, len(generations))
	for i := range generations {
		names[i] = generations[i].name
	}
	return names
}

// Preset makes the GPU of a card or a family. Letter case, spaces and hyphens do not matter.
func Preset(name string) (*GPU, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(name, "-", " ")), ""))
	if preset, ok := families[plain]; ok {
		plain = preset
	}
	for i := range generations {
		if generations[i].name == plain {
			return generations[i].gpu(), nil
		}
	}
	known := slices.AppendSeq(Presets(), maps.Keys(families))
	return nil, fmt.Errorf("there is no GPU preset %q.%s The presets are %s", name, suggest(plain, known), strings.Join(Presets(), ", "))
}

// ForCC makes the preset of a compute capability.
func ForCC(cc CC) (*GPU, error) { return ParseCC(cc.String()) }

// ParseCC makes the preset of a compute capability that is written like "3.5" or "sm_35".
func ParseCC(text string) (*GPU, error) {
	var known []string
	for i := range generations {
		cc := generations[i].cc
		if slices.Contains([]string{cc.String(), fmt.Sprintf("sm_%d", int(cc))}, strings.TrimSpace(text)) {
			return generations[i].gpu(), nil
		}
		known = append(known, cc.String())
	}
	return nil, fmt.Errorf("there is no compute capability %q; choose from %s", text, strings.Join(known, ", "))
}

func (gen *generation) gpu() *GPU {
	g := &GPU{
		Name: gen.name, Card: gen.product, CC: gen.cc, SMs: gen.sms,
		MaxWarps: gen.warps, MaxBlocks: gen.blocks, MaxThreads: 1024,
		Registers: gen.kiRegisters << 10, BlockRegisters: gen.kiPerBlock << 10,
		RegisterParts: gen.parts, RegisterUnit: gen.registerUnit, MaxRegisters: gen.perThread,
		SharedBytes: gen.sharedKiB << 10, BlockShared: gen.blockSharedKiB << 10, SharedUnit: gen.sharedUnit,
		Banks: 32, BankBytes: 4, BankRule: BanksMaxwell, Coalescing: CoalesceSectors,
		Schedulers: gen.schedulers, Dispatch: gen.dispatch, Scheduler: "gto",
		WarpPool: "per_scheduler", Release: "block", Refill: "warp", Admit: "block", BlockOrder: "ascending",
		Timing: timingFor(gen.cc),
	}
	switch gen.cc / 10 {
	case 1:
		g.MaxThreads, g.Scheduler = 512, "lrr"
		g.Banks, g.BankRule, g.BankCycles, g.Coalescing = 16, BanksTesla, 2, CoalesceSegments
		if gen.cc < 12 {
			g.Coalescing = CoalesceStrict
		}
	case 2:
		g.BankRule, g.BankCycles, g.Coalescing = BanksFermi, 2, CoalesceLines
	case 3:
		g.BankRule = BanksKepler
	}
	if gen.cc >= 75 {
		g.Scheduler = "greedy_youngest"
	}
	if gen.cc >= 90 {
		g.Scheduler = "greedy_rounds"
	}
	if gen.cc >= 80 {
		g.SharedReserved = 1024
	}
	if gen.name == measuredPreset {
		g.Release, g.Refill = "warp", "block"
	} else {
		gen.scale(&g.Timing)
	}
	return g
}

func (c *card) scale(t *Timing) {
	t.ClockMHz, t.L1Bytes, t.L2Bytes, t.DRAMGBps = c.clockMHz, c.l1KiB<<10, c.l2KiB<<10, c.gbps
	t.Units[UnitFP32].Lanes = c.fp32
	t.Units[UnitInt].Lanes = c.integer
	t.Units[UnitIntMul].Lanes = c.intMul
	t.Units[UnitFP64].Lanes = c.fp64
	t.Units[UnitHalf].Lanes = c.half
	t.Units[UnitSpecial].Lanes = c.special
	t.Units[UnitMemory].Lanes = c.memory
}
