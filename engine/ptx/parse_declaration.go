package ptx

import (
	"strings"

	"warplab/engine/ir"
)

const maxElements = 1 << 31

// declarations reads a statement that declares one or more names.
func (p *parser) declarations(extern bool) (list []*declaration) {
	shared := p.qualifiers()
	shared.extern = extern
	p.list(";", func() { list = append(list, p.declarator(shared)) })
	return list
}

// qualifiers reads the space, the type and what goes with them.
func (p *parser) qualifiers() declaration {
	d := declaration{line: p.token.line, space: p.next().text[1:], vector: 1}
	if d.space == "const" && p.accept("[") { // a bank, in early PTX
		p.skipPast("]")
	}
	pointer := false // what follows .ptr describes the memory that is pointed to
	for p.attributes(); p.token.kind == dotToken; p.attributes() {
		switch t := p.next(); t.text {
		case ".align":
			align := p.count()
			if align&(align-1) != 0 || align > 1<<16 {
				panic(p.errorAt(t.line, "an alignment must be a power of two up to 65536, not %d", align))
			}
			if !pointer {
				d.align = align
			}
		case ".v2", ".v4", ".v8":
			d.vector = int(t.text[2] - '0')
		case ".ptr", ".global", ".shared", ".const", ".local":
			pointer = true
		case ".texref":
			d.space, d.typ = "tex", ir.U64
		case ".surfref", ".samplerref", ".b128":
			d.unsupported, d.typ = t.text, ir.U64
		default:
			d.untyped = t.text[1] == 'b' && !strings.HasPrefix(t.text, ".bf")
			if d.typ = types[t.text[1:]]; d.typ == ir.NoType {
				panic(p.errorAt(t.line, "%s is not a type that is supported", t.text))
			}
		}
	}
	if d.typ == ir.NoType {
		panic(p.expected("a type"))
	}
	if d.typ == ir.Pred && d.space != "reg" {
		panic(p.errorAt(d.line, "only a register can be a predicate"))
	}
	return d
}

// declarator reads one name, with its dimensions and initialiser.
func (p *parser) declarator(d declaration) *declaration {
	p.declared++
	d.line, d.number, d.name = p.token.line, p.declared, p.name()
	if p.accept("<") {
		d.series = p.count()
		p.expect(">")
	}
	for size := d.vector; p.accept("["); p.expect("]") {
		extent := 0
		if !p.is("]") || len(d.shape) > 0 {
			extent = p.count()
		}
		d.shape = append(d.shape, extent)
		if size *= max(extent, 1); size > maxElements || len(d.shape) > maxNesting {
			panic(p.errorAt(d.line, "%s is too large", d.name))
		}
	}
	if !p.accept("=") {
		return &d
	}
	if d.space != "global" && d.space != "const" {
		panic(p.errorAt(d.line, "only .global and .const variables can have an initialiser here, and %s is .%s", d.name, d.space))
	}
	end := p.initialiser(&d, 0, 0)
	if len(d.shape) > 0 && d.shape[0] == 0 {
		row := max(d.elements(1), 1)
		d.shape[0] = (end + row - 1) / row
	}
	if end > d.elements(0) {
		panic(p.errorAt(d.line, "%s has %d elements, but %d initial values", d.name, d.elements(0), end))
	}
	return &d
}

// initialiser reads the values from element index on, and returns the index after them.
func (p *parser) initialiser(d *declaration, dimension, index int) int {
	defer p.nest()()
	if !p.accept("{") {
		d.values = append(d.values, initialValue{index, p.initialValue()})
		return index + 1
	}
	start := index
	p.list("}", func() { index = p.initialiser(d, dimension+1, index) })
	if dimension > 0 && dimension <= len(d.shape) { // a short row is padded with zeros
		return max(index, start+d.elements(dimension))
	}
	return index
}

// initialValue reads a number, name+offset, generic(name)+offset, or one byte of those as mask(...).
// The component of a name's operand is "generic" or empty, and its one item is the mask.
func (p *parser) initialValue() operand {
	if p.token.kind == nameToken {
		return p.initialAddress()
	}
	value := operand{kind: numberOperand, value: p.expression(0)}
	if !p.accept("(") {
		return value
	}
	defer p.nest()()
	masked := p.initialValue()
	masked.items = []operand{value}
	p.expect(")")
	return masked
}

func (p *parser) initialAddress() operand {
	o := operand{name: p.name()}
	if o.name == "generic" && p.accept("(") {
		o.component, o.name = "generic", p.name()
		p.expect(")")
	}
	p.taken[o.name] = true
	o.value = p.displacement()
	return o
}
