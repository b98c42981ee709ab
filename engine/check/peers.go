package check

import "warplab/engine/lanes"

// Peers are unordered accesses of one class to one granule, such as many threads'
// reads. Where threads only ever synchronise in whole warps, blocks and grids, two
// peers that lie furthest apart stand for all: what follows both follows a
// barrier that took in the rest. Other programs keep up to maxPeers.
const maxPeers = 8

// displace lets a run's access take the place of a peer, where it lies further
// from the first peer than that one does.
func (in *inspector) displace(head *layer, r *layer, granules uint32) {
	if in.nested {
		granules &^= in.spansBlocks(head, r.class, granules)
	}
	for granules != 0 {
		g := lowest(granules)
		var first, nearest *layer
		least, alike := sameGrid, granules
		for l := head; l != nil; l = l.next {
			if l.class != r.class || l.granules>>g&1 == 0 {
				continue
			}
			if alike &= in.sameWarpAs(l, g); first == nil {
				first = l
			} else if d := in.thread(first.at(g)).to(in.thread(l.at(g))); d <= least {
				least, nearest = d, l
			}
		}
		if least < sameBlock {
			alike = 1 << g
		}
		if in.thread(first.at(g)).to(in.thread(r.at(g))) > least {
			nearest.put(r, alike, &in.stock)
		}
		granules &^= alike
	}
}

// spansBlocks picks granules whose two peers are as far apart as any can be.
func (in *inspector) spansBlocks(l *layer, c class, granules uint32) (spanning uint32) {
	var first *layer
	for ; l != nil; l = l.next {
		if l.class != c || l.granules&granules == 0 {
			continue
		}
		if first == nil {
			first = l
			continue
		}
		for g := range each(granules & first.granules & l.granules) {
			if in.thread(first.at(g)^l.at(g)).block() != 0 {
				spanning |= 1 << g
			}
		}
	}
	return spanning
}

// sameWarpAs is some granules of a layer that one warp accessed, g among them.
func (in *inspector) sameWarpAs(l *layer, g int) uint32 {
	if !l.scattered && in.thread(l.at(lowest(l.granules))).to(in.thread(l.at(highest(l.granules)))) <= sameWarp {
		return l.granules
	}
	return 1 << g
}

// ends leaves out each lane whose neighbours on both sides use its address. Where
// two peers are enough, those stand for it.
func ends(addresses *lanes.Vec, mask uint32) uint32 {
	var asBefore uint32
	for lane := 1; lane < len(addresses); lane++ {
		if addresses[lane] == addresses[lane-1] {
			asBefore |= 1 << lane
		}
	}
	asBefore &= mask & (mask << 1)
	return mask &^ (asBefore & (asBefore >> 1))
}
