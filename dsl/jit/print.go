package jit

import (
	"math"
	"strconv"
	"strings"

	"warplab/dsl/ndarray"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

// template is what one print writes: texts[0], a number, texts[1], and so on.
type template struct {
	texts   []string
	numbers []scalar
}

func (t *template) write(text string) { t.texts[len(t.texts)-1] += text }

func (t *template) format(bits []uint64) string {
	var out strings.Builder
	for i, n := range t.numbers {
		out.WriteString(t.texts[i])
		out.WriteString(formatNumber(fromBits(n.dtype, bits[i])))
	}
	return out.String() + t.texts[len(t.numbers)]
}

// formatNumber writes a number as Numba's print does, through C's printf.
func formatNumber(s ndarray.Scalar) string {
	switch x := s.Float(); {
	case s.DType == boolean && s.Bits != 0:
		return "True"
	case s.DType == boolean:
		return "False"
	case s.DType.IsSigned():
		return strconv.FormatInt(s.Int(), 10)
	case s.DType.IsInteger():
		return strconv.FormatUint(s.Bits, 10)
	case math.IsNaN(x) || math.IsInf(x, 0):
		return object.FloatRepr(x, 64)
	default:
		return strconv.FormatFloat(x, 'f', 6, 64)
	}
}

// maxPrinted is the most values that CUDA's printf takes.
const maxPrinted = 32

func (c *compiler) print(items []value) value {
	if len(items) > maxPrinted {
		panic(c.refuse("print() in a kernel takes at most %d values: use several calls", maxPrinted))
	}
	t := &template{texts: []string{""}}
	c.printAll(t, items, " ")
	t.write("\n")
	sources := make([]scalar, len(t.numbers))
	for i, n := range t.numbers {
		if sources[i] = n; n.dtype == boolean {
			sources[i] = c.cast(n, u32)
		}
	}
	c.Emit(ir.Instr{Op: ir.OpPrint, Src: operands(sources), Aux: int32(len(c.Prints))})
	c.Prints = append(c.Prints, t.format)
	return none
}

func (c *compiler) printAll(t *template, items []value, separator string) {
	for i, item := range items {
		if i > 0 {
			t.write(separator)
		}
		c.printOne(t, c.present(item))
	}
}

func (c *compiler) printOne(t *template, item value) {
	if s, ok := item.(static); ok {
		if module, ok := s.Value.(*object.Module); ok && module.Get("z") != nil { // such as cuda.threadIdx
			item = newGroup(tupleKind, c.attribute(s, "x"), c.attribute(s, "y"), c.attribute(s, "z"))
		}
	}
	if text, ok := textOf(item); ok {
		t.write(text)
	} else if n, ok := item.(scalar); ok {
		t.texts, t.numbers = append(t.texts, ""), append(t.numbers, n)
	} else if tuple, ok := asGroup(item, tupleKind); ok {
		t.write("(")
		if c.printAll(t, tuple.items, ", "); len(tuple.items) == 1 {
			t.write(",")
		}
		t.write(")")
	} else {
		panic(c.refuse("print() in a kernel shows numbers, tuples and literal text, not %s: print its elements", describe(item)))
	}
}
