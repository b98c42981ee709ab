package plots

import (
	"fmt"

	"warplab/engine/arch"
	"warplab/plots/advice"
	"warplab/plots/chart"
	"warplab/plots/draw"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
)

// GPU shows a GPU's table, and how far each entry can be trusted.
func GPU(gpu *arch.GPU) *Display {
	table := &page.Table{Columns: []page.Column{{Name: "Keyword"}, {Name: "Value", Kind: page.Numbers}, {Name: "Source"}, {Name: "Meaning", Kind: page.Aside}}}
	marks := map[arch.Source]draw.Color{arch.Measured: chart.Green, arch.Documented: chart.Blue, arch.Estimated: chart.Orange, arch.Overridden: chart.Pink}
	for _, entry := range gpu.Entries() {
		value := fmt.Sprint(entry.Value)
		if n, isNumber := entry.Value.(int); isNumber {
			value = format.Count(n)
		}
		changed := entry.Source == arch.Overridden
		table.Rows = append(table.Rows, []page.Cell{
			{Text: entry.Key, Bold: changed}, {Text: value, Bold: changed}, {Text: string(entry.Source), Color: marks[entry.Source]}, {Text: entry.Doc},
		})
	}
	return fixed(gpu.String(),
		page.Heading{Title: gpu.String(), Detail: fmt.Sprintf("%s, %s, compute capability %s", gpu.Card, gpu.CC.Family(), gpu.CC)},
		page.Remark("Measured: by a probe on that card. Documented: by NVIDIA. Estimated: fitted, carried over from another card, or a choice of the model. "+
			"GPU(name, keyword=value) overrides any entry."),
		table)
}

// Occupancy draws the three curves through one launch shape.
func Occupancy(gpu *arch.GPU, threads, registers, shared int) *Display {
	o := gpu.Occupancy(threads, registers, shared)
	limiter := metrics.ResourceName(o.Limiter)
	lead := fmt.Sprintf("An SM holds %s, which is %d of its %d warps. The limit is %s. %s",
		format.Plural(o.Blocks, "block"), o.Warps, gpu.MaxWarps, limiter, advice.Lift(gpu, threads, registers, shared))
	if o.Blocks == 0 {
		lead = fmt.Sprintf("No block fits: an SM is short of %s. %s", limiter, advice.Lift(gpu, threads, registers, shared))
	}
	tiles := page.Tiles{{Label: "Theoretical Occupancy", Value: format.Percent(o.Fraction)}}
	for resource, blocks := range o.Limits {
		tile := page.Tile{Label: "Limit from " + metrics.ResourceName(arch.Resource(resource)), Value: format.Plural(blocks, "block")}
		if blocks == arch.Unlimited {
			tile.Value = "none"
		}
		tiles = append(tiles, tile)
	}
	curve := func(name string, now, from, to, step int, unit float64, at func(int) arch.Occupancy) page.Block {
		line := chart.Series{Name: "warps per SM", Color: chart.Blue, Stroke: chart.Solid}
		for n := from; n <= to; n += step {
			line.X, line.Y = append(line.X, float64(n)/unit), append(line.Y, float64(at(n).Warps))
		}
		point := chart.Series{Name: "this launch", Color: chart.Vermilion, Stroke: chart.Marker, X: []float64{float64(now) / unit}, Y: []float64{float64(o.Warps)}}
		span := float64(max(to, now, 1)) / unit
		return page.Figure{Chart: &chart.Lines{
			X: chart.Axis{Name: name, Max: span, Step: chart.PowerOfTwoStep(span)}, Series: []chart.Series{line, point}, Height: 230,
			Y: chart.Axis{Name: "warps per SM", Max: float64(gpu.MaxWarps), Step: chart.PowerOfTwoStep(float64(gpu.MaxWarps))},
		}}
	}
	return fixed("Occupancy",
		page.Heading{Title: "Occupancy", Detail: fmt.Sprintf("blocks of %s, %s a thread and %s of shared memory on %s",
			format.Plural(threads, "thread"), format.Plural(registers, "register"), format.Bytes(shared), gpu)},
		page.Lead(lead), tiles,
		page.Columns{
			curve("threads per block", threads, arch.WarpSize, gpu.MaxThreads, arch.WarpSize, 1, func(n int) arch.Occupancy { return gpu.Occupancy(n, registers, shared) }),
			curve("registers per thread", registers, 1, gpu.MaxRegisters, 1, 1, func(n int) arch.Occupancy { return gpu.Occupancy(threads, n, shared) }),
			curve("KiB of shared memory per block", shared, 0, gpu.SharedBytes, 256, 1024, func(n int) arch.Occupancy { return gpu.Occupancy(threads, registers, n) }),
		},
		page.Remark("Each curve changes one thing and keeps the other two. The dot is this launch."))
}
