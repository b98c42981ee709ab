package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// board is Board.Next, for 32 warps in each of two halves.
func board() {
	const ready, gate, open, offers, last = 0, 64, 128, 192, 256
	function("next", "(board *Board, from uint8) (at uint8, warps uint64)")
	field := func(offset int) operand.Mem { return operand.Mem{Base: pointer("board"), Disp: offset} }
	each := func(value uint32) operand.Mem { return words(value * 0x01010101) }
	later, earlier := binary(b.VPMAXUB), binary(b.VPMINUB)
	first := b.Load(b.Param("from"), b.GP32())
	from := widening(b.VPBROADCASTB, narrowing(b.VMOVD, first))

	var can [2]vector
	for half := range can {
		gates := fresh(field(gate + 32*half))
		can[half] = later(from, field(ready+32*half))
		// A shuffle looks up 16 entries, and gives 0 where an index has its top bit set.
		for row := range 4 {
			index := binary(b.VPADDUSB)(xor(gates, each(uint32(row<<4))), each(0x70))
			can[half] = later(can[half], binary(b.VPSHUFB)(call(b.VBROADCASTI128, field(open+16*row)), index))
		}
	}
	// offer gives the warps that can issue in a cycle, and counts them.
	at, warps := b.GP32(), b.GP64()
	offer := func(cycle vector) {
		cycle, high := earlier(cycle, call(b.VPBROADCASTB, field(last))), b.GP64()
		for half, bits := range []reg.GPVirtual{warps, high} {
			offered := binary(b.VPCMPEQB)(can[half], cycle)
			b.VPMOVMSKB(offered, bits.As32())
			b.VMOVDQU(binary(b.VPSUBB)(fresh(field(offers+32*half)), offered), field(offers+32*half))
		}
		b.SHLQ(operand.U8(32), high)
		b.ORQ(high, warps)
	}
	b.MOVL(first, at)
	offer(from)
	b.JNE(operand.LabelRef("found")) // a busy SM mostly issues at once

	least := earlier(can[0], can[1])
	least = narrowing(b.VPMINUB, least.AsX(), narrowing(b.VEXTRACTI128, operand.U8(1), least).AsX())
	least = narrowing(b.VPHMINPOSUW, earlier(least, shift(b.VPSRLW, least, 8)).AsX())
	b.VMOVD(least.AsX(), at)
	offer(widening(b.VPBROADCASTB, least))

	b.Label("found")
	b.Store(at.As8(), b.ReturnIndex(0))
	b.Store(warps, b.ReturnIndex(1))
	finish()
}
