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
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// A stretch is run in frames of 64 cycles, so that one word can say in which of
// a frame's cycles something holds.
const frameCycles = 64

// MaxStretch is the most cycles that Run can take at once.
const MaxStretch = 4 * frameCycles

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

	schedulers  []scheduler
	slots       []slot
	scoreboards []stamp            // the slots', in one piece
	counters    []profile.Counters // of the goroutine that is running the SM

	from, to, frame int64 // the stretch, and the start of the frame
	ranking
	wheel [MaxStretch]warpSet // by the cycle of this stretch at which they wake
	due   [MaxStretch / frameCycles]uint64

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
	clock      int64
	bit        warpSet
	scoreboard []stamp
	warp       *warp.Warp
	chunk      int32 // of code, that the warp is in
	index      int32

	home                   *scheduler
	age, issued, lastIssue int64
	inFlight               int // accesses that wait for L2's answer
	// memoryDone is when its shared accesses have left the pipe, storesSent when
	// its stores have left the SM, and storesDone when L2 has confirmed them.
	memoryDone, storesSent, storesDone int64
	missesDone                         int64 // when its last load that missed L1 has its data
	resident                           *resident
}

// New makes an idle SM.
func New(model *Model, index int) *SM {
	g := model.gpu
	s := &SM{
		Model: model, Core: model.machine.NewCore(index), Next: Never,
		schedulers: make([]scheduler, g.Schedulers), slots: make([]slot, g.MaxWarps), cached: make([]chunk, model.chunks),
	}
	for i := range s.schedulers {
		s.schedulers[i].index = i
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

// Trace makes the SM record a window.
func (s *SM) Trace(window profile.Window) { s.Recorder = profile.NewRecorder(window, len(s.slots)) }

// Run simulates the cycles from up to to.
func (s *SM) Run(from, to int64, tally *warp.Tally) {
	s.warmUp(to)
	s.use(tally)
	s.from, s.to, s.Next, s.Core.Now = from, to, Never, from
	s.makeRoom(len(s.starting))
	sleepers := s.asleep
	for s.asleep = 0; sleepers != 0; sleepers &= sleepers - 1 {
		s.sleep(s.byRank[sleepers.oldest()])
	}
	s.startWarps()
	for frame := range s.due {
		if s.frame = from + int64(frame)*frameCycles; s.frame < to && uint64(s.ready)|s.due[frame] != 0 {
			s.runFrame(frame, uint(min(to-s.frame, frameCycles)))
		}
	}
	if s.ready != 0 {
		s.Next = to
	}
}

func (s *SM) use(tally *warp.Tally) { s.Core.Tally, s.counters = tally, tally.Counters }

// runFrame simulates a frame's first n cycles.
func (s *SM) runFrame(frame int, n uint) {
	for i := range s.schedulers {
		s.schedulers[i].startFrame(s.frame, s.usedGates)
	}
	wheel := s.wheel[frame*frameCycles:][:frameCycles]
	for at := uint(0); at < n && s.Failure == nil; at++ {
		s.ready |= wheel[at%frameCycles]
		wheel[at%frameCycles] = 0
		s.Core.Now = s.frame + int64(at)
		// Unless the next cycle may see an issue too, go to the one before a warp
		// wakes or a ready one's gate opens.
		if issued := s.cycle(at); s.ready == 0 {
			at += uint(bits.TrailingZeros64(s.due[frame] >> 1 >> at))
		} else if !issued {
			at += uint(bits.TrailingZeros64((s.due[frame] | s.chances()) >> 1 >> at))
		}
	}
	s.due[frame] = 0
	for rest := s.ready; rest != 0; rest &= rest - 1 {
		s.accountWaiting(s.byRank[rest.oldest()], s.frame+int64(n))
	}
}

// sleep puts a warp aside until its clock.
func (s *SM) sleep(sl *slot) {
	if sl.clock >= s.to {
		s.asleep |= sl.bit
		s.Next = min(s.Next, sl.clock)
		return
	}
	at := uint8(sl.clock - s.from)
	s.wheel[at] |= sl.bit
	s.due[at/frameCycles] |= 1 << (at % frameCycles)
}

// Finish closes the SM's accounts at the launch's end. After a deadlock that
// includes the warps and blocks that never ended.
func (s *SM) Finish(end int64, tally *warp.Tally) {
	s.use(tally)
	s.abandon(end)
	for unit := range arch.NumUnits {
		var ticks int64
		for i := range s.schedulers {
			ticks += s.schedulers[i].busy[unit]
		}
		s.Summary.UnitCycles[unit] = ticks / int64(len(s.schedulers)) >> memory.TickBits
	}
	s.Summary.UnitCycles[arch.UnitMemory] = s.pipe.busy >> memory.TickBits
}
