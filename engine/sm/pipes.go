package sm

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// memoryPipes is an SM's way to memory. Shared accesses, shuffles and L1 all use
// one set of banks, which serve one warp at a time in the order of issue.
type memoryPipes struct {
	pipe, constantPipe pipe
	// locked is when each word (modulo its length) is free of a looping atomic.
	locked    *[1024]int64
	constants []int64 // when each piece of the constant bank is cached; 0 until asked for
	globalPath
}

// pipe serves requests one after another.
type pipe struct{ free, busy int64 } // in ticks

// take returns the cycles at which a request starts and ends.
func (p *pipe) take(cycle, ticks int64) (start, end int64) {
	start = max(p.free, cycle<<memory.TickBits)
	p.free = start + ticks
	p.busy += ticks
	return start >> memory.TickBits, p.free >> memory.TickBits
}

// queue remembers when a scheduler's latest memory instructions left its queue.
type queue struct {
	left [32]int64
	n    uint
}

// enqueue notes when an instruction leaves the queue. If that is full, no memory
// instruction can issue until the oldest has left. Global ones can queue deeper.
func (s *SM) enqueue(sch *scheduler, now, leaves int64) {
	q := &sch.queue
	q.left[q.n%uint(len(q.left))] = leaves
	q.n++
	if room := q.left[(q.n-uint(s.gpu.MemoryQueue))%uint(len(q.left))]; room > now+1 {
		s.close(sch, gateShared, room<<memory.TickBits)
		if room = q.left[(q.n-uint(max(s.gpu.GlobalQueue, s.gpu.MemoryQueue)))%uint(len(q.left))]; room > now+1 {
			s.close(sch, gateGlobal, room<<memory.TickBits)
		}
	}
}

// access times the requests of the memory instruction that has just issued.
func (s *SM) access(sch *scheduler, sl *slot, now int64) {
	if r := &s.Core.Requests[0]; r.Space == ir.Shared && len(s.Core.Requests) == 1 && s.Recorder == nil {
		sl.produceAt(sl.op, s.shared(sch, sl, r, now))
		return
	}
	s.flights = append(s.flights, flight{}) // it stays only if it must wait for L2
	f := &s.flights[len(s.flights)-1]
	f.slot, f.op, f.firstWait = sl, sl.op, int32(len(s.waits))
	for i := range s.Core.Requests {
		r := &s.Core.Requests[i]
		switch r.Space {
		case ir.Shared:
			f.done = max(f.done, s.shared(sch, sl, r, now))
		case ir.Constant:
			f.done = max(f.done, s.constant(sch, sl, r, now))
		default:
			s.global(sch, f, r, now)
		}
		if s.Recorder != nil && r.Space <= ir.Shared {
			s.Recorder.Sample(sl.op.pc, now, &r.Access)
		}
	}
	if f.lastWait = int32(len(s.waits)); f.lastWait == f.firstWait {
		s.flights = s.flights[:len(s.flights)-1]
		sl.produceAt(sl.op, f.done)
		return
	}
	for _, entry := range sl.op.writes {
		sl.scoreboard[entry] |= unanswered
	}
	sl.inFlight++
}

// shared returns when a shared access's result is ready.
func (s *SM) shared(sch *scheduler, sl *slot, r *warp.Request, now int64) int64 {
	g, cycles := s.gpu, int64(r.Banks.Cycles)
	retries := r.Kind == arch.Atomic && !s.atomicInHardware(r.Instr)
	if retries {
		cycles *= 2 // each turn reads, and then tries to write
	}
	start, end := s.pipe.take(now, cycles<<memory.TickBits)
	s.enqueue(sch, now, start)
	if s.Recorder != nil {
		s.Recorder.Shared(profile.SharedAccess{
			Start: start, PC: sl.op.pc, Cycles: int32(cycles), Passes: int16(r.Banks.Wavefronts), Replays: int16(r.Banks.Replays), Slot: uint8(sl.index),
		}, &r.Access)
	}
	passes := int64(uint32(r.Banks.Cycles) / uint32(g.BankCycles))
	done := max(start+int64(g.SharedLatency)+(passes-1)*int64(g.ReplayLatency), end)
	if retries {
		done = max(done, s.retry(sl, r, start))
		s.stall(sl, done, profile.ShortScoreboard, sl.op.pc, sl.op.pc)
	}
	sl.memoryDone = end
	return done
}

// retry returns when the last lane of a looping atomic has had its turn. Lanes
// of any warp of a block take turns on a word.
func (s *SM) retry(sl *slot, r *warp.Request, start int64) (done int64) {
	if s.locked == nil {
		s.locked = new([1024]int64)
	}
	for rest := r.Mask; rest != 0; rest &= rest - 1 {
		word := &s.locked[(int(r.Addr[bits.TrailingZeros32(rest)])/max(r.Bytes, 4)+sl.resident.Slot*293)%len(s.locked)]
		*word = max(*word, start) + int64(s.gpu.RetryLatency)
		done = max(done, *word)
	}
	return done
}

// atomicInHardware reports whether the banks can do a shared atomic themselves.
// Otherwise the warp loops until each lane has had its turn.
func (s *SM) atomicInHardware(in *ir.Instr) bool {
	return s.gpu.CC >= 50 && (in.Mode == ir.AtomCAS || in.Mode == ir.AtomExch || !in.Type.Float() && in.Type.Size() == 4)
}

// passThrough takes an instruction that needs no data through the queue and the pipe.
func (s *SM) passThrough(sch *scheduler, now int64) {
	start, _ := s.pipe.take(now, s.slotTicks)
	s.enqueue(sch, now, start)
}

func (s *SM) shuffle(sch *scheduler, sl *slot, now int64) {
	start, _ := s.pipe.take(now, int64(s.gpu.BankCycles)<<memory.TickBits)
	s.enqueue(sch, now, start)
	sl.produceAt(sl.op, start+int64(s.gpu.ShuffleLatency))
}

// constantPiece is how many bytes of the constant bank a miss brings in.
const constantPiece = 64

// constant returns when a constant load is done. It takes a pass for each
// address, and the warp waits out a miss.
func (s *SM) constant(sch *scheduler, sl *slot, r *warp.Request, now int64) int64 {
	g := s.gpu
	start, latency := now, sl.op.result.cycle()
	if !r.Instr.Is(ir.Uniform) { // the uniform datapath has its own way to the cache
		start, _ = s.constantPipe.take(now, int64(r.Turns*g.ConstantCycles)<<memory.TickBits)
		s.enqueue(sch, now, start)
		latency = int64(g.ConstantLatency + (r.Turns-1)*g.ConstantPassLatency)
	}
	for rest := r.Mask; rest != 0 && !s.machine.Program.Declared; rest &= rest - 1 {
		piece := int(r.Addr[bits.TrailingZeros32(rest)] / constantPiece)
		if piece >= len(s.constants) {
			s.constants = append(s.constants, make([]int64, piece+1-len(s.constants))...)
		}
		if s.constants[piece] == 0 {
			s.constants[piece] = start + int64(g.ConstantMissLatency)
		}
		if s.constants[piece] > start {
			start = s.constants[piece]
			s.stall(sl, start, profile.ShortScoreboard, sl.op.pc, sl.op.pc)
		}
		if r.Turns == 1 {
			break
		}
	}
	return start + latency
}
