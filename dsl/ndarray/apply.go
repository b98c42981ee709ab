package ndarray

// Poll is called now and then by a long loop, and may stop it by panicking.
type Poll func()

// Faults is the set of arithmetic accidents that NumPy warns about.
type Faults uint8

// The members of Faults.
const (
	DivideByZero Faults = 1 << iota
	Overflow
	Invalid
	NegativePower // of an integer: an error, not a warning
)

// loops is the arithmetic of one element type, over contiguous elements.
type loops interface {
	// apply sets out to op of x and y. A unary op is given y = x. Out may be x or y.
	apply(op Op, out, x, y []byte) Faults
	// scalar is apply for one element, without allocating.
	scalar(op Op, x, y uint64) (uint64, Faults)
	// fold combines the elements of x, of which there is one at least.
	fold(op Op, x []byte) uint64
	// scan replaces each element by the fold of those up to it.
	scan(op Op, x []byte)
}

var loopsOf = [NumDTypes]loops{
	Bool: boolLoops{},
	Int8: intLoops[int8]{}, Int16: intLoops[int16]{}, Int32: intLoops[int32]{}, Int64: intLoops[int64]{},
	Uint8: intLoops[uint8]{}, Uint16: intLoops[uint16]{}, Uint32: intLoops[uint32]{}, Uint64: intLoops[uint64]{},
	Float16: halfLoops{}, Float32: floatLoops[float32]{}, Float64: floatLoops[float64]{},
}

// Apply sets out to op of x and y, working in type d, which Resolve gave. A unary op takes y = x.
// The three have one shape; they may overlap.
func Apply(poll Poll, op Op, d DType, out, x, y *Array) Faults {
	unary := x == y
	x, y = apart(x, out), apart(y, out)
	if out.NDim() > 1 {
		order := MemoryOrder(out, x, y)
		out, x, y = out.Transpose(order), x.Transpose(order), y.Transpose(order)
	}
	to, left, right := newCursor(out, op.Result(d)), newCursor(x, d), newCursor(y, d)
	var faults Faults
	for done, total := 0, out.Size(); done < total; done += chunk {
		poll()
		n := min(total-done, chunk)
		a := left.read(n)
		b := a
		if !unary {
			b = right.read(n)
		}
		faults |= loopsOf[d].apply(op, to.buffer(n), a, b)
		to.flush(n)
	}
	return faults
}

// apart copies x if writing out, element by element, could change a part of x that is still to be read.
func apart(x, out *Array) *Array {
	if !x.Overlaps(out) {
		return x
	}
	same := x.Offset == out.Offset && x.DType.Size() == out.DType.Size()
	for axis := range x.Strides {
		same = same && x.Strides[axis] == out.Strides[axis]
	}
	if same {
		return x
	}
	return x.Copy()
}

// ApplyScalar returns op of x and y, which have the type that Resolve gave. Unlike Apply, and like NumPy's
// scalars, it reports integer overflow.
func ApplyScalar(op Op, x, y Scalar) (Scalar, Faults) {
	bits, faults := loopsOf[x.DType].scalar(op, x.Bits, y.Bits)
	return Scalar{op.Result(x.DType), bits}, faults
}

// Select sets out to x where the condition holds and to y elsewhere. The four have one shape, and out
// overlaps only y, if anything.
func Select(out, condition, x, y *Array) {
	d := out.DType
	to, test, yes, no := newCursor(out, d), newCursor(condition, Bool), newCursor(x, d), newCursor(y, d)
	choose := bySize(d, choose[uint8], choose[uint16], choose[uint32], choose[uint64])
	for left := out.Size(); left > 0; left -= chunk {
		n := min(left, chunk)
		choose(to.buffer(n), test.read(n), yes.read(n), no.read(n))
		to.flush(n)
	}
}

func choose[T Integer](out, test, yes, no []byte) {
	z, x, y := typed[T](out), typed[T](yes), typed[T](no)
	for i, t := range test {
		mask := -T(t & 1)
		z[i] = x[i]&mask | y[i]&^mask
	}
}

// bySize picks the variant of a loop that moves elements of 1, 2, 4 or 8 bytes.
func bySize[F any](d DType, one, two, four, eight F) F {
	return [...]F{1: one, 2: two, 4: four, 8: eight}[d.Size()]
}
