package ndarray

import "slices"

// castBlock is the length of NumPy's cast buffer. A sum that needs a cast is pairwise only within a block.
const castBlock = 8192

// Identity returns the result of reducing no elements with op, if there is one.
func (op Op) Identity(d DType) (Scalar, bool) {
	switch op {
	case Add, BitwiseOr, BitwiseXor, LogicalOr, LogicalXor, Gcd, Hypot:
		return IntScalar(d, 0), true
	case Multiply, LogicalAnd:
		return IntScalar(d, 1), true
	case BitwiseAnd:
		return IntScalar(d, -1), true
	}
	return Scalar{}, false
}

// Reduce combines the elements along the marked axes with op, in type d, in the order that NumPy would.
// Those axes have length 1 in the result.
func Reduce(op Op, d DType, a *Array, reduced []bool) (*Array, error) {
	order := MemoryOrder(a)
	a = a.Transpose(order)
	var across, kept []int
	shape := slices.Clone(a.Shape)
	for axis, from := range order {
		if reduced[from] {
			across, shape[axis] = append(across, axis), 1
		} else {
			kept = append(kept, axis)
		}
	}
	out := New(d, shape...)
	result := out.Transpose(Inverse(order))
	if Count(Permute(a.Shape, across)) == 0 {
		identity, ok := op.Identity(d)
		if !ok {
			return nil, Errorf(ValueError, "zero-size array to reduction operation %s which has no identity", op)
		}
		return result, out.Assign(identity.Array())
	}
	if out.Size() > 0 {
		// The reduced axes that are fastest in memory are folded; the others are added row by row.
		inner := a.NDim()
		for inner > 0 && shape[inner-1] == 1 {
			inner--
		}
		combineRows(op, out, foldRows(op, d, a, inner).Transpose(slices.Concat(across, kept)))
	}
	return result, nil
}

// foldRows folds the axes from inner on, leaving them with length 1.
func foldRows(op Op, d DType, a *Array, inner int) *Array {
	length := Count(a.Shape[inner:])
	if length == 1 {
		return a
	}
	out := New(d, slices.Concat(a.Shape[:inner], slices.Repeat([]int{1}, a.NDim()-inner))...)
	f := folder{op, d, nil}
	if d == Float16 {
		f.d = Float32
	}
	f.from = newCursor(a, f.d)
	block := length
	if op != Add {
		block = chunk
	} else if a.DType != d {
		block = castBlock
	} else if runs, _ := coalesce(a.Shape[inner:], a.Strides[inner:]); len(runs) > 1 {
		run := runs[len(runs)-1]
		block = max(castBlock/run, 1) * run
	}
	for at := 0; at < len(out.Data); at += d.Size() {
		total := f.next(min(block, length))
		for done := block; done < length; done += block {
			total = f.extend(total, min(block, length-done))
		}
		out.Store(at, Scalar{f.d, total})
	}
	return out
}

type folder struct {
	op   Op
	d    DType
	from *cursor
}

// next folds the next n elements, continuing pairwise's tree above the size of a chunk.
func (f *folder) next(n int) uint64 {
	if n <= chunk {
		return loopsOf[f.d].fold(f.op, f.from.read(n))
	}
	half := splitPoint(n)
	return f.extend(f.next(half), n-half)
}

// extend folds the next n elements into total.
func (f *folder) extend(total uint64, n int) uint64 {
	l := loopsOf[f.d]
	if f.op == Add || f.op == Maximum || f.op == Minimum || f.d == Bool {
		total, _ = l.scalar(f.op, total, f.next(n))
		return total
	}
	// Other operations round, or do not associate, so they go strictly from left to right.
	part := FromBytes(f.d, f.from.read(n), n)
	for i := range n {
		total, _ = l.scalar(f.op, total, part.At(i).Bits)
	}
	return total
}

// combineRows reads a as rows of out's size and combines them into out.
func combineRows(op Op, out, a *Array) {
	d, width := out.DType, out.Size()
	from := newCursor(a, d)
	for row := range a.Size() / width {
		for start := 0; start < width; start += chunk {
			n := min(chunk, width-start)
			part := out.Data[start*d.Size():][:n*d.Size()]
			if row == 0 && op != Add {
				copy(part, from.read(n))
			} else {
				loopsOf[d].apply(op, part, part, from.read(n))
			}
		}
	}
}

// Accumulate returns the running results of op along an axis, in type d.
func Accumulate(op Op, d DType, a *Array, axis int) *Array {
	rows := a.MoveAxis(axis, a.NDim()-1).Cast(d)
	if rows.Size() > 0 {
		for row := range slices.Chunk(rows.Data, a.Shape[axis]*d.Size()) {
			loopsOf[d].scan(op, row)
		}
	}
	return rows.MoveAxis(a.NDim()-1, axis).Contiguous()
}
