package ptx_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/ptxtest"
)

// TestInstructionsComputeWhatAnH100Does replays what testdata/record.py recorded.
func TestInstructionsComputeWhatAnH100Does(t *testing.T) {
	var recorded struct {
		Inputs map[string][][3]uint64
		Forms  []struct {
			Text, Inputs string
			Results      []uint64
		}
	}
	ptxtest.ReadRecord(t, "testdata/instructions.json.gz", &recorded)
	harness := read(t, "testdata/harness.ptx")
	for _, form := range recorded.Forms {
		rows, got := recorded.Inputs[form.Inputs], make([]uint64, len(form.Results))
		k := kernel(t, strings.Replace(harness, "INSTRUCTION", form.Text, 1))
		if _, err := ptxtest.Run(k, 1, len(rows), ptxtest.Array(got, ir.U64), ptxtest.Array(rows, ir.U64)); err != nil {
			t.Errorf("%s %v", form.Text, err)
			continue
		}
		same, wrong := agreement(form.Text), []string{}
		for i, want := range form.Results {
			if got[i] != want && !same(rows[i], got[i], want) {
				wrong = append(wrong, fmt.Sprintf("of %x is %x, want %x", rows[i], got[i], want))
			}
		}
		if len(wrong) > 0 {
			t.Errorf("%s (%d wrong) %s", form.Text, len(wrong), strings.Join(wrong[:min(len(wrong), 2)], "; "))
		}
	}
}

// The PTX of these programs is nvcc's, from the .cu files beside them.
func TestProgramsComputeWhatAnH100Does(t *testing.T) {
	var recorded map[string]ptxtest.Program
	ptxtest.ReadRecord(t, "testdata/programs.json.gz", &recorded)
	for _, name := range []string{"language", "indirection", "math", "toolkit"} {
		ptxtest.CheckPrograms(t, module(t, read(t, "testdata/programs/"+name+".ptx")), recorded)
	}
}

var resultType = regexp.MustCompile(`\.(b?f16|f32|f64)(x2)?`)

func decode(bits uint64, t ir.Type) float64 {
	wide, _ := lanes.Eval(&ir.Instr{Op: ir.OpConvert, Type: ir.F64, From: t}, bits, 0, 0)
	return math.Float64frombits(wide)
}

// agreement says when two different results are both right: where PTX leaves
// a NaN's bits open, or allows an approximate instruction some error.
func agreement(text string) func(inputs [3]uint64, got, want uint64) bool {
	opcode := strings.Fields(text)[0]
	if _, atomic, found := strings.Cut(text, "red.global"); found {
		opcode = strings.Fields(atomic)[0]
	}
	t := map[string]ir.Type{"f16": ir.F16, "bf16": ir.BF16, "f32": ir.F32, "f64": ir.F64}[append(resultType.FindStringSubmatch(opcode), "", "")[1]]
	is := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(opcode) }
	var relative, absolute float64
	switch {
	case is(`^(sin|cos|lg2)`):
		relative, absolute = 0x1p-22, 0x1p-20
	case is(`approx.*f16`):
		relative, absolute = 0x1p-9, 0x1p-24
	case is(`^tanh`):
		relative = 0x1p-11
	case is(`approx.ftz.f64`):
		relative = 0x1p-19
	case is(`approx|full`):
		relative, absolute = 0x1p-22, 0x1p-148
	case t == ir.NoType || is(`^(set|slct|test|cvt.*\.[us]\d+\.)`):
		return func([3]uint64, uint64, uint64) bool { return false }
	}
	openNaN := t == ir.F64 || is(`^(neg|abs|cvt)`)
	near := func(got, want uint64) bool {
		x, y := decode(got, t), decode(want, t)
		return openNaN && math.IsNaN(x) && math.IsNaN(y) || relative > 0 && math.Abs(x-y) <= relative*math.Abs(y)+absolute
	}
	if is(`x2`) {
		half := func(got, want uint64) bool { return uint16(got) == uint16(want) || near(got, want) }
		return func(_ [3]uint64, got, want uint64) bool { return half(got, want) && half(got>>16, want>>16) }
	}
	return func(_ [3]uint64, got, want uint64) bool { return near(got, want) }
}
