package main

import (
	"strconv"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func relations() {
	relation := func(name string, bytes int, test func(x, y vector) vector) {
		function(name, "(a, b *Vec) (mask uint32)")
		var mask bitMask
		eachChunk(strconv.Itoa(bytes), func(c chunk) { mask.add(test(c.load("a", bytes), c.load("b", bytes)), bytes) })
		b.Store(mask.bits, b.ReturnIndex(0))
		finish()
	}
	for _, w := range []struct {
		p              precision
		equal, greater op2
	}{{single, equal32, binary(b.VPCMPGTD)}, {double, binary(b.VPCMPEQQ), greater64}} {
		bits, bytes := w.p.name[1:], w.p.bytes
		relation("equalU"+bits, bytes, func(x, y vector) vector { return w.equal(x, y) })
		relation("lessS"+bits, bytes, func(x, y vector) vector { return w.greater(y, x) })
		relation("lessU"+bits, bytes, func(x, y vector) vector {
			return w.greater(xor(y, hold(quadwords(w.p.sign))), xor(x, hold(quadwords(w.p.sign))))
		})
		relation("equalF"+bits, bytes, func(x, y vector) vector { return w.p.test(isEqual, x, y) })
		relation("lessF"+bits, bytes, func(x, y vector) vector { return w.p.test(isLess, x, y) })
		relation("lessEqualF"+bits, bytes, func(x, y vector) vector { return w.p.test(isLessEqual, x, y) })
	}
}

// broadcast puts a parameter in every lane.
func broadcast(name string, bytes int) vector {
	if bytes == 8 {
		return widening(b.VPBROADCASTQ, narrowing(b.VMOVQ, b.Load(b.Param(name), b.GP64())))
	}
	return broadcastWord(b.Load(b.Param(name), b.GP32()))
}

func broadcastWord(r reg.Register) vector { return widening(b.VPBROADCASTD, narrowing(b.VMOVD, r)) }

func helpers() {
	for _, w := range []struct {
		suffix, register, value string
		bytes                   int
	}{{"", "*Vec", "uint32", 4}, {"Wide", "*Wide", "uint64", 8}} {
		function("fill"+w.suffix, "(d "+w.register+", v "+w.value+")")
		v := broadcast("v", w.bytes)
		eachChunk(strconv.Itoa(w.bytes), func(c chunk) { c.store("d", w.bytes, v) })
		finish()

		function("blend"+w.suffix, "(d, s "+w.register+", mask uint32)")
		mask := broadcast("mask", 4)
		eachChunk(strconv.Itoa(w.bytes), func(c chunk) {
			c.store("d", w.bytes, pick(w.bytes, laneMask(mask, w.bytes), c.load("s", w.bytes), c.load("d", w.bytes)))
		})
		finish()
	}

	function("addScalar", "(d, a *Vec, v uint32)")
	v := broadcast("v", 4)
	eachChunk("4", func(c chunk) { c.store("d", 4, add32(c.load("a", 4), v)) })
	finish()

	gather()
	narrow()
	bounds()
	affine()
	shifted()
}

// gather reads no further than last, whatever the offsets are.
func gather() {
	function("gather", "(d *Vec, mem *byte, offsets *Vec, mask, last uint32)")
	mask, last := broadcast("mask", 4), broadcast("last", 4)
	eachChunk("4", func(c chunk) {
		d, offsets, active := c.load("d", 4), binary(b.VPMINUD)(c.load("offsets", 4), last), laneMask(mask, 4)
		b.VPGATHERDD(active, operand.Mem{Base: pointer("mem"), Index: offsets, Scale: 1}, d)
		c.store("d", 4, d)
	})
	finish()
}

func narrow() {
	function("narrow", "(d *Vec, a *Wide, base uint64) (fits uint32)")
	base := broadcast("base", 8)
	var fits bitMask
	eachChunk("4", func(c chunk) {
		x, y := sub64(chunk{c.first, 4}.load("a", 8), base), sub64(chunk{c.first + 4, 4}.load("a", 8), base)
		halves := func(selector uint8) vector { return shift(b.VPERMQ, call(b.VSHUFPS, operand.U8(selector), y, x), 0xd8) }
		c.store("d", 4, halves(0x88))
		fits.add(equal32(halves(0xdd), zero()), 4)
	})
	b.Store(fits.bits, b.ReturnIndex(0))
	finish()
}

func bounds() {
	function("bounds", "(a *Vec, mask uint32) (lo, hi, or uint32)")
	mask, folds := broadcast("mask", 4), []op2{binary(b.VPMINUD), binary(b.VPMAXUD), or}
	results := []vector{hold(words(1<<32 - 1)), zero(), zero()}
	eachChunk("4", func(c chunk) {
		x, active := c.load("a", 4), shift(b.VPSRAD, laneMask(mask, 4), 31)
		kept := and(x, active)
		for i, v := range []vector{pick(4, active, x, hold(words(1<<32-1))), kept, kept} {
			results[i] = folds[i](results[i], v)
		}
	})
	for i, x := range results {
		for _, swap := range []struct {
			instruction any
			order       int
		}{{b.VPERMQ, 0x4e}, {b.VPSHUFD, 0x4e}, {b.VPSHUFD, 0xb1}} {
			x = folds[i](x, shift(swap.instruction, x, swap.order))
		}
		word := b.GP32()
		b.VMOVD(x.AsX(), word)
		b.Store(word, b.ReturnIndex(i))
	}
	finish()
}

func affine() {
	function("onLine", "(a *Vec, base, stride uint32) (mask uint32)")
	stride := broadcast("stride", 4)
	want, step := add32(broadcast("base", 4), mul32(stride, words(0, 1, 2, 3, 4, 5, 6, 7))), shift(b.VPSLLD, stride, 3)
	var mask bitMask
	eachChunk("4", func(c chunk) {
		mask.add(equal32(c.load("a", 4), want), 4)
		want = add32(want, step)
	})
	b.Store(mask.bits, b.ReturnIndex(0))
	finish()
}

func shifted() {
	function("shifted", "(a, b *Vec, by uint32) (mask uint32)")
	by := broadcast("by", 4)
	var mask bitMask
	eachChunk("4", func(c chunk) { mask.add(equal32(c.load("a", 4), add32(c.load("b", 4), by)), 4) })
	b.Store(mask.bits, b.ReturnIndex(0))
	finish()
}

// prefetch asks for each cache line of n bytes, of which there is at least one.
func prefetch() {
	function("prefetch", "(from *byte, n int)")
	at, end := b.Load(b.Param("from"), b.GP64()), b.Load(b.Param("n"), b.GP64())
	b.ADDQ(at, end)
	b.ANDQ(operand.I8(-64), at)
	b.Label("line")
	b.PREFETCHT0(operand.Mem{Base: at})
	b.ADDQ(operand.U8(64), at)
	b.CMPQ(at, end)
	b.JCS(operand.LabelRef("line"))
	b.RET()
}
