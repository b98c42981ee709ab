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
	if x, ok := v.(object.Int); ok { // two assertions are faster than a type switch
		return number{isInt, int64(x), v}
	} else if x, ok := v.(object.Float); ok {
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

func (n number) box(f *frame) value {
	if n.ref == nil {
		return f.newBox(n)
	}
	return n.ref
}

func (f *frame) newBox(n number) value {
	if n.kind == isInt {
		return f.t.BoxInt(n.bits)
	}
	return f.t.BoxFloat(n.float())
}

// exact reports whether float() loses nothing.
func (n number) exact() bool { return n.kind == isFloat || uint64(n.bits+1<<53) <= 1<<54 }

var binaryOps = map[ast.OperatorNumber]object.Op{
	ast.Add: object.Add, ast.Sub: object.Sub, ast.Mult: object.Mul, ast.Div: object.TrueDiv, ast.FloorDiv: object.FloorDiv,
	ast.Modulo: object.Mod, ast.Pow: object.Pow, ast.LShift: object.LShift, ast.RShift: object.RShift,
	ast.BitAnd: object.And, ast.BitOr: object.Or, ast.BitXor: object.Xor, syntax.MatMult: object.MatMul,
}

// operand is a compiled expression, with a way round calling it if it is a plain
// local variable or a constant.
type operand struct {
	compute  formula
	slot     int   // of the variable, or -1
	constant value // or nil
}

// quick reads a constant or a bound local variable, or returns nil. It stays small enough
// to be inlined, so its callers unbox, and fall back on compute, themselves: each level
// of Go calls under a Python call costs more than the arithmetic does.
func (o *operand) quick(f *frame) value {
	if o.slot < 0 {
		return o.constant
	}
	return f.slots[o.slot]
}

func (c *compiler) operand(e ast.Expr) operand {
	return operand{c.formula(e), c.localSlot(e), constantOf(e)}
}

// localSlot returns the slot of a name that is local and not captured, or else -1.
func (c *compiler) localSlot(e ast.Expr) int {
	if name, ok := e.(*ast.Name); ok {
		if v := c.scope.lookup(string(name.Id)); v != nil && !v.captured {
			return v.slot
		}
	}
	return -1
}

func (c *compiler) formula(e ast.Expr) formula {
	if constant := constantOf(e); constant != nil {
		n := unbox(constant)
		return func(*frame) number { return n }
	}
	switch x := e.(type) {
	case *ast.BinOp:
		defer c.descend()()
		result := c.arithmetic(x)
		return func(f *frame) number { return result.compute(f) }
	case *ast.Subscript:
		defer c.descend()()
		item := c.subscript(x)
		return func(f *frame) number { return unbox(item.get(f)) }
	case *ast.Call:
		if isPlainCall(x) {
			defer c.descend()()
			site := c.callSite(x)
			return func(f *frame) number { return unbox(site.call(f)) }
		}
	case *ast.Name:
		if name := string(x.Id); c.scope.lookup(name) == nil && !c.inNamespace(name) {
			global, general := c.globals.Var(name), c.expr(e)
			return func(f *frame) number {
				if global.Value != nil {
					return unbox(global.Value)
				}
				return unbox(general(f))
			}
		}
	}
	general := c.expr(e)
	return func(f *frame) number { return unbox(general(f)) }
}

// arithmetic is left op right. general handles all that is not an unexceptional
// operation on ints and floats.
type arithmetic struct {
	op          object.Op
	left, right operand
	line        int
	general     func(*object.Thread, object.Op, value, value) value
}

func (c *compiler) arithmetic(x *ast.BinOp) *arithmetic {
	return &arithmetic{binaryOps[x.Op], c.operand(x.Left), c.operand(x.Right), x.Lineno, (*object.Thread).Binary}
}

func (x *arithmetic) compute(f *frame) number {
	var a number
	if quick := x.left.quick(f); quick != nil {
		a = unbox(quick)
	} else {
		a = x.left.compute(f)
	}
	var b number
	if quick := x.right.quick(f); quick != nil {
		b = unbox(quick)
	} else {
		b = x.right.compute(f)
	}
	switch kind := a.kind | b.kind; {
	case kind == isOther:
	case kind == isInt && x.op == object.Add:
		if sum := a.bits + b.bits; (sum > a.bits) == (b.bits > 0) {
			return number{bits: sum}
		}
	case kind == isInt && x.op == object.Sub:
		if difference := a.bits - b.bits; (difference < a.bits) == (b.bits > 0) {
			return number{bits: difference}
		}
	case kind == isInt && x.op == object.Mul && uint64(a.bits|b.bits) < 1<<31:
		return number{bits: a.bits * b.bits}
	case kind == isInt && x.op != object.TrueDiv:
		if n, ok := object.IntOp(x.op, a.bits, b.bits); ok {
			return number{bits: n}
		}
	case x.op == object.Add:
		return fromFloat(a.float() + b.float())
	case x.op == object.Mul:
		return fromFloat(a.float() * b.float())
	case x.op == object.Sub:
		return fromFloat(a.float() - b.float())
	case x.op == object.TrueDiv && b.float() != 0 && a.exact() && b.exact():
		return fromFloat(a.float() / b.float())
	case x.op == object.Pow && b.float() == 2 && math.Abs(a.float()) < 1e150:
		return fromFloat(a.float() * a.float())
	}
	f.Line = x.line
	return unbox(x.general(f.t, x.op, a.box(f), b.box(f)))
}

type subscript struct {
	container expr
	slot      int // of the container if it is a local variable, or -1
	key       operand
	line      int
}

func (c *compiler) subscript(x *ast.Subscript) *subscript {
	return &subscript{c.expr(x.Value), c.localSlot(x.Value), c.keyOperand(x.Slice), x.Lineno}
}

func (x *subscript) get(f *frame) value {
	var container value
	if x.slot >= 0 {
		container = f.slots[x.slot]
	}
	if container == nil {
		container = x.container(f)
	}
	var key number
	if quick := x.key.quick(f); quick != nil {
		key = unbox(quick)
	} else {
		key = x.key.compute(f)
	}
	if list, ok := container.(*object.List); ok && key.kind == isInt && uint64(key.bits) < uint64(len(list.Items)) {
		return list.Items[key.bits]
	}
	return f.getItem(container, key, x.line)
}

var comparisons = map[ast.CmpOp]object.Op{
	ast.Lt: object.Lt, ast.LtE: object.Le, ast.Eq: object.Eq, ast.NotEq: object.Ne, ast.Gt: object.Gt, ast.GtE: object.Ge,
}

// comparison compiles one link of a chain such as a < b <= c.
func comparison(operator ast.CmpOp, line int) func(f *frame, a, b number) value {
	switch operator {
	case ast.Is, ast.IsNot:
		return func(f *frame, a, b number) value {
			return object.Bool(object.Is(a.box(f), b.box(f)) == (operator == ast.Is))
		}
	case ast.In, ast.NotIn:
		return func(f *frame, a, b number) value {
			f.Line = line
			return object.Bool(f.t.Contains(b.box(f), a.box(f)) == (operator == ast.In))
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
		return f.t.Compare(op, a.box(f), b.box(f))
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
			left, right, holds := c.operand(x.Left), c.operand(x.Comparators[0]), comparison(x.Ops[0], x.Lineno)
			return func(f *frame) bool {
				var a number
				if quick := left.quick(f); quick != nil {
					a = unbox(quick)
				} else {
					a = left.compute(f)
				}
				var b number
				if quick := right.quick(f); quick != nil {
					b = unbox(quick)
				} else {
					b = right.compute(f)
				}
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
