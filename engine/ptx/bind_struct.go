package ptx

import (
	"errors"
	"fmt"
	"math"

	"warplab/engine/ir"
)

// layout places a struct's fields, and returns its size and alignment.
func (a Arg) layout(visit func(offset int, field Arg)) (size, align int) {
	if a.Fields == nil {
		size = a.Type.Size()
		if a.Buffer != nil {
			size = 8
		} else if a.Loose { // int and float, as most fields are
			size = 4
		}
		visit(0, a)
		return size, max(size, 1)
	}
	align = 1
	for _, field := range a.Fields {
		var offsets []int
		var leaves []Arg
		fieldSize, fieldAlign := field.layout(func(offset int, leaf Arg) { offsets, leaves = append(offsets, offset), append(leaves, leaf) })
		start := roundUp(size, fieldAlign)
		for i, leaf := range leaves {
			visit(start+offsets[i], leaf)
		}
		size, align = start+fieldSize, max(align, fieldAlign)
	}
	return roundUp(size, align), align
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func (b *binding) bindStruct(p *parameter, a Arg) (err error) {
	if a.Loose && p.bytes == 2 { // __half is a struct
		a = Arg{Type: ir.F16, Bits: constant{a.Type, a.Bits}.rounded(ir.F16)}
	}
	size, _ := a.layout(func(int, Arg) {})
	if roundUp(size, p.declaration.alignment()) != p.bytes {
		return fmt.Errorf("must be a tuple of the struct's fields, %d bytes in all, but has %d; a plain int or float counts as 4 bytes, so write np.float64(x) for a double", p.bytes, size)
	}
	a.layout(func(offset int, field Arg) { err = errors.Join(err, b.bindField(p, offset, field)) })
	return err
}

func (b *binding) bindField(p *parameter, offset int, field Arg) (err error) {
	bits, bytes := field.Bits, field.Type.Size()
	switch {
	case field.Buffer != nil:
		bytes, err = 8, b.checkArray(field)
	case field.Loose:
		bytes = 4
		bits, err = field.numberAs(ir.U32, true)
	}
	for _, part := range p.pieces {
		value, shift := &b.values[part.index], 8*(offset-part.offset)
		switch {
		case offset >= part.offset+part.bytes || offset+bytes <= part.offset:
		case field.Buffer != nil && part.bytes != 8, field.Buffer == nil && bits != 0 && b.Params[part.index].Pointer:
			return fmt.Errorf("does not match the struct's field at byte %d", offset)
		case shift < 0:
			value.Bits = bits >> -shift
		default:
			value.Buffer = field.Buffer
			value.Bits |= bits & (math.MaxUint64 >> (64 - 8*min(bytes, part.bytes))) << shift
		}
	}
	return err
}
