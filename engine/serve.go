package engine

import (
	"warplab/engine/memory"
	"warplab/engine/sm"
	"warplab/engine/warm"
)

// inbox puts one shard's packets in the order in which they were sent, to within
// a few cycles, so that L2 favours no SM.
type inbox struct {
	packets []*memory.Packet
	starts  [inboxBuckets + 1]int32
	_       [64]byte // the next shard is another goroutine's
}

const (
	inboxBuckets = 512
	bucketCycles = 8
)

// serve has L2 answer what the SMs sent to a shard in the stretch that began at floor.
func (in *inbox) serve(l2 *memory.L2, sms []*sm.SM, shard int, floor int64) {
	bucket := func(p *memory.Packet) uint64 { return min(uint64(p.Sent-floor)/bucketCycles, inboxBuckets-1) }
	total := 0
	for _, s := range sms {
		total += len(s.Outbox(shard))
	}
	if total == 0 {
		return
	}
	clear(in.starts[:])
	for _, s := range sms {
		box := s.Outbox(shard)
		warm.Slice(box)
		for i := range box {
			in.starts[bucket(&box[i])+1]++
		}
	}
	for i := range inboxBuckets {
		in.starts[i+1] += in.starts[i]
	}
	in.packets = append(in.packets[:0], make([]*memory.Packet, total)...)
	for _, s := range sms {
		box := s.Outbox(shard)
		for i := range box {
			at := &in.starts[bucket(&box[i])]
			in.packets[*at] = &box[i]
			*at++
		}
	}
	l2.Serve(in.packets, floor)
}
