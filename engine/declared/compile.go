package declared

import (
	"cmp"
	"maps"
	"slices"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
)

// Launch works out b's functions for a grid of so many blocks, and gives the
// launch that runs it, timed. With no real data there is nothing to check.
func Launch(b *Block, gpu *arch.GPU, blocks int) (engine.Launch, error) {
	l := engine.Launch{GPU: gpu, Grid: ir.Dim{blocks, 1, 1}, Block: ir.Dim{b.Threads, 1, 1}, Registers: b.Registers, Timing: true}
	if err := gpu.CheckLaunch(l.Grid, l.Block, b.Registers, max(b.Shared, 0)); err != nil {
		return l, err
	}
	tb := &tabulator{Block: b, blocks: blocks, reach: map[string]int64{}}
	nodes, err := tb.nodes(b.Steps, nil, 0)
	if err != nil {
		return l, err
	}
	shared := max(b.Shared, int(tb.reach["shared"]))
	if err := gpu.CheckLaunch(l.Grid, l.Block, b.Registers, shared); err != nil {
		return l, err
	}

	e := newEmitter(b, nodes)
	e.Variable(ir.Variable{Name: "shared", Element: ir.U8, Space: ir.Shared, Bytes: shared, Align: 16})
	constant := make([]byte, tb.reach["constant"])
	e.Variable(ir.Variable{Name: "constant", Element: ir.U8, Space: ir.Constant, Bytes: len(constant), Align: 16, Data: constant})
	if l.Program, err = passes.Assemble(e.program(nodes)); err != nil {
		return l, err
	}
	l.Program.Registers = b.Registers
	l.Args = []engine.Arg{
		{Buffer: &engine.Buffer{Name: "global", Element: ir.U8, Phantom: int(max(tb.reach["global"], tb.reach["texture"], 1))}},
		{Buffer: &engine.Buffer{Name: "tables", Element: ir.U32, Data: tb.data}},
	}
	return l, nil
}

// walk visits nodes and all that they hold, in program order.
func walk(nodes []node, visit func(*node)) {
	for i := range nodes {
		visit(&nodes[i])
		walk(nodes[i].body, visit)
	}
}

// sourceLines lists the lines that declare the block and its steps, in order.
func sourceLines(b *Block, nodes []node) []ir.Line {
	lines := map[ir.Line]bool{b.Line: true}
	walk(nodes, func(n *node) { lines[n.Line] = true })
	return slices.SortedFunc(maps.Keys(lines), compareLines)
}

func compareLines(a, b ir.Line) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Text, b.Text))
}
