package ndarray

import "unsafe"

// chunk is how many elements a loop handles at a time: few enough for its buffers to stay in the L1 cache.
const chunk = 1024

// A cursor walks an array in C order and presents it as contiguous chunks of a chosen type. That lets every
// loop be written once, for plain slices, whatever the strides and types of its operands.
type cursor struct {
	a           *Array
	as          DType
	runs, steps []int // the coalesced axes; nil if the array is contiguous
	index       []int
	at          int
	own, cast   []byte // chunk buffers in the array's type and in the chosen one
	constant    bool   // every element is the same one, and the buffer already holds it
}

func newCursor(a *Array, as DType) *cursor {
	c := &cursor{a: a, as: as, at: a.Offset}
	n := min(a.Size(), chunk)
	if !a.IsContiguous() {
		c.runs, c.steps = coalesce(a.Shape, a.Strides)
		c.index = make([]int, len(c.runs))
		c.own = make([]byte, n*a.DType.Size())
	}
	if as != a.DType {
		c.cast = make([]byte, n*as.Size())
	}
	return c
}

// read returns the next n elements, at most a chunk. The caller must not change them.
func (c *cursor) read(n int) []byte {
	if c.constant {
		return c.buffer(n)
	}
	own := c.nextOwn(n)
	if c.runs != nil {
		c.move(own, false)
		c.constant = len(c.steps) == 1 && c.steps[0] == 0 && n == chunk
	}
	if c.cast == nil {
		return own
	}
	convert(c.buffer(n), c.as, own, c.a.DType)
	return c.buffer(n)
}

// buffer returns the place for the next n elements in the chosen type. A writer fills it and calls flush.
func (c *cursor) buffer(n int) []byte {
	switch {
	case c.cast != nil:
		return c.cast[:n*c.as.Size()]
	case c.runs != nil:
		return c.own[:n*c.as.Size()]
	}
	return c.a.Data[c.at : c.at+n*c.as.Size()]
}

// flush stores the n elements in the buffer and moves past them.
func (c *cursor) flush(n int) {
	own := c.nextOwn(n)
	if c.cast != nil {
		convert(own, c.a.DType, c.buffer(n), c.as)
	}
	if c.runs != nil {
		c.move(own, true)
	}
}

func (c *cursor) nextOwn(n int) []byte {
	size := n * c.a.DType.Size()
	if c.runs != nil {
		return c.own[:size]
	}
	c.at += size
	return c.a.Data[c.at-size : c.at]
}

func (c *cursor) move(buffer []byte, store bool) {
	switch c.a.DType.Size() {
	case 1:
		c.moveStrided(buffer, store)
	case 2:
		c.moveStrided(typed[uint16](buffer), store)
	case 4:
		c.moveStrided(typed[uint32](buffer), store)
	default:
		c.moveStrided(typed[uint64](buffer), store)
	}
}

// moveStrided copies between a buffer and the array's next elements, one stretch of the last axis at a time.
func (c *cursor) moveStrided[T Integer](buffer []T, store bool) {
	last := len(c.runs) - 1
	data, step := c.a.Data, c.steps[last]
	for len(buffer) > 0 {
		part := buffer[:min(len(buffer), c.runs[last]-c.index[last])]
		at := c.at
		switch {
		case step == c.a.DType.Size() && len(part) >= 8:
			at += step * len(part)
			if stretch := typed[T](data[c.at:at]); store {
				copy(stretch, part)
			} else {
				copy(part, stretch)
			}
		case store:
			for _, v := range part {
				*element[T](data, at) = v
				at += step
			}
		default:
			for i := range part {
				part[i] = *element[T](data, at)
				at += step
			}
		}
		buffer = buffer[len(part):]
		c.index[last] += len(part)
		for axis := last; axis > 0 && c.index[axis] == c.runs[axis]; axis-- {
			c.index[axis] = 0
			c.index[axis-1]++
			at += c.steps[axis-1] - c.runs[axis]*c.steps[axis]
		}
		c.at = at
	}
}

func element[T any](data []byte, at int) *T { return (*T)(unsafe.Pointer(&data[at])) }

// transfer converts src into dst, which has the same shape and does not overlap it.
func transfer(dst, src *Array) {
	if dst.IsContiguous() && src.IsContiguous() {
		convert(dst.Raw(), dst.DType, src.Raw(), src.DType)
		return
	}
	from, to := newCursor(src, dst.DType), newCursor(dst, dst.DType)
	for left := dst.Size(); left > 0; left -= chunk {
		n := min(left, chunk)
		copy(to.buffer(n), from.read(n))
		to.flush(n)
	}
}
