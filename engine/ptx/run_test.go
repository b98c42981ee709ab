package ptx_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/ptx"
	"warplab/engine/ptxtest"
)

func integer(n int64) ptx.Arg { return ptx.Arg{Type: ir.S64, Bits: uint64(n), Loose: true} }

func float(x float64) ptx.Arg { return ptx.Arg{Type: ir.F64, Bits: math.Float64bits(x), Loose: true} }

func tuple(fields ...ptx.Arg) ptx.Arg { return ptx.Arg{Fields: fields} }

func shaped(a ptx.Arg, rows, columns int) ptx.Arg {
	a.Shape, a.Strides = []int{rows, columns}, []int{columns * a.Type.Size(), a.Type.Size()}
	return a
}

func counting(n int, step uint32) []uint32 {
	values := make([]uint32, n)
	for i := range values {
		values[i] = step * uint32(i)
	}
	return values
}

// expect runs a kernel whose first parameter is its output, on one thread for each wanted word.
func expect(t *testing.T, text string, want []uint32, args ...ptx.Arg) {
	t.Helper()
	got := make([]uint32, len(want))
	if _, err := ptxtest.Run(kernel(t, text), 1, len(want), append([]ptx.Arg{ptxtest.Array(got, ir.U32)}, args...)...); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

const (
	thread = "mov.u32 r0, %tid.x; "
	output = " mad.wide.u32 d0, r0, 4, d0; st.global.u32 [d0], r1;"
)

func TestEarlyPTXWithNarrowPointersAndATextureReference(t *testing.T) {
	for _, channels := range []int{2, 4} {
		out, texture := make([]uint32, 128), ptxtest.Array(counting(128*channels, 1000), ir.U32)
		_, err := ptxtest.Run(kernel(t, read(t, "testdata/early.ptx")), 2, 64,
			ptxtest.Array(out, ir.U32), ptxtest.Array(counting(128, 10), ir.U32), integer(3), shaped(texture, 128, channels))
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range out {
			if want := 3 * (1000*(channels*i+1) + i%4 + 1 + 10*(i^63)); int(got) != want {
				t.Fatalf("with %d channels, out[%d] is %d, want %d", channels, i, got, want)
			}
		}
	}
}

func TestParametersInTheBodyAndRegisterArguments(t *testing.T) {
	expect(t, `.version 1.1 .target sm_10
		.func (.reg .u32 sum) add3(.reg .u32 a, .reg .u32 b) { add.u32 a, a, b; add.u32 sum, a, 3; ret; }
		.entry k { .reg .u32 r<3>; .reg .u64 d0; .reg .v2 .u32 v; .param .u64 out; .param .u32 n;
			ld.param.u64 d0, [out]; ld.param.u32 r2, [n]; `+thread+`
			call (r1), add3, (r0, r2); mov.v2.u32 v, {r1, r0}; call (r1), add3, (v.x, 100);`+output+"}",
		[]uint32{116, 117}, integer(10))
}

func TestVectorRegistersPassThroughCalls(t *testing.T) {
	expect(t, ".func (.reg .v2 .u32 to) swap(.reg .v2 .u32 from) { mov.v2.u32 to, {from.y, from.x}; ret; }"+
		entry(thread+".reg .v2 .u32 v; mov.v2.u32 v, {r0 + 2, 9}; call (v), swap, (v); sub.u32 r1, v.x, v.y;"+output), []uint32{7, 6})
}

func TestTextureObjects(t *testing.T) {
	table := ptxtest.Array([]uint32{5, 6, 7}, ir.U32)
	fetch := func(how string) string {
		return strings.Replace(entry(thread+"ld.param.u64 d1, [table]; sub.s32 r2, r0, 1;"+how+output), "out)", "out, .param .u64 table)", 1)
	}
	expect(t, fetch("tex.1d.v4.s32.s32 {r1,r3,r4,r5}, [d1, {r2}];"), []uint32{0, 5, 6, 7, 0}, table)
	expect(t, fetch("cvt.rn.f32.s32 r2, r2; add.f32 r2, r2, 0.5; tex.1d.v4.u32.f32 {r1,r3,r4,r5}, [d1, {r2}];"), []uint32{5, 5, 6, 7, 7}, table)
}

func TestJumpTables(t *testing.T) {
	expect(t, entry(thread+`mov.u32 r1, 0; table: .branchtargets a, b, c, b, done; brx.idx r0, table;
		a: add.u32 r1, r1, 1; b: add.u32 r1, r1, 10; c: add.u32 r1, r1, 100; done:`+output), []uint32{111, 110, 100, 110, 0})
}

func TestArraysByIndexAndSpaceTests(t *testing.T) {
	expect(t, ".const .u32 grid[2][2] = {{1}, {3, 4}};"+entry(thread+"ld.const.u32 r1, grid[r0+1];"+output), []uint32{0, 3, 4})
	expect(t, entry(thread+`.shared .u32 s; cvta.shared.u64 d1, s; setp.eq.u32 p, r0, 0; @p mov.u64 d1, d0;
		isspacep.global p, d1; selp.u32 r1, 1, 0, p; isspacep.shared p, d1; @p add.u32 r1, r1, 2;`+output), []uint32{1, 2})
}

// struct { int *data; short scale; char bias; int table[3]; }
const structKernel = `.entry k(.param .u64 out, .param .align 8 .b8 s[24]) { .reg .b32 r<9>; .reg .b64 d<9>;
	ld.param.u64 d0, [out]; ld.param.u64 d1, [s]; ld.param.s16 r2, [s+8]; ld.param.s8 r3, [s+10]; ` + thread + `
	ld.global.u32 r4, [d1+4]; mov.b64 d2, s; INDEX ld.param.u32 r5, [d2+12]; mad.lo.s32 r1, r2, r3, r4; add.s32 r1, r1, r5;` + output + "}"

func TestStructParameters(t *testing.T) {
	s := tuple(ptxtest.Array([]int32{0, 1000}, ir.S32), ptx.Arg{Type: ir.S16, Bits: 0xfffe}, ptx.Arg{Type: ir.S8, Bits: 0xfd},
		tuple(integer(10), integer(20), integer(-30)))
	expect(t, strings.Replace(structKernel, "INDEX", "add.u64 d3, d2, 0;", 1), []uint32{1016, 1016}, s)
	expect(t, strings.Replace(structKernel, "INDEX", "mad.wide.u32 d2, r0, 4, d2;", 1), []uint32{1016, 1026, 976}, s)
}

func TestNumbaKernelsTakeWholeArrays(t *testing.T) {
	k, err := module(t, read(t, "testdata/numba_kernel.ptx")).Find("divide")
	if err != nil {
		t.Fatal(err)
	}
	out := make([]float32, 4)
	matrix, everyOther := shaped(ptxtest.Array(out, ir.F32), 2, 2), ptxtest.Array([]int64{7, 0, -7, 0}, ir.S64)
	everyOther.Shape, everyOther.Strides = []int{2}, []int{16}
	run, err := ptxtest.Run(k, 1, 8, matrix, everyOther, integer(2))
	if err != nil || !slices.Equal(out, []float32{3, 3.25, -4, -3.75}) || run.Printed != "row 1 -4.000000\n" {
		t.Errorf("got %v, %v", out, err)
	}
	if _, err := ptxtest.Run(k, 1, 8, matrix, everyOther, integer(0)); err == nil || !strings.Contains(err.Error(), "Python exception") {
		t.Errorf("dividing by zero gave %v", err)
	}
	matrix.Strides = []int{4, 8}
	if _, err := k.Bind([]ptx.Arg{matrix, everyOther, integer(2)}); err == nil || !strings.Contains(err.Error(), "2-D array of float32 in C order") {
		t.Errorf("a transposed array gave %v", err)
	}
}

func TestEndlessRecursionFillsTheStack(t *testing.T) {
	_, err := ptxtest.Run(kernel(t, ".func f() { call f; ret; }"+entry("call f;")), 1, 1, ptxtest.Array([]uint32{0}, ir.U32))
	if err == nil || !strings.Contains(err.Error(), "the stack is full: f is more than") {
		t.Errorf("got %v", err)
	}
}

func TestArgumentsAreCheckedAgainstParameters(t *testing.T) {
	const body = "(.param .u64 x, .param .f32 a, .param .u32 n) { .reg .b64 d; .reg .f32 f; ld.param.u64 d, [x]; st.global.f32 [d], f; }"
	plain, mangled, withStruct := kernel(t, ".entry k"+body), kernel(t, ".entry _Z1kPffi"+body), kernel(t, strings.Replace(structKernel, "INDEX", "", 1))
	floats, gappy := ptxtest.Array(make([]float32, 4), ir.F32), ptxtest.Array(make([]float32, 4), ir.F32)
	gappy.Shape, gappy.Strides = []int{2}, []int{8}
	for _, c := range []struct {
		k    *ptx.Kernel
		args []ptx.Arg
		want string
	}{
		{mangled, []ptx.Arg{floats}, "k takes 3 arguments (float32*, float32, int32), but was given 1"},
		{plain, []ptx.Arg{integer(4), float(1), integer(1)}, "argument 1 of k(pointer, float32, 32-bit integer) must be an array"},
		{plain, []ptx.Arg{floats, floats, integer(1)}, "must be a number"},
		{plain, []ptx.Arg{floats, float(1), float(1.5)}, "must be an integer"},
		{plain, []ptx.Arg{floats, float(1), integer(1 << 32)}, "does not fit in 32 bits"},
		{plain, []ptx.Arg{gappy, float(1), integer(1)}, "pass a copy"},
		{plain, []ptx.Arg{ptxtest.Array(make([]float64, 4), ir.F64), float(1), integer(1)}, "array of float64, but the kernel reads it as float32"},
		{mangled, []ptx.Arg{ptxtest.Array(make([]int32, 4), ir.S32), float(1), integer(1)}, ".astype(np.float32)"},
		{withStruct, []ptx.Arg{floats, tuple(floats, integer(1))}, "24 bytes in all, but has 16"},
	} {
		if _, err := c.k.Bind(c.args); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	bound, err := plain.Bind([]ptx.Arg{floats, integer(2), integer(-1)})
	if err != nil || bound[0].Buffer != floats.Buffer || bound[1].Bits != 0x40000000 || bound[2].Bits != math.MaxUint32 {
		t.Errorf("got %v, %v", bound, err)
	}
}
