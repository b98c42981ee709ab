package engine_test

import (
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/profile"
)

func TestEveryCycleOfEveryWarpHasOneState(t *testing.T) {
	for _, preset := range []string{"gtx280", "gtx460", "k40", "gtx1080", "h100"} {
		for _, name := range []string{"transpose_tile/1024", "reduce_divergent/65536", "compact_atomic/1048576", "mandelbrot/512"} {
			t.Run(preset+"/"+name, func(t *testing.T) {
				run := must(engine.Run(t.Context(), small(t, name, preset, 32)))
				var lifetimes int64
				for _, sm := range run.SMs {
					lifetimes += sm.WarpCycles
				}
				if states := run.Total.WarpCycles(); states != lifetimes {
					t.Errorf("the states add up to %d cycles, and the lifetimes to %d", states, lifetimes)
				}
				checkSpansTileLives(t, run.Trace)
				checkOneAtATime(t, run.Trace)
			})
		}
	}
}

// The counters and the trace are kept apart, and must tell the same story.
func TestTheTraceAgreesWithTheCounters(t *testing.T) {
	for name, c := range map[string]struct {
		preset    string
		overrides []arch.Override
	}{
		"h100":             {preset: "h100"},
		"dual issue":       {preset: "gtx460"},
		"shared pool":      {"h100", []arch.Override{{Key: "warp_pool", Value: "shared"}, {Key: "scheduler", Value: "lrr"}}},
		"three schedulers": {"h100", []arch.Override{{Key: "schedulers", Value: 3}, {Key: "scheduler", Value: "two_level"}}},
	} {
		for _, launch := range []string{"transpose_naive/1024", "reduce_divergent/65536", "dot_f64/1048576"} {
			t.Run(name+"/"+launch, func(t *testing.T) {
				l := small(t, launch, c.preset, 10)
				l.GPU = must(l.GPU.With(append(c.overrides, arch.Override{Key: "sms", Value: 1})...))
				run := must(engine.Run(t.Context(), l))
				traced := make([][profile.NumStates]int64, len(run.ByInstr))
				for _, span := range run.Trace.Spans {
					traced[span.PC][span.State] += int64(span.Cycles)
				}
				for pc, want := range traced {
					if got := run.ByInstr[pc].States; got != want {
						t.Fatalf("instruction %d has the states %v, and its spans %v", pc, got, want)
					}
				}
				checkSpansTileLives(t, run.Trace)
				checkOneAtATime(t, run.Trace)
			})
		}
	}
}

func checkSpansTileLives(t *testing.T, trace *profile.Trace) {
	t.Helper()
	ends := map[[2]int64]int64{} // by slot and start
	for _, span := range trace.Spans {
		ends[[2]int64{int64(span.Slot), span.Start}] = span.Start + int64(span.Cycles)
	}
	for _, block := range trace.Blocks {
		for _, w := range block.Warps {
			for at := w.Start; at < min(w.End, trace.SpansTo); {
				key := [2]int64{int64(w.Slot), at}
				if at = ends[key]; at == 0 {
					t.Fatalf("slot %d has no state at cycle %d", w.Slot, key[1])
				}
				delete(ends, key)
			}
		}
	}
	if len(ends) > 0 {
		t.Errorf("%d spans belong to no warp's life", len(ends))
	}
}

// checkOneAtATime holds that a scheduler issues from one warp in a cycle, and
// that the banks serve one warp at a time.
func checkOneAtATime(t *testing.T, trace *profile.Trace) {
	t.Helper()
	issued := map[[2]int64]bool{}
	for _, span := range trace.Spans {
		if key := [2]int64{int64(span.Scheduler), span.Start}; span.State == profile.Issued {
			if issued[key] {
				t.Fatalf("scheduler %d issues twice in cycle %d", span.Scheduler, span.Start)
			}
			issued[key] = true
		}
	}
	var free int64
	for _, turn := range trace.Shared {
		if turn.Start < free {
			t.Fatalf("two warps have the banks in cycle %d", turn.Start)
		}
		free = turn.Start + int64(turn.Cycles)
	}
}
