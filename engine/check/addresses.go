package check

import (
	"iter"
	"math/bits"
)

const pageBytes = 1024

type page [pageBytes / 64]uint64

// An addressSet is some of a memory's bytes. It takes room only near them.
type addressSet struct {
	pages    map[uint32]*page
	last     *page
	lastFrom uint32
}

func (s *addressSet) page(from uint32) *page {
	if s.last == nil || s.lastFrom != from {
		if s.last, s.lastFrom = s.pages[from], from; s.last == nil {
			if s.pages == nil {
				s.pages = map[uint32]*page{}
			}
			s.last = new(page)
			s.pages[from] = s.last
		}
	}
	return s.last
}

// span is the bits, within their word, of an aligned access.
func span(address, bytes uint32) uint64 { return (1<<bytes - 1) << (address % 64) }

func (s *addressSet) add(address, bytes uint32) {
	s.page(address - address%pageBytes)[address%pageBytes/64] |= span(address, bytes)
}

func (s *addressSet) touches(address, bytes uint32) bool {
	p := s.pages[address-address%pageBytes]
	return p != nil && p[address%pageBytes/64]&span(address, bytes) != 0
}

func (s *addressSet) merge(other *addressSet) {
	for from, p := range other.pages {
		into := s.page(from)
		for i, word := range p {
			into[i] |= word
		}
	}
}

// all yields the addresses in no particular order.
func (s *addressSet) all() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for from, p := range s.pages {
			for i, word := range p {
				for ; word != 0; word &= word - 1 {
					if !yield(from + uint32(i*64+bits.TrailingZeros64(word))) {
						return
					}
				}
			}
		}
	}
}
