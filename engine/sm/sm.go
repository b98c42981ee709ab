// Package sm models when a streaming multiprocessor's warps issue.
//
// After each issue the SM works out, once, when that warp will next be ready,
// and the warp sleeps until that cycle; cycles in which nothing can issue are
// skipped. An SM runs alone for a stretch that is shorter than a trip to L2, so
// that nothing another SM does can reach it in that time. It learns the fate of
// its requests between stretches.
package sm

import (
	"math"

	"warplab/engine/arch"
	"warplab/engine/lanes"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// MaxStretch is the most cycles that Run can take at once.
const MaxStretch = lanes.Late

const maxSchedulers = 4

// Never is later than any cycle.
const Never = math.MaxInt64

// SM is one streaming multiprocessor.
type SM struct {
	*Model
	Core     *warp.Core
	Recorder *profile.Recorder // nil unless this SM is traced
	// Next is the first cycle at which Run has something to do.
	Next int64
	// Failure is why the SM stopped, at cycle Core.Now.
	Failure error

	from, to int64 // the stretch
	// board has the times of the ready warps by rank, counted from the stretch's start.
	board lanes.Board
	ranking
	history *history // nil unless this SM is traced

	schedulers  [maxSchedulers]scheduler
	slots       []slot
	slotsUsed   int                // one more than the highest so far
	scoreboards []stamp            // the slots', in one piece
	counters    []profile.Counters // of the goroutine that is running the SM
	turns       []turns            // likewise

	Summary profile.SM
	residency
	memoryPipes
	barrierFree int64 // when the barrier unit can count the next warp in
	cached      []chunk
	codeMisses  int
}

// slot is the timing of the warp in one warp slot.
type slot struct {
	op *op // that issues next
	// clock is the first cycle that is not yet accounted for. While the warp
	// waits to issue, that is when it became ready.
	clock       int64
	bit         warpSet
	issued      int64
	rank, gates uint8 // its places on the board
	awaits      bool  // a result that comes at the commit
	chunk       int32 // of code, that the warp is in
	warp        *warp.Warp
	home        *scheduler
	scoreboard  []stamp

	index          int32
	age, lastIssue int64
	inFlight       int // accesses that wait for L2's answer
	// memoryDone is when its shared accesses have left the pipe, storesSent when
	// its stores have left the SM, and storesDone when L2 has confirmed them.
	memoryDone, storesSent, storesDone int64
	missesDone                         int64 // when its last load that missed L1 has its data
	storeRead                          stamp // when its last store has read its registers
	resident                           *resident
}

// New makes an idle SM.
func New(model *Model, index int) *SM {
	g := model.gpu
	s := &SM{
		Model: model, Core: model.machine.NewCore(index), Next: Never,
		slots: make([]slot, g.MaxWarps), cached: make([]chunk, model.chunks),
	}
	for i := range s.schedulers {
		if s.schedulers[i].index = i; !model.sharedPool {
			s.schedulers[i].gates = uint8(i * maxGates)
		}
	}
	for i := range s.slots {
		s.slots[i] = slot{index: int32(i), home: &s.schedulers[i%g.Schedulers]}
		s.slots[i].home.slots |= 1 << i
	}
	s.Core.Expect(int(min(int64(g.MaxWarps), (model.machine.Grid.Count()+int64(g.SMs)-1)/int64(g.SMs)*int64(model.occupancy.WarpsPerBlock), int64(model.occupancy.Warps))))
	s.residency = newResidency(model)
	s.outbox = make([][]memory.Packet, model.machine.Shards)
	return s
}

// Run simulates the cycles from up to to.
func (s *SM) Run(from, to int64, tally *Tally) {
	s.warmUp(to)
	s.use(tally)
	s.from, s.to, s.Core.Now, s.board.Last = from, to, from, uint8(to-from-1)
	s.makeRoom(len(s.starting))
	s.board.Clear()
	for rest := s.waiting; rest != 0; rest &= rest - 1 {
		s.post(s.byRank[rest.oldest()])
	}
	s.startWarps()
	s.postGates()
	if s.history != nil {
		clear(s.history.cycles[:])
	}
	s.schedule()

	s.Next = Never
	for rest := s.waiting; rest != 0; rest &= rest - 1 {
		sl := s.byRank[rest.oldest()]
		if sl.clock < to {
			if s.history != nil {
				s.recordWaiting(sl, to)
			}
			s.turns[sl.op.index].add(0, to-sl.clock, &s.board.Offers[sl.rank%64])
			sl.clock = to
		}
		s.Next = min(s.Next, sl.clock)
	}
	s.from = to
}

func (s *SM) use(tally *Tally) {
	s.Core.Tally, s.counters, s.turns = tally.Tally, tally.Counters, tally.turns
}

// await has a warp wait for its turn, from its clock on.
func (s *SM) await(sl *slot) {
	s.waiting, s.Next = s.waiting|sl.bit, min(s.Next, sl.clock)
	s.post(sl)
}

func (s *SM) post(sl *slot) {
	s.board.Ready[sl.rank%64], s.board.Gate[sl.rank%64] = s.onBoard(sl.clock), sl.gates|uint8(sl.op.gate)
}

// Finish closes the SM's accounts at the launch's end. After a deadlock that
// includes the warps and blocks that never ended.
func (s *SM) Finish(end int64, tally *Tally) {
	s.use(tally)
	s.abandon(end)
	for unit := range arch.NumUnits {
		var ticks int64
		for i := range s.schedulers {
			ticks += s.schedulers[i].units[unit].busy
		}
		s.Summary.UnitCycles[unit] = ticks / int64(s.gpu.Schedulers) >> memory.TickBits
	}
	s.Summary.UnitCycles[arch.UnitMemory] = s.pipe.busy >> memory.TickBits
}
