package lab

import (
	"fmt"
	"math"
	"strings"

	"warplab/dsl/object"
	"warplab/engine"
	"warplab/engine/declared"
	"warplab/engine/ir"
)

const numberDoc = `may be a function of the thread's index, and optionally of the block's
and of the innermost loop's turn: lambda t, b, i: ...`

const accessStepDoc = `index counts elements of 1, 2, 4, 8 or 16 bytes, and None leaves a thread idle. It is
a number or a list with an item for each thread, or it ` + numberDoc

var (
	stepType  = object.NewType("Step", "One step of a Block's program.")
	blockType = object.NewType("Block", `A thread block for experiments that need no real data. Run it with gpu.run(block, blocks).

program lists its steps: load, store, compute, wait, barrier and repeat. Each issues as
declared, and is never optimised away. registers is for each thread. shared is the block's
bytes of shared memory; left out, it is as much as the steps reach.`)

	loadFunc = object.Func("load(space, index, bytes=4)",
		`A step that reads "shared", "global", "constant" or "texture" memory. Loads do not wait for each other.`+"\n\n"+accessStepDoc,
		func(t *object.Thread, a object.Args) object.Value {
			return accessStep(t, declared.Load, a, declared.Spaces)
		})
	storeFunc = object.Func("store(space, index, bytes=4)",
		`A step that writes "shared" or "global" memory. It waits for the loads before it.`+"\n\n"+accessStepDoc,
		func(t *object.Thread, a object.Args) object.Value {
			return accessStep(t, declared.Store, a, declared.Spaces[:2])
		})
	computeFunc = object.Func("compute(n=1, op='f32', dependent=True)",
		`A step of n instructions on one unit: "f32", "f64", "f16", "int", "int_mul" or "sfu".

The first waits for the loads before it. If dependent, each waits for the one before.
n `+numberDoc,
		func(t *object.Thread, a object.Args) object.Value {
			ops := declared.Ops()
			return newStep(t, declared.Step{Kind: declared.Compute, Op: ops[choice(t, "op", a[1], ops...)], Dependent: t.Truth(a[2])}, a[0])
		})
	waitFunc = object.Func("wait(cycles)", "A step in which the warp sleeps, as long as its slowest thread asks, and issues nothing.\n\ncycles "+numberDoc,
		func(t *object.Thread, a object.Args) object.Value {
			return newStep(t, declared.Step{Kind: declared.Wait}, a[0])
		})
	barrierFunc = object.Func("barrier()", "A step in which the block's warps wait for each other: __syncthreads().",
		func(t *object.Thread, _ object.Args) object.Value {
			return newStep(t, declared.Step{Kind: declared.Barrier}, object.Int(1))
		})
	repeatFunc = object.Func("repeat(count, *steps)",
		"A loop whose own counting and branching are free. Threads with fewer turns go idle.\n\ncount "+numberDoc,
		func(t *object.Thread, a object.Args) object.Value {
			s := newStep(t, declared.Step{Kind: declared.Repeat}, a[0])
			s.body, s.size = readSteps(t, a[1])
			return s
		})
)

func init() {
	blockType.Constructor("Block(threads, registers=16, shared=None, program=())", newBlock).Define(
		object.Getter("threads", "The threads in the block.", func(_ *object.Thread, b *blockValue) object.Value { return object.Int(b.Threads) }),
		object.Getter("registers", "The registers of each thread.", func(_ *object.Thread, b *blockValue) object.Value { return object.Int(b.Registers) }),
		object.Getter("shared", "The bytes of shared memory, or None for as much as the steps reach.",
			func(_ *object.Thread, b *blockValue) object.Value { return b.shared() }),
		object.Getter("program", "The steps.", func(_ *object.Thread, b *blockValue) object.Value {
			return object.NewList(object.Values(b.steps, func(s *stepValue) object.Value { return s })...)
		}),
	)
}

// stepValue is a step whose Number and Body are still Python values.
type stepValue struct {
	declared.Step
	number object.Value // an Int, None, a Tuple by thread, or a function
	body   []*stepValue
	size   int // the steps within, at any depth
}

func accessStep(t *object.Thread, kind declared.Kind, a object.Args, spaces []string) *stepValue {
	return newStep(t, declared.Step{Kind: kind, Space: spaces[choice(t, "space", a[0], spaces...)], Bytes: elementBytes(t, a[2])}, a[1])
}

func newStep(t *object.Thread, step declared.Step, number object.Value) *stepValue {
	s := &stepValue{Step: step, number: number}
	s.Line = callerLine(t)
	switch {
	case number == object.None || object.IsCallable(number):
	case t.TryIndex(number) == nil && t.TryIterate(number) != nil:
		s.number = object.Tuple(t.Collect(number))
	default:
		s.number = object.Int(integer(t, s.numberName(), number))
	}
	return s
}

func (s *stepValue) numberName() string {
	if s.Space != "" {
		return "the index of " + s.Kind.String()
	}
	return "the count of " + s.Kind.String()
}

func callerLine(t *object.Thread) ir.Line {
	if t.Top == nil {
		return ir.Line{}
	}
	return ir.Line{File: t.Top.Source.Name, Number: t.Top.Line, Text: t.Top.Source.Line(t.Top.Line)}
}

// readSteps flattens a step, or lists of steps, and counts all that they hold.
func readSteps(t *object.Thread, v object.Value) (steps []*stepValue, size int) {
	if s, ok := v.(*stepValue); ok {
		return []*stepValue{s}, s.size + 1
	}
	if _, isText := v.(object.Str); isText || t.TryIterate(v) == nil {
		e := object.TypeError.Errorf("a program is made of load, store, compute, wait, barrier and repeat steps, not %s", object.TypeName(v))
		if b, ok := v.(*object.Builtin); ok {
			e.Hint = "Call it: " + b.Signature
		}
		panic(e)
	}
	t.Enter()
	for item := range t.Each(v) {
		more, n := readSteps(t, item)
		if steps, size = append(steps, more...), size+n; size > declared.MaxSteps {
			panic(object.LimitExceeded.Errorf("a block may have at most %d steps; use repeat for steps that recur", declared.MaxSteps))
		}
	}
	t.Leave()
	return steps, size
}

func (*stepValue) Type() *object.Type { return stepType }

func (s *stepValue) Repr(t *object.Thread) string {
	number := t.Repr(s.number)
	switch s.Kind {
	case declared.Load, declared.Store:
		return fmt.Sprintf("%s('%s', %s, bytes=%d)", s.Kind, s.Space, number, s.Bytes)
	case declared.Compute:
		return fmt.Sprintf("compute(%s, op='%s', dependent=%s)", number, s.Op, t.Repr(object.Bool(s.Dependent)))
	case declared.Wait:
		return "wait(" + number + ")"
	case declared.Repeat:
		return "repeat(" + number + ", " + stepsRepr(t, s.body) + ")"
	}
	return "barrier()"
}

func stepsRepr(t *object.Thread, steps []*stepValue) string {
	parts := make([]string, len(steps))
	for i, s := range steps {
		parts[i] = t.Repr(s)
	}
	return strings.Join(parts, ", ")
}

func lowerSteps(t *object.Thread, steps []*stepValue, threads int) []declared.Step {
	lowered := make([]declared.Step, len(steps))
	for i, s := range steps {
		lowered[i] = s.Step
		lowered[i].Number, lowered[i].Body = s.lowerNumber(t, threads), lowerSteps(t, s.body, threads)
	}
	return lowered
}

func (s *stepValue) lowerNumber(t *object.Thread, threads int) declared.Number {
	name := s.numberName()
	read := func(v object.Value) (int64, bool) {
		if n, ok := v.(object.Int); ok {
			return int64(n), true
		}
		if v == object.None {
			return 0, false
		}
		var n int
		if e := t.Try(func() { n = integer(t, name, v) }); e != nil {
			panic(s.blame(e))
		}
		return int64(n), true
	}
	switch number := s.number.(type) {
	case object.Int:
		return declared.Number{Constant: int64(number)}
	case object.Tuple:
		if len(number) != threads {
			panic(s.blame(object.ValueError.Errorf("%s is a list of %d items, and the block has %d threads", name, len(number), threads)))
		}
		return declared.Number{Arity: 1, At: func(thread, _, _ int) (int64, bool) { return read(number[thread]) }}
	}
	if s.number == object.None {
		return declared.Number{Arity: 1, At: func(_, _, _ int) (int64, bool) { return 0, false }}
	}
	args := make([]object.Value, arity(s.number))
	return declared.Number{Arity: len(args), At: func(thread, block, turn int) (int64, bool) {
		t.Poll()
		for i, n := range []int{thread, block, turn}[:len(args)] {
			args[i] = object.Int(n)
		}
		return read(t.Call(s.number, args...))
	}}
}

func (s *stepValue) blame(e *object.Exception) *object.Exception {
	if s.Line.Number == 0 {
		return e
	}
	blamed := e.Class.With(e.Args...) // with no frames yet, so that the step's line comes innermost
	blamed.Hint = e.Hint
	return blamed.At(sourceOf(s.Line), s.Line.Number, "block")
}

// arity is how many of (thread, block, turn) a function takes. A parameter with
// a default keeps it, as in lambda t, stride=stride.
func arity(f object.Value) int {
	const most = 3
	switch f := f.(type) {
	case StandIn:
		return arity(f.StandsFor())
	case *object.BoundMethod:
		if inner, ok := f.Function.(*object.Function); ok {
			return min(max(requiredArguments(inner)-1, 0), most)
		}
	case *object.Function:
		return min(requiredArguments(f), most)
	}
	return 1
}

func requiredArguments(f *object.Function) (n int) {
	if f.Code.Star >= 0 {
		return math.MaxInt
	}
	for n < f.Code.Positional && f.Defaults[n] == nil {
		n++
	}
	return n
}

type blockValue struct {
	declared.Block
	steps []*stepValue
}

func newBlock(t *object.Thread, a object.Args) object.Value {
	b := &blockValue{
		Threads: size(t, "threads", a[0], 1), Registers: size(t, "registers", a[1], 1), Shared: declared.SharedAsNeeded, Line: callerLine(t),
	}
	if object.Given(a[2]) {
		b.Shared = size(t, "shared", a[2], 0)
	}
	if a[3] != nil {
		b.steps, _ = readSteps(t, a[3])
	}
	return b
}

func (*blockValue) Type() *object.Type { return blockType }

func (b *blockValue) shared() object.Value {
	if b.Shared == declared.SharedAsNeeded {
		return object.None
	}
	return object.Int(b.Shared)
}

func (b *blockValue) Repr(t *object.Thread) string {
	return fmt.Sprintf("Block(threads=%d, registers=%d, shared=%s, program=[%s])", b.Threads, b.Registers, t.Repr(b.shared()), stepsRepr(t, b.steps))
}

// runBlock takes Shared (unless negative), Registers (unless 0) and Timing from options.
func (g *gpuValue) runBlock(t *object.Thread, b *blockValue, count object.Value, options engine.Launch) *runValue {
	block, blocks := b.Block, 1
	if object.Given(count) {
		blocks = integer(t, "the number of blocks", count)
	}
	if options.Shared >= 0 {
		block.Shared = options.Shared
	}
	if options.Registers > 0 {
		block.Registers = options.Registers
	}
	block.Steps = lowerSteps(t, b.steps, block.Threads)
	l, err := declared.Launch(&block, g.table, blocks)
	Check(t, err, "block")
	l.Timing = options.Timing
	return g.run(t, l, &Memory{})
}
