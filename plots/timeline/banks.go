package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/plots/chart"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
)

const (
	maxAccesses = 20_000
	maxLaneMaps = 2_000
	maxBankRows = 8
)

// The categories of the bank timeline.
const (
	needed = iota
	replayed
)

// bankRow is the accesses that share a row: one kind, on one line.
type bankRow struct {
	line int32
	kind arch.AccessKind
}

// Banks draws the passes of shared accesses, with a row for each source line.
func (v View) Banks() page.Figure {
	b, t := v.newBuilder("bank_timeline", []chart.Category{
		needed:   {Name: "pass that the access needs anyway", Color: chart.Blue, Ticked: true},
		replayed: {Name: "replay, forced by a bank conflict", Color: chart.Vermilion, Ticked: true},
	}), v.Trace
	b.Grain = int64(v.Run.GPU.BankCycles)
	b.DetailTo = b.bankDetail()
	b.Rows = []chart.Row{{Label: "all accesses", Height: 40, Full: 1, Sum: true}}
	if bins := t.Overview.Shared; b.DetailTo < b.End {
		b.Rows[0].Bins = b.bins(len(bins), func(bin, category int) int64 {
			return b.Grain * int64([...]uint32{needed: bins[bin].Passes, replayed: bins[bin].Replays}[category])
		})
	}
	if len(t.Overview.Shared) == 0 {
		b.Rows[0] = chart.Row{Label: "no accesses", Height: 14, Full: 1}
	}
	rows, laneMaps := b.addBankRows(), map[chart.LaneMap]int32{}
	type pattern struct{ laneMap, degree int32 }
	patterns := map[int32]pattern{}
	for _, a := range t.Shared {
		if a.Start >= b.DetailTo {
			break
		}
		p, known := patterns[a.Pattern]
		if !known {
			access := &t.Patterns[a.Pattern]
			p = pattern{b.laneMap(access, laneMaps), int32(memory.Banks(v.Run.GPU, access).Degree)}
			patterns[a.Pattern] = p
		}
		cost := "no conflict"
		if a.Replays > 0 {
			cost = format.Conflict(p.degree)
		}
		span := chart.Span{
			Start: a.Start, Weight: 1, Map: p.laneMap, What: b.note("Instruction:", a.PC),
			Why: b.note(fmt.Sprintf("Warp %d takes %s: %s.", a.Slot, format.Plural(a.Passes, "pass"), cost), noInstruction),
		}
		row, replays := &b.Rows[rows[b.rowOf(a)]], int64(a.Replays)*b.Grain
		span.Category, span.Cycles = needed, int64(a.Cycles)-replays
		b.add(row, span)
		span.Category, span.Start, span.Cycles = replayed, span.Start+span.Cycles, replays
		b.add(row, span)
	}
	return b.figure("Shared-memory banks",
		"The banks serve one pass of one warp at a time, so replays hold up every warp.",
		"Hover for the lanes and their banks.",
		v.bankSummary())
}

// bankDetail stops the detail when there are too many accesses, or too many different ones.
func (b *builder) bankDetail() int64 {
	var starts, firstUses []int64
	seen := map[chart.LaneMap]bool{}
	mapped := make([]bool, len(b.Trace.Patterns))
	for _, a := range b.Trace.Shared[:min(len(b.Trace.Shared), maxAccesses+1)] {
		starts = append(starts, a.Start)
		if mapped[a.Pattern] || len(seen) > maxLaneMaps {
			continue
		}
		mapped[a.Pattern] = true
		if m := LaneMap(b.Run.GPU, &b.Trace.Patterns[a.Pattern]); !seen[m] {
			seen[m], firstUses = true, append(firstUses, a.Start)
		}
	}
	return b.keep(maxLaneMaps, firstUses, b.keep(maxAccesses, starts, b.Trace.SharedTo))
}

// LaneMap says in which bank and in which pass each lane is served. A lane that
// takes several passes, as a wide one does on CC 1.x, has its first.
func LaneMap(gpu *arch.GPU, a *arch.Access) chart.LaneMap {
	m := chart.LaneMap{Banks: gpu.Banks}
	for pass, mask := range slices.Backward(memory.BankPasses(gpu, a)) {
		for lane := range arch.WarpSize {
			if mask>>lane&1 == 1 {
				m.Bank[lane], m.Pass[lane] = memory.BankOf(gpu, a.Addr[lane]), pass+1
			}
		}
	}
	return m
}

func (b *builder) laneMap(a *arch.Access, indexes map[chart.LaneMap]int32) int32 {
	m := LaneMap(b.Run.GPU, a)
	if indexes[m] == 0 {
		indexes[m], b.Maps = int32(len(b.Maps)), append(b.Maps, m)
	}
	return indexes[m]
}

func (b *builder) rowOf(a profile.SharedAccess) bankRow {
	return bankRow{b.Run.Program.Code[a.PC].Line, b.Trace.Patterns[a.Pattern].Kind}
}

// addBankRows gives the busiest lines a row each, and the rest one between them.
func (b *builder) addBankRows() map[bankRow]int {
	cycles, numbers := map[bankRow]int64{}, map[bankRow]int{}
	for _, a := range b.Trace.Shared {
		if a.Start >= b.DetailTo {
			break
		}
		key := b.rowOf(a)
		cycles[key], numbers[key] = cycles[key]+int64(a.Cycles), metrics.LineOf(b.Run.Program, int(a.PC)).Number
	}
	inSource := func(a, b bankRow) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.kind, b.kind)) }
	keys := slices.SortedFunc(maps.Keys(cycles), func(a, b bankRow) int { return cmp.Or(cmp.Compare(cycles[b], cycles[a]), inSource(a, b)) })
	slices.SortFunc(keys[:min(len(keys), maxBankRows)], inSource)
	rows := map[bankRow]int{}
	for i, key := range keys {
		row := chart.Row{Label: fmt.Sprintf("%ss on line %d", key.kind, numbers[key]), Height: 20, Full: 1}
		switch i {
		case 0:
			row.Gap = groupGap
		case maxBankRows:
			row.Label = "other lines"
		}
		if i <= maxBankRows {
			b.Rows = append(b.Rows, row)
		}
		rows[key] = len(b.Rows) - 1
	}
	return rows
}

func (v View) bankSummary() string {
	var passes, replays int64
	for _, bin := range v.Trace.Overview.Shared {
		passes, replays = passes+int64(bin.Passes+bin.Replays), replays+int64(bin.Replays)
	}
	if passes == 0 {
		return "no access to shared memory in this window."
	}
	return fmt.Sprintf("%s, of which %s are replays.", format.Plural(passes, "pass"), format.Count(replays))
}

// Worst finds the recorded shared access with the most replays, or nil if none has any.
func (v View) Worst() (access *arch.Access, pc int) {
	most := int16(0)
	for _, a := range v.Trace.Shared {
		if a.Replays > most {
			most, access, pc = a.Replays, &v.Trace.Patterns[a.Pattern], int(a.PC)
		}
	}
	return access, pc
}
