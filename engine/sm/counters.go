package sm

import (
	"slices"

	"warplab/engine/ir"
	"warplab/engine/profile"
)

// From CC 5.0 the scoreboard does not know registers. It is a few counters, and
// the compiler gives each load one of them. An instruction waits until a counter
// is back at 0, and so for every load that shares it with the one that it needs.

// counter is the loads in flight that share one.
type counter struct {
	loads    []*op
	firstUse int // the op that waits for it
}

// shareCounters makes the first reader of a load wait for the others on its counter.
// Loads with the same first reader share one. A load that finds none free joins
// the one that will be waited for last.
func (m *Model) shareCounters() {
	var busy []counter
	for i := 0; i < len(m.ops) && m.gpu.LoadCounters > 0; i++ {
		o := &m.ops[i]
		busy = slices.DeleteFunc(busy, func(c counter) bool {
			if c.firstUse == i && len(c.loads) > 1 && !o.free {
				for _, load := range c.loads {
					o.alsoRead(load.write, m.idle())
				}
			}
			return c.firstUse <= i
		})
		if o.Op == ir.OpBranch {
			busy = busy[:0]
		}
		if o.free || o.stall != profile.LongScoreboard || len(o.writes) == 0 {
			continue
		}
		use := m.firstUse(i)
		if same := slices.IndexFunc(busy, func(c counter) bool { return c.firstUse == use }); same >= 0 {
			busy[same].loads = append(busy[same].loads, o)
			continue
		}
		if len(busy) < m.gpu.LoadCounters {
			busy = append(busy, counter{[]*op{o}, use})
			continue
		}
		last := &busy[0]
		for j := range busy {
			if busy[j].firstUse > last.firstUse {
				last = &busy[j]
			}
		}
		last.loads, last.firstUse = append(last.loads, o), min(last.firstUse, use)
	}
}

// firstUse is the first op that reads a load's result, or else the next branch.
func (m *Model) firstUse(load int) int {
	const farthest = 512
	end := min(load+farthest, len(m.ops))
	for i := load + 1; i < end; i++ {
		o := &m.ops[i]
		reads := func(entry int32) bool {
			return slices.Contains(o.reads[:], entry) || slices.Contains(o.moreReads, entry)
		}
		if o.Op == ir.OpBranch || !o.free && slices.ContainsFunc(m.ops[load].writes, reads) {
			return i
		}
	}
	return end
}

func (m *Model) idle() int32 { return int32(m.machine.Program.Slots) + neverWritten }

func (o *op) alsoRead(entry, idle int32) {
	switch spare := slices.Index(o.reads[:], idle); {
	case slices.Contains(o.reads[:], entry):
	case spare >= 0:
		o.reads[spare] = entry
	default:
		o.moreReads, o.wide = append(slices.Clip(o.moreReads), entry), true
	}
}
