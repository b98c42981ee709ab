package ptx

import "strings"

func (p *parser) block() *block {
	defer p.nest()()
	b, opened := &block{}, p.next()
	for !p.accept("}") {
		if p.token.kind == endToken {
			panic(p.errorAt(opened.line, "this '{' is never closed"))
		}
		p.statement(b)
	}
	return b
}

func (p *parser) statement(b *block) {
	add := func(s statement) { b.statements = append(b.statements, s) }
	extern := p.accept(".extern")
	switch p.token.text {
	case ";":
		p.next()
	case "{":
		add(p.block())
	case ".reg", ".param", ".local", ".shared", ".const", ".global":
		for _, d := range p.declarations(extern) {
			add(d)
		}
	case ".loc":
		add(p.location())
	case ".file":
		p.file()
	case ".pragma":
		if p.pragma() {
			add(noUnroll{})
			p.noUnroll = p.noUnroll || p.current == nil
		}
	case "@":
		if p.next(); p.is("@") { // @@DWARF, in early debug builds
			p.skipLine()
			return
		}
		guard := operand{not: p.accept("!"), name: p.name()}
		add(p.instruction(&guard, p.token.line, p.name()))
	default:
		if p.token.kind != nameToken {
			panic(p.expected("an instruction or a declaration"))
		}
		if first := p.next(); p.accept(":") {
			add(p.labelled(first))
		} else {
			add(p.instruction(nil, first.line, first.text))
		}
	}
}

func (p *parser) labelled(name token) statement {
	switch {
	case p.accept(".branchtargets"):
		table := targetList{name: name.text}
		p.list(";", func() { table.labels = append(table.labels, p.name()) })
		return table
	case p.accept(".calltargets"):
		p.list(";", func() { p.taken[p.name()] = true })
		return nil
	case p.accept(".callprototype"):
		p.skipPast(";")
		return nil
	}
	return label{name.text, name.line}
}

func (p *parser) file() {
	line := p.next().line
	number := p.count()
	for ; p.token.kind != endToken && p.token.line == line; p.next() {
		if p.token.kind == stringToken {
			p.files[number] = strings.Trim(p.token.text, `"`)
		}
	}
}

func (p *parser) location() (l location) {
	position := func() position { return position{p.count(), p.count(), p.count()} }
	p.next()
	for l.at = position(); p.accept(","); {
		if p.name() == "inlined_at" {
			l.inlinedAt = position()
		} else { // function_name, a label in the debug strings
			p.next()
			p.displacement()
		}
	}
	return l
}

func (p *parser) instruction(guard *operand, line int, opcode string) *instruction {
	in := &instruction{opcode: opcode, guard: guard, line: line}
	if opcode == "__global__" || opcode == "__device__" || opcode == "extern" || opcode == "template" {
		panic(p.errorAt(line, "this is CUDA C, not PTX; put it in a %%%%cuda cell"))
	}
	modifiers, operands := make([]string, 0, 8), make([]operand, 0, 8) // on the stack, until their number is known
	for p.token.kind == dotToken {
		modifiers = append(modifiers, p.next().text[1:])
	}
	in.modifiers = append(in.modifiers, modifiers...)
	for !p.accept(";") {
		if len(operands) > 0 && !p.accept(",") {
			if p.token.line > line {
				panic(p.errorAt(line, "expected ';' after %s", in))
			}
			panic(p.expected("',' or ';'"))
		}
		o := p.operand(opcode == "call")
		if o.kind == nameOperand && opcode == "mov" && o.name[0] != '%' {
			p.taken[o.name] = true
		}
		operands = append(operands, o)
	}
	in.operands = append(in.operands, operands...)
	return in
}

// operand reads one operand. In a call, round brackets hold a list and not an expression.
func (p *parser) operand(inCall bool) operand {
	var o operand
	switch {
	case p.is("["):
		o = p.bracketed(addressOperand, "]")
		p.accept(".unified")
	case p.is("{"):
		o = p.bracketed(vectorOperand, "}")
	case inCall && p.is("("):
		o = p.bracketed(listOperand, ")")
	case p.accept("!"):
		if p.token.kind != nameToken {
			return operand{kind: numberOperand, value: truth(p.unary().bits == 0)}
		}
		o = operand{not: true, name: p.name()}
	case p.token.kind == nameToken && !p.is("WARP_SZ"):
		o = p.named()
	default:
		return operand{kind: numberOperand, value: p.expression(0)}
	}
	if p.accept("|") {
		return operand{kind: pairOperand, items: []operand{o, {name: p.name()}}}
	}
	return o
}

func (p *parser) bracketed(kind operandKind, closing string) operand {
	defer p.nest()()
	o := operand{kind: kind}
	p.next()
	p.list(closing, func() { o.items = append(o.items, p.operand(false)) })
	return o
}

func (p *parser) named() operand {
	o := operand{name: p.name()}
	if p.token.kind == dotToken {
		o.component = p.next().text[1:]
	}
	if o.indexed = p.is("["); o.indexed {
		o.items = p.bracketed(addressOperand, "]").items
		if len(o.items) != 1 {
			panic(p.expected("one index"))
		}
		return o
	}
	o.value = p.displacement()
	return o
}

// displacement reads the +4, -4 or +-4 that may follow a name.
func (p *parser) displacement() constant {
	if p.is("+") || p.is("-") {
		return p.expression(0)
	}
	return constant{}
}
