package warp

import (
	"fmt"
	"math/bits"
	"strings"

	"warplab/engine/arch"
	"warplab/engine/ir"
)

// waiters are the threads that wait at one instruction for one reason.
type waiters struct {
	pc      int32
	why     string
	threads int
	first   string
}

// WhoWaits describes a deadlock, a sentence for each place at which threads
// wait, and gives the line that is most to blame.
func (m *Machine) WhoWaits(cores []*Core) (ir.Line, string) {
	var spinning, blocked []waiters
	for _, c := range cores {
		for _, b := range c.Blocks {
			for _, w := range b.Warps {
				if w != nil {
					m.listWaiters(w, &spinning, &blocked)
				}
			}
		}
	}
	all := append(spinning, blocked...) //nolint:gocritic // spinning is not used again
	if len(all) == 0 {
		return ir.Line{}, ""
	}
	const mostListed = 8
	var text strings.Builder
	for _, group := range all[:min(len(all), mostListed)] {
		line, who := m.LineOf(group.pc), group.first
		if group.threads > 1 {
			who += fmt.Sprintf(" and %d more", group.threads-1)
		}
		fmt.Fprintf(&text, "\n  %s: %s, at line %d: %s", who, group.why, line.Number, strings.TrimSpace(line.Text))
	}
	return m.LineOf(all[0].pc), text.String()
}

func (m *Machine) listWaiters(w *Warp, spinning, blocked *[]waiters) {
	note := func(list *[]waiters, pc int32, mask uint32, why string) {
		for i := range *list {
			if group := &(*list)[i]; m.ops[group.pc].Line == m.ops[pc].Line && group.why == why {
				group.threads += bits.OnesCount32(mask)
				return
			}
		}
		first := m.Thread(w.Block.Index, w.Index*arch.WarpSize+bits.TrailingZeros32(mask))
		*list = append(*list, waiters{pc, why, bits.OnesCount32(mask), first})
	}
	paths := w.stack
	if !w.AtBarrier {
		paths = append([]path{{pc: w.PC, mask: w.Mask}}, paths...)
	}
	spins := w.spins(m.probe.number)
	for i, p := range paths {
		inLoop := spins && m.ops[p.pc].nest != nil
		switch {
		case inLoop && (i == 0 || p.state == gaveWay || m.GPU.IndependentLanes() && p.state == runnable):
			if watched := w.cycle.watching - 1; watched >= 0 {
				note(spinning, watched, p.mask, "spinning on "+m.ops[watched].Space.String()+" memory that nothing left will change")
			} else {
				note(spinning, w.cycle.found.last, p.mask, "in a loop whose condition can never change")
			}
		case p.state == atBarrier && m.ops[p.pc].Op == ir.OpGridSync:
			note(blocked, p.pc, p.mask, "waiting for the rest of the grid")
		case p.state == atBarrier:
			note(blocked, p.pc, p.mask, "waiting at a barrier for the rest of the block")
		case p.state == atCollective:
			note(blocked, p.pc, p.mask, "waiting for the other lanes in the mask")
		case m.GPU.IndependentLanes():
			note(blocked, p.pc, p.mask, "waiting for the other lanes of the warp")
		default:
			note(blocked, p.pc, p.mask, "waiting for the other lanes of the warp, which before CC 7.0 never give way")
		}
	}
}
