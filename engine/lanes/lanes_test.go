package lanes

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/libm"
)

// What PTX can express is checked against hardware in package ptx. These tests cover the rest.

func f32(x float32) uint64 { return uint64(math.Float32bits(x)) }

func TestEval(t *testing.T) {
	three := make([]ir.Operand, 3)
	for _, c := range []struct {
		in            ir.Instr
		a, b, c, want uint64
	}{
		{ir.Instr{Op: ir.OpAdd3, Type: ir.U32}, math.MaxUint32, 2, 3, 4},
		{ir.Instr{Op: ir.OpShlAdd, Type: ir.S64}, 3, 33, 1, 3<<33 + 1},
		{ir.Instr{Op: ir.OpHigh, Type: ir.U32}, 5<<32 | 6, 0, 0, 5},
		{ir.Instr{Op: ir.OpLop3, Type: ir.Pred, Aux: 0xca}, 0, 0, 1, 1},
		{ir.Instr{Op: ir.OpNot, Type: ir.Pred}, 1, 0, 0, 0},
		{ir.Instr{Op: ir.OpCompare, Type: ir.S32, Mode: ir.Le, Src: three}, 1, 2, 0, 0},
		{ir.Instr{Op: ir.OpCompare, Type: ir.S32, Mode: ir.Le, Src: three}, 1, 2, 1, 1},
		{ir.Instr{Op: ir.OpRem, Type: ir.F32}, f32(-7.5), f32(2), 0, f32(-1.5)},
		{ir.Instr{Op: ir.OpMath, Type: ir.F32, Mode: ir.Ldexp}, f32(1), uint64(1<<32 - 149), 0, 1},
		{ir.Instr{Op: ir.OpMath, Type: ir.F32, Mode: ir.NextAfter}, f32(-1), f32(0), 0, f32(-1 + 0x1p-24)},
		{ir.Instr{Op: ir.OpMath, Type: ir.F64, Mode: ir.Rsqrt}, math.Float64bits(2), 0, 0, math.Float64bits(math.Sqrt2 / 2)},
		{ir.Instr{Op: ir.OpMath, Type: ir.F32, Mode: ir.Log}, f32(-1), 0, 0, nan32},
	} {
		if got, err := Eval(&c.in, c.a, c.b, c.c); err != nil || got != c.want {
			t.Errorf("%s %s of %x, %x, %x is %x (%v), want %x", c.in.Op, c.in.Mode, c.a, c.b, c.c, got, err, c.want)
		}
	}
	if _, err := For(&ir.Instr{Op: ir.OpSqrt, Type: ir.S32}); err == nil {
		t.Error("integers have a square root")
	}
}

// The products here land next to a tie, where rounding to float64 first would cross it.
func TestFloat32MultiplyAddRoundsOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var a, b, c, d Vec
		for l := range a {
			scale := []float32{1, 0x1p-125, 0x1p-135}[r.IntN(3)]
			near := float32(r.IntN(4)) * 0x1p-23
			a[l], b[l] = math.Float32bits(0x1p-24*(1+near)), math.Float32bits(max(scale, 0x1p-126)*(1-near))
			c[l] = math.Float32bits(scale * (1 + r.Float32()) * float32(1-2*r.IntN(2)))
		}
		mad32(&d, &a, &b, &c)
		for l := range d {
			exact := func(v *Vec) *big.Float { return big.NewFloat(float64(math.Float32frombits(v[l]))).SetPrec(600) }
			sum := exact(&a)
			if want, _ := sum.Add(sum.Mul(sum, exact(&b)), exact(&c)).Float32(); d[l] != math.Float32bits(want) {
				t.Fatalf("%x * %x + %x is %x, want %x", a[l], b[l], c[l], d[l], math.Float32bits(want))
			}
		}
	}
}

func TestQuickFloat32FunctionsRoundAsTheExactOnesDo(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for mode := ir.Sin; mode < ir.Atan2; mode++ {
		quick := unaryMath(mode, ir.F32)
		for range 500 {
			x := float64(float32(r.NormFloat64() * libm.Exp2(float64(r.IntN(20)-14))))
			if got, want := single.encode(quick(x), ir.Nearest), single.encode(library[mode].exact(x), ir.Nearest); got != want {
				t.Fatalf("%s(%v) is %x, want %x", mode, x, got, want)
			}
		}
	}
}

func TestBoardOffersWarpsThatAreReadyAndWhoseGatesAreOpen(t *testing.T) {
	b := Board{Last: 30}
	b.Clear()
	b.Ready[3], b.Gate[3], b.Open[17] = 5, 17, 20
	b.Ready[40], b.Ready[63] = 20, 9
	for _, c := range []struct {
		from, at uint8
		warps    uint64
	}{{0, 9, 1 << 63}, {20, 20, 1<<3 | 1<<40 | 1<<63}, {31, 0, 0}} {
		if at, warps := b.Next(c.from); warps != c.warps || warps != 0 && at != c.at {
			t.Errorf("from %d: warps %#x at %d, want %#x at %d", c.from, warps, at, c.warps, c.at)
		}
	}
	if b.Offers[63] != 2 || b.Offers[3] != 1 || b.Offers[0] != 0 {
		t.Errorf("offers are %v", b.Offers)
	}
}
