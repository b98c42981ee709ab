package passes

import (
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/isa"
)

// sketch writes small kernels by hand, with the parameters (data, n, x).
type sketch struct {
	ir.Builder
	data, n, x, thread ir.Operand
}

func newSketch() *sketch {
	s := &sketch{}
	s.Name, s.Lines = "sketch", []ir.Line{{Number: 1}, {Number: 2}, {Number: 3}}
	s.Text("data")
	s.data = s.Param(ir.Param{Name: "data", Type: ir.U64, Pointer: true})
	s.n = s.Param(ir.Param{Name: "n", Type: ir.S32, Bounded: true, Max: 1<<30 - 1})
	s.x = s.Param(ir.Param{Name: "x", Type: ir.S32})
	s.thread = s.Value(ir.U32, ir.Instr{Op: ir.OpRead, Type: ir.U32, Mode: ir.ThreadX})
	return s
}

func int32Of(n int) ir.Operand { return ir.Int(ir.S32, int64(n)) }

func (s *sketch) plus(x ir.Operand, n int) ir.Operand { return s.Op(ir.OpAdd, ir.S32, x, int32Of(n)) }

func (s *sketch) wide(x ir.Operand) ir.Operand {
	return s.Value(ir.S64, ir.Instr{Op: ir.OpConvert, Type: ir.S64, From: ir.S32, Src: []ir.Operand{x}})
}

func (s *sketch) narrow(x ir.Operand) ir.Operand {
	return s.Value(ir.S32, ir.Instr{Op: ir.OpLow, Type: ir.U64, Src: []ir.Operand{x}})
}

func (s *sketch) element(index ir.Operand) ir.Operand {
	return s.Value(ir.U64, ir.Instr{Op: ir.OpMadWide, Type: ir.S32, Flags: ir.NoWrap, Src: []ir.Operand{index, int32Of(4), s.data}})
}

func (s *sketch) load(index ir.Operand) ir.Operand { return s.loadFrom(ir.Global, s.element(index)) }

func (s *sketch) store(index, word ir.Operand) { s.storeTo(ir.Global, s.element(index), word) }

func (s *sketch) loadFrom(space ir.Space, address ir.Operand) ir.Operand {
	return s.Value(ir.S32, ir.Instr{Op: ir.OpLoad, Type: ir.S32, Space: space, Src: []ir.Operand{address}})
}

func (s *sketch) storeTo(space ir.Space, address, word ir.Operand) {
	s.Emit(ir.Instr{Op: ir.OpStore, Type: ir.S32, Space: space, Src: []ir.Operand{address, word}})
}

// array declares 256 words, and returns how to find one.
func (s *sketch) array(space ir.Space) func(index ir.Operand) ir.Operand {
	start := s.Variable(ir.Variable{Name: "array", Space: space, Bytes: 1024, Align: 4})
	return func(index ir.Operand) ir.Operand { return s.Op(ir.OpMad, ir.S32, index, int32Of(4), start) }
}

func (s *sketch) check(index, extent ir.Operand) {
	s.Emit(ir.Instr{Op: ir.OpCheck, Type: typeOf(index.Class), Src: []ir.Operand{index, extent}})
}

func (s *sketch) barrier() {
	s.Emit(ir.Instr{Op: ir.OpBarrier, Mode: ir.BarrierSync, Src: []ir.Operand{int32Of(0), int32Of(0)}})
}

func (s *sketch) when(cond ir.Operand, body func()) {
	end := s.NewLabel()
	s.JumpIf(cond, false, end)
	body()
	s.Place(end)
}

func (s *sketch) while(unroll int, cond func() ir.Operand, body func()) {
	top, end := s.NewLabel(), s.NewLabel()
	s.Place(top)
	s.NoteLoop(top, unroll)
	s.JumpIf(cond(), false, end)
	body()
	s.Jump(top)
	s.Place(end)
}

func (s *sketch) count(limit ir.Operand, unroll int, body func(i ir.Operand)) {
	i := s.Op(ir.OpMov, ir.S32, int32Of(0))
	s.while(unroll, func() ir.Operand { return s.Compare(ir.Lt, ir.S32, i, limit) }, func() {
		body(i)
		s.Assign(ir.S32, i, s.plus(i, 1))
	})
}

// sum adds up term(i) in a loop, and stores the total.
func (s *sketch) sum(limit ir.Operand, unroll int, term func(i ir.Operand) ir.Operand) {
	total := s.Op(ir.OpMov, ir.S32, s.x)
	s.count(limit, unroll, func(i ir.Operand) { s.Assign(ir.S32, total, s.Op(ir.OpAdd, ir.S32, total, term(i))) })
	s.store(s.thread, total)
}

func compiled(t *testing.T, write func(s *sketch)) *ir.Program {
	t.Helper()
	s := newSketch()
	write(s)
	return verified(t, s.Finish(), preset("h100"), Options{})
}

// mnemonics lists a program's instructions, with "~" before the Free ones, "@" before
// the guarded ones, and "{" and "}" around each loop.
func mnemonics(p *ir.Program) string {
	words := make([]string, len(p.Code))
	for pc := range p.Code {
		in := &p.Code[pc]
		words[pc] = isa.Mnemonic(in)
		if in.Guard.Valid() {
			words[pc] = "@" + words[pc]
		}
		if in.Is(ir.Free) {
			words[pc] = "~" + words[pc]
		}
		if in.Op == ir.OpBranch && int(in.Target) <= pc {
			words[in.Target], words[pc] = "{ "+words[in.Target], words[pc]+" }"
		}
	}
	return " " + strings.Join(words, " ") + " "
}
