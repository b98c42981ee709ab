// Package sm models when a streaming multiprocessor's warps issue.
//
// An instruction takes effect as it issues. The SM then works out, once, when
// that warp will next be ready, and the warp sleeps until that cycle; cycles in
// which nothing can issue are skipped. An SM runs alone for a stretch that is
// shorter than a trip to L2, so that nothing another SM does can reach it in
// that time. It learns the fate of its requests between stretches.
package sm

import (
	"math"
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warm"
	"warplab/engine/warp"
)

// MaxStretch is the most cycles that Run can take at once.
const MaxStretch = 256

// Never is later than any cycle.
const Never = math.MaxInt64

// warpSet has a bit for each warp slot.
type warpSet uint64

func (s warpSet) first() int { return bits.TrailingZeros64(uint64(s)) & 63 }

// SM is one streaming multiprocessor.
type SM struct {
	*Model
	Core     *warp.Core
	Recorder *profile.Recorder // nil unless this SM is traced
	Summary  profile.SM
	// Next is the first cycle at which Run has something to do.
	Next int64
	// Failure is why the SM stopped, at cycle Core.Now.
	Failure error

	schedulers []scheduler
	slots      []slot
	counters   []profile.Counters // of the goroutine that is running the SM

	from, to int64 // the stretch
	// A live warp is in one of these, or at a barrier.
	ready    warpSet
	wheel    [MaxStretch]warpSet // by the cycle of this stretch at which it wakes
	due      [MaxStretch / 64]uint64
	asleep   warpSet // until a later stretch
	parked   warpSet // until L2 answers
	draining warpSet // exited, likewise
	// wanting holds the ready warps by the gate that their instruction must pass.
	wanting [numGates]warpSet

	residency
	memoryPipes
	barrierFree int64 // when the barrier unit can count the next warp in
	gridArrival int64
	cached      []chunk
	codeMisses  int
	arrived     int64 // warps so far
}

// slot is the timing of the warp in one warp slot.
type slot struct {
	warp *warp.Warp
	in   *instr
	step *step // the machine instruction that issues next
	// clock is the first cycle that is not yet accounted for. While the warp
	// waits to issue, that is when it became ready.
	clock       int64
	closedSoFar int64 // its gate's closed cycles at that time
	pc          int32 // of in
	index       int32
	bit         warpSet
	home        *scheduler
	chunk       int32 // of code, that the warp is in
	inFlight    int32 // accesses that wait for L2's answer
	unbroken    bool  // it issued in the cycle before too
	scoreboard  []stamp

	age, issued, lastIssue int64
	// memoryDone is when its shared accesses have left the pipe, storesSent when
	// its stores have left the SM, and storesDone when L2 has confirmed them.
	memoryDone, storesSent, storesDone int64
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
		s.schedulers[i] = scheduler{index: i, last: -1}
	}
	for i := range s.slots {
		home := &s.schedulers[i%g.Schedulers]
		s.slots[i] = slot{index: int32(i), bit: 1 << i, home: home}
		home.owns |= 1 << i
	}
	for i := range s.schedulers {
		if s.schedulers[i].takes = s.schedulers[i].owns; g.WarpPool == "shared" {
			s.schedulers[i].takes = math.MaxUint64
		}
	}
	s.residency = newResidency(model)
	s.outbox = make([][]memory.Packet, model.machine.Shards)
	return s
}

// Run simulates the cycles from up to to.
func (s *SM) Run(from, to int64, tally *warp.Tally) {
	s.use(tally)
	s.from, s.to, s.Next, s.Core.Now = from, to, Never, from
	warm.Value(s)
	warm.Slice(s.slots)
	warm.Slice(s.schedulers)
	sleepers := s.asleep
	s.asleep = 0
	for rest := sleepers; rest != 0; rest &= rest - 1 {
		s.sleep(&s.slots[rest.first()])
	}
	s.warmUp(sleepers&^s.asleep | s.ready)
	s.startWarps()
	for now := from; now < to && s.Failure == nil; {
		now = s.cycle(now)
	}
	if s.ready != 0 {
		s.Next = to
	}
	s.from = to // whoever wakes now, wakes in a later stretch
}

func (s *SM) use(tally *warp.Tally) { s.Core.Tally, s.counters = tally, tally.Counters }

// cycle simulates one cycle, and returns the next in which anything can happen.
func (s *SM) cycle(now int64) (next int64) {
	s.Core.Now = now
	at := uint8(now - s.from)
	if woken := s.wheel[at]; woken != 0 {
		s.wheel[at] = 0
		s.due[at/64] &^= 1 << (at % 64)
		for ; woken != 0; woken &= woken - 1 {
			s.wake(&s.slots[woken.first()], now)
		}
	}
	next = Never
	for i := range s.schedulers {
		sch := &s.schedulers[i]
		if s.ready&sch.takes == 0 {
			continue
		}
		if sch.idleUntil <= now {
			s.schedule(sch, now)
		}
		if s.ready&sch.takes != 0 {
			next = min(next, sch.idleUntil)
		}
	}
	if next == now+1 {
		return next
	}
	for word := int(at / 64); word < len(s.due); word++ {
		if s.due[word] != 0 {
			return min(next, s.from+int64(64*word+bits.TrailingZeros64(s.due[word])))
		}
	}
	return next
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
	s.due[at/64] |= 1 << (at % 64)
}

func (s *SM) wake(sl *slot, now int64) {
	s.ready |= sl.bit
	s.wanting[sl.step.gate] |= sl.bit
	sl.closedSoFar = sl.home.gates[sl.step.gate].closedBefore(now)
	if s.sharedPool {
		for i := range s.schedulers {
			s.schedulers[i].idleUntil = s.schedulers[i].nextIssue
		}
	}
	sl.home.idleUntil = sl.home.nextIssue
}

// Finish closes the SM's accounts at the launch's end. After a deadlock that
// includes the warps and blocks that never ended.
func (s *SM) Finish(end int64, tally *warp.Tally) {
	s.use(tally)
	s.abandon(end)
	for unit := range arch.NumUnits {
		var ticks int64
		for i := range s.schedulers {
			ticks += s.schedulers[i].gates[unit].busy
		}
		s.Summary.UnitCycles[unit] = ticks / int64(len(s.schedulers)) >> memory.TickBits
	}
	s.Summary.UnitCycles[arch.UnitMemory] = s.pipe.busy >> memory.TickBits
}
