//go:build !purego

package lanes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"warplab/engine/ir"
)

// awkward fills a register with values at which operations change their behaviour, as either width.
func awkward(r *rand.Rand) (w Wide) {
	reals := []float64{0, 0.5, 1, 2.5, 255.5, 0x1p31, 0x1p32, 0x1p63, 0x1p-126, 0x1p-140, 0x1p-1060, 127.9, math.MaxFloat32, math.Inf(1), math.NaN()}
	real := func() float64 {
		x := reals[r.IntN(len(reals))] * float64(1-2*r.IntN(2))
		return []float64{x, x * r.Float64(), r.NormFloat64()}[r.IntN(3)]
	}
	word := func() uint64 {
		return uint64([]uint32{r.Uint32(), r.Uint32N(70), -r.Uint32N(3), 1<<31 - r.Uint32N(2), math.Float32bits(float32(real()))}[r.IntN(5)])
	}
	for l := range w {
		w[l] = []uint64{word()<<32 | word(), word()<<32 | word(), math.Float64bits(real()), uint64(int32(word()))}[r.IntN(4)]
	}
	return w
}

func acceleratedInstructions(t testing.TB) (list []ir.Instr) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	for op := ir.OpMov; op.Arithmetic(); op++ {
		variants := []ir.Instr{{}}
		for i := range 256 {
			switch {
			case op == ir.OpLop3:
				variants = append(variants, ir.Instr{Aux: int32(i)})
			case op == ir.OpConvert && i <= int(ir.F64):
				variants = append(variants, ir.Instr{From: ir.Type(i)})
			case op == ir.OpMath && i < int(ir.NumModes), op == ir.OpCompare && i <= int(ir.Unordered):
				variants = append(variants, ir.Instr{Mode: ir.Mode(i), Src: make([]ir.Operand, 2+i%2)})
			}
		}
		for _, in := range variants {
			for in.Op, in.Type = op, ir.Pred; in.Type <= ir.F64; in.Type++ {
				for in.Round = ir.RoundDefault; in.Round <= ir.Up; in.Round++ {
					for _, in.Flags = range []ir.Flags{0, ir.FlushToZero, ir.Saturate, ir.Approx} {
						plain := in.Round == ir.RoundDefault && in.Flags == 0
						if accelerated(&in) != nil && (plain || op != ir.OpLop3 && op != ir.OpCompare) {
							list = append(list, in)
						}
					}
				}
			}
		}
	}
	return list
}

func name(in *ir.Instr) string {
	return fmt.Sprintf("%s%s.%s.%s/round%d/flags%x/table%x", in.Op, in.Mode, in.Type, in.From, in.Round, in.Flags, in.Aux)
}

func TestAssemblyAgreesWithPortableGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	registers := make([]Wide, 200)
	for i := range registers {
		registers[i] = awkward(r)
	}
	for _, in := range acceleratedInstructions(t) {
		fast, slow := accelerated(&in), portable(&in)
		for i := range len(registers) - 2 {
			a, b, c := registers[i], registers[i+1], registers[i+2]
			got, want := a, a
			fast(got.Vec(), a.Vec(), b.Vec(), c.Vec())
			slow(want.Vec(), a.Vec(), b.Vec(), c.Vec())
			if got != want {
				t.Errorf("%s of\n%x\n%x\n%x is\n%x, want\n%x", name(&in), a, b, c, got, want)
				break
			}
		}
	}
}

func TestHelpersAgreeWithPortableGo(t *testing.T) {
	acceleratedInstructions(t)
	defer func() { hasAVX2 = true }()
	memory := make([]byte, 999)
	for i := range memory {
		memory[i] = byte(i * i / 7)
	}
	run := func(seed uint64) string {
		r := rand.New(rand.NewPCG(seed, 3))
		a, mask := awkward(r), []uint32{0, math.MaxUint32, r.Uint32(), 1 << r.IntN(32)}[seed%4]
		var offsets, line Vec
		var near Wide
		for l := range offsets {
			offsets[l], line[l], near[l] = r.Uint32N(996), 7+uint32(l)*12, 1<<40+uint64(r.Uint32())
		}
		line[r.IntN(32)]++
		near[r.IntN(32)] -= 1 << 31
		d := [7]Wide{a, a, a, a, a, a, a}
		Fill(d[0].Vec(), mask)
		FillWide(&d[1], near[0])
		Blend(d[2].Vec(), &line, mask)
		BlendWide(&d[3], &near, mask)
		AddScalar(d[4].Vec(), &line, mask)
		Gather(d[5].Vec(), memory, &offsets, mask)
		lo, hi, or := Bounds(a.Vec(), mask)
		fits := Narrow(d[6].Vec(), &near, 1<<40, mask)
		moved := *d[4].Vec()
		moved[r.IntN(32)]++
		return fmt.Sprint(d, lo, hi, or, fits, Affine(&line, mask, 12), Shifted(&moved, &line, mask, mask))
	}
	for seed := range uint64(400) {
		hasAVX2 = true
		got := run(seed)
		hasAVX2 = false
		if want := run(seed); got != want {
			t.Fatalf("seed %d:\n%s, want\n%s", seed, got, want)
		}
	}
}

func TestBoardsAgree(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 4))
		cycle := func() uint8 { return uint8(min(r.IntN(1<<(seed%12)), Late)) }
		fast := Board{Last: uint8(Late - 1 - r.IntN(2)*r.IntN(Late))}
		for w := range fast.Ready {
			fast.Ready[w], fast.Open[w], fast.Gate[w], fast.Offers[w] = cycle(), cycle(), uint8(r.IntN(64)), uint8(r.IntN(256))
		}
		plain, from := fast, cycle()/uint8(1+seed%5)
		at, warps := fast.Next(from)
		if wantAt, want := plain.next(from); warps != want || want != 0 && at != wantAt || fast != plain {
			t.Fatalf("seed %d: warps %#x at %d, want %#x at %d, and the same counts of offers", seed, warps, at, want, wantAt)
		}
	}
}

// BenchmarkOperations times each path on one warp instruction.
func BenchmarkOperations(b *testing.B) {
	for _, in := range []ir.Instr{
		{Op: ir.OpAdd, Type: ir.S32}, {Op: ir.OpMadWide, Type: ir.S32}, {Op: ir.OpSelect, Type: ir.U32}, {Op: ir.OpLop3, Type: ir.U32, Aux: 0xca},
		{Op: ir.OpCompare, Mode: ir.Lt, Type: ir.S32}, {Op: ir.OpRem, Type: ir.U32}, {Op: ir.OpMad, Type: ir.F32}, {Op: ir.OpMad, Type: ir.F64},
		{Op: ir.OpMad, Type: ir.F32, Round: ir.Down}, {Op: ir.OpMax, Type: ir.F32}, {Op: ir.OpSqrt, Type: ir.F32},
		{Op: ir.OpMath, Mode: ir.Exp2, Type: ir.F32}, {Op: ir.OpConvert, Type: ir.S32, From: ir.F32},
	} {
		var d, x Wide
		FillWide(&x, 0x3fc00000_3fc00000)
		for path, f := range []Func{accelerated(&in), portable(&in)} {
			b.Run(name(&in)+[]string{"/avx2", "/portable"}[path], func(b *testing.B) {
				for b.Loop() {
					f(d.Vec(), x.Vec(), x.Vec(), x.Vec())
				}
			})
		}
	}
}

func BenchmarkGather(b *testing.B) {
	memory, offsets := make([]byte, 4096), Vec{5: 40, 9: 400}
	defer func(was bool) { hasAVX2 = was }(hasAVX2)
	for _, hasAVX2 = range []bool{hasAVX2, false} {
		b.Run(fmt.Sprint("avx2=", hasAVX2), func(b *testing.B) {
			var d Vec
			for b.Loop() {
				Gather(&d, memory, &offsets, math.MaxUint32)
			}
		})
	}
}
