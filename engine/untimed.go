package engine

import (
	"context"

	"warplab/engine/profile"
	"warplab/engine/warp"
)

// untimed computes a launch's results and counts, in rounds. An SM holds as many
// blocks as it could with timing, so that a grid that needs more still deadlocks.
type untimed struct {
	*simulation
	sms []untimedSM
}

type untimedSM struct {
	*warp.Core
	waiting []int64 // blocks that it holds and has not begun
	summary profile.SM
	moved   bool
}

const (
	// roundInstructions is the most that a warp runs in a round, so that one
	// that spins lets the others, and the commit, have their turn.
	roundInstructions = 1024
	// roundWork bounds an SM's round, as far as each warp gets one turn.
	roundWork = 32 * 1024
)

func newUntimed(s *simulation) *untimed {
	u := &untimed{simulation: s, sms: make([]untimedSM, s.usedSMs())}
	for i := range u.sms {
		u.sms[i].Core = s.machine.NewCore(i)
		s.cores = append(s.cores, u.sms[i].Core)
	}
	return u
}

func (u *untimed) step(ctx context.Context) (idle bool, err error) {
	u.deal()
	u.overhead += int64(len(u.sms)) / 4
	u.pool.each(len(u.sms), u.heavy, func(worker, i int) { u.sms[i].round(ctx, u.tallies[worker]) })
	if err := ctx.Err(); err != nil {
		return false, err
	}
	idle, u.ended = true, u.started
	for i := range u.sms {
		s := &u.sms[i]
		if s.Err != nil {
			return false, s.Err
		}
		idle = idle && !s.moved
		u.ended -= int64(len(s.Blocks))
	}
	u.commit(func(int) {})
	u.pool.each(len(u.committing), u.heavy, func(_, i int) { u.committing[i].Settle() })
	if u.gridGathered() {
		for _, c := range u.cores {
			c.PassGridSync()
		}
	}
	return idle, nil
}

// deal goes round the SMs with blocks until they are full.
func (u *untimed) deal() {
	for dealt := true; dealt; {
		dealt = false
		for i := range u.sms {
			s := &u.sms[i]
			if held := len(s.Blocks) + len(s.waiting); u.started < u.blocks && u.hasRoom(s) {
				s.waiting, dealt = append(s.waiting, u.take()), true
				s.summary.Blocks++
				s.summary.PeakBlocks = max(s.summary.PeakBlocks, held+1)
			}
		}
	}
}

// hasRoom reports whether an SM can take another block. With release by warp,
// exited warps may have made room for more than the launch's occupancy.
func (u *untimed) hasRoom(s *untimedSM) bool {
	g, fit, held := u.GPU, u.occupancy, len(s.Blocks)+len(s.waiting)
	if held < fit.Blocks {
		return true
	}
	// If room is looked for only when a block ends, one must have.
	if g.Release != "warp" || g.Refill == "block" && s.summary.Blocks == int64(held) {
		return false
	}
	warps := (len(s.waiting) + 1) * fit.WarpsPerBlock
	for _, b := range s.Blocks {
		warps += b.Alive
	}
	return warps <= fit.Warps && held < g.MaxBlocks && (held+1)*fit.SharedBytes <= g.CarveOut(fit)
}

// round gives each block a turn. A block begins only when its turn comes, so
// one that ends within it hands its registers, still cached, to the next.
func (s *untimedSM) round(ctx context.Context, tally *warp.Tally) {
	s.Tally, s.moved = tally, false
	s.Now += roundInstructions
	for i := 0; i < len(s.Blocks) && s.Err == nil && ctx.Err() == nil; {
		if b := s.Blocks[i]; !s.turn(b) {
			i++
		}
	}
	for _, index := range s.waiting {
		if s.Err != nil || ctx.Err() != nil {
			return
		}
		b := s.StartBlock(index)
		for i := range b.Warps {
			s.StartWarp(b, i, (len(s.Blocks)-1)*len(b.Warps)+i)
		}
		s.turn(b)
	}
	s.waiting = s.waiting[:0]
}

// turn runs a block's warps for as long as barriers keep letting them through,
// and reports whether the block ended.
func (s *untimedSM) turn(b *warp.Block) (ended bool) {
	for limit := s.Work + roundWork; ; {
		s.Released = s.Released[:0]
		for _, w := range b.Warps {
			if w != nil && s.Err == nil && s.RunAlone(w, roundInstructions) {
				s.moved = true
			}
		}
		if b.Alive == 0 || len(s.Released) == 0 || s.Work > limit || s.Full() {
			return b.Alive == 0
		}
	}
}

func (u *untimed) settled() bool {
	for i := range u.sms {
		if u.started < u.blocks && u.hasRoom(&u.sms[i]) {
			return false
		}
	}
	return true
}

func (u *untimed) finish(run *profile.Run) {
	for i := range u.sms {
		run.SMs = append(run.SMs, u.sms[i].summary)
	}
}
