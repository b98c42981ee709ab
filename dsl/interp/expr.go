package interp

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

// constantOf returns the value of a literal, a negated number or a tuple of those, or nil.
func constantOf(e ast.Expr) value {
	switch x := e.(type) {
	case *ast.UnaryOp:
		if _, ok := x.Operand.(*ast.Num); ok && x.Op == ast.USub {
			switch n := syntax.Constant(x.Operand).(type) {
			case object.Int:
				return -n
			case object.Float:
				return -n
			}
		}
	case *ast.Tuple:
		if items := each(x.Elts, constantOf); !slices.Contains(items, nil) {
			return object.Tuple(items)
		}
	}
	return syntax.Constant(e)
}

// optional compiles an expression that stands for None if it is left out.
func (c *compiler) optional(e ast.Expr) expr {
	if e == nil {
		return func(*frame) value { return object.None }
	}
	return c.expr(e)
}

func (c *compiler) expr(e ast.Expr) expr {
	if constant := constantOf(e); constant != nil {
		return func(*frame) value { return constant }
	}
	defer c.descend()()
	switch x := e.(type) {
	case *ast.Name:
		return c.load(string(x.Id), x.Lineno)
	case *ast.BinOp:
		result := c.arithmetic(x)
		return func(f *frame) value { return result.compute(f).box(f) }
	case *ast.Subscript:
		return c.subscript(x).get
	case *ast.UnaryOp:
		return c.unary(x)
	case *ast.BoolOp:
		return c.boolean(x)
	case *ast.Compare:
		return c.compare(x)
	case *ast.IfExp:
		return c.choice(x)
	case *ast.Call:
		return c.call(x)
	case *ast.Attribute:
		return c.attribute(x)
	case *ast.Lambda:
		return c.function(x, x.Args, []ast.Stmt{&ast.Return{Pos: x.Pos, Value: x.Body}})
	case *ast.Yield:
		item := c.optional(x.Value)
		return func(f *frame) value { return f.generator.yield(item(f)) }
	case *ast.YieldFrom:
		source := c.expr(x.Value)
		return func(f *frame) value { return f.yieldFrom(source(f)) }
	case *syntax.NamedExpr:
		return c.named(x)
	case *syntax.FString:
		text := c.fString(x)
		return func(f *frame) value { return object.Str(text(f)) }
	}
	return c.display(e)
}

func (c *compiler) unary(x *ast.UnaryOp) expr {
	if x.Op == ast.Not {
		test := c.condition(x)
		return func(f *frame) value { return object.Bool(test(f)) }
	}
	op := map[ast.UnaryOpNumber]object.Op{ast.USub: object.Neg, ast.UAdd: object.Pos, ast.Invert: object.Invert}[x.Op]
	operand := c.expr(x.Operand)
	return func(f *frame) value { return f.t.Unary(op, operand(f)) }
}

func (c *compiler) boolean(x *ast.BoolOp) expr {
	operands, decisive := each(x.Values, c.expr), x.Op == ast.Or
	last, operands := operands[len(operands)-1], operands[:len(operands)-1]
	return func(f *frame) value {
		for _, operand := range operands {
			if v := operand(f); f.truth(v) == decisive {
				return v
			}
		}
		return last(f)
	}
}

func (c *compiler) choice(x *ast.IfExp) expr {
	test, yes, no := c.condition(x.Test), c.expr(x.Body), c.expr(x.Orelse)
	return func(f *frame) value {
		if test(f) {
			return yes(f)
		}
		return no(f)
	}
}

func (c *compiler) named(x *syntax.NamedExpr) expr {
	compute, assign := c.expr(x.Value), c.storeName(x.Target.Id)
	return func(f *frame) value {
		v := compute(f)
		assign(f, v)
		return v
	}
}

func (c *compiler) attribute(x *ast.Attribute) expr {
	owner, site := c.expr(x.Value), object.NewAttrSite(string(x.Attr))
	return func(f *frame) value {
		v := owner(f)
		f.Line = x.Lineno
		return site.Get(f.t, v)
	}
}

func (c *compiler) keyOperand(s ast.Slicer) operand {
	if index, ok := s.(*ast.Index); ok {
		return c.operand(index.Value)
	}
	return operand{compute: c.key(s), slot: -1}
}

func (c *compiler) key(s ast.Slicer) formula {
	switch x := s.(type) {
	case *ast.Slice:
		start, stop, step := c.optional(x.Lower), c.optional(x.Upper), c.optional(x.Step)
		return func(f *frame) number {
			return number{kind: isOther, ref: object.Slice{Start: start(f), Stop: stop(f), Step: step(f)}}
		}
	case *ast.ExtSlice:
		axes := each(x.Dims, c.key)
		return func(f *frame) number {
			key := make(object.Tuple, len(axes))
			for i, axis := range axes {
				key[i] = axis(f).box(f)
			}
			return number{kind: isOther, ref: key}
		}
	}
	return c.formula(s.(*ast.Index).Value)
}

func (f *frame) getItem(container value, key number, line int) value {
	var items []value
	switch x := container.(type) {
	case *object.List:
		items = x.Items
	case object.Tuple:
		items = x
	}
	if key.kind == isInt && uint64(key.bits) < uint64(len(items)) {
		return items[key.bits]
	}
	f.Line = line
	return f.t.GetItem(container, key.box(f))
}

func (f *frame) setItem(container value, key number, v value) {
	if list, ok := container.(*object.List); ok && key.kind == isInt && uint64(key.bits) < uint64(len(list.Items)) {
		list.Items[key.bits] = v
	} else {
		f.t.SetItem(container, key.box(f), v)
	}
}

func (c *compiler) fString(x *syntax.FString) func(f *frame) string {
	parts := each(x.Parts, c.textPart)
	if len(parts) == 1 {
		return parts[0]
	}
	return func(f *frame) string {
		var b strings.Builder
		b.Grow(8 * len(parts))
		for _, part := range parts {
			f.t.Write(&b, part(f))
		}
		return b.String()
	}
}

func (c *compiler) textPart(e ast.Expr) func(f *frame) string {
	field, ok := e.(*syntax.Field)
	if !ok {
		text := string(e.(*ast.Str).S)
		return func(*frame) string { return text }
	}
	compute, spec := c.expr(field.Value), func(*frame) string { return "" }
	if field.Spec != nil {
		spec = c.fString(field.Spec)
	}
	return func(f *frame) string {
		v := compute(f)
		if field.Conversion != 0 {
			v = object.Str(f.t.Convert(v, field.Conversion))
		}
		return f.t.Format(v, spec(f))
	}
}
