package engine

import (
	"fmt"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/warp"
)

// firstProbe is the work after which a launch is first probed for a deadlock.
const firstProbe = 2000

// deadlockWatch probes a launch now and then. A probe slows the launch down, so
// the gaps between them grow with the work done, and each has a bounded share.
type deadlockWatch struct {
	*simulation
	at      int64 // the work at which the next probe starts, or this one gives up
	probing bool
}

// stuck reports whether it is now proved that no warp can ever get further.
func (d *deadlockWatch) stuck(how stepper) bool {
	if !d.probing {
		if d.work >= d.at {
			d.machine.StartProbe(d.cores)
			d.probing, d.at = true, d.work+d.work/16+d.patience()
		}
		return false
	}
	verdict := d.machine.Verdict(d.cores)
	if verdict == warp.Stuck && how.settled() {
		return true
	}
	if verdict == warp.Alive || d.work >= d.at {
		d.machine.EndProbe()
		d.probing, d.at = false, d.work+d.work/2
	}
	return false
}

// patience is about the work in which every resident warp goes round a short
// loop a few times.
func (d *deadlockWatch) patience() int64 {
	const perWarp = 64
	return (d.started - d.ended) * int64(d.occupancy.WarpsPerBlock) * perWarp
}

func (s *simulation) deadlock() error {
	line, who := s.machine.WhoWaits(s.cores)
	return ir.Errorf(ir.Deadlock, line, "no thread can go on.%s%s", who, s.neverResident())
}

func (s *simulation) neverResident() string {
	left := s.blocks - s.started
	if left == 0 {
		return ""
	}
	const mostNamed = 6
	var blocks []int64
	for i := range min(left, mostNamed) {
		blocks = append(blocks, s.order(s.started+i))
	}
	slices.Sort(blocks)
	names := warp.Commas(blocks)
	if left > mostNamed {
		names += fmt.Sprintf(" and %d more", left-mostNamed)
	}
	return fmt.Sprintf("\n  %d of %d blocks never became resident (%s): the GPU holds %d at once, %d on each of %d SMs, limited by %v, and a block leaves only when it ends",
		left, s.blocks, names, s.occupancy.Blocks*s.GPU.SMs, s.occupancy.Blocks, s.GPU.SMs, s.occupancy.Limiter)
}
