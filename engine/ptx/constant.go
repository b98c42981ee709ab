package ptx

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// A constant is the value of an expression. Its type is F32, F64, U64, or else a signed integer.
type constant struct {
	typ  ir.Type
	bits uint64
}

func truth(holds bool) constant {
	if holds {
		return constant{bits: 1}
	}
	return constant{}
}

// as gives the bits that the constant has when an instruction reads it as t.
func (c constant) as(t ir.Type) uint64 {
	switch {
	case t == ir.Pred:
		return truth(c.bits != 0).bits
	case !c.typ.Float() && t != ir.F32 && t != ir.F64, c.typ == t:
		return c.bits
	case !t.Float() && t.Size() == c.typ.Size(): // a float in an untyped instruction
		return c.bits
	case t.Size() == 8:
		t = ir.F64
	case t != ir.F16 && t != ir.BF16:
		t = ir.F32
	}
	return c.rounded(t)
}

// rounded gives the constant's value in a floating-point type.
func (c constant) rounded(t ir.Type) uint64 {
	bits, _ := lanes.Eval(&ir.Instr{Op: ir.OpConvert, Type: t, From: cmp.Or(c.typ, ir.S64)}, c.bits, 0, 0) // defined for all these types
	return bits
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

var operators = map[string]ir.Instr{
	"|": {Op: ir.OpOr}, "^": {Op: ir.OpXor}, "&": {Op: ir.OpAnd}, "<<": {Op: ir.OpShl}, ">>": {Op: ir.OpShr},
	"+": {Op: ir.OpAdd}, "-": {Op: ir.OpSub}, "*": {Op: ir.OpMul}, "/": {Op: ir.OpDiv}, "%": {Op: ir.OpRem},
	"==": {Op: ir.OpCompare, Mode: ir.Eq}, "!=": {Op: ir.OpCompare, Mode: ir.Ne},
	"<": {Op: ir.OpCompare, Mode: ir.Lt}, "<=": {Op: ir.OpCompare, Mode: ir.Le},
	">": {Op: ir.OpCompare, Mode: ir.Gt}, ">=": {Op: ir.OpCompare, Mode: ir.Ge},
	"||": {Op: ir.OpOr, Type: ir.Pred}, "&&": {Op: ir.OpAnd, Type: ir.Pred},
}

// expression reads C's operators, as long as they bind more tightly than above.
func (p *parser) expression(above int) constant {
	x := p.unary()
	for precedence[p.token.text] > above {
		operator := p.next()
		x = p.apply(operator, x, p.expression(precedence[operator.text]))
	}
	if above > 0 || !p.accept("?") {
		return x
	}
	defer p.nest()()
	yes := p.expression(0)
	p.expect(":")
	if no := p.expression(0); x.bits == 0 {
		return no
	}
	return yes
}

func (p *parser) apply(operator token, x, y constant) constant {
	in := operators[operator.text]
	switch {
	case in.Type == ir.Pred:
	case x.typ.Float() || y.typ.Float():
		in.Type = ir.F64
	case x.typ == ir.U64 || y.typ == ir.U64 && in.Op != ir.OpShr || in.Op == ir.OpRem:
		in.Type = ir.U64
	default:
		in.Type = ir.S64
	}
	bits, err := lanes.Eval(&in, x.as(in.Type), y.as(in.Type), 0)
	if err != nil || y.bits == 0 && (in.Op == ir.OpDiv || in.Op == ir.OpRem) {
		panic(p.errorAt(operator.line, "'%s' is not defined for these values", operator.text))
	}
	if in.ResultClass() == ir.ClassPred {
		return constant{bits: bits}
	}
	return constant{in.Type, bits}
}

func (p *parser) unary() constant {
	defer p.nest()()
	switch {
	case p.accept("+"):
		return p.unary()
	case p.accept("!"):
		return truth(p.unary().bits == 0)
	case p.accept("~"):
		return constant{ir.U64, ^p.unary().bits}
	case p.accept("-"):
		x := p.unary()
		if x.typ.Float() {
			return constant{x.typ, x.bits ^ 1<<(8*x.typ.Size()-1)}
		}
		return constant{x.typ, -x.bits}
	case p.accept("("):
		if p.is(".s64") || p.is(".u64") {
			t := types[p.next().text[1:]]
			p.expect(")")
			return constant{t, p.unary().bits}
		}
		x := p.expression(0)
		p.expect(")")
		return x
	}
	return p.primary()
}

func (p *parser) primary() constant {
	if p.accept("WARP_SZ") {
		return constant{bits: 32}
	}
	if p.token.kind != numberToken {
		panic(p.expected("an operand"))
	}
	t := p.next()
	c, err := literal(strings.ToLower(t.text))
	if err != nil {
		panic(p.errorAt(t.line, "%s is not a number", t.text))
	}
	return c
}

func literal(text string) (c constant, err error) {
	switch {
	case strings.HasPrefix(text, "0f") && len(text) == 10:
		c.typ = ir.F32
		c.bits, err = strconv.ParseUint(text[2:], 16, 32)
	case strings.HasPrefix(text, "0d") && len(text) == 18:
		c.typ = ir.F64
		c.bits, err = strconv.ParseUint(text[2:], 16, 64)
	case !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e"):
		x, err := strconv.ParseFloat(text, 64)
		return constant{ir.F64, math.Float64bits(x)}, err
	default:
		digits, unsigned := strings.CutSuffix(text, "u")
		if c.bits, err = strconv.ParseUint(digits, 0, 64); unsigned || c.bits > math.MaxInt64 {
			c.typ = ir.U64
		}
	}
	return c, err
}
