package plots

import (
	"fmt"
	"math/bits"
	"strconv"

	"warplab/engine/arch"
	"warplab/engine/memory"
	"warplab/plots/chart"
	"warplab/plots/draw"
	"warplab/plots/format"
	"warplab/plots/page"
)

// SharedAccess draws lanes onto banks, and steps through the passes.
func SharedAccess(gpu *arch.GPU, a *arch.Access) *Display {
	cost := memory.Banks(gpu, a)
	return fixed("Shared access",
		page.Heading{Title: "Shared " + a.Kind.String(), Detail: accessDetail(gpu, a) + fmt.Sprintf(", which has %s", format.Plural(gpu.Banks, "bank"))},
		page.Tiles{
			{Label: "Degree", Value: format.Count(cost.Degree), Help: "The n of an n-way conflict"},
			{Label: "Wavefronts", Value: format.Count(cost.Wavefronts), Help: "Passes over the banks"},
			{Label: "Replays", Value: format.Count(cost.Replays), Help: "The passes that conflicts add"},
			{Label: "Cycles", Value: format.Count(cost.Cycles), Help: "For which the access holds the banks"},
		},
		page.Lead(bankSentence(gpu, a)), bankFigure(gpu, a, 420))
}

func accessDetail(gpu *arch.GPU, a *arch.Access) string {
	return fmt.Sprintf("%s of %s each on %s", format.Plural(bits.OnesCount32(a.Mask), "lane"), format.Plural(a.Bytes, "byte"), gpu)
}

func bankSentence(gpu *arch.GPU, a *arch.Access) string {
	cost := memory.Banks(gpu, a)
	text := fmt.Sprintf("This is %s: the access takes %s where %d would do.", format.Conflict(cost.Degree), format.Plural(cost.Wavefronts, "pass"), cost.Wavefronts-cost.Replays)
	if cost.Replays == 0 {
		text = fmt.Sprintf("No conflict: the access takes %s.", format.Plural(cost.Wavefronts, "pass"))
	}
	if lanes := memory.PhaseLanes(gpu, a); lanes < arch.WarpSize && a.Mask != 0 {
		text += fmt.Sprintf(" The banks serve %d lanes at a time, and only those can conflict with each other.", lanes)
	}
	return text
}

// pass is one turn of the banks.
type pass struct {
	lanes  uint32
	replay bool
	offset uint32 // into each lane's element, where a wide one goes a word at a time
}

func passesOf(gpu *arch.GPU, a *arch.Access) (passes []pass) {
	var served, offset uint32
	previous := -1
	for _, lanes := range memory.BankPasses(gpu, a) {
		phase := bits.TrailingZeros32(lanes) / memory.PhaseLanes(gpu, a)
		if gpu.BankRule == arch.BanksTesla && lanes&served != 0 {
			served, offset, previous = 0, offset+uint32(gpu.BankBytes), -1
		}
		passes = append(passes, pass{lanes, phase == previous, offset})
		served, previous = served|lanes, phase
	}
	return passes
}

// eachLane lists the lanes of a mask.
func eachLane(mask uint32) (lanes []int) {
	for ; mask != 0; mask &= mask - 1 {
		lanes = append(lanes, bits.TrailingZeros32(mask))
	}
	return lanes
}

// laneList names lanes briefly: "lanes 0-7, 16".
func laneList(mask uint32) string {
	text, separator := "lanes", " "
	if bits.OnesCount32(mask) == 1 {
		text = "lane"
	}
	for ; mask != 0; separator = ", " {
		first := bits.TrailingZeros32(mask)
		run := bits.TrailingZeros32(^(mask >> first))
		if text += separator + strconv.Itoa(first); run > 1 {
			text += "-" + strconv.Itoa(first+run-1)
		}
		mask &^= uint32(uint64(1)<<(first+run) - 1)
	}
	return text
}

// bankFigure keeps its grid of passes within a height.
func bankFigure(gpu *arch.GPU, a *arch.Access, height float64) page.Figure {
	d := &bankDiagram{gpu: gpu, access: a, passes: passesOf(gpu, a), height: height}
	data := &page.Table{Columns: []page.Column{{Name: "Pass", Kind: page.Numbers}, {Name: "Serves"}}}
	var steps []string
	for i, p := range d.passes {
		serves := laneList(p.lanes)
		if p.replay {
			serves += " (a replay)"
		}
		steps = append(steps, fmt.Sprintf("Pass %d of %d serves %s.", i+1, len(d.passes), serves))
		data.Rows = append(data.Rows, page.Cells(strconv.Itoa(i+1), serves))
	}
	return page.Figure{
		Help:    "A line joins each lane to its bank. Below, each row is one pass, in which a bank gives out one word; the numbers are the lanes that get it.",
		Legend:  []chart.Category{{Name: "pass that the access needs anyway", Color: chart.Blue}, {Name: "replay", Color: chart.Vermilion}},
		Chart:   &chart.Diagram{Title: "Lanes and their banks", Paint: d.paint, Steps: steps},
		Summary: fmt.Sprintf("%s over the banks.", format.Plural(len(d.passes), "pass")), Data: data,
	}
}

// The geometry that the two access diagrams share.
const (
	diagramLeft = 56
	laneHeight  = 20
	wireHeight  = 64
)

var (
	cellStyle   = draw.Style{Size: 10, Anchor: draw.Middle}
	marginStyle = draw.Style{Size: 11, Color: draw.Muted}
)

// slot is the i-th of n boxes across a diagram.
func slot(s *draw.Scene, i, n int, y, height float64) draw.Box {
	pitch := (s.Width - diagramLeft) / float64(n)
	return draw.Box{X: diagramLeft + float64(i)*pitch, Y: y, W: pitch - 2, H: height}
}

// labelledBox draws a box with its text, if that fits.
func labelledBox(s *draw.Scene, box draw.Box, color draw.Color, text string) {
	s.Fill(color, box)
	ink := color.Contrast()
	if color == draw.Faint {
		ink = draw.Muted
	}
	if box.H >= 10 && cellStyle.Width(text) <= box.W+1 {
		s.Text(box.X+box.W/2, box.Y+box.H/2, text, cellStyle.In(ink))
	}
}

// drawIdleLanes draws the row of lanes, for the active ones to be painted over.
func drawIdleLanes(s *draw.Scene, a *arch.Access) {
	s.Text(0, laneHeight/2, "lane", marginStyle)
	for _, lane := range eachLane(^a.Mask) {
		s.Mark = draw.Mark{Tip: fmt.Sprintf("lane %d is idle", lane)}
		labelledBox(s, slot(s, lane, arch.WarpSize, 0, laneHeight), draw.Faint, strconv.Itoa(lane))
	}
	s.Mark = draw.Mark{}
}

type bankDiagram struct {
	gpu    *arch.GPU
	access *arch.Access
	passes []pass
	height float64
}

func (d *bankDiagram) paint(width float64) *draw.Scene {
	const gridTop = 2*laneHeight + wireHeight + 6
	pitch := float64(int(min(max(d.height/float64(max(len(d.passes), 1)), 4), laneHeight)))
	s := &draw.Scene{Width: width, Height: gridTop + pitch*float64(len(d.passes)) + 4}
	drawIdleLanes(s, d.access)
	s.Text(0, 1.5*laneHeight+wireHeight, "bank", marginStyle)
	for bank := range d.gpu.Banks {
		labelledBox(s, slot(s, bank, d.gpu.Banks, laneHeight+wireHeight, laneHeight), draw.Faint, strconv.Itoa(bank))
	}
	every := 1
	for pitch*float64(every) < 12 {
		every *= 2
	}
	var drawn uint32
	for i, p := range d.passes {
		y := gridTop + float64(i)*pitch
		s.Mark = draw.Mark{Step: i + 1}
		if (i+1)%every == 0 {
			s.Text(0, y+pitch/2, fmt.Sprintf("pass %d", i+1), marginStyle)
		}
		s.Fill(draw.Faint, draw.Box{X: diagramLeft, Y: y, W: width - diagramLeft - 2, H: pitch - 1})
		d.paintPass(s, p, p.lanes&^drawn, y, pitch-1)
		drawn |= p.lanes
	}
	return s
}

// paintPass draws a pass's row of the grid, and the lanes that it is the first to serve.
func (d *bankDiagram) paintPass(s *draw.Scene, p pass, fresh uint32, y, height float64) {
	color, words := chart.Blue, max(d.access.Bytes/d.gpu.BankBytes, 1)
	if p.replay {
		color = chart.Vermilion
	}
	if d.gpu.BankRule == arch.BanksTesla {
		words = 1
	}
	takers := make([]uint32, d.gpu.Banks)
	for _, lane := range eachLane(p.lanes) {
		address := d.access.Addr[lane] + p.offset
		for word := range words {
			takers[memory.BankOf(d.gpu, address+uint32(word*d.gpu.BankBytes))] |= 1 << lane
		}
		bank := memory.BankOf(d.gpu, address)
		s.Mark.Tip = fmt.Sprintf("lane %d: byte %d, in bank %d", lane, address, bank)
		from, to := slot(s, lane, arch.WarpSize, 0, laneHeight), slot(s, bank, d.gpu.Banks, laneHeight+wireHeight, 0)
		s.Line(color, 1.2, draw.Point{X: from.X + from.W/2, Y: laneHeight}, draw.Point{X: to.X + to.W/2, Y: to.Y})
		if fresh>>lane&1 == 1 {
			labelledBox(s, from, color, strconv.Itoa(lane))
		}
	}
	for bank, lanes := range takers {
		if lanes == 0 {
			continue
		}
		label := strconv.Itoa(bits.TrailingZeros32(lanes))
		if n := bits.OnesCount32(lanes); n > 1 {
			label = "×" + strconv.Itoa(n)
		}
		s.Mark.Tip = fmt.Sprintf("bank %d serves %s", bank, laneList(lanes))
		labelledBox(s, slot(s, bank, d.gpu.Banks, y, height), color, label)
	}
}
