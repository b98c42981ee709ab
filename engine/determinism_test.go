package engine_test

import (
	"bytes"
	"reflect"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/profile"
)

// small takes a measured launch's first few blocks to a GPU of a few SMs.
func small(tb testing.TB, name, preset string, blocks int) engine.Launch {
	tb.Helper()
	m := findMeasured(tb, name)
	l := m.launch(gpuOf(preset, arch.Override{Key: "sms", Value: 9}))
	l.Grid[0], l.Grid[1] = min(l.Grid[0], blocks), max(min(l.Grid[1], blocks/l.Grid[0]), 1)
	return l
}

func TestGoroutinesChangeNothing(t *testing.T) {
	for _, name := range []string{"transpose_tile/1024", "compact_atomic/1048576", "compact_chained/32768", "histogram_global/256bins"} {
		for _, timing := range []bool{true, false} {
			var first *profile.Run
			var firstOutput []byte
			for _, workers := range []int{1, 2, 7} {
				l := small(t, name, "h100", 128)
				l.Workers, l.Timing, l.Check = workers, timing, true
				run := must(engine.Run(t.Context(), l))
				run.Retrace, run.Program = nil, nil
				if output := l.Args[0].Buffer.Data; first == nil {
					first, firstOutput = run, output
				} else if !bytes.Equal(output, firstOutput) || !reflect.DeepEqual(run, first) {
					t.Errorf("%s, timing %v: %d goroutines give another run than one: %d cycles against %d", name, timing, workers, run.Cycles, first.Cycles)
				}
			}
		}
	}
}

func TestCountsDoNotDependOnTiming(t *testing.T) {
	l := small(t, "scan_tree/pad0", "h100", 64)
	timed := must(engine.Run(t.Context(), l)).Total.Count
	timed[profile.L1Hits], timed[profile.L1Misses] = 0, 0
	l.Timing = false
	if untimed := must(engine.Run(t.Context(), l)).Total.Count; timed != untimed {
		t.Errorf("timed %v, untimed %v", timed, untimed)
	}
}

func TestARetraceShowsTheRunAsItHappened(t *testing.T) {
	l, turn := small(t, "compact_atomic/1048576", "gtx480", 64), 0
	l.Pick = func(ready []engine.Candidate, _ *engine.Candidate) (int, error) {
		turn++
		return turn % len(ready), nil
	}
	run := must(engine.Run(t.Context(), l))
	turns, output := turn, bytes.Clone(l.Args[0].Buffer.Data)
	clear(l.Args[1].Buffer.Data) // the user goes on working

	if again := must(run.Retrace(t.Context(), profile.Window{})); !reflect.DeepEqual(again, run.Trace) {
		t.Error("the same window gives another trace")
	}
	var issues int64
	for _, span := range must(run.Retrace(t.Context(), profile.Window{SM: 5})).Spans {
		if span.State == profile.Issued {
			issues++
		}
	}
	if issues != run.SMs[5].Instructions {
		t.Errorf("SM 5 issued %d instructions, and its trace shows %d", run.SMs[5].Instructions, issues)
	}
	if turn != turns || !bytes.Equal(output, l.Args[0].Buffer.Data) {
		t.Error("tracing again called the policy or changed an array")
	}
}
