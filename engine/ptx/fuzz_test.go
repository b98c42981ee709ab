package ptx_test

import (
	"errors"
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/ptx"
	"warplab/engine/ptxtest"
)

// FuzzParse holds Parse to its promise: any text gives an error for users, or well-formed code.
func FuzzParse(f *testing.F) {
	var recorded struct{ Forms []struct{ Text string } }
	ptxtest.ReadRecord(f, "testdata/instructions.json.gz", &recorded)
	const registers = ".reg .b64 a64, b64, c64, d64, at; .reg .b32 a32, b32, c32, d32, e32, i; .reg .b16 a16, b16, c16, d16; .reg .pred c, p, q;"
	seen := map[string]bool{}
	for _, form := range recorded.Forms {
		if opcode, _, _ := strings.Cut(form.Text, "."); !seen[opcode] {
			seen[opcode] = true
			f.Add(".entry k() {" + registers + form.Text + "}")
			f.Add(form.Text)
		}
	}
	f.Add(read(f, "testdata/early.ptx"))
	f.Add(strings.Replace(structKernel, "INDEX", "mad.wide.u32 d2, r0, 4, d2;", 1))
	f.Add(`.global .b8 s[] = {37, 115, 0}; .global .u64 t[] = {generic(s)+1, f}; .extern .func (.param .b32 n) vprintf(.param .b64 a, .param .b64 b);
		.func (.param .b32 y) f(.param .b64 x) { .local .u32 own; .reg .b32 r; st.local.u32 [own], r; call (y), f, (x); ld.param.u32 r, [x]; st.param.b32 [y], r; }` +
		entry(`ld.u64 d1, [t]; call (r0), d1, (d0); call (r0), vprintf, (d1, d0); l: .branchtargets a; a: brx.idx r0, l; cp.async.ca.shared.global [r0], [d0], 8, r1;`))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ptx.Parse("fuzz.ptx", text)
		if _, ok := errors.AsType[*ir.Error](err); ok {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, k := range m.Kernels {
			for i := range k.Code {
				if problem := malformed(k.Kernel, &k.Code[i]); problem != "" {
					t.Fatalf("%s: %+v", problem, k.Code[i])
				}
			}
			_, _ = k.Bind(make([]ptx.Arg, strings.Count(k.Parameters(), ",")+1)) // it may refuse, but not panic
		}
	})
}

func malformed(k *ir.Kernel, in *ir.Instr) string {
	for _, d := range in.Dst {
		if d.Kind != ir.KindReg || k.Regs[d.Index] != d.Class {
			return "a destination is not a register"
		}
	}
	for i, x := range in.Src {
		if !x.Valid() || x.Kind == ir.KindReg && k.Regs[x.Index] != x.Class {
			return "a source is missing"
		}
		if want, known := sourceClass(in, i); known && x.Class != want {
			return "a source has the wrong class"
		}
	}
	switch {
	case int(in.Line) >= len(k.Lines) || in.Line < 0:
		return "no such line"
	case in.Op == ir.OpBranch && (in.Target < 0 || int(in.Target) >= len(k.Code)):
		return "no such target"
	case in.Guard.Valid() && (in.Guard.Kind != ir.KindReg || in.Guard.Class != ir.ClassPred):
		return "the guard is not a predicate"
	case !in.Op.Arithmetic():
		return ""
	case len(in.Dst) != 1 || in.Dst[0].Class != in.ResultClass():
		return "the result has the wrong class"
	}
	if _, err := lanes.For(in); err != nil {
		return err.Error()
	}
	return ""
}

func sourceClass(in *ir.Instr, i int) (class ir.Class, known bool) {
	switch op := in.Op; {
	case op == ir.OpConvert:
		return in.From.Class(), true
	case op == ir.OpLow, op == ir.OpHigh, op == ir.OpMadWide && i == 2, op.Memory() && i == 0 && (in.Space == ir.Global || in.Space == ir.Generic):
		return ir.Class64, true
	case op == ir.OpPack, op.Memory() && i == 0, i == 1 && (op == ir.OpShl || op == ir.OpShr || op == ir.OpShlAdd || op == ir.OpTexture || in.Mode == ir.Ldexp):
		return ir.Class32, true
	case op == ir.OpSelect && i == 2:
		return ir.ClassPred, true
	}
	return in.Type.Class(), in.Op.Arithmetic() || in.Op.Memory()
}
