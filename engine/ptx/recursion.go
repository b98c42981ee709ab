package ptx

import (
	"fmt"
	"math/big"
	"slices"

	"warplab/engine/ir"
)

// A recursive function cannot be inlined away. Its body appears once, as a loop:
// a call pushes the live registers on a stack in local memory and jumps to the
// top, and a return pops them and jumps to where that call left off.

// stackBytes is twice CUDA's default, so whatever fits there fits here.
const stackBytes = 2048

// A recursion is one such body.
type recursion struct {
	outer    *recursion
	level    int
	function *function
	callee   *scope
	top      ir.Label
	// stack and pointer give the current activation. Its local variables come first, then what it saves.
	stack, pointer ir.Operand
	locals         int
	offsets        map[*symbol]int
	returned       [][]ir.Operand // the words of each result, on their way to the caller
	sites          []recursiveCall
	firstRegister  int // those before it belong to the outermost caller
	start          int // in Code
}

type recursiveCall struct {
	push, resume ir.Label
	args         [][]ir.Operand
	line         int32
}

// wordType is the unit in which a parameter is copied.
func wordType(d *declaration) ir.Type {
	if d.space == "reg" {
		return d.typ
	}
	if d.bytes() == 8 {
		return ir.U64
	}
	return ir.U32
}

// words copies a parameter's worth of a slot, a register or a number.
func (l *lowerer) words(d *declaration, s *slot, otherwise func() ir.Operand) (words []ir.Operand) {
	t := wordType(d)
	if s == nil {
		return []ir.Operand{l.op(ir.OpMov, registerType(t), otherwise())}
	}
	if s.memory.Valid() || t == ir.Pred {
		panic(l.errorf("a recursive function cannot take the address of its parameter or result %s", d.name))
	}
	for at := 0; at < d.bytes(); at += t.Size() {
		words = append(words, l.op(ir.OpMov, registerType(t), l.readSlot(s, at, t.Size())))
	}
	return words
}

func (l *lowerer) setWords(d *declaration, s *slot, words []ir.Operand, otherwise func(ir.Operand)) {
	for i, x := range words {
		if s == nil {
			otherwise(x)
		} else {
			l.writeSlot(s, i*wordType(d).Size(), wordType(d), x)
		}
	}
}

func (l *lowerer) argumentWords(f *function, site callSite) (args [][]ir.Operand) {
	for i, d := range f.params {
		args = append(args, l.words(d, l.slotNamed(site.args[i]), func() ir.Operand { return l.read(site.args[i], wordType(d)) }))
	}
	return args
}

func (l *lowerer) enter(r *recursion, args [][]ir.Operand) {
	for i, d := range r.function.params {
		sym := r.callee.names[d.name]
		l.setWords(d, sym.slot, args[i], func(x ir.Operand) { l.assign(sym, x) })
	}
}

func (l *lowerer) collect(r *recursion, site callSite) {
	for i, d := range r.function.results {
		l.setWords(d, l.slotNamed(site.results[i]), r.returned[i], func(x ir.Operand) { l.move(site.results[i], wordType(d), x) })
	}
}

// callAgain lowers a call to a function from inside itself.
func (l *lowerer) callAgain(f *function, site callSite) {
	r := l.recursion
	if l.facts.learn(l.facts.recursive, f); l.facts.changed {
		return
	}
	if r == nil || r.function != f {
		panic(l.errorf("%s is called from inside another recursive function that it calls, which is not supported", readName(f.name).plain))
	}
	call := recursiveCall{l.NewLabel(), l.NewLabel(), l.argumentWords(f, site), l.Line}
	r.sites = append(r.sites, call)
	l.Jump(call.push)
	l.Place(call.resume)
	l.collect(r, site)
}

// callRecursive lowers the outermost call to a recursive function.
func (l *lowerer) callRecursive(f *function, site callSite) {
	r := l.newRecursion(f)
	args := l.argumentWords(f, site)
	r.firstRegister = len(l.Regs)
	for _, d := range slices.Concat(f.params, f.results) {
		if d.space == "reg" && d.elements(0) != 1 || d.space == "tex" {
			panic(l.errorf("%s must be passed in a .param variable", d.name))
		}
		r.callee.define(d.name, l.newSymbol(d, d.name))
	}
	l.enter(r, args)
	l.Place(r.top)
	r.start, l.recursion = len(l.Code), r
	l.inlineIn(r.callee, f)
	l.recursion = r.outer
	for i, d := range f.results {
		sym := r.callee.names[d.name]
		for j, x := range l.words(d, sym.slot, func() ir.Operand { return sym.registers[0] }) {
			l.add(ir.Instr{Op: ir.OpMov, Type: registerType(wordType(d)), Dst: r.returned[i][j : j+1 : j+1], Src: []ir.Operand{x}})
		}
	}
	l.pushAndPop(r)
	l.collect(r, site)
}

func (l *lowerer) newRecursion(f *function) *recursion {
	r := &recursion{outer: l.recursion, function: f, callee: &scope{}, top: l.NewLabel(), offsets: map[*symbol]int{}}
	if r.outer != nil {
		r.level = r.outer.level + 1
	}
	if r.level == len(l.stacks) {
		layout := ir.Layout{Name: "call stack", Element: ir.U32}
		l.stacks = append(l.stacks, l.Variable(ir.Variable{Layout: layout, Space: ir.Local, Bytes: stackBytes, Align: widestAccess}))
	}
	r.stack, r.pointer = l.stacks[r.level], l.Reg(ir.U32)
	l.Assign(ir.U32, r.pointer, r.stack)
	for _, d := range f.results {
		var words []ir.Operand
		for at := 0; at < d.bytes(); at += wordType(d).Size() {
			words = append(words, l.namedRegister(d, "returned", wordType(d)))
		}
		r.returned = append(r.returned, words)
	}
	return r
}

// localAddress places a local variable in the current activation.
func (l *lowerer) localAddress(sym *symbol) ir.Operand {
	r := l.recursion
	if _, placed := r.offsets[sym]; !placed {
		r.offsets[sym] = roundUp(r.locals, sym.declaration.alignment())
		r.locals = r.offsets[sym] + sym.declaration.bytes()
	}
	return l.op(ir.OpAdd, ir.U32, r.pointer, u32(r.offsets[sym]))
}

// pushAndPop follows the body with its return, and with the two halves of each call.
func (l *lowerer) pushAndPop(r *recursion) {
	live, most := l.liveAtCalls(r), 0
	for _, registers := range live {
		most = max(most, len(registers))
	}
	// The number of the call takes a word, and each register has room for two.
	caller := place{ir.Local, r.pointer, int32(roundUp(r.locals, 8))}
	size, line, done := roundUp(int(caller.offset)+8+8*most, widestAccess), l.Line, l.NewLabel()
	if size > stackBytes {
		panic(l.errorf("one call of %s needs more than the %d bytes of a thread's stack", readName(r.function.name).plain, stackBytes))
	}
	step := func(by int) {
		l.Emit(ir.Instr{Op: ir.OpAdd, Type: ir.U32, Dst: []ir.Operand{r.pointer}, Src: []ir.Operand{r.pointer, u32(by)}})
	}
	l.JumpIf(l.test(ir.Eq, ir.U32, r.pointer, r.stack), true, done)
	step(-size)
	number := l.loadFrom(caller, ir.U32)
	for i, call := range r.sites {
		other := l.NewLabel()
		if l.Line = call.line; i < len(r.sites)-1 {
			l.JumpIf(l.test(ir.Ne, ir.U32, number, u32(i)), true, other)
		}
		for j, x := range live[i] {
			l.restore(x, caller.plus(8+8*j))
		}
		l.Jump(call.resume)

		l.Place(call.push)
		l.add(caller.access(ir.OpStore, ir.U32, u32(i)))
		for j, x := range live[i] {
			l.save(x, caller.plus(8+8*j))
		}
		step(size)
		l.guard, l.not = l.test(ir.Gt, ir.U32, l.op(ir.OpSub, ir.U32, r.pointer, r.stack), u32(stackBytes-size)), false
		l.fail(fmt.Sprintf("the stack is full: %s is more than %d calls deep", readName(r.function.name).plain, stackBytes/size))
		l.guard = ir.Operand{}
		l.enter(r, call.args)
		l.Jump(r.top)
		l.Place(other)
	}
	l.Line = line
	l.Place(done)
}

func storedAs(x ir.Operand) ir.Type { return unsigned(4 * x.Class.Slots()) }

func (l *lowerer) save(x ir.Operand, p place) {
	if x.Class == ir.ClassPred {
		x = l.op(ir.OpSelect, ir.U32, u32(1), u32(0), x)
	}
	l.add(p.access(ir.OpStore, storedAs(x), x))
}

// restore gives a register the value that it had, so what is known of its origin still holds.
func (l *lowerer) restore(x ir.Operand, p place) {
	in := p.access(ir.OpLoad, storedAs(x))
	if x.Class == ir.ClassPred {
		in = comparison(ir.Ne, ir.U32, l.loadFrom(p, ir.U32), u32(0))
	}
	in.Dst = []ir.Operand{x}
	l.Emit(in)
}

// liveAtCalls lists, for each call, the function's own registers that are read after it before they are written.
func (l *lowerer) liveAtCalls(r *recursion) [][]ir.Operand {
	code := l.Code[r.start:]
	live := make([]big.Int, len(code)+1) // before each instruction
	mark := func(set *big.Int, bit uint, operands ...ir.Operand) {
		for _, x := range operands {
			if x.Kind == ir.KindReg && int(x.Index) >= r.firstRegister {
				set.SetBit(set, int(x.Index)-r.firstRegister, bit)
			}
		}
	}
	for changed := true; changed; {
		changed = false
		l.spend(len(code) * (1 + (len(l.Regs)-r.firstRegister)/1024))
		for i, in := range slices.Backward(code) {
			var set big.Int
			// A call's jump has no place yet, and comes back to the next instruction.
			target, placed := l.places[ir.Label(in.Target)]
			jumps := in.Op == ir.OpBranch && placed
			if jumps {
				set.Set(&live[target-r.start])
			}
			if !jumps || in.Guard.Valid() {
				set.Or(&set, &live[i+1])
			}
			if !in.Guard.Valid() {
				mark(&set, 0, in.Dst...)
			}
			mark(&set, 1, in.Src...)
			mark(&set, 1, in.Guard)
			changed = changed || set.Cmp(&live[i]) != 0
			live[i].Set(&set)
		}
	}
	lists := make([][]ir.Operand, len(r.sites))
	for i, call := range r.sites {
		set := &live[l.places[call.resume]-r.start]
		for bit := range set.BitLen() {
			if index := r.firstRegister + bit; set.Bit(bit) != 0 {
				lists[i] = append(lists[i], ir.Operand{Kind: ir.KindReg, Class: l.Regs[index], Index: int32(index)})
			}
		}
	}
	return lists
}
