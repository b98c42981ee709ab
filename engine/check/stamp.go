package check

import (
	"math/bits"

	"warplab/engine/warp"
)

// A thread is known by its block, its warp in the block and its lane, from the
// high bits down.
type thread uint64

const (
	laneBits  = 5
	blockFrom = 2 * laneBits
)

func threadOf(block int64, warp, lane int) thread {
	return thread(block)<<blockFrom | thread(warp<<laneBits|lane)
}

func (t thread) block() int64 { return int64(t >> blockFrom) }
func (t thread) inBlock() int { return int(t & (1<<blockFrom - 1)) }
func (t thread) lane() int    { return int(t & (1<<laneBits - 1)) }

// distance is the narrowest group that holds two threads.
type distance uint8

const (
	sameThread distance = iota
	sameWarp
	sameBlock
	sameGrid
)

func (t thread) to(other thread) distance {
	return distance(min((bits.Len64(uint64(t^other))+laneBits-1)/laneBits, int(sameGrid)))
}

// A tick is a block's logical time. It advances whenever any of the block's
// threads synchronise, so accesses with one tick have no new order among them.
type tick = uint32

// A stamp is one thread's access: its tick, its instruction and its thread, from
// the high bits down. Adding 1 gives the same access of the next lane.
type stamp uint64

// stamps says where a launch's stamps are divided.
type stamps struct {
	threadMask       stamp
	pcFrom, tickFrom uint8
	// lastTick is where time stops. Accesses made then count as ordered, so a
	// launch that got there would miss races rather than invent them.
	lastTick tick
}

func newStamps(m *warp.Machine) stamps {
	pcFrom := blockFrom + bits.Len64(uint64(m.Grid.Count()-1))
	tickFrom := pcFrom + bits.Len(uint(len(m.Program.Code)))
	return stamps{1<<pcFrom - 1, uint8(pcFrom), uint8(tickFrom), tick(^uint64(0) >> max(tickFrom, 32))}
}

func (f *stamps) stamp(t thread, pc int32, now tick) stamp {
	return stamp(now)<<f.tickFrom | stamp(pc)<<f.pcFrom | stamp(t)
}

func (f *stamps) thread(s stamp) thread { return thread(s & f.threadMask) }
func (f *stamps) tick(s stamp) tick     { return tick(s >> (f.tickFrom & 63)) }
func (f *stamps) pc(s stamp) int32      { return int32(s & (1<<f.tickFrom - 1) >> f.pcFrom) }
