package engine

import (
	"slices"

	"warplab/engine/memory"
	"warplab/engine/sm"
)

// dispatcher hands out the grid's blocks, one at a time and at a limited rate,
// going round the SMs that may have room. The first wave is handed out before the
// SMs start, and so takes no time.
//
// It decides for a stretch after the SMs have run it. That is soon enough,
// since a block starts no less than a stretch after its dispatch.
type dispatcher struct {
	*grid
	sms      []*sm.SM
	interval int64 // ticks between blocks
	free     int64 // the tick from which the next one can go
	open     []*sm.SM
	isOpen   []bool
	// looks are the times at which an SM may have room again, in order. Each is
	// its cycle times maxSMs, plus the SM.
	looks []int64
}

const maxSMs = 1 << 10

func newDispatcher(g *grid, sms []*sm.SM, rate int) *dispatcher {
	d := &dispatcher{grid: g, sms: sms, interval: 100 * memory.TicksPerCycle / int64(rate), isOpen: make([]bool, len(sms))}
	for _, s := range sms {
		d.look(s, 0)
	}
	return d
}

// next is the first cycle at which the dispatcher has something to do.
func (d *dispatcher) next() (cycle int64) {
	cycle = sm.Never
	if len(d.open) > 0 {
		cycle = d.free >> memory.TickBits
	}
	if len(d.looks) > 0 {
		cycle = min(cycle, d.looks[0]/maxSMs)
	}
	return cycle
}

// run acts on everything that happens before a cycle.
func (d *dispatcher) run(to int64) {
	for i, s := range d.sms {
		for _, at := range s.Looks {
			d.looks = append(d.looks, at*maxSMs+int64(i))
		}
		s.Looks = s.Looks[:0]
	}
	slices.Sort(d.looks)
	for now := d.next(); now < to; now = d.next() {
		if len(d.looks) == 0 || d.looks[0]/maxSMs > now {
			d.dispatch(now)
			continue
		}
		// SMs come in pairs, and the dispatcher looks at both. So it can find
		// room that exited warps have left on an SM where no block has ended.
		i := int(d.looks[0] % maxSMs)
		d.looks = d.looks[1:]
		if d.look(d.sms[i], now); i^1 < len(d.sms) {
			d.look(d.sms[i^1], now)
		}
	}
}

// look puts an SM in line for a block, or notes what it lacks.
func (d *dispatcher) look(s *sm.SM, now int64) {
	if d.ended += s.TakeBack(now); d.started == d.blocks || d.isOpen[s.Core.SM] {
		return
	}
	if resource, lacks := s.Lacks(); lacks {
		s.KeepOut(resource, now)
		return
	}
	s.LetIn(now)
	d.open, d.isOpen[s.Core.SM] = append(d.open, s), true
	d.free = max(d.free, now<<memory.TickBits)
}

func (d *dispatcher) dispatch(now int64) {
	s := d.open[0]
	d.open, d.isOpen[s.Core.SM] = d.open[1:], false
	d.ended += s.TakeBack(now)
	s.Admit(d.take(), now)
	if now > 0 {
		d.free += d.interval
	}
	if d.look(s, now); d.started == d.blocks {
		d.open = nil
		for _, s := range d.sms {
			s.LetIn(now)
		}
	}
}
