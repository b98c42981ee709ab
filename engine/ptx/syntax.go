package ptx

import (
	"strings"

	"warplab/engine/ir"
)

// A unit is a parsed module.
type unit struct {
	ptxLines []ir.Line
	// lines are the ones that users see: those of the PTX, or of its source.
	lines      []ir.Line
	sourceFile int // the .file number of that source; 0 if lines are the PTX's

	functions map[string]*function
	order     []*function
	variables []*declaration
	globals   map[string]*declaration
	files     map[int]string
	loose     block // statements outside any function
	elided    int   // the last line with "...", or 0
	target    int   // 13 for sm_13; 0 if there is no .target
	noUnroll  bool

	data         map[*declaration]*ir.Variable // the module's own memory, made on first use
	dataBytes    int
	instructions int
}

func (u *unit) errorAt(line int, format string, args ...any) *ir.Error {
	return ir.Errorf(ir.CompileError, u.ptxLines[min(line, len(u.ptxLines))-1], format, args...)
}

// A declaration is a register, a parameter or a variable.
type declaration struct {
	name    string
	space   string // "reg", "param", "shared", "local", "const", "global" or "tex"
	typ     ir.Type
	untyped bool  // the type is .b32 or the like
	vector  int   // elements, 1 for a scalar
	series  int   // n for the registers name<n>, else 0
	shape   []int // an unsized first dimension is 0 until an initialiser sizes it
	align   int
	extern  bool
	values  []initialValue
	line    int
	number  int // in the order of the text
	// unsupported names a type that nothing may use, such as .surfref.
	unsupported string
}

// elements counts the scalars in the dimensions from the given one on.
func (d *declaration) elements(dimension int) int {
	n := d.vector
	for _, extent := range d.shape[dimension:] {
		n *= extent
	}
	return n
}

func (d *declaration) bytes() int { return d.elements(0) * d.typ.Size() }

func (d *declaration) alignment() int { return max(d.align, d.vector*d.typ.Size(), 1) }

// An initialValue is one element of an initialiser.
type initialValue struct {
	index int
	value operand
}

type function struct {
	name             string
	entry            bool
	results, params  []*declaration
	body             *block // nil if only declared
	line             int
	id               int  // stands for its address
	addressTaken     bool // so an indirect call may reach it
	noUnroll         bool
	threads, blocks  int // launch bounds
	requiredThreads  bool
	registers        int
	refusedDirective token
}

type block struct{ statements []statement }

func (b *block) firstInstruction() *instruction {
	for _, s := range b.statements {
		switch s := s.(type) {
		case *instruction:
			return s
		case *block:
			if in := s.firstInstruction(); in != nil {
				return in
			}
		}
	}
	return nil
}

// A statement is an *instruction, *declaration, *block, label, targetList, location or noUnroll.
type statement any

type (
	label struct {
		name string
		line int
	}
	// A targetList is the table of an indexed branch.
	targetList struct {
		name   string
		labels []string
	}
	position struct{ file, line, column int }
	// A location is a .loc directive.
	location struct{ at, inlinedAt position }
	noUnroll struct{}
)

type instruction struct {
	opcode    string
	modifiers []string // without their dots
	guard     *operand
	operands  []operand
	line      int
}

func (in *instruction) String() string {
	return strings.Join(append([]string{in.opcode}, in.modifiers...), ".")
}

type operandKind uint8

const (
	nameOperand    operandKind = iota // name.component + value
	numberOperand                     // value
	addressOperand                    // [items...]
	vectorOperand                     // {items...}
	listOperand                       // (items...)
	pairOperand                       // items[0]|items[1]
)

type operand struct {
	kind      operandKind
	not       bool // !p
	indexed   bool // name[items[0]], which counts elements
	name      string
	component string // "x" in %tid.x
	value     constant
	items     []operand
}

// sink reports whether the operand is _, the destination that discards.
func (o operand) sink() bool { return o.kind == nameOperand && o.name == "_" }

// types maps PTX's types to ours. Untyped bits read as unsigned.
var types = map[string]ir.Type{
	"pred": ir.Pred,
	"b8":   ir.U8, "b16": ir.U16, "b32": ir.U32, "b64": ir.U64,
	"u8": ir.U8, "u16": ir.U16, "u32": ir.U32, "u64": ir.U64,
	"s8": ir.S8, "s16": ir.S16, "s32": ir.S32, "s64": ir.S64,
	"f16": ir.F16, "f16x2": ir.F16x2, "bf16": ir.BF16, "bf16x2": ir.BF16x2, "f32": ir.F32, "f64": ir.F64,
}
