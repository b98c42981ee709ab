package ptx

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"warplab/engine/ir"
)

// Numba passes an array as several parameters, and writes its type into the kernel's symbol.

type numbaArray struct {
	element    ir.Type // NoType for one that is not a plain number
	dimensions int
	order      byte // 'C' or 'F' if the kernel ignores the strides, else 'A'
}

var (
	numbaArrayPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`5ArrayI(\w+?)Li(\d)E1([ACF])`) })
	mangledTypes      = map[string]ir.Type{
		"a": ir.S8, "h": ir.U8, "b": ir.U8, "s": ir.S16, "t": ir.U16, "i": ir.S32, "j": ir.U32, "x": ir.S64, "y": ir.U64,
		"Dh": ir.F16, "f": ir.F32, "d": ir.F64,
	}
)

func numbaArrays(symbol string) (arrays []numbaArray) {
	for _, m := range numbaArrayPattern().FindAllStringSubmatch(symbol, -1) {
		arrays = append(arrays, numbaArray{mangledTypes[m[1]], int(m[2][0] - '0'), m[3][0]})
	}
	return arrays
}

// spreadArrays replaces each array by its parameters: two that kernels never use, its size, its
// elements' size, its data, its shape and its strides.
func spreadArrays(args []Arg, arrays []numbaArray) (spread []Arg, err error) {
	number := func(n int) Arg { return Arg{Type: ir.S64, Bits: uint64(n), Loose: true} }
	given := 0
	for i, a := range args {
		if a.Buffer == nil {
			spread = append(spread, a)
			continue
		}
		if given++; given <= len(arrays) && !arrays[given-1].admits(a) {
			return nil, fmt.Errorf("was compiled for %s as argument %d", arrays[given-1], i+1)
		}
		spread = append(spread, number(0), number(0), number(a.elements()), number(a.Type.Size()), a)
		for _, n := range slices.Concat(a.Shape, a.Strides) {
			spread = append(spread, number(n))
		}
	}
	if given != len(arrays) {
		return nil, fmt.Errorf("takes %d arrays, but was given %d", len(arrays), given)
	}
	return spread, nil
}

// isErrorCode reports whether a pointer is to the variable in which a kernel with debug=True leaves an exception for its host.
func (l *lowerer) isErrorCode(pointer ir.Operand) bool {
	root, _ := l.trace(pointer)
	return root.Kind == ir.KindAddress && root == l.errorCode
}

func (n numbaArray) admits(a Arg) bool {
	if len(a.Shape) != n.dimensions || n.element != ir.NoType && n.element != a.Type {
		return false
	}
	stride := a.Type.Size()
	for axis := range a.Shape {
		if n.order == 'C' {
			axis = n.dimensions - 1 - axis
		}
		if n.order != 'A' && a.Shape[axis] > 1 && a.Strides[axis] != stride {
			return false
		}
		stride *= a.Shape[axis]
	}
	return true
}

func (n numbaArray) String() string {
	order := map[byte]string{'C': " in C order", 'F': " in Fortran order"}[n.order]
	if n.element == ir.NoType {
		return fmt.Sprintf("a %d-D array%s", n.dimensions, order)
	}
	return fmt.Sprintf("a %d-D array of %s%s", n.dimensions, dtype(n.element), order)
}
