package passes

import (
	"cmp"
	"slices"

	"warplab/engine/ir"
)

// Places in the code are numbered in order. Each instruction has two, where it reads
// and where it writes, and so do the start and the end of each block.

// span is the places from one up to, but not including, another.
type span struct{ from, to int32 }

// life is where a register holds a value that may still be read: disjoint spans, in order.
type life []span

// lives holds the life of every register.
type lives struct {
	of     []life
	starts []int32 // by block, with one more for the end
}

// placeOf is where the i-th instruction of b reads.
func (l lives) placeOf(b *block, i int) int32 { return l.starts[b.index] + 2 + 2*int32(i) }

// touch is a read or a write of a register.
type touch struct {
	register, block, place int32
	write                  bool
}

// findLives looks at each block's code and phis, leaving out instructions with the given flags.
func (f *function) findLives(ignore ir.Flags) lives {
	l := lives{of: make([]life, len(f.classes)), starts: make([]int32, len(f.blocks)+1)}
	const usualTouches = 4 // of a register
	touches := make([]touch, 0, usualTouches*len(f.classes))
	for i, b := range f.blocks {
		l.starts[i+1] = l.placeOf(b, len(b.code)+1)
		note := func(o ir.Operand, place int32, write bool) {
			if o.Kind == ir.KindReg {
				touches = append(touches, touch{o.Index, int32(i), place, write})
			}
		}
		for _, phi := range b.phis {
			note(phi.register(), l.starts[i], true)
		}
		for j := range b.code {
			if in := &b.code[j]; !in.Is(ignore) {
				eachRead(in, func(o *ir.Operand) { note(*o, l.placeOf(b, j), false) })
				for _, d := range in.Dst {
					note(d, l.placeOf(b, j)+1, true)
				}
			}
		}
		note(b.test, l.starts[i+1]-1, false)
		for _, s := range b.succs {
			for _, phi := range s.phis {
				note(phi.along(b).register(), l.starts[i+1]-1, false)
			}
		}
	}
	touches = byRegister(touches, len(f.classes))
	t := tracer{function: f, starts: l.starts, marks: make([]blockMarks, len(f.blocks))}
	for len(touches) > 0 {
		n := 1
		for n < len(touches) && touches[n].register == touches[0].register {
			n++
		}
		l.of[touches[0].register], touches = t.trace(touches[:n]), touches[n:]
	}
	return l
}

func eachRead(in *ir.Instr, visit func(*ir.Operand)) {
	for i := range in.Src {
		visit(&in.Src[i])
	}
	visit(&in.Guard)
}

// byRegister is a stable counting sort.
func byRegister(touches []touch, registers int) []touch {
	next := make([]int32, registers+1)
	for _, t := range touches {
		next[t.register+1]++
	}
	for r := range registers {
		next[r+1] += next[r]
	}
	sorted := make([]touch, len(touches))
	for _, t := range touches {
		sorted[next[t.register]] = t
		next[t.register]++
	}
	return sorted
}

// tracer follows each read back to the writes that reach it.
type tracer struct {
	*function
	starts []int32
	marks  []blockMarks
	spans  life
}

// blockMarks holds register+1 in the fields that are true of the register being traced.
type blockMarks struct {
	written, leaves int32
	lastWrite       int32
}

func (t *tracer) trace(touches []touch) life {
	stamp, spans := touches[0].register+1, t.spans[:0]
	var entered []*block
	for i, touch := range touches {
		switch {
		case touch.write:
			t.marks[touch.block].written, t.marks[touch.block].lastWrite = stamp, touch.place
			spans = append(spans, span{touch.place, touch.place + 1})
		case i > 0 && touches[i-1].block == touch.block:
			spans[len(spans)-1].to = touch.place + 1
		default:
			spans, entered = append(spans, span{t.starts[touch.block], touch.place + 1}), append(entered, t.blocks[touch.block])
		}
	}
	for len(entered) > 0 {
		b := entered[len(entered)-1]
		entered = entered[:len(entered)-1]
		for _, p := range b.preds {
			switch m := &t.marks[p.index]; {
			case m.leaves == stamp:
			case m.written == stamp:
				m.leaves, spans = stamp, append(spans, span{m.lastWrite, t.starts[p.index+1]})
			default:
				m.leaves, spans, entered = stamp, append(spans, span{t.starts[p.index], t.starts[p.index+1]}), append(entered, p)
			}
		}
	}
	t.spans = spans
	return slices.Clone(spans.normalised())
}

// normalised sorts spans and joins those that touch, in place.
func (l life) normalised() life {
	slices.SortFunc(l, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := l[:0]
	for _, s := range l {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// meets reports whether l includes any place of s.
func (l life) meets(s span) bool {
	i, _ := slices.BinarySearchFunc(l, s.from, func(x span, from int32) int { return cmp.Compare(x.to-1, from) })
	return i < len(l) && l[i].from < s.to
}

func (l life) overlaps(m life) bool {
	if len(l) < len(m) {
		l, m = m, l
	}
	return slices.ContainsFunc(m, l.meets)
}

// peaks gives the places at which the set of live registers is about to shrink after growing.
// Every other place's set is part of one of theirs.
func (l lives) peaks() []int32 {
	const starts, ends = 1, 2
	events := make([]uint8, l.starts[len(l.starts)-1]+1)
	for _, life := range l.of {
		for _, s := range life {
			events[s.from] |= starts
			events[s.to-1] |= ends
		}
	}
	var peaks []int32
	grown := false
	for place, event := range events {
		if grown = grown || event&starts != 0; grown && event&ends != 0 {
			peaks, grown = append(peaks, int32(place)), false
		}
	}
	return peaks
}
