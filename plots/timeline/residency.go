package timeline

import (
	"cmp"
	"fmt"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/profile"
	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
)

// maxWarps is the most warps' lives in a residency timeline.
const maxWarps = 12_000

// The categories of the residency timeline.
const (
	running = iota
	starting
	held
	freed
	inUse
	keptOut // and one more for each resource after the first
)

func residencyCategories() []chart.Category {
	categories := []chart.Category{
		running:  {Name: "warps running", Color: chart.Blue},
		starting: {Name: "being started", Color: "#a5d3f0", Dark: "#2f5872"},
		held:     {Name: "exited, still held by the block", Color: chart.Orange},
		freed:    {Name: "exited and freed, while the block stays", Color: "#f6d894", Dark: "#8f7535"},
		inUse:    {Name: "in use", Color: "#93a9bd", Dark: "#667c90"},
	}
	for resource, color := range [arch.NumResources]chart.Category{{Color: chart.Green}, {Color: chart.Sky}, {Color: chart.Vermilion}, {Color: chart.Pink}} {
		color.Name = "next block lacks " + metrics.ResourceName(arch.Resource(resource))
		categories = append(categories, color)
	}
	return categories
}

// change is a step in the weight of one category.
type change struct {
	cycle    int64
	category int
	by       int32
}

// addLevels adds spans for each stretch in which no weight changes.
func (b *builder) addLevels(row *chart.Row, changes []change) {
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.cycle, b.cycle) })
	var weights [inUse + 1]int32
	for i := 0; i+1 < len(changes); i++ {
		c := changes[i]
		weights[c.category] += c.by
		for category, weight := range weights {
			b.add(row, chart.Span{Start: c.cycle, Cycles: changes[i+1].cycle - c.cycle, Weight: weight, Category: int32(category)})
		}
	}
}

// Residency draws a row for each block slot, and what the blocks hold over time.
func (v View) Residency() page.Figure {
	b, t := v.newBuilder("residency_timeline", residencyCategories()), v.Trace
	var starts []int64
	slots := 1
	for _, block := range t.Blocks {
		slots = max(slots, block.Slot+1)
		for range block.Warps {
			starts = append(starts, block.Start)
		}
	}
	b.DetailTo = b.keep(maxWarps, starts, t.BlocksTo)
	b.Rows = make([]chart.Row, slots)
	for slot := range b.Rows {
		b.Rows[slot] = chart.Row{
			Label: fmt.Sprintf("block slot %d", slot), Height: rowHeight(150, slots, 12, 30), Unit: "warps", Visible: true, Full: int64(max(1, v.Run.Occupancy.WarpsPerBlock)),
		}
	}
	var warps, registers, shared []change
	hold := func(changes *[]change, from, to int64, amount int) {
		*changes = append(*changes, change{from, inUse, int32(amount)}, change{to, inUse, -int32(amount)})
	}
	for i := range t.Blocks {
		block := &t.Blocks[i]
		if block.Start >= b.DetailTo {
			break
		}
		b.addBlock(block)
		hold(&shared, block.Start, block.End, block.SharedBytes)
		for _, w := range block.Warps {
			hold(&warps, b.admitted(block, w), w.Released, 1)
			hold(&registers, b.admitted(block, w), w.Released, block.WarpRegisters)
		}
	}
	gpu := v.Run.GPU
	b.addUse("warp slots in use", "warp slots", gpu.MaxWarps, warps)
	b.addUse("registers in use", "registers", gpu.Registers, registers)
	b.addUse("shared memory in use", "bytes", gpu.SharedBytes, shared)
	b.addKeptOut()
	return b.figure("Block residency",
		"Each bar is a block. Its blue part shrinks as warps exit, and a long tail is a block that stays for its last warps.",
		"Hover for the counts.",
		v.residencySummary())
}

func (b *builder) addBlock(block *profile.Block) {
	row := &b.Rows[block.Slot]
	row.Tenants = append(row.Tenants, chart.Tenant{Start: block.Start, End: block.End, Name: "block " + b.blockName(block.Index)})
	var changes []change
	for _, w := range block.Warps {
		for category, stay := range [...][2]int64{
			starting: {b.admitted(block, w), w.Start}, running: {w.Start, w.End}, held: {w.End, w.Released}, freed: {w.Released, block.End},
		} {
			changes = append(changes, change{stay[0], category, 1}, change{stay[1], category, -1})
		}
	}
	b.addLevels(row, changes)
}

// admitted is when a warp takes its slot and registers.
func (b *builder) admitted(block *profile.Block, w profile.Warp) int64 {
	if b.Run.GPU.Admit == "warp" {
		return max(block.Start, w.Start-int64(b.Run.GPU.LaunchLatency))
	}
	return block.Start
}

func (b *builder) blockName(index int64) string {
	grid := b.Run.Grid
	switch at := grid.At(index); {
	case grid[2] > 1:
		return fmt.Sprintf("%d at (%d, %d, %d)", index, at[0], at[1], at[2])
	case grid[1] > 1:
		return fmt.Sprintf("%d at (%d, %d)", index, at[0], at[1])
	}
	return fmt.Sprint(index)
}

func (b *builder) addUse(label, unit string, capacity int, changes []change) {
	row := chart.Row{Label: label, Gap: groupGap, Height: 24, Unit: unit, Visible: true, Full: int64(max(capacity, 1))}
	b.addLevels(&row, changes)
	b.Rows = append(b.Rows, row)
}

func (b *builder) addKeptOut() {
	row := chart.Row{Label: "next block kept out", Gap: groupGap, Height: 14, Full: 1}
	for _, wait := range b.Trace.KeptOut {
		b.add(&row, chart.Span{Start: wait.Start, Cycles: wait.End - wait.Start, Weight: 1, Category: keptOut + int32(wait.Resource)})
	}
	if len(row.Spans) > 0 {
		b.Rows = append(b.Rows, row)
	}
}

func (v View) residencySummary() string {
	if v.Trace.SM >= len(v.Run.SMs) {
		return "this SM runs no block."
	}
	sm := &v.Run.SMs[v.Trace.SM]
	text := fmt.Sprintf("over the whole launch the SM runs %s, at most %d at once.", format.Plural(sm.Blocks, "block"), sm.PeakBlocks)
	for resource, cycles := range sm.KeptOut {
		if cycles > 0 {
			text += fmt.Sprintf(" The next block waits for %s for %s.", metrics.ResourceName(arch.Resource(resource)), format.Plural(cycles, "cycle"))
		}
	}
	return text
}
