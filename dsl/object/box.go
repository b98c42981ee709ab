package object

import (
	"math"
	"unsafe"
)

// Converting an Int or Float to a Value allocates a word to hold it, which is
// most of the cost of arithmetic. A thread instead allocates boxesPerBlock words
// at a time and points Values at them. One live number keeps its whole block
// alive, so the block is small.
const boxesPerBlock = 16

type boxes struct {
	block *[boxesPerBlock]uint64
	left  uint
}

// interfaceWords is the layout of a Value.
type interfaceWords struct{ methods, data unsafe.Pointer }

func (b *boxes) box(sample Value, bits uint64) Value {
	word := b.take(1)
	*(*uint64)(word) = bits
	return pointAt(sample, word)
}

func (b *boxes) take(words uint) unsafe.Pointer {
	if b.left < words {
		b.block, b.left = new([boxesPerBlock]uint64), boxesPerBlock
	}
	b.left -= words
	return unsafe.Pointer(&b.block[b.left%boxesPerBlock])
}

// Box is a faster Value(v), for a type of a few words that holds no pointer.
// zero is a Value of that type.
func Box[T Value](t *Thread, zero Value, v T) Value {
	room := t.boxes.take(uint(unsafe.Sizeof(v)+7) / 8)
	*(*T)(room) = v
	return pointAt(zero, room)
}

func dataOf(v Value) unsafe.Pointer { return (*interfaceWords)(unsafe.Pointer(&v)).data }

// pointAt returns the Value of sample's type that is stored at data.
func pointAt(sample Value, data unsafe.Pointer) Value {
	(*interfaceWords)(unsafe.Pointer(&sample)).data = data
	return sample
}

// Pair is Tuple{a, b} in one allocation rather than two.
func Pair(a, b Value) Value {
	p := &struct {
		tuple Tuple
		items [2]Value
	}{items: [2]Value{a, b}}
	p.tuple = p.items[:]
	return pointAt(Tuple(nil), unsafe.Pointer(&p.tuple))
}

// smallInts covers the indices of most loops, which then allocate nothing.
var smallInts = func() (all [1024]Int) {
	for i := range all {
		all[i] = Int(i)
	}
	return all
}()

// BoxInt is a faster Int(n).
func (t *Thread) BoxInt(n int64) Value {
	if uint64(n) < uint64(len(smallInts)) {
		return pointAt(Int(0), unsafe.Pointer(&smallInts[n]))
	}
	return t.boxes.box(Int(0), uint64(n))
}

// BoxFloat is a faster Float(x).
func (t *Thread) BoxFloat(x float64) Value { return t.boxes.box(Float(0), math.Float64bits(x)) }
