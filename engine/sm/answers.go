package sm

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
)

// Between two stretches L2 serves every SM's packets, and each SM then takes in
// the answers.

// Pending reports whether the SM has anything to settle before it runs again.
func (s *SM) Pending() bool { return len(s.flights) > 0 || s.Core.Pending() }

// Outbox is the SM's packets for one shard of L2's slices.
func (s *SM) Outbox(shard int) []memory.Packet { return s.outbox[shard] }

// Settle takes in the answers to the stretch that began at floor.
func (s *SM) Settle(floor int64, tally *Tally) {
	s.use(tally)
	s.warmAnswers()
	s.Core.Settle()
	for i := range s.sent {
		s.receive(int32(i), floor)
	}
	s.backUp()
	if s.repaid > len(s.credits)/2 {
		s.credits, s.repaid = append(s.credits[:0], s.credits[s.repaid:]...), 0
	}
	for i := range s.flights {
		s.land(&s.flights[i], floor)
	}
	s.lastSent = len(s.sent)
	s.sent, s.flights, s.waits = s.sent[:0], s.flights[:0], s.waits[:0]
	clear(s.stores[:])
	for i := range s.outbox {
		s.outbox[i] = s.outbox[i][:0]
	}
	parked, draining := s.parked, s.draining
	for s.parked = 0; parked != 0; parked &= parked - 1 {
		sl := s.byRank[parked.oldest()]
		if s.advance(sl, sl.op) != Never {
			s.stall(sl, s.to, profile.LongScoreboard, sl.op.pc, -1) // it waited only to overwrite a result
			s.await(sl)
		}
	}
	s.draining &^= draining
	for ; draining != 0; draining &= draining - 1 {
		s.exit(s.byRank[draining.oldest()])
	}
}

// receive applies what only the SM knows to a packet's times. It could not
// leave until L2 had taken those that are a window ahead of it, and its data
// must come through the SM's port.
func (s *SM) receive(index int32, floor int64) {
	g, p := s.gpu, s.packet(index)
	for s.owed += int(p.Flits); s.owed > s.window && s.repaid < len(s.credits); s.repaid++ {
		s.heldUntil = max(s.heldUntil, s.credits[s.repaid].taken)
		s.owed -= s.credits[s.repaid].flits
	}
	s.credits = append(s.credits, credit{p.Taken, int(p.Flits)})
	s.heldUntil = max(s.heldUntil, s.carried>>memory.TickBits)
	s.carried += int64(p.Flits) * s.pace
	if s.heldUntil > p.Sent {
		p.Sent = s.heldUntil
		s.out.free = max(s.out.free, p.Sent<<memory.TickBits)
	}
	p.Done = max(p.Done, p.Sent+int64(g.L2Latency), s.to)
	if p.Kind == arch.Load {
		p.Done = s.in.Book(floor, p.Done, memory.SectorsIn(p.Sectors)*s.portTicks)
	}
	if arrives := s.sent[index].fills; arrives != nil && *arrives == ^int64(index) {
		*arrives = p.Done
	}
}

// land ends an instruction's wait for L2.
func (s *SM) land(f *flight, floor int64) {
	sl, in := f.slot, f.op
	sl.inFlight--
	if in.Op == ir.OpFence {
		s.stall(sl, max(max(f.done, sl.storesDone)+int64(s.gpu.FenceLatency), s.to), profile.Membar, in.pc, -1)
		sl.op = s.opAt(sl.warp)
		s.parked |= sl.bit
		return
	}
	var sent int64
	for _, at := range s.waits[f.firstWait:f.lastWait] {
		p := s.packet(at)
		f.done, sent = max(f.done, p.Done), max(sent, p.Sent)
	}
	if in.Op == ir.OpLoad { // a warp's misses come back in order
		f.done = max(f.done, sl.missesDone)
		sl.missesDone = f.done
	}
	s.readLate(f, floor)
	if in.Op == ir.OpStore || in.Op == ir.OpAtomic {
		sl.storesSent, sl.storesDone = max(sl.storesSent, sent), max(sl.storesDone, f.done)
	}
	for _, entry := range in.writes {
		sl.scoreboard[entry] = max(sl.scoreboard[entry]&^unanswered, stampOf(f.done, in.result.op()))
	}
}
