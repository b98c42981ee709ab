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

// A layer has at most one access for each granule of a row, all of one class.
//
// In a well-written kernel consecutive threads access consecutive places, and one
// stamp describes them all. Only a layer that does not fit this is scattered into
// a cell for each granule.
type layer struct {
	base      stamp  // the stamp that granule 0 would have
	granules  uint32 // a bit for each that has an access
	width     uint8  // log2 of the granules that one thread covers
	class     class
	scattered bool
	listed    bool // in shadow.used
	cells     *[rowGranules]stamp
	next      *layer
}

func (l *layer) at(granule int) stamp {
	if l.scattered {
		return l.cells[granule&(rowGranules-1)]
	}
	return l.base + stamp(granule>>(l.width&7))
}

// continues reports whether one stamp describes two layers.
func (l *layer) continues(other *layer) bool {
	return l.base == other.base && l.width == other.width && !l.scattered && !other.scattered
}

// put copies some accesses of r over whatever the layer has for those granules.
func (l *layer) put(r *layer, granules uint32, from *stock) {
	if l.granules&^granules == 0 {
		l.base, l.width, l.class, l.scattered, l.granules = r.base, r.width, r.class, false, 0
	}
	if !l.continues(r) {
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
		l.cells[g] = l.at(g)
	}
	l.scattered = true
}

// add records some accesses of r in the row that starts with this layer, beside
// those that are there.
func (l *layer) add(r *layer, granules uint32, from *stock) {
	// A second layer costs an eighth of what cells do, so a long, regular run may have one.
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
	switch long := !r.scattered && bits.OnesCount32(granules) >= longRun; {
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
