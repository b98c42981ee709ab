package ptx

import (
	"cmp"
	"strings"

	"warplab/engine/ir"
)

// A lowerer makes one kernel.
type lowerer struct {
	ir.Builder
	unit  *unit
	facts *facts
	// lenient is for fragments, which use names that they do not declare.
	lenient bool

	frame *frame
	scope *scope
	in    *instruction
	rest  []string // its modifiers that nothing has taken yet
	guard ir.Operand
	not   bool // the guard is negated

	parameters []*parameter
	module     map[*declaration]*symbol
	addressed  []*slot // kernel parameters whose address has been taken
	fetches    []fetch
	recursion  *recursion   // the innermost one that is being lowered
	stacks     []ir.Operand // one for each level of those
	places     map[ir.Label]int
	errorCode  ir.Operand
	carry      ir.Operand
	loans      [ir.Generic]ir.Operand
	origins    origins
	inlined    map[position]int32 // the user's line for a place in a header
}

// facts are what lowering finds out too late to act on. It then starts again with them in hand.
type facts struct {
	inMemory       map[*declaration]bool // parameters that must have an address
	wide, split    map[piece]bool        // how the 8-byte pieces of structs are read
	reassigned     map[register]bool     // registers whose first value cannot be relied on
	recursive      map[*function]bool
	pointedTo      map[*declaration]bool // variables whose addresses are in initialisers
	narrowPointers bool
	changed        bool
}

func (f *facts) learn[K comparable](set map[K]bool, key K) {
	f.changed = f.changed || !set[key]
	set[key] = true
}

// A frame is one inlined call, or the kernel itself.
type frame struct {
	caller   *frame
	function *function
	depth    int
	done     ir.Label
	callLine int32
	header   ir.Label // the last label placed
	placed   map[ir.Label]bool
	rolled   map[ir.Label]bool // loops that must not be unrolled
}

// link chooses the lines that users see.
func (u *unit) link(source *Source) {
	if source == nil {
		return
	}
	for number, path := range u.files {
		if path[strings.LastIndexAny(path, `/\`)+1:] == source.File && (u.sourceFile == 0 || number < u.sourceFile) {
			u.sourceFile = number
		}
	}
	if u.sourceFile != 0 {
		u.lines = splitLines(source.Name, Normalise(source.Text), cmp.Or(source.First, 1))
	}
}

// settle lowers until that teaches nothing new.
func (u *unit) settle(lower func(*lowerer)) *lowerer {
	f := &facts{
		inMemory: map[*declaration]bool{}, wide: map[piece]bool{}, split: map[piece]bool{},
		reassigned: map[register]bool{}, recursive: map[*function]bool{}, pointedTo: map[*declaration]bool{},
	}
	for {
		l := &lowerer{unit: u, facts: f, module: map[*declaration]*symbol{}, inlined: map[position]int32{}, places: map[ir.Label]int{}}
		l.Lines, l.Optimised, l.scope = u.lines, true, &scope{}
		f.changed = false
		if lower(l); !f.changed {
			return l
		}
	}
}

func (u *unit) lowerKernel(f *function) *Kernel {
	if d := f.refusedDirective; d.text != "" {
		panic(u.errorAt(d.line, "%s is not supported: %s", d.text, clusters))
	}
	if u.elided != 0 {
		panic(u.errorAt(u.elided, "'...' stands for code that is left out, so the kernel cannot run; paste its body alone to count the instructions"))
	}
	name := readName(f.name)
	l := u.settle(func(l *lowerer) {
		expected := len(f.body.statements) + len(f.body.statements)/4
		l.Code, l.origins = make([]ir.Instr, 0, expected), make(origins, 0, expected)
		l.at(f.line)
		l.declareParameters(f, name)
		l.inline(f)
	})
	l.Name, l.MaxThreads, l.MinBlocks, l.MaxRegisters = name.plain, f.threads, f.blocks, f.registers
	l.checkNarrowVariables()
	l.orderTextures(f)
	l.sizeFetches()
	l.noteUses()
	l.orderVariables()
	return &Kernel{
		Kernel: l.Finish(), Symbol: f.name, Signature: name.signature, Names: parameterNames(l.parameters),
		qualified: name.qualified, parameters: l.parameters, narrow: l.facts.narrowPointers,
	}
}

// lowerFragment takes every instruction of the text once, and follows no call.
func (u *unit) lowerFragment() *ir.Kernel {
	l := u.settle(func(l *lowerer) {
		l.lenient = true
		for _, f := range append([]*function{{body: &u.loose}}, u.order...) {
			if f.body != nil {
				l.scope = &scope{}
				l.inline(f)
			}
		}
	})
	if len(l.Code) == 0 {
		panic(u.errorAt(1, "there is no kernel and no instruction here"))
	}
	l.Name = "fragment"
	k := l.Finish()
	k.Code[len(k.Code)-1].Flags |= ir.Free // the closing exit is not in the text
	return k
}

// inline lowers a function's body in the current scope, which holds its parameters.
func (l *lowerer) inline(f *function) {
	fr := &frame{
		caller: l.frame, function: f, done: l.NewLabel(), callLine: l.Line, header: -1,
		placed: map[ir.Label]bool{}, rolled: map[ir.Label]bool{},
	}
	if l.frame != nil {
		fr.depth = l.frame.depth + 1
	}
	l.frame = fr
	l.block(f.body)
	l.Place(fr.done)
	l.frame, l.Line = fr.caller, fr.callLine
}

func (l *lowerer) block(b *block) {
	l.scope = &scope{parent: l.scope}
	l.spend(len(b.statements))
	for _, s := range b.statements {
		switch s := s.(type) {
		case label:
			if l.scope.names[s.name] != nil {
				panic(l.unit.errorAt(s.line, "the label %s is defined twice", s.name))
			}
			l.scope.define(s.name, &symbol{kind: labelSymbol, label: l.NewLabel()})
		case targetList:
			l.scope.define(s.name, &symbol{kind: tableSymbol, table: s.labels})
		}
	}
	for _, s := range b.statements {
		switch s := s.(type) {
		case *instruction:
			l.instruction(s)
		case *declaration:
			l.declare(s)
		case *block:
			l.block(s)
		case label:
			l.frame.header = l.scope.names[s.name].label
			l.frame.placed[l.frame.header] = true
			l.Place(l.frame.header)
		case location:
			l.locate(s)
		case noUnroll:
			l.frame.rolled[l.frame.header] = true
		}
	}
	l.scope = l.scope.parent
}

// spend counts one step, and some statements, against the module's limit.
// Most instructions count twice: as they are read, and as they are emitted.
func (l *lowerer) spend(statements int) {
	if l.unit.instructions += statements + 1; l.unit.instructions > 2*MaxInstructions {
		panic(ir.Errorf(ir.LimitExceeded, l.Lines[l.Line], "with its calls inlined, this module has more than about %d instructions", MaxInstructions))
	}
}

// at moves to a line of the PTX, unless users see the source's lines.
func (l *lowerer) at(line int) {
	if l.unit.sourceFile == 0 {
		l.Line = int32(line - 1)
	}
}

// locate follows a .loc. Code from a header belongs to the user's line that called it.
func (l *lowerer) locate(loc location) {
	if l.unit.sourceFile == 0 {
		return
	}
	for _, p := range []position{loc.at, loc.inlinedAt} {
		if index := p.line - l.Lines[0].Number; p.file == l.unit.sourceFile && index >= 0 && index < len(l.Lines) {
			l.Line = int32(index)
			break
		}
		if line, known := l.inlined[p]; known && p != loc.at {
			l.Line = line
		}
	}
	if loc.at.file != 0 {
		l.inlined[loc.at] = l.Line
	}
}

func (l *lowerer) errorf(format string, args ...any) *ir.Error {
	return ir.Errorf(ir.CompileError, l.Lines[l.Line], format, args...)
}

func (l *lowerer) instruction(in *instruction) {
	l.at(in.line)
	l.in, l.rest, l.guard = in, append(l.rest[:0], in.modifiers...), ir.Operand{}
	lower := instructions(in.opcode)
	if why := refusal(in); why != "" {
		panic(l.errorf("%s is not supported: %s", in, why))
	}
	if lower == nil {
		panic(l.errorf("%s is not a PTX instruction", in))
	}
	if in.guard != nil {
		l.guard, l.not = l.register(*in.guard, ir.Pred), in.guard.not
		if l.guard.Class != ir.ClassPred {
			panic(l.errorf("%s is not a predicate", in.guard.name))
		}
	}
	lower(l)
	if len(l.rest) > 0 {
		panic(l.errorf("%s is not supported: .%s cannot be used here", in, l.rest[0]))
	}
	l.guard = ir.Operand{}
}
