package ptx

import (
	"fmt"
	"strings"

	"warplab/engine/ir"
)

const maxParameterBytes = 32764

// A parameter is one that the host passes. It becomes one or more of the IR's.
type parameter struct {
	declaration *declaration
	name        string
	bytes       int
	typ         ir.Type // NoType for a struct
	// untyped is set if the PTX gives only the width.
	untyped bool
	pieces  []placedPiece

	pointer  bool
	declared ir.Type // what C++ says that it is, or points to
	accessed ir.Type // the one type that the code reads and writes through it
	byWords  bool    // the code indexes it in steps of 4 bytes
	texture  *sampler
}

// A piece names the part of a parameter that starts at an offset.
type piece struct {
	declaration *declaration
	offset      int
}

type placedPiece struct {
	offset, bytes int
	index         int32 // in Kernel.Params
}

func (l *lowerer) declareParameters(f *function, name cppName) {
	total := 0
	for i, d := range f.params {
		if total += d.bytes(); d.space != "param" && d.space != "tex" || d.unsupported != "" || total > maxParameterBytes {
			panic(l.unit.errorAt(d.line, "a kernel's parameters must be plain .param variables, of at most %d bytes in all", maxParameterBytes))
		}
		l.declare(d)
		sym := l.lookup(d.name)
		if sym == nil || sym.declaration != d {
			panic(l.unit.errorAt(d.line, "%s cannot be a parameter", d.name))
		}
		if sym.kind == textureSymbol {
			l.textureHandle(sym)
			continue
		}
		p := &parameter{declaration: d, name: parameterName(d.name, f.name, i), bytes: d.bytes()}
		l.parameters, sym.slot.kernel = append(l.parameters, p), true
		if d.elements(0) == 1 && d.shape == nil {
			l.declareScalar(p, sym.slot)
		} else {
			l.declareStruct(p, sym.slot)
		}
		if len(name.parameters) == len(f.params) {
			p.declared, p.pointer = cppType(name.parameters[i])
		}
		if sym.slot.memory.Valid() {
			for _, part := range p.pieces {
				l.writeSlot(sym.slot, part.offset, unsigned(max(part.bytes, 4)), sym.slot.cells[part.offset].value)
			}
		}
	}
}

// parameterName drops what compilers add to a parameter's name, and numbers those that have no other.
func parameterName(symbol, kernel string, i int) string {
	if strings.HasPrefix(symbol, kernel+"_param_") {
		return numberedName(i)
	}
	return strings.TrimPrefix(symbol, "__cudaparm_"+kernel+"_")
}

// parameterNames leaves out the names that are only numbers.
func parameterNames(parameters []*parameter) []string {
	names := make([]string, len(parameters))
	for i, p := range parameters {
		if p.name != numberedName(i) {
			names[i] = p.name
		}
	}
	return names
}

func numberedName(i int) string { return fmt.Sprintf("param%d", i) }

func (l *lowerer) addPiece(p *parameter, name string, offset, bytes int, t ir.Type) ir.Operand {
	x := l.Param(ir.Param{Name: name, Type: t})
	p.pieces = append(p.pieces, placedPiece{offset, bytes, x.Index})
	return x
}

func (l *lowerer) declareScalar(p *parameter, s *slot) {
	d := s.declaration
	p.typ, p.untyped = d.typ, d.untyped
	if l.facts.narrowPointers && d.typ == ir.U32 { // it may be a pointer
		s.cells[0] = cell{4, l.compress(l.addPiece(p, p.name, 0, 4, ir.U64))}
		return
	}
	s.cells[0] = cell{p.bytes, l.addPiece(p, p.name, 0, p.bytes, registerType(d.typ))}
}

// declareStruct cuts a struct into words, or into pairs of words where it may hold a pointer.
func (l *lowerer) declareStruct(p *parameter, s *slot) {
	d := s.declaration
	for offset := 0; offset < p.bytes; {
		at, t := piece{d, offset}, ir.U32
		if offset%8 == 0 && offset+8 <= p.bytes && (l.facts.wide[at] || d.alignment() >= 8 && !l.facts.split[at]) {
			t = ir.U64
		}
		s.cells[offset] = cell{t.Size(), l.addPiece(p, fmt.Sprintf("%s+%d", p.name, offset), offset, t.Size(), t)}
		offset += t.Size()
	}
}
