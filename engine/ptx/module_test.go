package ptx_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/ptx"
)

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func module(t *testing.T, text string) *ptx.Module {
	t.Helper()
	m, err := ptx.Parse("test.ptx", text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func kernel(t *testing.T, text string) *ptx.Kernel {
	t.Helper()
	return module(t, text).Kernels[0]
}

// entry wraps instructions in a kernel, with the first of them on line 3.
func entry(body string) string {
	return ".entry k(.param .u64 out) {\n.reg .b32 r<9>; .reg .b64 d<9>; .reg .pred p; ld.param.u64 d0, [out];\n" + body + "\n}\n"
}

func TestEveryMeasuredKernelIsFoundByItsName(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/h100/kernels/*.ptx")
	more, _ := filepath.Glob("../testdata/tuning/h100/kernels/*.ptx")
	if len(paths) < 25 {
		t.Fatalf("found only %d kernels", len(paths))
	}
	for _, path := range append(paths, more...) {
		k, err := module(t, read(t, path)).Find(strings.TrimSuffix(filepath.Base(path), ".ptx"))
		if err != nil {
			t.Errorf("%s: %v", path, err)
		} else if !k.Params[0].Pointer {
			t.Errorf("%s: the output is not known to be a pointer in %s", path, k.Parameters())
		}
	}
}

func TestMangledKernelsAreFoundByPlainNames(t *testing.T) {
	var text string
	for _, symbol := range []string{"_Z5saxpyPfi", "_ZN3lib3sumIfLi256EEEvPT_", "_ZN3lib3sumIdLi256EEEvPT_", "_Z4fillPf", "_Z4fillPi"} {
		text += ".entry " + symbol + "() { ret; }\n"
	}
	m := module(t, text)
	for name, want := range map[string]int{"saxpy": 0, "_Z5saxpyPfi": 0, "lib::sum<float,256>": 1, "sum<double, 256>": 2, "fill(int*)": 4} {
		if k, err := m.Find(name); k != m.Kernels[want] {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, want := range map[string]string{"sum": `one of "lib::sum<float, 256>", "lib::sum<double, 256>"`, "axpy": `there is "saxpy", `} {
		if _, err := m.Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRefusalsNameTheCauseAndTheLine(t *testing.T) {
	for body, want := range map[string]string{
		"mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {r0,r1}, {r2,r3}, {r4}, {r0,r1};": "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 is not supported: tensor cores",
		"cp.async.bulk.tensor.1d.global.shared::cta [d0, {r0}], [r1];":                      "(TMA)",

		"barrier.cluster.arrive;":                        "clusters",
		"ld.shared::cluster.u32 r0, [r1];":               "clusters",
		"mov.u32 r0, %cluster_ctarank;":                  "clusters",
		"tex.2d.v4.f32.f32 {r0,r1,r2,r3}, [d0,{r4,r5}];": "1-D textures",
		"frobnicate.u32 r0, r1;":                         "frobnicate.u32 is not a PTX instruction",
		"add.wobbly.u32 r0, r1, r2;":                     ".wobbly",
		"add.f32x2 d1, d2, d3;":                          ".f32x2",
		"add.u32 r0, r1;":                                "takes 3 operands, not 2",
		"add.u32 r0, r1, r9;":                            "r9 is not declared",
		"add.u64 d1, r1, 1;":                             "r1 cannot hold",
		"popc.f32 r0, r1;":                               "not defined for this type",
		"@r0 bra done;":                                  "r0 is not a predicate",
		"bra nowhere;":                                   `no label "nowhere"`,
		"ld.param.u64 d1, [out+4];":                      "outside out",
		"call missing, ();":                              `"missing" is not declared`,
		"add.u32 r0, r1, r2\nret;":                       "expected ';'",
		"mov.u32 r0，1;":                                  "U+FF0C",
		"mov.u32 r0, 1 / 0;":                             "'/' is not defined",
		"#include <x>":                                   "%%cuda",
		"...":                                            "left out",
		"mov.u32 r0, " + strings.Repeat("(", 1e5):        "nest",
	} {
		_, err := ptx.Parse("test.ptx", entry(body))
		failure, ok := errors.AsType[*ir.Error](err)
		if !ok || failure.Kind != ir.CompileError || failure.Line.Number != 3 || !strings.Contains(failure.Message, want) {
			t.Errorf("%.60s gave %v, want %s on line 3", body, err, want)
		}
	}
}

func TestLimitsRefuseQuickly(t *testing.T) {
	doubling := ".func f0() { ret; }\n"
	for i := range 60 {
		doubling += fmt.Sprintf(".func f%d() { call f%d; call f%[2]d; }\n", i+1, i)
	}
	for _, text := range []string{doubling + entry("call f60;"), ".global .u64 huge[1000000000];" + entry("")} {
		_, err := ptx.Parse("test.ptx", text)
		if failure, ok := errors.AsType[*ir.Error](err); !ok || failure.Kind != ir.LimitExceeded {
			t.Errorf("got %v", err)
		}
	}
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	clean := read(t, "testdata/early.ptx")
	want := kernel(t, clean).Code
	for name, text := range map[string]string{
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"no-break spaces": strings.ReplaceAll(clean, "\t", "\u00a0"),
		"Chinese comment": strings.ReplaceAll(clean, "Loop body", "循环体\xff"),
		"a closing NUL":   clean + "\x00",
	} {
		if !reflect.DeepEqual(kernel(t, text).Code, want) {
			t.Errorf("%s changes the code", name)
		}
	}
}

func TestAFragmentGivesItsInstructions(t *testing.T) {
	m := module(t, `
$Lt_0_2:
	.loc 14 20 0
	ld.param.u32 %r9, [__cudaparm_n];
	ld.global.f32 %f1, [%r5+0];
	ld.shared.f32 %f2, [tile+4];
	...
	mad.f32 %f3, %f1, %f2, %f3;
	tex.1d.v4.u32.s32 {%r1,%r2,%r3,%r4},[texref,{%r5,%r6,%r7,%r8}];
	setp.ne.u32 %p1, %r1, 0;
	@%p1 bra $Lt_0_9;
	}`)
	var got []ir.Op
	for _, in := range m.Fragment.Code {
		if !in.Is(ir.Free) {
			got = append(got, in.Op)
		}
	}
	if want := []ir.Op{ir.OpMov, ir.OpLoad, ir.OpLoad, ir.OpMad, ir.OpTexture, ir.OpCompare, ir.OpBranch}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDirectivesReachTheKernel(t *testing.T) {
	k := kernel(t, `.entry k() .maxntid 16, 8, 1 .minnctapersm 3 .maxnreg 40 {
		.reg .pred p; .shared .align 4 .b8 _ZZ1kE4tile[64], unused[8]; .reg .f32 x;
		first: @p bra first;
		second: .pragma "nounroll"; ld.shared.f32 x, [_ZZ1kE4tile+4]; @p bra second; }`)
	if k.MaxThreads != 128 || k.MinBlocks != 3 || k.MaxRegisters != 40 {
		t.Errorf("bounds are %d, %d, %d", k.MaxThreads, k.MinBlocks, k.MaxRegisters)
	}
	if want := []ir.Loop{{Header: 1, Line: 3, Unroll: 1}}; !reflect.DeepEqual(k.Loops, want) {
		t.Errorf("loops are %v", k.Loops)
	}
	if len(k.Variables) != 1 || k.Variables[0].Name != "tile" || k.Variables[0].Element != ir.F32 {
		t.Errorf("variables are %+v", k.Variables)
	}
}

func TestSharedVariablesKeepTheOrderOfTheirDeclarations(t *testing.T) {
	k := kernel(t, entry(".shared .u32 kept[256], count; st.shared.u32 [count], 0; st.shared.u32 [kept], 0;"))
	if first := k.Variables[0].Name; first != "kept" || k.Variables[k.Code[1].Src[0].Index].Name != "count" {
		t.Errorf("variables are %+v", k.Variables)
	}
}

func TestCodeFromHeadersBelongsToTheLineThatCalledIt(t *testing.T) {
	m, err := ptx.ParseCompiled("test.ptx", entry(`
		.loc 2 12 1
		add.u32 r0, r0, 1;
		.loc 1 70 1, function_name $L__info_string0, inlined_at 2 11 5
		.loc 1 90 1, function_name $L__info_string1+4, inlined_at 1 70 1
		popc.b32 r0, r0;`)+".file 1 \"/include/bits.h\"\n.file 2 \"C:\\\\work\\\\cell.cu\", 0, 0",
		&ptx.Source{Name: "cell", File: "cell.cu", Text: "one\ntwo\nthree\n", First: 10})
	if err != nil {
		t.Fatal(err)
	}
	k := m.Kernels[0]
	if add, popc := k.Lines[k.Code[1].Line], k.Lines[k.Code[2].Line]; add.Text != "three" || popc != (ir.Line{File: "cell", Number: 11, Text: "two"}) {
		t.Errorf("the lines are %v and %v", add, popc)
	}
}

func BenchmarkParse(b *testing.B) {
	text := read(b, "testdata/programs/math.ptx")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := ptx.Parse("math.ptx", text); err != nil {
			b.Fatal(err)
		}
	}
}
