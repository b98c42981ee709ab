package ndarray

import (
	"cmp"
	"math"
	"slices"
)

// Ordering works on keys: unsigned integers that compare as the elements do, with NaN after everything.
// So there is one sort and one search for all types.

// A keyCode maps the bits of one type to keys and back.
type keyCode struct {
	sign, all uint64 // the type's top bit, and all its bits
	infinity  uint64 // zero for an integer
	signed    bool
}

func keyCodeOf(d DType) keyCode {
	sign := uint64(1) << (8*d.Size() - 1)
	code := keyCode{sign: sign, all: sign | (sign - 1), signed: d.IsSigned()}
	if d.IsFloat() {
		code.infinity = FloatScalar(d, math.Inf(1)).Bits
	}
	return code
}

// encode turns bits into keys. Negative zero gets the key of zero unless the keys are to be decoded.
func (c keyCode) encode(keys []uint64, lossless bool) {
	for i, bits := range keys {
		switch magnitude := bits &^ c.sign; {
		case c.signed:
			keys[i] = bits ^ c.sign
		case c.infinity == 0:
			return
		case magnitude > c.infinity:
			keys[i] = c.all
		case magnitude == 0 && !lossless:
			keys[i] = c.sign
		default:
			keys[i] = bits ^ (c.sign | c.all*uint64(flag(bits != magnitude)))
		}
	}
}

func (c keyCode) decode(keys []uint64) {
	for i, key := range keys {
		switch {
		case c.signed:
			keys[i] = key ^ c.sign
		case c.infinity == 0:
			return
		case key == c.all:
			keys[i] = c.infinity | c.infinity>>1 // the usual quiet NaN
		default:
			keys[i] = key ^ (c.sign | c.all*uint64(flag(key < c.sign)))
		}
	}
}

// unsigned views the elements' bits as unsigned integers.
func (a *Array) unsigned() *Array {
	view := *a
	view.DType = bySize(a.DType, Uint8, Uint16, Uint32, Uint64)
	return &view
}

// Keys returns, in C order, integers that compare as the elements do. All NaNs are equal and come last.
func Keys(a *Array) []uint64 {
	keys := typed[uint64](a.unsigned().Cast(Uint64).Data)
	keyCodeOf(a.DType).encode(keys, false)
	return keys
}

// Sort returns a copy of a, which has an axis at least, sorted along the last.
func Sort(poll Poll, a *Array) *Array {
	wide := a.unsigned().Cast(Uint64)
	keys, code := typed[uint64](wide.Data), keyCodeOf(a.DType)
	code.encode(keys, true)
	sortRows(poll, keys, nil, a.Shape[a.NDim()-1])
	code.decode(keys)
	if a.DType.Size() < 8 {
		wide = wide.Cast(a.unsigned().DType)
	}
	wide.DType = a.DType
	return wide
}

// ArgSort returns the indices that sort a along its last axis. Equal elements keep their order.
func ArgSort(poll Poll, a *Array) *Array {
	out := New(Int64, a.Shape...)
	sortRows(poll, Keys(a), typed[int64](out.Data), a.Shape[a.NDim()-1])
	return out
}

func sortRows(poll Poll, keys []uint64, indices []int64, length int) {
	s := sorter{poll: poll}
	for start := 0; start < len(keys); start += length {
		row := keys[start : start+length]
		var order []int64
		if indices != nil {
			order = indices[start : start+length]
			for i := range order {
				order[i] = int64(i)
			}
		}
		s.sort(row, order)
	}
}

// A sorter keeps its scratch space from row to row.
type sorter struct {
	poll  Poll
	keys  []uint64
	order []int64
}

// sort sorts order, if it is given, by the keys; otherwise the keys themselves.
func (s *sorter) sort(keys []uint64, order []int64) {
	switch {
	case len(keys) > 512:
		s.radix(keys, order)
	case order == nil:
		slices.Sort(keys)
	default:
		slices.SortFunc(order, func(i, j int64) int { return cmp.Or(cmp.Compare(keys[i], keys[j]), int(i-j)) })
	}
	s.poll()
}

// radix sorts by one digit at a time from the lowest, skipping digits in which all keys agree.
func (s *sorter) radix(keys []uint64, order []int64) {
	const digitBits, digits = 11, 1 << 11
	if s.keys == nil {
		s.keys, s.order = make([]uint64, len(keys)), make([]int64, len(order))
	}
	var differ uint64
	for _, key := range keys {
		differ |= key ^ keys[0]
	}
	from, to, fromOrder, toOrder := keys, s.keys, order, s.order
	for shift := uint(0); shift < 64; shift += digitBits {
		if differ>>shift%digits == 0 {
			continue
		}
		s.poll()
		var next [digits]int
		for _, key := range from {
			next[key>>shift%digits]++
		}
		total := 0
		for digit, count := range next {
			next[digit], total = total, total+count
		}
		for i, key := range from {
			place := &next[key>>shift%digits]
			to[*place] = key
			if order != nil {
				toOrder[*place] = fromOrder[i]
			}
			*place++
		}
		from, to, fromOrder, toOrder = to, from, toOrder, fromOrder
	}
	copy(keys, from)
	copy(order, fromOrder)
}

// ArgExtreme returns the index of the first greatest or least element along the last axis, which is not
// empty. NaN beats every number.
func ArgExtreme(a *Array, greatest bool) *Array {
	length := a.Shape[a.NDim()-1]
	out := New(Int64, a.Shape[:a.NDim()-1]...)
	op, d := Minimum, a.DType
	if greatest {
		op = Maximum
	}
	from, found := newCursor(a, d), typed[int64](out.Data)
	for row := range found {
		var best Scalar
		for start := 0; start < length; start += chunk {
			// The fold is quick, so only a chunk that sets a record is searched.
			part := Array{DType: d, Data: from.read(min(chunk, length-start))}
			record := Scalar{d, loopsOf[d].fold(op, part.Data)}
			if start > 0 {
				if record, _ = ApplyScalar(op, best, record); sameValue(record, best) {
					continue
				}
			}
			i := 0
			for !sameValue(part.Load(i*d.Size()), record) {
				i++
			}
			best, found[row] = record, int64(start+i)
		}
	}
	return out
}

// sameValue is == for which NaN equals NaN.
func sameValue(x, y Scalar) bool {
	if x.Bits == y.Bits || !x.DType.IsFloat() {
		return x.Bits == y.Bits
	}
	return cmp.Compare(x.Float(), y.Float()) == 0
}

// SearchSorted returns where each value would go in the ascending vector: before its equals, or after
// them if right is set. The two have one type.
func SearchSorted(poll Poll, sorted, values *Array, right bool) *Array {
	out := New(Int64, values.Shape...)
	places, code := typed[int64](out.Data), keyCodeOf(sorted.DType)
	keyAt := func(i int) uint64 {
		key := [1]uint64{sorted.At(i).Bits}
		code.encode(key[:], false)
		return key[0]
	}
	var keys []uint64
	if len(places) > sorted.Size()/16 { // enough searches to repay encoding every key
		keys = Keys(sorted)
	}
	for i, wanted := range Keys(values) {
		poll()
		lo, hi := 0, sorted.Size()
		for lo < hi {
			mid := int(uint(lo+hi) / 2)
			var key uint64
			if keys != nil {
				key = keys[mid]
			} else {
				key = keyAt(mid)
			}
			if key < wanted || right && key == wanted {
				lo = mid + 1
			} else {
				hi = mid
			}
		}
		places[i] = int64(lo)
	}
	return out
}
