package engine

import (
	"cmp"
	"slices"

	"warplab/engine/memory"
	"warplab/engine/sm"
)

// dispatcher hands out the grid's blocks, one at a time and at a limited rate,
// going round the SMs that may have room.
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
	// departures are in order of time, and all later than the last stretch.
	departures []departure
	heard int64
}

type departure struct {
	sm.Departure
	from *sm.SM
	heard int64 // settles ties
}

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
	if len(d.departures) > 0 {
		cycle = min(cycle, d.departures[0].At)
	}
	return cycle
}

// run acts on everything that happens before a cycle.
func (d *dispatcher) run(to int64) {
	known := len(d.departures)
	for _, s := range d.sms {
		for _, gone := range s.Departures {
			d.departures = append(d.departures, departure{gone, s, d.heard})
			d.heard++
		}
		s.Departures = s.Departures[:0]
	}
	if len(d.departures) > known {
		slices.SortFunc(d.departures, func(a, b departure) int { return int(cmp.Or(a.At-b.At, a.heard-b.heard)) })
	}
	for now := d.next(); now < to; now = d.next() {
		if len(d.departures) == 0 || d.departures[0].At > now {
			d.dispatch(now)
			continue
		}
		gone := d.departures[0]
		d.departures = d.departures[1:]
		blocks := gone.from.Blocks()
		if gone.from.Depart(gone.Departure) {
			// SMs come in pairs, and the dispatcher looks at both. So it can find
			// room that exited warps have left on an SM where no block has ended.
			d.look(gone.from, now)
			if twin := gone.from.Core.SM ^ 1; twin < len(d.sms) {
				d.look(d.sms[twin], now)
			}
		}
		d.ended += int64(blocks - gone.from.Blocks())
	}
}

// look puts an SM in line for a block, or notes what it lacks.
func (d *dispatcher) look(s *sm.SM, now int64) {
	if d.started == d.blocks || d.isOpen[s.Core.SM] {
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
	s.Admit(d.take(), now)
	d.free += d.interval
	if d.look(s, now); d.started == d.blocks {
		d.open = nil
		for _, s := range d.sms {
			s.LetIn(now)
		}
	}
}
