package sm

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// globalPath is L1 and the SM's link to L2.
type globalPath struct {
	l1, texture *memory.L1
	out         pipe
	in          memory.Calendar
	// late is the banks as loads use them once their data has come.
	late memory.Calendar

	// What has been sent in this stretch.
	outbox   [][]memory.Packet // by the shard that serves them
	sent     []sent            // in order
	flights  []flight
	waits    []int32 // indices into sent; each flight has a run of them
	stores   [16]openStore
	lastSent int // how many packets the stretch before had

	// credits[repaid:] are the latest packets, a window of flits in all.
	credits   []credit
	repaid    int
	owed      int // their flits
	window    int
	heldUntil int64 // the link carries nothing before this

	side  uint8 // of L2
	flits int64 // sent in this stretch
	// carried is the tick at which the group's Link takes the SM's next flit, and pace the ticks to the one after.
	carried, pace int64
}

// sent is a packet in the outbox.
type sent struct {
	shard, index int32
	// fills is when the L1 line that waits for it, if any, gets its sectors. While L2 has
	// yet to say, that is the complement of the index into sent.
	fills *int64
}

func (g *globalPath) packet(at int32) *memory.Packet {
	return &g.outbox[g.sent[at].shard][g.sent[at].index]
}

// credit is room on the link that comes back when L2 takes a packet.
type credit struct {
	taken int64
	flits int
}

// flight is an instruction that waits for L2's answers.
type flight struct {
	slot                *slot
	op                  *op
	firstWait, lastWait int32
	done                int64 // the earliest that it can be
	passes              int64 // the cycles for which a load needs the banks
}

// global sends a request's lines through L1.
func (s *SM) global(sch *scheduler, f *flight, r *warp.Request, now int64) {
	g := s.gpu
	start, end := s.pipe.take(now, s.l1Ticks(r))
	cache, latency := s.cacheFor(r)
	f.done = max(f.done, start+latency)

	var first uint32
	if r.Space == ir.Global {
		first = r.Region.FirstLine
	} else { // each warp slot has its own local memory, after all the buffers
		first = s.machine.Lines + uint32((s.Core.SM*g.MaxWarps+int(f.slot.index))*s.machine.FrameBytes()/4)
	}
	if r.Kind == arch.Load {
		s.load(f, r, first, cache, start)
		if f.passes = end - start; int(f.firstWait) == len(s.waits) {
			s.readLate(f, s.from)
		}
	} else {
		s.write(r, first, cache, start)
		s.pipe.take(start, r.Sectors*s.sectorTicks)
		s.holdRegisters(f.slot, start)
	}
	s.enqueue(sch, now, start)
	s.backUp()
}

// backUp stops the banks' pipe while the queue to the link is full. The pipe is
// in order, so even hits and shared accesses wait.
func (s *SM) backUp() {
	s.pipe.free = max(s.pipe.free, s.out.free-int64(s.gpu.LinkQueue)<<memory.TickBits)
}

// readLate adds the passes that a load makes over the banks after waiting for its data.
func (s *SM) readLate(f *flight, floor int64) {
	if f.passes > 1 {
		f.done = s.late.Book(floor, f.done, f.passes<<memory.TickBits) + (f.passes-1)*s.passLatency
	}
}

// load looks each line up, and asks L2 for the sectors that are missing.
func (s *SM) load(f *flight, r *warp.Request, first uint32, cache *memory.L1, at int64) {
	count := &s.counters[f.op.pc].Count
	for _, t := range r.Lines {
		t.Line += first
		if cache == nil {
			s.send(t, 1, at, memory.TicksPerCycle, nil)
			continue
		}
		line, arrives := cache.Line(t.Line)
		missing := t.Sectors &^ line.Sectors
		count[profile.L1Hits] += memory.SectorsIn(t.Sectors &^ missing)
		if line.Filling != 0 && *arrives >= 0 && *arrives <= at {
			line.Filling = 0
		}
		switch {
		case t.Sectors&line.Filling == 0:
		case *arrives < 0:
			s.waits = append(s.waits, int32(^*arrives))
		default:
			f.done = max(f.done, *arrives)
		}
		if missing == 0 {
			continue
		}
		count[profile.L1Misses] += memory.SectorsIn(missing)
		line.Sectors, line.Filling, *arrives = line.Sectors|missing, line.Filling|missing, ^int64(len(s.sent))
		s.send(memory.Transaction{Line: t.Line, Sectors: missing}, 1, at, s.missTicks, arrives)
		s.pipe.take(at, memory.SectorsIn(missing)*s.sectorTicks)
	}
}

// l1Ticks is how long a request holds L1: its lines must be looked up, and its
// data must pass the same banks as shared memory's.
func (s *SM) l1Ticks(r *warp.Request) int64 {
	g := s.gpu
	var onBank [8]int
	lookups := 0
	for _, t := range r.Lines {
		bank := (t.Line ^ t.Line>>3 ^ t.Line>>6 ^ t.Line>>9 ^ t.Line>>12) & uint32(g.L1Tags-1) & 7
		onBank[bank] += g.BankCycles
		lookups = max(lookups, onBank[bank])
	}
	passes := max(r.Bytes/4, 1) * g.BankCycles
	switch {
	case r.Space == ir.Local && g.CC < 70:
		passes = len(r.Lines) * g.BankCycles
	case r.Space == ir.Local: // each lane has a bank of its own
	case r.Instr.Op == ir.OpTexture || r.Instr.Path == ir.PathTexture:
		passes = max(g.TextureCycles*max(r.Bytes/8, 1), r.Banks.Cycles)
	case r.Banks.Cycles > 0:
		passes = r.Banks.Cycles
	}
	return int64(max(lookups, passes)) << memory.TickBits
}

// cacheFor gives the cache that a request goes through, if any, and a hit's latency.
func (s *SM) cacheFor(r *warp.Request) (cache *memory.L1, latency int64) {
	g, in := s.gpu, r.Instr
	if s.credits == nil { // the SM's first global access
		s.credits = make([]credit, 0, 64)
		s.l1, s.texture = memory.NewL1(g.L1Left(g.CarveOut(s.occupancy))), memory.NewL1(g.TextureBytes)
	}
	fetch := in.Op == ir.OpTexture || in.Path == ir.PathTexture
	switch {
	case r.Space == ir.Local:
		return s.l1, int64(g.L1Latency)
	case r.Kind == arch.Atomic || r.Kind == arch.Store && g.CC < 70 || r.Deferred != nil || in.Path == ir.PathBypass:
		return nil, 0
	case s.texture != nil && (fetch || in.Path == ir.PathReadOnly && g.CC >= 35):
		return s.texture, int64(g.TextureLatency)
	case fetch:
		return s.l1, int64(g.TextureLatency)
	case g.CC/10 == 3: // Kepler keeps L1 for local memory
		return nil, 0
	}
	return s.l1, int64(g.L1Latency)
}

// send puts a packet on the link to L2, for the current instruction to wait for.
// It is a load unless the caller makes it something else.
func (s *SM) send(t memory.Transaction, flits uint8, at, ticks int64, fills *int64) *memory.Packet {
	place := s.l2.Locate(t.Line)
	shard := int(place.Slice) & (len(s.outbox) - 1)
	box := append(s.outbox[shard], memory.Packet{})
	p := &box[len(box)-1]
	p.Transaction, p.Place, p.Flits, p.Side = t, place, flits, s.side
	p.Sent, _ = s.out.take(at, ticks)
	s.flits += int64(flits)
	s.waits = append(s.waits, int32(len(s.sent)))
	s.sent, s.outbox[shard] = append(s.sent, sent{int32(shard), int32(len(box) - 1), fills}), box
	return p
}

// fence holds a warp until its earlier accesses are done, and reports whether
// it is known already when that is.
func (s *SM) fence(sl *slot, now int64) (goesOn bool) {
	if sl.op.Scope == ir.ScopeBlock {
		s.stall(sl, max(now, sl.memoryDone)+int64(s.gpu.L1Latency), profile.Membar, sl.op.pc, -1)
		return true
	}
	if s.l1 != nil {
		s.l1.Invalidate()
	}
	sl.inFlight++
	s.flights = append(s.flights, flight{slot: sl, op: sl.op, done: now})
	return false
}
