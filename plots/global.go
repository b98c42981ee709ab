package plots

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"warplab/engine/arch"
	"warplab/engine/memory"
	"warplab/plots/chart"
	"warplab/plots/draw"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
)

const sectorsPerLine = memory.LineBytes / memory.SectorBytes

// cacheLine is what an access does to one line of global memory.
type cacheLine struct {
	start   uint32
	lanes   uint32
	fetches [sectorsPerLine]int // before CC 3.0 a sector can move more than once
}

func (l *cacheLine) String() string {
	return fmt.Sprintf("%s to %s", format.Count(l.start), format.Count(l.start+memory.LineBytes-1))
}

func (l *cacheLine) moved() (sectors int) {
	for _, n := range l.fetches {
		sectors += n
	}
	return sectors
}

func cacheLines(a *arch.Access, transactions []memory.Transaction) (lines []cacheLine) {
	for _, t := range transactions {
		i := slices.IndexFunc(lines, func(l cacheLine) bool { return l.start == t.Line*memory.LineBytes })
		if i < 0 {
			i, lines = len(lines), append(lines, cacheLine{start: t.Line * memory.LineBytes})
		}
		for sector := range sectorsPerLine {
			lines[i].fetches[sector] += int(t.Sectors >> sector & 1)
		}
		for _, lane := range eachLane(a.Mask) {
			if a.Addr[lane]/memory.LineBytes == t.Line {
				lines[i].lanes |= 1 << lane
			}
		}
	}
	slices.SortFunc(lines, func(a, b cacheLine) int { return cmp.Compare(a.start, b.start) })
	return lines
}

// GlobalAccess draws the sectors that an access moves, and the bytes of them that it uses.
func GlobalAccess(gpu *arch.GPU, a *arch.Access) *Display {
	list := memory.Coalesce(gpu, a, nil)
	transactions, moved := memory.Traffic(gpu, list)
	used, lines := memory.DistinctAddresses(a)*a.Bytes, cacheLines(a, list)
	efficiency := format.Percent(metrics.Ratio(int64(used), int64(moved)))
	data := &page.Table{Columns: []page.Column{{Name: "Bytes"}, {Name: "Sectors moved", Kind: page.Numbers}, {Name: "For"}}}
	var steps []string
	for i := range lines {
		l := &lines[i]
		data.Rows = append(data.Rows, page.Cells(l.String(), strconv.Itoa(l.moved()), laneList(l.lanes)))
		steps = append(steps, fmt.Sprintf("Bytes %s: %s moved, for %s.", l, format.Plural(l.moved(), "sector"), laneList(l.lanes)))
	}
	paint := func(width float64) *draw.Scene { return paintSectors(a, lines, width) }
	return fixed("Global access",
		page.Heading{Title: "Global " + a.Kind.String(), Detail: accessDetail(gpu, a)},
		page.Tiles{
			{Label: "Transactions", Value: format.Count(transactions), Help: "From compute capability 3.0, each is a sector of 32 bytes"},
			{Label: "Bytes moved", Value: format.Count(moved)},
			{Label: "Bytes used", Value: format.Count(used)},
			{Label: "Efficiency", Value: efficiency, Help: "Bytes used over bytes moved"},
		},
		page.Figure{
			Help: "Each bar is a line of 128 bytes, in four sectors. Memory moves whole sectors, so the orange bytes travel for nothing.",
			Legend: []chart.Category{
				{Name: "used by a lane", Color: chart.Blue}, {Name: "moved but not used", Color: chart.Orange}, {Name: "not moved", Color: draw.Rule, Dark: "#3a3f46"},
			},
			Chart:   &chart.Diagram{Title: "Sectors moved and used", Paint: paint, Steps: steps},
			Summary: fmt.Sprintf("The access touches %s of 128 bytes.", format.Plural(len(lines), "line")), Data: data,
		})
}

func paintSectors(a *arch.Access, lines []cacheLine, width float64) *draw.Scene {
	const across, barHeight, rowHeight, gap = 4, 22, 46, 10
	top, perRow := float64(laneHeight+14), min(max(len(lines), 1), across)
	wired := len(lines) <= across // wires to a second row would cross the first
	if wired {
		top = laneHeight + wireHeight
	}
	s := &draw.Scene{Width: width, Height: top + float64((len(lines)+across-1)/across*rowHeight)}
	drawIdleLanes(s, a)
	s.Text(0, top+barHeight/2, "memory", marginStyle)
	pitch := (width - diagramLeft + gap - 2) / float64(perRow)
	for i := range lines {
		l := &lines[i]
		bar := draw.Box{X: diagramLeft + float64(i%across)*pitch, Y: top + float64(i/across*rowHeight), W: pitch - gap, H: barHeight}
		// part is the box of some bytes, with a space after each sector.
		part := func(offset, bytes int) draw.Box {
			perByte := (bar.W - 2*(sectorsPerLine-1)) / memory.LineBytes
			return draw.Box{X: bar.X + float64(offset)*perByte + float64(2*(offset/memory.SectorBytes)), Y: bar.Y, W: float64(bytes) * perByte, H: bar.H}
		}
		for sector, fetches := range l.fetches {
			color := chart.Orange
			if fetches == 0 {
				color = draw.Rule
			}
			s.Mark = draw.Mark{Step: i + 1, Tip: fmt.Sprintf("the sector at byte %d moves %s", int(l.start)+sector*memory.SectorBytes, format.Plural(fetches, "time"))}
			s.Fill(color, part(sector*memory.SectorBytes, memory.SectorBytes))
		}
		caption := "byte " + format.Count(l.start)
		if most := slices.Max(l.fetches[:]); most > 1 {
			caption += fmt.Sprintf(", moved %d times", most)
		} else if bits.OnesCount32(l.lanes) <= 4 || !wired {
			caption += ": " + laneList(l.lanes)
		}
		s.Text(bar.X, bar.Y+barHeight+10, marginStyle.Fit(caption, bar.W), marginStyle)
		for _, lane := range eachLane(l.lanes) {
			s.Mark.Tip = fmt.Sprintf("lane %d: byte %d", lane, a.Addr[lane])
			from, to := slot(s, lane, arch.WarpSize, 0, laneHeight), part(int(a.Addr[lane]-l.start), a.Bytes)
			labelledBox(s, from, chart.Blue, strconv.Itoa(lane))
			s.Fill(chart.Blue, to)
			if wired {
				s.Line(chart.Blue, 1.2, draw.Point{X: from.X + from.W/2, Y: laneHeight}, draw.Point{X: to.X + to.W/2, Y: to.Y})
			}
		}
	}
	return s
}
