package warp

import (
	"math"
	"unsafe"

	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// A ref locates an operand: a byte offset into the warp's registers or, with the
// low bit set, into the launch's constants, where each is spread over all lanes.
type ref uint32

const vecBytes = ref(unsafe.Sizeof(lanes.Vec{}))

// op is an instruction with everything looked up that a launch can know.
type op struct {
	fn             lanes.Func // nil unless the instruction is arithmetic
	d, a, b, c     ref
	guard          ref
	flip           uint32 // all ones if the guard is negated
	guarded, plain bool   // plain is arithmetic with no guard
	class          ir.Class
	bytes          uint8
	row            int32 // the instructions from here to the end of its row
	// workBefore and workAfter sum the program's work up to it.
	workBefore, workAfter int64

	*ir.Instr
	shapeKind uint16
	dst, src  []ref
	update    lanes.Update
	loop      *loop // of a back edge
	nest      *loop // the outermost loop around the instruction
}

// decoder gives each distinct constant one place.
type decoder struct {
	*Machine
	places map[ir.Operand]ref
}

func (m *Machine) decode() error {
	d := decoder{m, map[ir.Operand]ref{}}
	m.ops = make([]op, len(m.Program.Code))
	for pc := range m.ops {
		if err := d.instruction(&m.ops[pc], &m.Program.Code[pc]); err != nil {
			return ir.Errorf(ir.CompileError, m.LineOf(int32(pc)), "%v", err)
		}
	}
	m.findRows()
	m.findLoops()
	return nil
}

// findRows cuts the code into rows. A row is what a warp can run in one go: no
// lanes join it on the way, and all but its last instruction touch only registers.
func (m *Machine) findRows() {
	isTarget := make([]bool, len(m.ops)+1)
	var work int64
	for pc := range m.ops {
		o := &m.ops[pc]
		o.workBefore, o.workAfter = work, work+int64(workOf(o.Instr))
		if work = o.workAfter; o.Op == ir.OpBranch {
			isTarget[o.Target] = true
		}
	}
	var row int32
	for pc := len(m.ops) - 1; pc >= 0; pc-- {
		o := &m.ops[pc]
		if isTarget[pc+1] || o.fn == nil && o.Op != ir.OpNop && o.Op != ir.OpCheck && (o.Op != ir.OpRead || o.Mode >= ir.Clock) {
			row = 0
		}
		row++
		o.row = row
	}
}

// EndsRow reports whether an instruction is the last of its row.
func (m *Machine) EndsRow(pc int) bool { return m.ops[pc].row == 1 }

func (d decoder) instruction(o *op, in *ir.Instr) (err error) {
	*o = op{Instr: in, guard: d.ref(ir.Imm(ir.Pred, 1))}
	if o.guarded = in.Guard.Valid(); o.guarded {
		o.guard = d.ref(in.Guard)
		if in.GuardNot {
			o.flip = math.MaxUint32
		}
	}
	refs := make([]ref, 0, len(in.Dst)+len(in.Src)+3)
	for _, operand := range in.Dst {
		refs = append(refs, d.ref(operand))
	}
	for _, operand := range in.Src {
		refs = append(refs, d.ref(operand))
	}
	o.dst, o.src = refs[:len(in.Dst)], refs[len(in.Dst):]
	padded := append(o.src, o.guard, o.guard, o.guard) //nolint:gocritic // spare room, beyond o.src
	o.a, o.b, o.c = padded[0], padded[1], padded[2]
	if len(in.Dst) > 0 {
		o.d, o.class = o.dst[0], in.Dst[0].Class
	}
	switch {
	case in.Op.Arithmetic():
		o.fn, err = lanes.For(in)
	case in.Op == ir.OpAtomic || in.Op == ir.OpReduce:
		if o.update = lanes.Atomic(in.Mode, in.Type); o.update == nil {
			err = ir.Errorf(ir.CompileError, ir.Line{}, "there is no atomic %v of %v", in.Mode, in.Type)
		}
	}
	if o.plain = o.fn != nil && !o.guarded; in.Op.Memory() {
		o.bytes, o.shapeKind = uint8(in.Bytes()), shapeKindOf(d.GPU, in)
	}
	return err
}

func (d decoder) ref(o ir.Operand) ref {
	if o.Kind == ir.KindReg {
		return ref(o.Index) * vecBytes
	}
	constant := ir.Operand{Class: o.Class, Bits: d.value(o)}
	place, ok := d.places[constant]
	if ok {
		return place
	}
	at := len(d.consts)
	d.consts = append(d.consts, make([]lanes.Vec, o.Class.Slots())...)
	switch v := &d.consts[at]; o.Class {
	case ir.Class64:
		lanes.FillWide(v.Wide(), constant.Bits)
	case ir.ClassPred:
		v[0] = -uint32(constant.Bits & 1)
	default:
		lanes.Fill(v, uint32(constant.Bits))
	}
	d.places[constant] = ref(at)*vecBytes | 1
	return d.places[constant]
}

func (m *Machine) value(o ir.Operand) uint64 {
	switch o.Kind {
	case ir.KindParam:
		arg := m.Args[o.Index]
		if arg.Buffer != nil {
			return m.regionOf(arg.Buffer).Address() + arg.Bits
		}
		return arg.Bits
	case ir.KindAddress:
		if v := &m.Program.Variables[o.Index]; v.Space != ir.Global {
			return uint64(v.Offset) + o.Bits
		}
		return m.regionOf(m.Globals[int(o.Index)]).Address() + o.Bits
	case ir.KindLaunch:
		return uint64(m.launchValue(ir.Mode(o.Index)))
	}
	return o.Bits
}

func (m *Machine) launchValue(which ir.Mode) int {
	switch {
	case which <= ir.BlockDimZ:
		return m.Block[which-ir.BlockDimX]
	case which <= ir.GridDimZ:
		return m.Grid[which-ir.GridDimX]
	case which == ir.SMCount:
		return m.GPU.SMs
	}
	return m.Dynamic
}
