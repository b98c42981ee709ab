package main

import (
	"fmt"
	"strings"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The functions here let the rest be written as expressions, with operands in their everyday order.

type vector = reg.VecVirtual

var (
	held      map[string]vector       // constants and parameters that the current function has loaded
	pointers  map[string]reg.Register // likewise
	constants = map[string]operand.Mem{}
	current   chunk
)

// A chunk is the lanes that fit one vector register.
type chunk struct{ first, lanes int }

func eachChunk(widths string, body func(chunk)) {
	lanes := 8
	if strings.Contains(widths, "8") {
		lanes = 4
	}
	for first := 0; first < 32; first += lanes {
		current = chunk{first, lanes}
		body(current)
	}
}

func pointer(name string) reg.Register {
	if pointers[name] == nil {
		pointers[name] = b.Load(b.Param(name), b.GP64())
	}
	return pointers[name]
}

// part is the part of a register that the chunk's lanes of so many bytes take.
func (c chunk) part(v vector, bytes int) operand.Op {
	if c.lanes*bytes == 16 {
		return v.AsX()
	}
	return v
}

func (c chunk) load(name string, bytes int) vector {
	v := b.YMM()
	b.VMOVDQU(operand.Mem{Base: pointer(name), Disp: c.first * bytes}, c.part(v, bytes))
	return v
}

func (c chunk) store(name string, bytes int, v vector) {
	b.VMOVDQU(c.part(v, bytes), operand.Mem{Base: pointer(name), Disp: c.first * bytes})
}

// quadwords is a constant in memory. Its values repeat to fill a vector.
func quadwords(values ...uint64) operand.Mem {
	key := fmt.Sprint(values)
	if _, known := constants[key]; !known {
		constants[key] = b.GLOBL(fmt.Sprintf("constant%d", len(constants)), b.RODATA|b.NOPTR)
		for i := range 4 {
			b.DATA(8*i, operand.U64(values[i%len(values)]))
		}
	}
	return constants[key]
}

func words(values ...uint32) operand.Mem {
	var pairs []uint64
	for i := 0; i < len(values); i += 2 {
		pairs = append(pairs, uint64(values[(i+1)%len(values)])<<32|uint64(values[i]))
	}
	return quadwords(pairs...)
}

// hold keeps a constant in a register for the rest of the function.
func hold(m operand.Mem) vector {
	if held[m.Asm()] == nil {
		held[m.Asm()] = fresh(m)
	}
	return held[m.Asm()]
}

func fresh(x operand.Op) vector { return unary(b.VMOVDQU)(x) }

func zero() vector { return hold(words(0)) }

type (
	op1 = func(x operand.Op) vector
	op2 = func(x, y operand.Op) vector
)

// call invokes one of avo's instructions, which come with fixed or variable numbers of operands.
func call(instruction any, operands ...operand.Op) vector {
	d := b.YMM()
	into(instruction, append(operands, d)...)
	return d
}

func into(instruction any, o ...operand.Op) {
	switch f := instruction.(type) {
	case func(...operand.Op):
		f(o...)
	case func(x, d operand.Op):
		f(o[0], o[1])
	case func(y, x, d operand.Op):
		f(o[0], o[1], o[2])
	case func(z, y, x, d operand.Op):
		f(o[0], o[1], o[2], o[3])
	}
}

func unary(instruction any) op1 { return func(x operand.Op) vector { return call(instruction, x) } }

func binary(instruction any) op2 {
	return func(x, y operand.Op) vector { return call(instruction, y, x) }
}

// widening reads the low half of a register, and narrowing writes it.
func widening(instruction any, x vector) vector { return call(instruction, x.AsX()) }

func narrowing(instruction any, operands ...operand.Op) vector {
	d := b.YMM()
	into(instruction, append(operands, d.AsX())...)
	return d
}

func shift(instruction any, x vector, by int) vector { return call(instruction, operand.U8(by), x) }

var (
	and, or, xor = binary(b.VPAND), binary(b.VPOR), binary(b.VPXOR)
	add32, add64 = binary(b.VPADDD), binary(b.VPADDQ)
	sub32, sub64 = binary(b.VPSUBD), binary(b.VPSUBQ)
	mul32        = binary(b.VPMULLD)
	equal32      = binary(b.VPCMPEQD)
	greater64    = binary(b.VPCMPGTQ)
)

// without is x &^ y.
func without(x operand.Op, y vector) vector { return call(b.VPANDN, x, y) }

// pick takes yes in the lanes whose top bit is set in mask.
func pick(bytes int, mask vector, yes operand.Op, no vector) vector {
	if bytes == 8 {
		return call(b.VBLENDVPD, mask, yes, no)
	}
	return call(b.VBLENDVPS, mask, yes, no)
}

// laneMask moves each of the chunk's bits of a broadcast mask to the top of its lane.
func laneMask(mask vector, bytes int) vector {
	if n := uint64(63 - current.first); bytes == 8 {
		return binary(b.VPSLLVQ)(mask, quadwords(n, n-1, n-2, n-3))
	}
	n := uint32(31 - current.first)
	return binary(b.VPSLLVD)(mask, words(n, n-1, n-2, n-3, n-4, n-5, n-6, n-7))
}

// lowWords packs the low halves of four quadwords.
func lowWords(x vector) vector { return binary(b.VPERMD)(hold(words(0, 2, 4, 6)), x) }

// A bitMask collects the top bits of lanes, chunk by chunk.
type bitMask struct{ bits reg.GPVirtual }

func (m *bitMask) add(x vector, bytes int) {
	bits := b.GP32()
	if bytes == 8 {
		b.VMOVMSKPD(x, bits)
	} else {
		b.VMOVMSKPS(x, bits)
	}
	if current.first == 0 {
		m.bits = bits
		return
	}
	b.SHLL(operand.U8(current.first), bits)
	b.ORL(bits, m.bits)
}
