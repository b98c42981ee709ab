// Package lanes does one instruction's arithmetic for all 32 lanes of a warp.
package lanes

import (
	"fmt"
	"strings"
	"unsafe"

	"warplab/engine/ir"
)

// Vec is one register slot: a 32-bit value for each lane.
//
// A predicate is a Vec whose first word has a bit for each lane; the other
// words mean nothing. A 64-bit register is two consecutive Vecs, read as one Wide.
type Vec [32]uint32

// Wide is a 64-bit value for each lane.
type Wide [32]uint64

// Wide views the 64-bit register that starts at v.
func (v *Vec) Wide() *Wide { return (*Wide)(unsafe.Pointer(v)) }

// Vec views the register as its first slot, as a Func takes it.
func (w *Wide) Vec() *Vec { return (*Vec)(unsafe.Pointer(w)) }

// Func computes all 32 lanes of d, whatever idle lanes hold. Sources that the
// operation lacks are ignored, and may be nil. d may be the same register as a
// source of its own class, but overlaps no source otherwise.
type Func func(d, a, b, c *Vec)

// For returns the function that computes an arithmetic instruction. It reads
// the operation, types, mode, rounding, flags, Aux and the number of sources.
func For(in *ir.Instr) (Func, error) {
	if f := accelerated(in); f != nil {
		return f, nil
	}
	if f := portable(in); f != nil {
		return f, nil
	}
	return nil, fmt.Errorf("%s is not defined for %s", strings.TrimSpace(in.Op.String()+" "+in.Mode.String()), in.Type)
}

// portable is the definition of every operation. It returns nil for one that has no meaning.
func portable(in *ir.Instr) Func {
	if in.Op == ir.OpConvert {
		return convert(in)
	}
	if in.Type == ir.Pred {
		return predicate(in)
	}
	if f := untyped(in); f != nil {
		return f
	}
	switch in.Type {
	case ir.U32:
		return integer[uint32](in)
	case ir.S32:
		return integer[int32](in)
	case ir.U64:
		return integer[uint64](in)
	case ir.S64:
		return integer[int64](in)
	}
	if !in.Type.Float() {
		return nil
	}
	if f := ordinaryFloat(in); f != nil {
		return f
	}
	return anyFloat(in)
}

// Eval computes an arithmetic instruction for one lane. Values are as in
// [ir.Operand.Bits]: zero-extended, and 0 or 1 for a predicate.
func Eval(in *ir.Instr, a, b, c uint64) (uint64, error) {
	f, err := For(in)
	if err != nil {
		return 0, err
	}
	// Lane 0 starts at the first byte, whatever the register's class.
	r := &[4]Wide{1: {a}, 2: {b}, 3: {c}}
	f(r[0].Vec(), r[1].Vec(), r[2].Vec(), r[3].Vec())
	switch in.ResultClass() {
	case ir.ClassPred:
		return r[0][0] & 1, nil
	case ir.Class32:
		return uint64(r[0].Vec()[0]), nil
	}
	return r[0][0], nil
}

// View reads a register as 32 values of type T.
func View[T any](v *Vec) *[32]T { return (*[32]T)(unsafe.Pointer(v)) }

// The map functions apply f to each lane. They are small enough to be inlined,
// and then so is a literal f, which leaves a plain loop.

func map1[D, A any](d, a *Vec, f func(A) D) {
	out := (*[32]D)(unsafe.Pointer(d))
	for l, x := range (*[32]A)(unsafe.Pointer(a)) {
		out[l] = f(x)
	}
}

func map2[D, A, B any](d, a, b *Vec, f func(A, B) D) {
	out, y := (*[32]D)(unsafe.Pointer(d)), (*[32]B)(unsafe.Pointer(b))
	for l, x := range (*[32]A)(unsafe.Pointer(a)) {
		out[l] = f(x, y[l])
	}
}

func map3[D, A, B, C any](d, a, b, c *Vec, f func(A, B, C) D) {
	for l, x := range (*[32]A)(unsafe.Pointer(a)) {
		(*[32]D)(unsafe.Pointer(d))[l] = f(x, (*[32]B)(unsafe.Pointer(b))[l], (*[32]C)(unsafe.Pointer(c))[l])
	}
}

// The lift functions make a Func that calls f for each lane, for rarer operations.

func lift1[D, A any](f func(A) D) Func {
	return func(d, a, _, _ *Vec) { map1(d, a, f) }
}

func lift2[D, A, B any](f func(A, B) D) Func {
	return func(d, a, b, _ *Vec) { map2(d, a, b, f) }
}

func lift3[D, A, B, C any](f func(A, B, C) D) Func {
	return func(d, a, b, c *Vec) { map3(d, a, b, c, f) }
}
