package isa

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"warplab/engine/ir"
)

// Format is the text of the instruction at pc, in the style of PTX:
//
//	@!p3 ld.shared.f32 r4, [r2+64]
//
// Registers are named by their slot: r for 32 bits, d for 64 and p for a predicate.
func Format(p *ir.Program, pc int) string {
	in := &p.Code[pc]
	text := Mnemonic(in)
	if in.Guard.Valid() {
		not := ""
		if in.GuardNot {
			not = "!"
		}
		text = "@" + not + operand(p, in.Guard, ir.Pred) + " " + text
	}
	if list := operands(p, in); len(list) > 0 {
		text += " " + strings.Join(list, ", ")
	}
	return text
}

var flagNames = []struct {
	flag ir.Flags
	name string
}{
	{ir.Volatile, "volatile"}, {ir.Approx, "approx"}, {ir.FlushToZero, "ftz"}, {ir.Saturate, "sat"},
	{ir.PropagateNaN, "nan"}, {ir.Spill, "spill"}, {ir.Uniform, "uniform"},
}

// Mnemonic is an instruction's name with its modifiers, such as "ld.shared.v4.f32".
func Mnemonic(in *ir.Instr) string {
	if in.Op == ir.OpNop {
		return Overhead(in.Aux).String()
	}
	parts := []string{in.Op.String()}
	if in.Op == ir.OpMath {
		parts = nil
	}
	if in.Op.Memory() && in.Op != ir.OpTexture {
		parts = append(parts, in.Space.String(), [...]string{"", "nc", "tex", "cg"}[in.Path])
	}
	if in.Op != ir.OpRead {
		parts = append(parts, in.Mode.String())
	}
	parts = append(parts, [...]string{"", "rn", "rz", "rm", "rp"}[in.Round])
	for _, f := range flagNames {
		if in.Is(f.flag) {
			parts = append(parts, f.name)
		}
	}
	if in.Op.Memory() && in.Bytes() > in.Type.Size() {
		parts = append(parts, "v"+strconv.Itoa(in.Bytes()/in.Type.Size()))
	}
	parts = append(parts, in.Type.String(), in.From.String())
	return strings.Join(strings.Fields(strings.Join(parts, " ")), ".")
}

func operands(p *ir.Program, in *ir.Instr) []string {
	var list []string
	for _, d := range in.Dst {
		list = append(list, operand(p, d, in.Type))
	}
	t := in.Type
	if in.Op == ir.OpConvert {
		t = in.From
	}
	for i, s := range in.Src {
		if i == 0 && in.Op.Memory() {
			list = append(list, "["+operand(p, s, ir.U64)+displacement(int64(in.Offset))+"]")
		} else {
			list = append(list, operand(p, s, t))
		}
	}
	switch in.Op {
	case ir.OpBranch:
		list = append(list, strconv.Itoa(int(in.Target)))
	case ir.OpRead:
		list = append(list, "%"+in.Mode.String())
	case ir.OpLop3:
		list = append(list, fmt.Sprintf("%#02x", in.Aux))
	}
	return list
}

func operand(p *ir.Program, o ir.Operand, t ir.Type) string {
	switch o.Kind {
	case ir.KindReg:
		return [...]string{"r", "d", "p"}[o.Class] + strconv.Itoa(int(o.Index))
	case ir.KindParam:
		return p.Params[o.Index].Name
	case ir.KindAddress:
		return p.Variables[o.Index].Name + displacement(signed(o))
	case ir.KindLaunch:
		return "%" + ir.Mode(o.Index).String()
	case ir.KindImm:
		return immediate(o, t)
	}
	return "_"
}

func immediate(o ir.Operand, t ir.Type) string {
	switch v := signed(o); {
	case t == ir.F32 && o.Class == ir.Class32:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(o.Bits))), 'g', -1, 32)
	case t == ir.F64 && o.Class == ir.Class64:
		return strconv.FormatFloat(math.Float64frombits(o.Bits), 'g', -1, 64)
	case v > -1<<20 && v < 1<<20:
		return strconv.FormatInt(v, 10)
	}
	return fmt.Sprintf("%#x", o.Bits)
}

func signed(o ir.Operand) int64 {
	if o.Class == ir.Class64 {
		return int64(o.Bits)
	}
	return int64(int32(o.Bits))
}

func displacement(n int64) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", n)
}
