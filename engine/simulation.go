package engine

import (
	"context"
	"math/bits"
	"runtime"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/engine/warm"
	"warplab/engine/warp"
)

// simulation is what timed and untimed launches have in common.
type simulation struct {
	Launch
	grid
	machine   *warp.Machine
	occupancy arch.Occupancy
	cores     []*warp.Core
	pool      *pool
	tallies   []*warp.Tally // by worker
	saved     *snapshot
	checker   *checker

	work, overhead int64
	// heavy says that the last step had enough work to share out. It decides
	// speed only.
	heavy      bool
	committing []*warp.Core
	printed    []byte
}

// grid counts the launch's blocks out and back.
type grid struct {
	blocks, started, ended int64
	order                  func(i int64) int64
}

func (g *grid) take() int64 {
	g.started++
	return g.order(g.started - 1)
}

// stepper moves a launch on, with or without timing.
type stepper interface {
	// step simulates one stretch or round, and commits it. It reports idle if
	// nothing could move.
	step(ctx context.Context) (idle bool, err error)
	// settled reports whether no block is about to start.
	settled() bool
	finish(run *profile.Run)
}

// heavyWork is the least work in a step that pays for waking other goroutines.
const heavyWork = 1000

// fewSMs is the most whose state is too small to be worth any care.
const fewSMs = 16

// newSimulation starts goroutines, which closing its pool ends.
func newSimulation(l Launch, occupancy arch.Occupancy, globals map[int]*Buffer) (*simulation, error) {
	s := &simulation{Launch: l, occupancy: occupancy, heavy: true}
	s.grid = grid{blocks: l.Grid.Count(), order: blockOrder(l.GPU, l.Grid.Count())}
	if s.Workers <= 0 {
		s.Workers = runtime.GOMAXPROCS(0)
	}
	s.Workers = min(s.Workers, s.usedSMs())
	var err error
	s.machine, err = warp.NewMachine(warp.Config{
		GPU: l.GPU, Program: l.Program, Grid: l.Grid, Block: l.Block, Args: l.Args, Dynamic: l.Shared,
		Globals: globals, Timed: l.Timing, Shards: 1 << bits.Len(uint(s.Workers-1)),
	})
	if err != nil {
		return nil, err
	}
	for range s.Workers {
		s.tallies = append(s.tallies, s.machine.NewTally())
	}
	s.pool = newPool(s.Workers)
	s.saved = newSnapshot(s.machine.Regions, s.pool)
	return s, nil
}

func (s *simulation) usedSMs() int { return int(min(int64(s.GPU.SMs), s.blocks)) }

// simulate runs the launch until every block has ended, or until stop says so.
func (s *simulation) simulate(ctx context.Context, how stepper, stop func() bool) error {
	watch, meter := deadlockWatch{simulation: s, at: firstProbe}, progressMeter{report: s.Progress}
	for s.ended < s.blocks && !stop() {
		idle, err := how.step(ctx)
		before := s.work
		s.gather()
		s.heavy = s.work-before >= heavyWork
		switch {
		case err != nil:
			return err
		case s.ended == s.blocks:
		case idle || watch.stuck(how):
			return s.deadlock()
		case s.work > s.MaxWork:
			return s.tooMuchWork()
		}
		if meter.update(s); before>>16 != s.work>>16 { // now and then
			warm.CheckCollector()
		}
	}
	return nil
}

// gather collects the cores' work and what they printed.
func (s *simulation) gather() {
	s.work = s.overhead
	for _, c := range s.cores {
		s.work += c.Work
		if len(s.printed) <= warp.MaxPrinted {
			s.printed = append(s.printed, c.Printed...)
		}
		c.Printed = c.Printed[:0]
	}
}

// commit makes the cores' writes visible to all. alongside runs for each shard too.
func (s *simulation) commit(alongside func(shard int)) {
	s.committing = s.committing[:0]
	for _, c := range s.cores {
		if c.Pending() {
			s.committing = append(s.committing, c)
		}
	}
	s.saved.beforeWrites(s.committing)
	s.checker.beforeCommit()
	s.pool.each(s.machine.Shards, s.heavy, func(_, shard int) {
		s.machine.CommitStores(s.committing, shard)
		alongside(shard)
	})
	s.checker.committed(s.machine.CommitDeferred(s.committing))
}

// gridGathered reports whether every block that is left waits at a grid sync.
func (s *simulation) gridGathered() bool {
	waiting := 0
	for _, c := range s.cores {
		if waiting += c.AtGridSync; c.AtGridSync < len(c.Blocks) {
			return false
		}
	}
	return waiting > 0 && s.started == s.blocks
}

func (s *simulation) tooMuchWork() error {
	var line ir.Line
	if hottest := s.hottest(); hottest >= 0 {
		line = s.machine.LineOf(hottest)
	}
	return ir.Errorf(ir.LimitExceeded, line,
		"the launch passed the limit of %d units of simulated work (about one for each warp instruction), with %d of %d blocks done. "+
			"If this line is not in an endless loop, try a smaller problem or raise the limit", s.MaxWork, s.ended, s.blocks)
}

// hottest is the branch that ran most often, or -1.
func (s *simulation) hottest() int32 {
	best, most := int32(-1), int64(0)
	for pc, runs := range warp.SumRuns(s.tallies) {
		if in := &s.Program.Code[pc]; in.Op == ir.OpBranch && int(in.Target) <= pc && runs.Warps > most {
			best, most = int32(pc), runs.Warps
		}
	}
	return best
}
