package check

import (
	"math/bits"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// class is what matters about an access for whether it can race.
type class uint8

const (
	writes class = 1 << iota
	strong       // atomic or volatile
	narrow       // strong only towards its own block

	numClasses = narrow << 1
	plainWrite = writes
)

// clashes reports whether unordered accesses of two classes race, if their
// threads are d apart.
func (c class) clashes(other class, d distance) bool {
	return (c|other)&writes != 0 && (c&other&strong == 0 || (c|other)&narrow != 0 && d == sameGrid)
}

// An access is what the lanes of a warp do in one instruction.
type access struct {
	site      *site
	stamp     stamp // of lane 0
	view      view
	lanes     uint32
	repeats   uint32 // of a store, the lanes whose address a lower lane has too
	start     uint32 // lane 0's address, if the lanes follow each other without a gap
	addresses *lanes.Vec
}

// contiguous accesses need no addresses.
func (a *access) contiguous() bool { return a.addresses == nil }

// uniform reports whether all lanes use one address.
func (a *access) uniform() bool { return lanes.Affine(a.addresses, a.lanes, 0) }

// A memory answers for the bytes that an inspector's store is about to replace.
type memory interface {
	// changes reports whether a lane's store gives a granule another value.
	changes(lane int, address, bytes uint32) bool
}

// An inspector applies the rule for races to one shadow at a time. Each core has
// one for shared memory, and each shard one for global memory.
type inspector struct {
	*Checker
	stock
	notes  notes
	memory memory

	*access
	shadow *shadow
	region int // or inShared
	// Only addresses a with (a>>shardFrom)&shardMask == shard are inspected.
	shard, shardMask uint32

	run      layer // the part of the access that is in one row
	runCells [rowGranules]stamp
}

// inspect splits an access into runs of lanes that lie in one row, and checks and
// records each.
func (in *inspector) inspect(a *access, s *shadow, region int) {
	in.access, in.shadow, in.region = a, s, region
	r := &in.run
	r.width, r.class, r.scattered, r.cells = a.site.log2-s.granule, a.site.classIn(region), false, &in.runCells
	if !a.contiguous() {
		rest := a.lanes
		if in.nested && bits.OnesCount32(rest) > 4 {
			rest = ends(a.addresses, rest)
		}
		for rest != 0 {
			rest = in.inspectSome(rest)
		}
		return
	}
	for granule, lane := a.start>>s.granule, 0; lane < arch.WarpSize; {
		from := int(granule % rowGranules)
		count := min((arch.WarpSize-lane)<<r.width, rowGranules-from)
		r.base, r.granules = a.stamp+stamp(lane)-stamp(from>>r.width), arch.AllLanes>>(rowGranules-count)<<from
		in.visit(granule/rowGranules, r)
		granule, lane = granule+uint32(count), lane+count>>r.width
	}
}

// inspectSome takes the first run of some lanes, and returns the rest.
func (in *inspector) inspectSome(rest uint32) uint32 {
	r, addresses, shift := &in.run, in.addresses, in.shadow.granule&7
	covered, first := uint32(1)<<(1<<r.width)-1, lowest(rest)
	row := addresses[first] >> shift / rowGranules
	r.base = in.stamp + stamp(first) - stamp(addresses[first]>>shift%rowGranules>>r.width)
	r.granules, r.scattered = 0, false
	for ; rest != 0; rest &= rest - 1 {
		lane := lowest(rest)
		granule := addresses[lane] >> shift
		g := granule % rowGranules
		if granule/rowGranules != row || r.granules>>g&1 != 0 {
			break
		}
		own := in.stamp + stamp(lane)
		r.granules, r.scattered = r.granules|covered<<g, r.scattered || own != r.base+stamp(g>>r.width)
		in.runCells[g] = own
		for i := range each((covered - 1) << g) {
			in.runCells[i] = own
		}
	}
	in.visit(row, r)
	return rest
}

// visit checks a run against a row's earlier accesses, and adds it.
//
// An earlier access can go once a later one stands for it: whatever would race
// with the earlier one then races with the later one too.
func (in *inspector) visit(row uint32, r *layer) {
	if row*rowGranules<<in.shadow.granule>>shardFrom&in.shardMask != in.shard {
		return
	}
	head := &in.shadow.rows[row]
	if in.shadow.clears && !head.listed {
		head.listed, in.shadow.used = true, append(in.shadow.used, row)
	}
	if head.next == nil && head.granules&r.granules == 0 && (head.granules == 0 || head.scattered && head.class == r.class) {
		head.put(r, r.granules, &in.stock)
		return
	}
	var crowd [maxPeers]uint32 // crowd[i] is the granules with more than i peers
	peers := 0
	for l := head; l != nil; l = l.next {
		both := l.granules & r.granules
		if both == 0 {
			continue
		}
		peer, clashes := l.class == r.class, l.class.clashes(r.class, sameGrid)
		if !peer && !clashes {
			continue
		}
		past := both
		// An atomic that returns a value has seen the ones before it.
		if !peer || clashes || !in.site.returns || r.class&writes == 0 {
			past = in.ordered(l, r, both)
		}
		if clashes && past != both {
			in.report(row, l, r, both&^past)
		}
		if peer || r.class == plainWrite {
			l.granules &^= past
		}
		if peer && past != both {
			for i := min(peers, in.peers-1); i > 0; i-- {
				crowd[i] |= crowd[i-1] & both &^ past
			}
			crowd[0], peers = crowd[0]|both&^past, peers+1
		}
	}
	full := crowd[in.peers-1]
	if full != 0 {
		in.displace(head, r, full)
	}
	if full != r.granules {
		head.add(r, r.granules&^full, &in.stock)
	}
}

// ordered picks the granules whose access in the layer happens before the run's.
func (in *inspector) ordered(l *layer, r *layer, granules uint32) (past uint32) {
	if !l.scattered && granules&(granules-1) != 0 {
		first, last := l.at(lowest(granules)), l.at(highest(granules))
		me := in.thread(in.stamp)
		switch nearest := me.to(in.thread(first)); {
		case !r.scattered && l.width == r.width && in.thread(l.base) == in.thread(r.base):
			return granules
		case in.view.learnt == nil && nearest >= sameBlock && in.thread(first).to(in.thread(last)) <= sameWarp:
			// One other warp: the answer is the same for all.
			if in.before(first, me, &in.view) {
				return granules
			}
			return 0
		}
	}
	// Unless something reaches across blocks, another block's access is never past.
	var apart stamp
	if in.view.learnt == nil && in.grid.count == 0 {
		apart = in.threadMask &^ (1<<blockFrom - 1)
	}
	for g := range each(granules) {
		if earlier := l.at(g); (earlier^in.stamp)&apart == 0 && in.before(earlier, in.thread(r.at(g)), &in.view) {
			past |= 1 << g
		}
	}
	return past
}

// report notes the races between a run and unordered accesses in a layer, once
// for each of the run's threads.
func (in *inspector) report(row uint32, l *layer, r *layer, granules uint32) {
	reported, raced := ^stamp(0), in.notes.racedIn(int32(in.region))
	for g := range each(granules) {
		earlier, later := l.at(g), r.at(g)
		address := (row*rowGranules + uint32(g)) << in.shadow.granule
		raced.add(address, 1<<in.shadow.granule)
		if later == reported || !l.class.clashes(r.class, in.thread(earlier).to(in.thread(later))) || in.agree(earlier, later, address) {
			continue
		}
		reported = later
		in.notes.add(topic{race, in.pc(earlier), in.pc(later), int32(in.region)},
			example{address, in.thread(earlier), in.thread(later)}, 1)
	}
}

// agree reports whether two accesses are stores of one value.
func (in *inspector) agree(earlier, later stamp, address uint32) bool {
	if in.site.op != ir.OpStore || in.sites[in.pc(earlier)].op != ir.OpStore {
		return false
	}
	lane := in.thread(later).lane()
	if in.repeats>>lane&1 != 0 && earlier>>laneBits == later>>laneBits {
		return true // lanes of one store, which collisions has compared
	}
	return !in.memory.changes(lane, address, 1<<in.shadow.granule)
}

// collisions notes lanes of one store that write different values to one
// address, and returns the lanes that repeat a lower lane's address.
func (in *inspector) collisions(a *access, region int, values []byte) (repeats uint32) {
	size, first := int(a.site.bytes), in.thread(a.stamp)
	var seen [64]uint8 // a hash table of 1 + lane
	for lane := range each(a.lanes) {
		address := a.addresses[lane]
		slot := bits.RotateLeft32(address*0x9E3779B1, 6) % 64
		for seen[slot] != 0 && a.addresses[(seen[slot]-1)&31] != address {
			slot = (slot + 1) % 64
		}
		if seen[slot] == 0 {
			seen[slot] = uint8(lane + 1)
			continue
		}
		repeats |= 1 << lane
		if other := int(seen[slot] - 1); a.site.class == plainWrite && string(values[other*size:][:size]) != string(values[lane*size:][:size]) {
			pc := in.pc(a.stamp)
			in.notes.add(topic{race, pc, pc, int32(region)}, example{address, first + thread(other), first + thread(lane)}, 1)
		}
	}
	return repeats
}
