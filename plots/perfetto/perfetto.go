// Package perfetto writes a trace in the Trace Event Format, which Perfetto and
// chrome://tracing open.
package perfetto

import (
	"encoding/json"
	"fmt"
	"math/bits"

	"warplab/engine/isa"
	"warplab/engine/profile"
	"warplab/plots/metrics"
)

// event times are in microseconds to a viewer. Here one stands for a cycle, so that its ruler counts cycles.
type event struct {
	Name     string         `json:"name"`
	Phase    string         `json:"ph"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Start    int64          `json:"ts"`
	Duration int64          `json:"dur,omitempty"`
	Args     map[string]any `json:"args,omitempty"`
}

// The groups of tracks. A viewer takes them for processes, and the tracks for threads.
const (
	warps = iota + 1
	blocks
	banks
)

type exporter struct {
	run    *profile.Run
	trace  *profile.Trace
	events []event
	tracks map[[2]int]int
}

// Export writes the detailed part of a trace. If that stops early, a marker says where.
func Export(run *profile.Run, trace *profile.Trace) ([]byte, error) {
	e := &exporter{run: run, trace: trace, tracks: map[[2]int]int{}}
	for group, name := range []string{"warps", "blocks", "shared memory"} {
		e.events = append(e.events, event{Name: "process_name", Phase: "M", Process: warps + group,
			Args: map[string]any{"name": fmt.Sprintf("SM %d %s (1 µs = 1 cycle)", trace.SM, name)}})
	}
	for _, s := range trace.Spans {
		name, args := metrics.Words(s.State).Plain, e.instruction(s.PC)
		if s.State == profile.Issued {
			name, args["active lanes"] = isa.Mnemonic(&run.Program.Code[s.PC]), bits.OnesCount32(uint32(s.Cause))
		}
		e.slice(warps, int(s.Slot), fmt.Sprintf("warp %02d", s.Slot), name, s.Start, s.Start+int64(s.Cycles), args)
	}
	for _, b := range trace.Blocks {
		e.slice(blocks, b.Slot, fmt.Sprintf("block slot %02d", b.Slot), fmt.Sprintf("block %d", b.Index), b.Start, b.End, nil)
	}
	for _, wait := range trace.KeptOut {
		e.slice(blocks, -1, "next block kept out", "lacks "+metrics.ResourceName(wait.Resource), wait.Start, wait.End, nil)
	}
	for _, a := range trace.Shared {
		args := e.instruction(a.PC)
		args["warp"], args["passes"], args["replays"] = a.Slot, a.Passes, a.Replays
		e.slice(banks, 0, "banks", trace.Patterns[a.Pattern].Kind.String(), a.Start, a.Start+int64(a.Cycles), args)
	}
	for group, end := range []int64{trace.SpansTo, trace.BlocksTo, trace.SharedTo} {
		e.slice(warps+group, -2, "not recorded", "ask for a window that starts here", end, trace.To, nil)
	}
	return json.Marshal(map[string]any{
		"traceEvents": e.events,
		"otherData":   map[string]any{"kernel": run.Program.Name, "gpu": run.GPU.String(), "clock_mhz": run.GPU.ClockMHz},
	})
}

func (e *exporter) instruction(pc int32) map[string]any {
	program := e.run.Program
	if pc < 0 || int(pc) >= len(program.Code) {
		return map[string]any{}
	}
	return map[string]any{"source": metrics.Quote(metrics.LineOf(program, int(pc))), "instruction": isa.Format(program, int(pc))}
}

// slice adds the part of a stretch that lies in the window, and names its track on first use.
func (e *exporter) slice(group, row int, track, name string, start, end int64, args map[string]any) {
	if start, end = max(start, e.trace.From), min(end, e.trace.To); start >= end {
		return
	}
	key := [2]int{group, row}
	if e.tracks[key] == 0 {
		e.tracks[key] = 1000*group + 10 + row // viewers want each thread's number to be its own
		e.events = append(e.events, event{Name: "thread_name", Phase: "M", Process: group, Thread: e.tracks[key], Args: map[string]any{"name": track}})
	}
	e.events = append(e.events, event{Name: name, Phase: "X", Process: group, Thread: e.tracks[key], Start: start, Duration: end - start, Args: args})
}
