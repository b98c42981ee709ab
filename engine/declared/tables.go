package declared

import (
	"encoding/binary"
	"fmt"
	"slices"

	"warplab/engine/ir"
)

// idle marks, in a table of addresses, a thread that makes no access.
const idle = 1<<32 - 1

// table is a Number worked out: counts, or byte addresses.
type table struct {
	// start is the place of its first entry among all tables, or -1 if every
	// entry is most. Entries are ordered by block, then turn, then thread.
	start         int
	blocks, turns int // 1 where the Number does not depend on them
	most          int64
	someIdle      bool
}

func (t *table) constant() bool { return t.start < 0 }

// node is a step with its Number worked out.
type node struct {
	*Step
	table
	body []node
}

// tabulator works out the Numbers of a block.
type tabulator struct {
	*Block
	blocks int
	data   []byte // all tables, as little-endian uint32
	calls  int64
	steps  int
	reach  map[string]int64 // the bytes of each space that the steps need
}

func (tb *tabulator) entry(t *table, thread, block, turn int) int64 {
	if t.constant() {
		return t.most
	}
	at := t.start + (block%t.blocks*t.turns+turn)*tb.Threads + thread
	return int64(binary.LittleEndian.Uint32(tb.data[4*at:]))
}

// turnsOf is the most turns that a thread takes in a loop; 1 outside any.
func (tb *tabulator) turnsOf(loop *table, thread, block int) (most int) {
	if loop == nil {
		return 1
	}
	for outer := range loop.turns {
		most = max(most, int(tb.entry(loop, thread, block, outer)))
	}
	return most
}

func (tb *tabulator) nodes(steps []Step, loop *table, depth int) ([]node, error) {
	nodes := make([]node, len(steps))
	for i := range steps {
		n := &nodes[i]
		n.Step = &steps[i]
		if tb.steps++; tb.steps > MaxSteps || depth > MaxDepth {
			return nil, ir.Errorf(ir.LimitExceeded, n.Line, "a block may have at most %d steps, in loops at most %d deep; use repeat for steps that recur", MaxSteps, MaxDepth)
		}
		var err error
		if n.table, err = tb.tabulate(n.Step, loop); err != nil {
			return nil, err
		}
		if n.Kind == Repeat && n.most > 0 {
			if n.body, err = tb.nodes(n.Body, &n.table, depth+1); err != nil {
				return nil, err
			}
		}
	}
	return nodes, nil
}

func (tb *tabulator) tabulate(s *Step, loop *table) (t table, err error) {
	t = table{start: -1, blocks: 1, turns: 1}
	if s.Number.At == nil {
		t.most, err = tb.convert(s, s.Number.Constant, nil)
		return t, err
	}
	if s.Number.Arity >= 2 {
		t.blocks = tb.blocks
	}
	if s.Number.Arity >= 3 && loop != nil {
		t.turns = int(loop.most)
	}
	entries := float64(tb.Threads) * float64(t.blocks) * float64(t.turns)
	if entries > float64(MaxTableEntries-tb.calls) {
		return t, ir.Errorf(ir.LimitExceeded, s.Line,
			"this %s's function would be called for %d threads x %d blocks x %d turns, and a block's functions may be called %d times in all; "+
				"leave out the arguments that it does not use, or run fewer blocks", s.Kind, tb.Threads, t.blocks, t.turns, MaxTableEntries)
	}
	tb.calls += int64(entries)
	t.start = len(tb.data) / 4
	tb.data = slices.Grow(tb.data, 4*int(entries))[:len(tb.data)+4*int(entries)]
	same, err := tb.fill(s, &t, loop)
	if same {
		tb.data, t = tb.data[:4*t.start], table{start: -1, blocks: 1, turns: 1, most: t.most}
	}
	return t, err
}

// fill calls the step's function for every entry that a thread will read, and
// reports whether the answers were all one.
func (tb *tabulator) fill(s *Step, t *table, loop *table) (same bool, err error) {
	least := int64(idle)
	for block := range t.blocks {
		for thread := range tb.Threads {
			turns := 1
			if s.Number.Arity >= 3 {
				turns = tb.turnsOf(loop, thread, block)
			}
			for turn := range t.turns {
				value, active := int64(0), false
				if turn < turns {
					value, active = s.Number.At(thread, block, turn)
				}
				if active || s.Kind > Store { // an idle thread's count is 0
					if value, err = tb.convert(s, value, &[3]int{thread, block, turn}); err != nil {
						return false, err
					}
					least, t.most = min(least, value), max(t.most, value)
				} else {
					value, t.someIdle = idle, true
				}
				binary.LittleEndian.PutUint32(tb.data[4*(t.start+(block*t.turns+turn)*tb.Threads+thread):], uint32(value))
			}
		}
	}
	return least == t.most && !t.someIdle, nil
}

// convert checks a count, or turns an element index into an address.
func (tb *tabulator) convert(s *Step, value int64, who *[3]int) (int64, error) {
	if s.Kind > Store {
		if value < 0 || value > maxCount {
			return 0, ir.Errorf(ir.LaunchError, s.Line, "the count of %s is %d%s, and must be from 0 to %d", s.Kind, value, describe(s, who), maxCount)
		}
		return value, nil
	}
	size := tb.size(s.Space)
	if elements := size / int64(s.Bytes); value < 0 || value >= elements {
		return 0, ir.Errorf(ir.OutOfBounds, s.Line, "%s index %d%s is outside %s memory, whose %d bytes hold %d elements of %d bytes",
			s.Kind, value, describe(s, who), s.Space, size, elements, s.Bytes)
	}
	address := value * int64(s.Bytes)
	if end := address + int64(s.Bytes); end > tb.reach[s.Space] {
		tb.reach[s.Space] = end
	}
	return address, nil
}

func (tb *tabulator) size(space string) int64 {
	switch {
	case space == "constant":
		return constantBytes
	case space == "shared" && tb.Shared != SharedAsNeeded:
		return int64(tb.Shared)
	}
	return globalBytes
}

func describe(s *Step, who *[3]int) (text string) {
	if who == nil {
		return ""
	}
	for i, words := range []string{" for thread %d", " of block %d", " in turn %d"}[:max(s.Number.Arity, 1)] {
		text += fmt.Sprintf(words, who[i])
	}
	return text
}
