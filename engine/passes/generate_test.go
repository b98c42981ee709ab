package passes

import (
	"math/rand/v2"

	"warplab/engine/ir"
)

// cells is how many words each thread owns in each space. No thread touches another's.
const cells = 16

// generator writes a random kernel in the style of both front ends. Its parameters
// are a buffer, a bounded count, a bounded signed number and an unbounded one.
type generator struct {
	ir.Builder
	*rand.Rand
	buffer, count, shared, local ir.Operand
	thread                       ir.Operand
	pool                         map[ir.Type][]ir.Operand // registers that statements assign
	fixed                        []ir.Operand             // 64-bit ones that they only read
	breaks, continues            []ir.Label
	budget                       int
}

var storedTypes = []ir.Type{ir.S32, ir.S64, ir.F32, ir.Pred}

func randomKernel(seed uint64) *ir.Kernel {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), pool: map[ir.Type][]ir.Operand{}}
	g.Name, g.Lines, g.Optimised, g.budget = "random", []ir.Line{{Number: 1}}, g.IntN(4) == 0, 4+g.IntN(40)
	g.Text("array")
	g.buffer = g.Param(ir.Param{Name: "out", Type: ir.U64, Pointer: true})
	g.count = g.Param(ir.Param{Name: "n", Type: ir.S64, Bounded: true, Max: 1<<30 - 1})
	g.fixed = []ir.Operand{
		g.count,
		g.Param(ir.Param{Name: "s", Type: ir.S64, Bounded: true, Min: -1 << 30, Max: 1<<30 - 1}),
		g.Param(ir.Param{Name: "x", Type: ir.S64}),
	}
	g.shared = g.Variable(ir.Variable{Space: ir.Shared, Bytes: 4 * cells * threads, Align: 4})
	g.local = g.Variable(ir.Variable{Space: ir.Local, Bytes: 4 * cells, Align: 4})
	g.thread = g.Value(ir.U32, ir.Instr{Op: ir.OpRead, Type: ir.U32, Mode: ir.ThreadX})
	g.fixed = append(g.fixed, g.convert(ir.S64, ir.U32, g.thread))
	for _, t := range storedTypes {
		for range 3 {
			r := g.Reg(t)
			g.Assign(t, r, g.leaf(t))
			g.pool[t] = append(g.pool[t], r)
		}
	}
	for i := range int64(cells) {
		for _, space := range []ir.Space{ir.Shared, ir.Local} {
			g.store(space, ir.Int(ir.S64, i), g.Op(ir.OpAdd, ir.S32, g.thread, ir.Int(ir.S32, i)))
		}
	}
	for g.budget > 0 {
		g.statement(3)
	}
	g.report()
	return g.Finish()
}

// report writes some of the registers out. The others are dead, or only partly needed.
func (g *generator) report() {
	for i := range 3 {
		wide := g.pool[ir.S64][i]
		for j, word := range []ir.Operand{
			g.pool[ir.S32][i], g.pool[ir.F32][i], g.Value(ir.U32, ir.Instr{Op: ir.OpHigh, Type: ir.U64, Src: []ir.Operand{wide}}),
			g.Op(ir.OpSelect, ir.S32, g.convert(ir.S32, ir.S64, wide), ir.Int(ir.S32, 7), g.pool[ir.Pred][i]),
		} {
			if g.IntN(4) > 0 {
				g.store(ir.Global, ir.Int(ir.S64, int64(4*i+j)), word)
			}
		}
	}
}

func (g *generator) pick[T any](from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) convert(to, from ir.Type, x ir.Operand) ir.Operand {
	return g.Value(to, ir.Instr{Op: ir.OpConvert, Type: to, From: from, Src: []ir.Operand{x}})
}

func (g *generator) number(t ir.Type) ir.Operand {
	if g.IntN(6) == 0 {
		return ir.Int(t, g.pick[int64](255, 1000, 1<<30, 1<<31-1, -1<<31, 1<<32-1, 1<<40, -1<<63, 1<<63-1, int64(g.Uint64())))
	}
	return ir.Int(t, int64(g.IntN(20)-3))
}

func (g *generator) leaf(t ir.Type) ir.Operand {
	switch {
	case len(g.pool[t]) > 0 && g.IntN(2) == 0:
		return g.pick(g.pool[t]...)
	case t == ir.Pred:
		return g.Compare(ir.Lt, ir.S64, g.pick(g.fixed...), g.number(ir.S64))
	case t == ir.F32:
		return g.convert(t, ir.S64, g.pick(g.fixed...))
	case g.IntN(3) == 0:
		return g.number(t)
	}
	return g.convert(t, ir.S64, g.pick(g.fixed...))
}

func (g *generator) signOf(t ir.Type) ir.Type { return g.pick(t, t, unsignedType(t.Class())) }

func (g *generator) expression(t ir.Type, depth int) ir.Operand {
	if depth == 0 || g.IntN(6) == 0 {
		return g.leaf(t)
	}
	next := func() ir.Operand { return g.expression(t, g.IntN(depth)) }
	switch choice := g.IntN(12); {
	case choice == 0:
		return g.Op(ir.OpSelect, t, next(), next(), g.expression(ir.Pred, depth-1))
	case t == ir.Pred && choice < 4:
		return g.Op(g.pick(ir.OpAnd, ir.OpOr, ir.OpXor), t, next(), g.Op(ir.OpNot, t, next()))
	case t == ir.Pred:
		of := g.pick(ir.S32, ir.S64)
		return g.Compare(ir.Eq+ir.Mode(g.IntN(6)), g.signOf(of), g.expression(of, depth-1), g.expression(of, 1))
	case t == ir.F32: // an explicit rounding mode, so that nothing may fuse
		return g.Value(t, ir.Instr{Op: g.pick(ir.OpAdd, ir.OpSub, ir.OpMul), Type: t, Round: ir.Nearest, Src: []ir.Operand{next(), next()}})
	case choice == 1:
		return g.Op(g.pick(ir.OpShl, ir.OpShr), g.signOf(t), next(), g.pick(ir.Int(ir.U32, int64(g.IntN(34))), ir.Int(ir.U32, 2), g.leaf(ir.S32)))
	case choice == 2:
		return g.Op(g.pick(ir.OpDiv, ir.OpRem), g.signOf(t), next(), g.pick(g.number(t), next()))
	case choice == 3:
		return g.Op(g.pick(ir.OpNeg, ir.OpNot, ir.OpAbs), t, next())
	case choice == 4 && t == ir.S64:
		return g.convert(t, g.pick(ir.S32, ir.U32, ir.S16, ir.U8), g.expression(ir.S32, depth-1))
	case choice == 4:
		return g.convert(g.pick(ir.S32, ir.S32, ir.S8, ir.U16), ir.S64, g.expression(ir.S64, depth-1))
	case choice == 5 && t == ir.S32:
		return g.load(g.pick(ir.Global, ir.Shared, ir.Local), g.index(depth-1))
	case choice == 6:
		x, y := next(), next()
		return g.Op(ir.OpXor, t, g.Op(ir.OpDiv, t, x, y), g.Op(ir.OpRem, t, x, y))
	}
	op := g.pick(ir.OpAdd, ir.OpAdd, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpMin, ir.OpMax)
	return g.Op(op, g.signOf(t), next(), next())
}

// index is a 64-bit index that is valid in Python: from -cells to cells - 1.
func (g *generator) index(depth int) ir.Operand {
	if g.IntN(2) == 0 {
		return ir.Int(ir.S64, int64(g.IntN(cells)))
	}
	masked := g.Op(ir.OpAnd, ir.S64, g.expression(ir.S64, depth), ir.Int(ir.S64, 7))
	return g.Op(ir.OpAdd, ir.S64, masked, ir.Int(ir.S64, int64(g.IntN(16)-8)))
}

func (g *generator) access(op ir.Op, space ir.Space, index ir.Operand) ir.Instr {
	extent := ir.Int(ir.S64, cells)
	g.Emit(ir.Instr{Op: ir.OpCheck, Type: ir.S64, Src: []ir.Operand{index, extent}})
	index = g.Op(ir.OpSelect, ir.S64, g.Op(ir.OpAdd, ir.S64, index, extent), index, g.Compare(ir.Lt, ir.S64, index, ir.Int(ir.S64, 0)))
	element, four := g.convert(ir.S32, ir.S64, index), ir.Int(ir.S32, 4)
	if space != ir.Local {
		element = g.Op(ir.OpMad, ir.S32, g.thread, ir.Int(ir.S32, cells), element)
	}
	var address ir.Operand
	switch space {
	case ir.Global:
		address = g.Value(ir.U64, ir.Instr{Op: ir.OpMadWide, Type: ir.S32, Flags: ir.NoWrap, Src: []ir.Operand{element, four, g.buffer}})
	case ir.Shared:
		address = g.Op(ir.OpMad, ir.S32, element, four, g.shared)
	default:
		address = g.Op(ir.OpMad, ir.S32, element, four, g.local)
	}
	if g.IntN(8) == 0 {
		if space != ir.Global {
			address = g.Op(ir.OpAdd, ir.U64, g.convert(ir.U64, ir.U32, address), ir.Imm(ir.U64, space.Window()))
		}
		space = ir.Generic
	}
	return ir.Instr{Op: op, Type: ir.S32, Space: space, Src: []ir.Operand{address}}
}

func (g *generator) load(space ir.Space, index ir.Operand) ir.Operand {
	return g.Value(ir.S32, g.access(ir.OpLoad, space, index))
}

func (g *generator) store(space ir.Space, index, word ir.Operand) {
	in := g.access(ir.OpStore, space, index)
	in.Src = append(in.Src, word)
	g.Emit(in)
}

func (g *generator) statements(depth int) {
	for range 1 + g.IntN(3) {
		g.statement(depth)
	}
}

func (g *generator) statement(depth int) {
	g.budget--
	t := g.pick(ir.S32, ir.S64, g.pick(storedTypes...))
	switch choice := g.IntN(16); {
	case choice < 3 && depth > 0:
		g.branch(depth - 1)
	case choice < 6 && depth > 0 && len(g.breaks) < 2:
		g.loop(depth - 1)
	case choice == 6 && len(g.breaks) > 0:
		g.JumpIf(g.expression(ir.Pred, 2), true, g.pick(g.pick(g.breaks...), g.pick(g.continues...)))
	case choice == 7 && g.IntN(4) == 0:
		g.Emit(ir.Instr{Op: ir.OpExit, Guard: g.expression(ir.Pred, 2)})
	case choice == 8:
		in := g.access(ir.OpLoad, g.pick(ir.Global, ir.Shared), g.index(1))
		in.Dst, in.Guard, in.GuardNot = []ir.Operand{g.pick(g.pool[ir.S32]...)}, g.leaf(ir.Pred), g.IntN(2) == 0
		g.Emit(in)
	case choice == 9 || choice == 10:
		g.store(g.pick(ir.Global, ir.Shared, ir.Local), g.index(2), g.expression(ir.S32, 2))
	case choice == 11:
		x, y := g.pick(g.pool[t]...), g.pick(g.pool[t]...)
		old := g.Op(ir.OpMov, t, x)
		g.Assign(t, x, y)
		g.Assign(t, y, old)
	default:
		g.Assign(t, g.pick(g.pool[t]...), g.expression(t, 1+g.IntN(3)))
	}
}

func (g *generator) branch(depth int) {
	otherwise, end := g.NewLabel(), g.NewLabel()
	for range 1 + g.IntN(2) {
		g.JumpIf(g.expression(ir.Pred, 1+g.IntN(2)), false, otherwise)
	}
	g.statements(depth)
	g.Jump(end)
	g.Place(otherwise)
	if g.IntN(2) == 0 {
		g.statements(depth)
	}
	g.Place(end)
}

func (g *generator) loop(depth int) {
	small := func() ir.Operand {
		return g.pick(ir.Int(ir.S64, int64(g.IntN(24))), g.count, g.Op(ir.OpAnd, ir.S64, g.expression(ir.S64, 1), ir.Int(ir.S64, 31)))
	}
	first, limit, step := g.pick(ir.Int(ir.S64, 0), small()), small(), int64(g.pick(1, 1, 2, 3))
	op, mode := ir.OpAdd, g.pick(ir.Lt, ir.Lt, ir.Le)
	switch g.IntN(6) {
	case 0:
		first, limit, step, mode = limit, first, -step, swapped[mode]
	case 1:
		first, step, mode = ir.Int(ir.S64, 0), 1, ir.Ne
	case 2:
		first, op, step = ir.Int(ir.S64, 1), ir.OpMul, 2
	}
	counter, top, middle, next, end := g.Op(ir.OpMov, ir.S64, first), g.NewLabel(), g.NewLabel(), g.NewLabel(), g.NewLabel()
	if mode != ir.Ne && g.IntN(20) == 0 { // an irreducible loop
		g.JumpIf(g.leaf(ir.Pred), true, middle)
	}
	g.Place(top)
	g.NoteLoop(top, g.pick(0, 0, 0, 0, 1, 3, ir.UnrollFully))
	g.JumpIf(g.Compare(mode, ir.S64, counter, limit), false, end)
	if g.IntN(6) == 0 {
		g.JumpIf(g.expression(ir.Pred, 1), false, end)
	}
	g.Place(middle)
	g.fixed, g.breaks, g.continues = append(g.fixed, counter), append(g.breaks, end), append(g.continues, next)
	g.statements(depth)
	g.breaks, g.continues = g.breaks[:len(g.breaks)-1], g.continues[:len(g.continues)-1]
	g.fixed = g.fixed[:len(g.fixed)-1]
	g.Place(next)
	g.Assign(ir.S64, counter, g.Op(op, ir.S64, counter, ir.Int(ir.S64, step)))
	g.Jump(top)
	g.Place(end)
	if g.IntN(2) == 0 {
		g.Assign(ir.S64, g.pick(g.pool[ir.S64]...), counter)
	}
}
