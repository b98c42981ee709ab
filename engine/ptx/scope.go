package ptx

import (
	"strconv"
	"strings"

	"warplab/engine/ir"
)

type symbolKind uint8

const (
	registerSymbol symbolKind = iota
	variableSymbol
	slotSymbol
	textureSymbol
	labelSymbol
	tableSymbol
)

// A symbol is what a name means.
type symbol struct {
	kind        symbolKind
	declaration *declaration
	registers   []ir.Operand // one for each element of a vector
	address     ir.Operand   // a variable's, made on first use; a texture's handle
	slot        *slot
	label       ir.Label
	table       []string
}

// A scope holds the names of one block.
type scope struct {
	parent *scope
	names  map[string]*symbol
	series map[string]*declaration // %r<10> declares %r0 to %r9, which are made on first use
}

func (s *scope) define(name string, sym *symbol) *symbol {
	if s.names == nil {
		s.names = map[string]*symbol{}
	}
	s.names[name] = sym
	return sym
}

func (s *scope) inSeries(name string) *declaration {
	for cut := len(name) - 1; cut > 0 && isDigit(name[cut]) && len(name)-cut < 10; cut-- {
		if d := s.series[name[:cut]]; d != nil {
			if n, _ := strconv.Atoi(name[cut:]); n < d.series {
				return d
			}
		}
	}
	return nil
}

func (l *lowerer) declare(d *declaration) {
	switch old := l.scope.names[d.name]; {
	case d.series > 0:
		if l.scope.series == nil {
			l.scope.series = map[string]*declaration{}
		}
		l.scope.series[d.name] = d
	case old != nil && (!l.lenient || old.kind == labelSymbol):
		panic(l.unit.errorAt(d.line, "%s is declared twice", d.name))
	default:
		l.scope.define(d.name, l.newSymbol(d, d.name))
	}
}

func (l *lowerer) newSymbol(d *declaration, name string) *symbol {
	s := &symbol{kind: variableSymbol, declaration: d}
	switch d.space {
	case "reg":
		s.kind = registerSymbol
		for range d.vector {
			s.registers = append(s.registers, l.namedRegister(d, name, d.typ))
		}
	case "param":
		s.kind, s.slot = slotSymbol, l.newSlot(d)
	case "tex":
		s.kind = textureSymbol
	}
	return s
}

func (l *lowerer) namedRegister(d *declaration, name string, t ir.Type) ir.Operand {
	r := l.Reg(t)
	l.originOf(r).name = register{d, name}
	return r
}

// lookup finds a name, or returns nil.
func (l *lowerer) lookup(name string) *symbol {
	sym := l.find(name)
	if sym != nil && sym.declaration != nil && sym.declaration.unsupported != "" {
		panic(l.errorf("%s is not supported: %s has the type %s", l.in, name, sym.declaration.unsupported))
	}
	return sym
}

func (l *lowerer) find(name string) *symbol {
	for s := l.scope; s != nil; s = s.parent {
		if sym := s.names[name]; sym != nil {
			return sym
		}
		if d := s.inSeries(name); d != nil {
			return s.define(name, l.newSymbol(d, name))
		}
	}
	if d := l.unit.globals[name]; d != nil {
		return l.moduleSymbol(d)
	}
	return nil
}

// moduleSymbol is the one symbol that a declaration has in this kernel, however many calls reach it.
func (l *lowerer) moduleSymbol(d *declaration) *symbol {
	if l.module[d] == nil {
		l.module[d] = l.newSymbol(d, d.name)
	}
	return l.module[d]
}

// register finds the register that an operand names. A fragment may not have declared it; then it has type t.
func (l *lowerer) register(o operand, t ir.Type) ir.Operand {
	if o.kind != nameOperand || o.indexed || o.value.bits != 0 {
		panic(l.errorf("%s needs a register here", l.in))
	}
	sym := l.lookup(o.name)
	switch {
	case sym == nil && l.lenient:
		return l.Reg(t)
	case sym == nil:
		panic(l.errorf("%s is not declared", o.name))
	case sym.kind != registerSymbol:
		panic(l.errorf("%s is not a register", o.name))
	case len(sym.registers) == 1 && o.component == "":
		return sym.registers[0]
	}
	element := max(strings.Index("xyzw", o.component), strings.Index("rgba", o.component))
	if len(o.component) != 1 || element < 0 || element >= len(sym.registers) || len(sym.registers) == 1 {
		panic(l.errorf("%s needs one element of %s, and %q is none", l.in, o.name, o.component))
	}
	return sym.registers[element]
}

// elements splits a vector operand, which is a list in braces or a vector register.
func (l *lowerer) elements(o operand) []operand {
	if o.kind == vectorOperand {
		return o.items
	}
	if o.kind == nameOperand && o.component == "" {
		if sym := l.lookup(o.name); sym != nil && len(sym.registers) > 1 && len(sym.registers) <= 4 {
			var items []operand
			for i := range sym.registers {
				items = append(items, operand{name: o.name, component: "xyzw"[i : i+1]})
			}
			return items
		}
	}
	return []operand{o}
}

// vector is elements, for an operand that must have n of them.
func (l *lowerer) vector(o operand, n int) []operand {
	items := l.elements(o)
	if len(items) != n {
		panic(l.errorf("%s needs %d values here, not %d", l.in, n, len(items)))
	}
	return items
}
