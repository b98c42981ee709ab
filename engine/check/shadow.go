package check

import "math/bits"

// A shadow holds the accesses to one memory that a later access could race with.
//
// Its unit is the granule: the narrowest access that the program makes to that
// memory. Granules come in rows of 32, and each row has a list of layers.
type shadow struct {
	rows    []layer
	granule uint8 // log2 of its bytes
	// used lists the rows to clear, if the shadow is one that gets cleared.
	used   []uint32
	clears bool
}

const rowGranules = 32

func newShadow(bytes int, granule uint8) shadow {
	return shadow{rows: make([]layer, bytes>>granule/rowGranules+1), granule: granule}
}

// forget drops all accesses, and keeps the layers for use again.
func (s *shadow) forget() {
	for _, row := range s.used {
		s.rows[row].listed = false
		for l := &s.rows[row]; l != nil; l = l.next {
			l.granules = 0
		}
	}
	s.used = s.used[:0]
}

// A run is the accesses of consecutive threads to consecutive places in a row,
// which is what a well-written kernel makes. It takes one stamp to describe.
type run struct {
	base     stamp  // the stamp that granule 0 would have
	granules uint32 // a bit for each
	width    uint8  // log2 of the granules that one thread covers
	class    class
	// These two belong to a layer, and lie here to fill the padding.
	scattered, listed bool
}

func (r *run) at(granule int) stamp { return r.base + stamp(granule>>(r.width&7)) }

// continues reports whether two runs follow one formula.
func (r *run) continues(other *run) bool { return r.base == other.base && r.width == other.width }

// A layer has at most one access for each granule of a row, all of one class.
// It is a run until that no longer fits, and is then scattered into cells.
type layer struct {
	run
	cells *[rowGranules]stamp
	next  *layer
}

func (l *layer) at(granule int) stamp {
	if l.scattered {
		return l.cells[granule&(rowGranules-1)]
	}
	return l.run.at(granule)
}

// put records part of a run, over whatever the layer has for those granules.
func (l *layer) put(r *run, granules uint32, from *stock) {
	switch {
	case l.granules&^granules == 0:
		l.base, l.width, l.class, l.scattered = r.base, r.width, r.class, false
	case l.scattered || !l.continues(r):
		l.scatter(from)
		for g := range each(granules) {
			l.cells[g] = r.at(g)
		}
	}
	l.granules |= granules
}

func (l *layer) scatter(from *stock) {
	if l.scattered {
		return
	}
	if l.cells == nil {
		l.cells = from.cells.take()
	}
	for g := range each(l.granules) {
		l.cells[g] = l.run.at(g)
	}
	l.scattered = true
}

// add records part of a run in the row that starts with this layer, beside the
// accesses that are there.
func (l *layer) add(r *run, granules uint32, from *stock) {
	// A second layer costs an eighth of what cells do, so a long run may have one.
	const fewLayers, longRun = 4, 4
	var empty, roomy, last *layer
	layers := 0
	for ; l != nil; l = l.next {
		switch last, layers = l, layers+1; {
		case l.granules == 0:
			if empty == nil {
				empty = l
			}
		case l.class != r.class || l.granules&granules != 0:
		case l.scattered || l.continues(r):
			l.put(r, granules, from)
			return
		default:
			roomy = l
		}
	}
	switch long := bits.OnesCount32(granules) >= longRun; {
	case empty != nil && (long || roomy == nil):
		empty.put(r, granules, from)
	case roomy != nil && (!long || layers >= fewLayers):
		roomy.put(r, granules, from)
	default:
		last.next = from.layers.take()
		last.next.put(r, granules, from)
	}
}

// stock hands out the parts of shadows, in batches so that they lie together.
type stock struct {
	layers batch[layer]
	cells  batch[[rowGranules]stamp]
}

type batch[T any] struct {
	left []T
	size int
}

func (b *batch[T]) take() *T {
	if len(b.left) == 0 {
		b.size = min(2*b.size+4, 256)
		b.left = make([]T, b.size)
	}
	first := &b.left[0]
	b.left = b.left[1:]
	return first
}
