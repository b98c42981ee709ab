package interp

import (
	"math"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// number is any value, with a small int or a float also in unboxed form. It
// travels in registers, so only the result of a whole formula is allocated.
type number struct {
	kind numberKind
	bits int64
	ref  value // nil if the number has not been boxed
}

type numberKind uint8

// The bitwise or of two kinds is the kind of their sum.
const (
	isInt   numberKind = 0
	isFloat numberKind = 1
	isOther numberKind = 3
)

type formula func(f *frame) number

func unbox(v value) number {
	switch x := v.(type) {
	case object.Int:
		return number{isInt, int64(x), v}
	case object.Float:
		return number{isFloat, int64(math.Float64bits(float64(x))), v}
	}
	return number{isOther, 0, v}
}

func fromFloat(x float64) number { return number{kind: isFloat, bits: int64(math.Float64bits(x))} }

func (n number) float() float64 {
	if n.kind == isInt {
		return float64(n.bits)
	}
	return math.Float64frombits(uint64(n.bits))
}

func (n number) box() value {
	switch {
	case n.ref != nil:
		return n.ref
	case n.kind == isInt:
		return object.Int(n.bits)
	}
	return object.Float(math.Float64frombits(uint64(n.bits)))
}

// exact reports whether float() loses nothing.
func (n number) exact() bool { return n.kind == isFloat || uint64(n.bits+1<<53) <= 1<<54 }

var binaryOps = map[ast.OperatorNumber]object.Op{
	ast.Add: object.Add, ast.Sub: object.Sub, ast.Mult: object.Mul, ast.Div: object.TrueDiv, ast.FloorDiv: object.FloorDiv,
	ast.Modulo: object.Mod, ast.Pow: object.Pow, ast.LShift: object.LShift, ast.RShift: object.RShift,
	ast.BitAnd: object.And, ast.BitOr: object.Or, ast.BitXor: object.Xor, syntax.MatMult: object.MatMul,
}

func (c *compiler) formula(e ast.Expr) formula {
	if constant := constantOf(e); constant != nil {
		n := unbox(constant)
		return func(*frame) number { return n }
	}
	if x, ok := e.(*ast.BinOp); ok {
		defer c.descend()()
		return arithmetic(binaryOps[x.Op], c.formula(x.Left), c.formula(x.Right), x.Lineno, (*object.Thread).Binary)
	}
	general := c.expr(e)
	if name, ok := e.(*ast.Name); ok && !c.inNamespace(string(name.Id)) {
		if v := c.scope.lookup(string(name.Id)); v == nil {
			global := c.globals.Var(string(name.Id))
			return func(f *frame) number {
				if global.Value != nil {
					return unbox(global.Value)
				}
				return unbox(general(f))
			}
		} else if slot := v.slot; !v.captured {
			return func(f *frame) number {
				if x := f.slots[slot]; x != nil {
					return unbox(x)
				}
				return unbox(general(f))
			}
		}
	}
	return func(f *frame) number { return unbox(general(f)) }
}

// arithmetic compiles left op right. general handles all that is not an
// unexceptional operation on ints and floats.
func arithmetic(op object.Op, left, right formula, line int, general func(*object.Thread, object.Op, value, value) value) formula {
	slow := func(f *frame, a, b number) number {
		f.Line = line
		return unbox(general(f.t, op, a.box(), b.box()))
	}
	if op == object.Add {
		return func(f *frame) number {
			a, b := left(f), right(f)
			if kind, sum := a.kind|b.kind, a.bits+b.bits; kind == isInt && (sum > a.bits) == (b.bits > 0) {
				return number{bits: sum}
			} else if kind == isFloat {
				return fromFloat(a.float() + b.float())
			}
			return slow(f, a, b)
		}
	}
	return func(f *frame) number {
		a, b := left(f), right(f)
		kind := a.kind | b.kind
		if kind == isInt {
			if n, ok := object.IntOp(op, a.bits, b.bits); ok {
				return number{bits: n}
			}
		}
		switch {
		case kind == isFloat && op == object.Mul:
			return fromFloat(a.float() * b.float())
		case kind == isFloat && op == object.Sub:
			return fromFloat(a.float() - b.float())
		case kind != isOther && op == object.TrueDiv && b.float() != 0 && a.exact() && b.exact():
			return fromFloat(a.float() / b.float())
		}
		return slow(f, a, b)
	}
}

var comparisons = map[ast.CmpOp]object.Op{
	ast.Lt: object.Lt, ast.LtE: object.Le, ast.Eq: object.Eq, ast.NotEq: object.Ne, ast.Gt: object.Gt, ast.GtE: object.Ge,
}

// comparison compiles one link of a chain such as a < b <= c.
func comparison(operator ast.CmpOp, line int) func(f *frame, a, b number) value {
	switch operator {
	case ast.Is, ast.IsNot:
		return func(_ *frame, a, b number) value {
			return object.Bool(object.Is(a.box(), b.box()) == (operator == ast.Is))
		}
	case ast.In, ast.NotIn:
		return func(f *frame, a, b number) value {
			f.Line = line
			return object.Bool(f.t.Contains(b.box(), a.box()) == (operator == ast.In))
		}
	}
	op := comparisons[operator]
	return func(f *frame, a, b number) value {
		if kind := a.kind | b.kind; kind == isInt {
			return object.Bool(object.Ordered(op, a.bits, b.bits))
		} else if kind == isFloat && a.exact() && b.exact() {
			return object.Bool(object.Ordered(op, a.float(), b.float()))
		}
		f.Line = line
		return f.t.Compare(op, a.box(), b.box())
	}
}

func (c *compiler) compare(x *ast.Compare) expr {
	type link struct {
		right formula
		holds func(f *frame, a, b number) value
	}
	left, links := c.formula(x.Left), make([]link, len(x.Ops))
	for i, op := range x.Ops {
		links[i] = link{c.formula(x.Comparators[i]), comparison(op, x.Lineno)}
	}
	last, links := links[len(links)-1], links[:len(links)-1]
	return func(f *frame) value {
		a := left(f)
		for _, l := range links {
			b := l.right(f)
			if result := l.holds(f, a, b); !f.truth(result) {
				return result
			}
			a = b
		}
		return last.holds(f, a, last.right(f))
	}
}

func (f *frame) truth(v value) bool {
	if b, ok := v.(object.Bool); ok {
		return bool(b)
	}
	return f.t.Truth(v)
}

// condition compiles an expression of which only the truth matters.
func (c *compiler) condition(e ast.Expr) condition {
	defer c.descend()()
	switch x := e.(type) {
	case *ast.Compare:
		if op, ok := comparisons[x.Ops[0]]; ok && len(x.Ops) == 1 {
			left, right, holds := c.formula(x.Left), c.formula(x.Comparators[0]), comparison(x.Ops[0], x.Lineno)
			return func(f *frame) bool {
				a, b := left(f), right(f)
				if a.kind|b.kind == isInt {
					return object.Ordered(op, a.bits, b.bits)
				}
				return f.truth(holds(f, a, b))
			}
		}
	case *ast.BoolOp:
		tests, decisive := each(x.Values, c.condition), x.Op == ast.Or
		return func(f *frame) bool {
			for _, test := range tests {
				if test(f) == decisive {
					return decisive
				}
			}
			return !decisive
		}
	case *ast.UnaryOp:
		if x.Op == ast.Not {
			test := c.condition(x.Operand)
			return func(f *frame) bool { return !test(f) }
		}
	}
	general := c.expr(e)
	return func(f *frame) bool { return f.truth(general(f)) }
}

func each[Node, Compiled any](nodes []Node, compile func(Node) Compiled) []Compiled {
	compiled := make([]Compiled, len(nodes))
	for i, node := range nodes {
		compiled[i] = compile(node)
	}
	return compiled
}
