// Command asm generates the AVX2 tile loops of the matrix product. It is a module of its own so that avo is
// no dependency of the product.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A tile is four rows of two 32-byte vectors, as in matmul.go.
const (
	rows        = 4
	vectors     = 2
	vectorBytes = 32
)

func main() {
	tile("avx2Tile32", "float32", 4, build.VBROADCASTSS, build.VFMADD231PS)
	tile("avx2Tile64", "float64", 8, build.VBROADCASTSD, build.VFMADD231PD)
	build.Generate()
}

func tile(name, element string, size uint8, broadcast, fma func(...operand.Op)) {
	build.TEXT(name, build.NOSPLIT, "func(c, a []"+element+", stride int, panel []"+element+", depth int)")
	base := func(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
	c, panel := base("c"), base("panel")
	stride, depth := build.Load(build.Param("stride"), build.GP64()), build.Load(build.Param("depth"), build.GP64())
	a := [rows]reg.Register{base("a")}
	for row := 1; row < rows; row++ {
		a[row] = build.GP64()
		build.LEAQ(operand.Mem{Base: a[row-1], Index: stride, Scale: size}, a[row])
	}
	vector := func(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: i * vectorBytes} }
	var sums [rows * vectors]reg.VecVirtual
	for i := range sums {
		sums[i] = build.YMM()
		build.VMOVUPS(vector(c, i), sums[i])
	}
	k := build.GP64()
	build.XORQ(k, k)

	build.Label("step")
	var b [vectors]reg.VecVirtual
	for i := range b {
		b[i] = build.YMM()
		build.VMOVUPS(vector(panel, i), b[i])
	}
	for row := range rows {
		x := build.YMM()
		broadcast(operand.Mem{Base: a[row], Index: k, Scale: size}, x)
		for i := range b {
			fma(x, b[i], sums[row*vectors+i])
		}
	}
	build.ADDQ(operand.U8(vectors*vectorBytes), panel)
	build.INCQ(k)
	build.CMPQ(k, depth)
	build.JLT(operand.LabelRef("step"))

	for i, sum := range sums {
		build.VMOVUPS(sum, vector(c, i))
	}
	build.VZEROUPPER()
	build.RET()
}
