package profile

import (
	"math"
	"slices"

	"warplab/engine/arch"
)

// The caps on a trace's size.
const (
	maxSpans    = 200_000
	maxShared   = 20_000
	maxPatterns = 4_000
	maxBlocks   = 20_000
	maxSamples  = 8
	// sampleTries bounds the search for different accesses of one instruction.
	sampleTries = 256
)

// Recorder builds the Trace of one SM.
type Recorder struct {
	trace    Trace
	patterns map[arch.Access]int32
	tries    map[int32]int
	shift    int // of the overview's width
}

// NewRecorder records a window.
func NewRecorder(window Window, slots int) *Recorder {
	if window.To == 0 {
		window.To = math.MaxInt64
	}
	return &Recorder{
		trace: Trace{
			Window: window, SpansTo: window.To, SharedTo: window.To, BlocksTo: window.To,
			Samples: map[int32][]arch.Access{}, Overview: Overview{Width: 1, Slots: make([][][NumStates]uint32, slots)},
		},
		patterns: map[arch.Access]int32{}, tries: map[int32]int{},
	}
}

// Detailed reports whether single spans that overlap these cycles are kept.
func (r *Recorder) Detailed(from, to int64) bool { return to > r.trace.From && from < r.trace.SpansTo }

// Span records that a slot was in span.State from span.Start up to end. now is
// the SM's cycle: every span that is still to come ends after it.
func (r *Recorder) Span(span Span, end, now int64) {
	t := &r.trace
	span.Start, end = max(span.Start, t.From), min(end, t.To)
	if span.Start >= end {
		return
	}
	last := r.bin(end - 1)
	row := grown(&t.Overview.Slots[span.Slot], last)
	for at := span.Start; at < end; {
		bin := (at - t.From) >> r.shift
		next := min(end, t.From+(bin+1)<<r.shift)
		row[bin][span.State] += uint32(next - at)
		at = next
	}
	if len(t.Spans) == cap(t.Spans) { // a few long steps copy less than append's many
		t.Spans = slices.Grow(t.Spans, max(min(15*len(t.Spans), maxSpans*9/8-len(t.Spans)), 1024))
	}
	if len(t.Spans) == maxSpans {
		t.SpansTo = min(t.SpansTo, max(now, t.From))
	}
	for end = min(end, t.SpansTo); span.Start < end; span.Start += int64(span.Cycles) {
		span.Cycles = int32(min(end-span.Start, math.MaxInt32))
		t.Spans = append(t.Spans, span)
	}
}

// bin gives the overview's bin for a cycle, widening the bins until there is one.
func (r *Recorder) bin(cycle int64) int {
	o := &r.trace.Overview
	for (cycle-r.trace.From)>>r.shift >= OverviewBins {
		r.shift++
		o.Width *= 2
		for slot := range o.Slots {
			halve(&o.Slots[slot], func(sum, next *[NumStates]uint32) {
				for state, n := range next {
					sum[state] += n
				}
			})
		}
		halve(&o.Shared, func(sum, next *SharedBin) {
			sum.Passes += next.Passes
			sum.Replays += next.Replays
		})
	}
	return int((cycle - r.trace.From) >> r.shift)
}

func halve[T any](row *[]T, add func(sum, next *T)) {
	bins := *row
	for i := range bins {
		if i%2 == 0 {
			bins[i/2] = bins[i]
		} else {
			add(&bins[i/2], &bins[i])
		}
	}
	*row = bins[:(len(bins)+1)/2]
}

func grown[T any](row *[]T, last int) []T {
	if last >= len(*row) {
		*row = slices.Grow(*row, OverviewBins-len(*row))
		*row = append(*row, make([]T, last+1-len(*row))...)
	}
	return *row
}

// Shared records a turn on the banks.
func (r *Recorder) Shared(turn SharedAccess, access *arch.Access) {
	t := &r.trace
	if turn.Start+int64(turn.Cycles) <= t.From || turn.Start >= t.To {
		return
	}
	at := r.bin(max(turn.Start, t.From))
	bin := &grown(&t.Overview.Shared, at)[at]
	bin.Passes += uint32(turn.Passes - turn.Replays)
	bin.Replays += uint32(turn.Replays)
	if len(t.Shared) == maxShared || len(t.Patterns) == maxPatterns {
		t.SharedTo = min(t.SharedTo, turn.Start)
		return
	}
	pattern := tidy(access)
	index, known := r.patterns[pattern]
	if !known {
		index = int32(len(t.Patterns))
		r.patterns[pattern] = index
		t.Patterns = append(t.Patterns, pattern)
	}
	turn.Pattern = index
	t.Shared = append(t.Shared, turn)
}

// Sample offers an access as an example of what an instruction does.
func (r *Recorder) Sample(pc int32, now int64, access *arch.Access) {
	if now < r.trace.From || now >= r.trace.To || r.tries[pc] >= sampleTries {
		return
	}
	r.tries[pc]++
	samples := r.trace.Samples[pc]
	if pattern := tidy(access); !slices.Contains(samples, pattern) {
		r.trace.Samples[pc] = append(samples, pattern)
		if len(samples)+1 == maxSamples {
			r.tries[pc] = sampleTries
		}
	}
}

// tidy zeroes the addresses of idle lanes.
func tidy(access *arch.Access) arch.Access {
	tidied := *access
	for lane := range tidied.Addr {
		if access.Mask>>lane&1 == 0 {
			tidied.Addr[lane] = 0
		}
	}
	return tidied
}

// Block records a block that has ended.
func (r *Recorder) Block(b *Block) {
	t := &r.trace
	if b.End <= t.From || b.Start >= t.BlocksTo {
		return
	}
	if len(t.Blocks) == maxBlocks {
		t.BlocksTo = min(t.BlocksTo, b.End)
	}
	kept := *b
	kept.Warps = slices.Clone(b.Warps)
	t.Blocks = append(t.Blocks, kept)
}

// KeptOut records a stretch in which a block waited.
func (r *Recorder) KeptOut(stretch KeptOut) {
	if t := &r.trace; stretch.End > t.From && stretch.Start < t.BlocksTo {
		t.KeptOut = append(t.KeptOut, stretch)
	}
}

// Finish gives the trace of a launch that ended at a cycle.
func (r *Recorder) Finish(end int64) *Trace {
	t := r.trace
	t.To = max(min(t.To, end), t.From)
	t.SpansTo, t.SharedTo, t.BlocksTo = min(t.SpansTo, t.To), min(t.SharedTo, t.To), min(t.BlocksTo, t.To)
	kept := t.Spans[:0]
	for _, span := range t.Spans {
		if span.Start < t.SpansTo {
			span.Cycles = int32(min(int64(span.Cycles), t.SpansTo-span.Start))
			kept = append(kept, span)
		}
	}
	t.Spans = kept
	slices.SortStableFunc(t.Blocks, func(a, b Block) int { return int(a.Start - b.Start) })
	return &t
}
