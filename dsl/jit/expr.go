package jit

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
	"warplab/engine/ir"
)

func (c *compiler) expr(e ast.Expr) value {
	c.spend(1)
	if v := c.literal(e); v != nil {
		return c.fromHost("this constant", v)
	}
	switch e := e.(type) {
	case *ast.Name:
		c.at(e)
		return c.lookup(string(e.Id))
	case *ast.Attribute:
		return c.attribute(c.expr(e.Value), string(e.Attr))
	case *ast.Subscript:
		return c.getItem(c.subject(e.Value), c.subscript(e.Slice))
	case *ast.Call:
		return c.callExpr(e)
	case *ast.Tuple:
		return newGroup(tupleKind, c.exprs(e.Elts)...)
	case *ast.UnaryOp:
		return c.unary(e.Op, c.expr(e.Operand))
	case *ast.BinOp:
		return c.binary(c.operator(e.Op), c.expr(e.Left), c.expr(e.Right))
	case *ast.BoolOp:
		return c.boolOp(e)
	case *ast.Compare:
		failed, last := c.newJoin(), truthValue(false)
		c.attempt(func() { last = c.comparisons(e, failed, truthValue(false)) })
		return c.settle(failed, last)
	case *ast.IfExp:
		return c.conditional(e)
	case *syntax.NamedExpr:
		v := c.expr(e.Value)
		c.assign(e.Target, v)
		return v
	case *ast.Lambda:
		return c.closure("<lambda>", e, e.Args)
	}
	panic(c.refuse("%s", unsupportedExpression(e)))
}

const noText = `a kernel cannot format text: give print() the pieces, as in print("i =", i)`

func unsupportedExpression(e ast.Expr) string {
	switch e.(type) {
	case *syntax.FString:
		return noText
	case *ast.List, *ast.ListComp:
		return "a kernel cannot make a list: use a tuple such as (1, 2, 3), or cuda.local.array(n, dtype) and a loop"
	case *ast.Dict, *ast.DictComp, *ast.Set, *ast.SetComp:
		return "a kernel cannot make a dict or a set: use a tuple or an array"
	case *ast.GeneratorExp, *ast.Yield, *ast.YieldFrom:
		return "a kernel cannot use a generator: write a for loop"
	}
	return "this expression is not available in a kernel"
}

func (c *compiler) exprs(list []ast.Expr) []value {
	values := make([]value, 0, len(list))
	for _, e := range list {
		if starred, ok := e.(*ast.Starred); ok {
			values = append(values, c.spread(starred.Value)...)
		} else {
			values = append(values, c.expr(e))
		}
	}
	return values
}

func (c *compiler) spread(e ast.Expr) []value {
	v := c.expr(e)
	if g, ok := asGroup(v, tupleKind); ok {
		return g.items
	}
	panic(c.refuse("'*' in a kernel spreads only a tuple, not %s", describe(v)))
}

// subject evaluates something that is about to be indexed. An array takes the
// name that it has here, for the message about an index that is out of range.
func (c *compiler) subject(e ast.Expr) value {
	v := c.present(c.expr(e))
	if a, ok := v.(*array); ok && !c.frame.library {
		if name, ok := e.(*ast.Name); ok && a.name != string(name.Id) {
			return a.named(string(name.Id))
		}
	}
	return v
}

func (c *compiler) subscript(s ast.Slicer) value {
	switch s := s.(type) {
	case *ast.Index:
		return c.expr(s.Value)
	case *ast.Slice:
		slice := newGroup(sliceKind, none, none, none)
		for i, part := range []ast.Expr{s.Lower, s.Upper, s.Step} {
			if part != nil {
				slice.items[i] = c.expr(part)
			}
		}
		return slice
	}
	axes := newGroup(tupleKind)
	for _, axis := range s.(*ast.ExtSlice).Dims {
		axes.items = append(axes.items, c.subscript(axis))
	}
	return axes
}

func (c *compiler) lookup(name string) value {
	for f := c.frame; f != nil; f = f.enclosing {
		slot, local := f.slots[name]
		if !local || f.values[slot] == nil && f.declaresGlobal(name) {
			continue
		}
		switch v := f.values[slot].(type) {
		case nil:
			panic(c.refuse("'%s' is read before it is assigned: give it a value first", name))
		case conflict:
			panic(c.refuse("'%s' is %s on one path to this line and %s on another: use a separate variable for each", name, v.first, v.second))
		default:
			return v
		}
	}
	if c.frame.library {
		return c.libraryName(name)
	}
	if v := c.global(name); v != nil {
		return c.fromHost(name, v)
	}
	known := slices.Concat(c.frame.params.Names, c.assignedIn(c.frame.node), c.frame.owner.Python.VisibleNames(c.thread))
	panic(c.refuse("name '%s' is not defined", name).suggest(name, known))
}

// present returns what a value that may be None holds. Where it is None, Numba raises.
func (c *compiler) present(v value) value {
	if g, ok := asGroup(v, optionalKind); ok {
		c.raiseIf(g.items[1].(scalar), "TypeError", "expected "+describe(g.items[0])+", got None")
		return g.items[0]
	}
	return v
}

// settle ends an expression that has several paths.
func (c *compiler) settle(j *join, last value) value {
	result := c.arrive(j, last)
	c.mustBeReachable()
	if bad, ok := result.(conflict); ok {
		panic(c.refuse("this expression is %s on one path and %s on another", bad.first, bad.second))
	}
	return result
}

// path evaluates one of an expression's alternatives, if any thread can get there.
func (c *compiler) path(e ast.Expr) (v value) {
	if c.reachable {
		v = none
		c.attempt(func() { v = c.expr(e) })
	}
	return v
}

func (c *compiler) boolOp(e *ast.BoolOp) value {
	decided := c.newJoin()
	last := len(e.Values) - 1
	for _, operand := range e.Values[:last] {
		if v := c.path(operand); c.reachable {
			c.jumpIf(c.truth(v), e.Op == ast.Or, decided, v)
		}
	}
	return c.settle(decided, c.path(e.Values[last]))
}

func (c *compiler) conditional(e *ast.IfExp) value {
	otherwise, end := c.newJoin(), c.newJoin()
	c.branch(e.Test, false, otherwise)
	c.jump(end, c.path(e.Body))
	c.arrive(otherwise, nil)
	return c.settle(end, c.path(e.Orelse))
}

// comparisons returns the last result of a chain such as a < b < c. The
// threads for which an earlier one is false take result to failed.
func (c *compiler) comparisons(e *ast.Compare, failed *join, result value) (last scalar) {
	left := c.expr(e.Left)
	for i, op := range e.Ops {
		if i > 0 {
			if c.jumpIf(last, false, failed, result); !c.reachable {
				break
			}
		}
		evaluate := c.expr
		if op == ast.In || op == ast.NotIn {
			evaluate = c.collection
		}
		right := evaluate(e.Comparators[i])
		last, left = c.comparison(op, left, right), right
	}
	return last
}

// collection allows a list after 'in', which CPython turns into a tuple.
func (c *compiler) collection(e ast.Expr) value {
	if list, ok := e.(*ast.List); ok {
		return newGroup(tupleKind, c.exprs(list.Elts)...)
	}
	return c.subject(e)
}

var relations = map[ast.CmpOp]object.Op{
	ast.Eq: object.Eq, ast.NotEq: object.Ne, ast.Lt: object.Lt, ast.LtE: object.Le, ast.Gt: object.Gt, ast.GtE: object.Ge,
}

func (c *compiler) comparison(op ast.CmpOp, left, right value) scalar {
	switch op {
	case ast.Is:
		return c.same(left, right)
	case ast.IsNot:
		return c.not(c.same(left, right))
	case ast.In:
		return c.contains(c.present(right), left)
	case ast.NotIn:
		return c.not(c.contains(c.present(right), left))
	}
	return c.relate(relations[op], left, right)
}

func literalTruth(b bool) scalar {
	s := truthValue(b)
	s.literal = true
	return s
}

func (c *compiler) same(a, b value) scalar {
	if isNone(a) {
		a, b = b, a
	}
	if g, ok := asGroup(a, optionalKind); ok && isNone(b) {
		return g.items[1].(scalar)
	}
	_, aStatic := a.(static)
	_, bStatic := b.(static)
	if aStatic || bStatic {
		return literalTruth(identical(a, b))
	}
	if describe(a) == "bool" && describe(b) == "bool" {
		return c.relate(object.Eq, a, b)
	}
	panic(c.refuse("'is' in a kernel compares only with None, True or False: use '=='"))
}

func (c *compiler) contains(container, item value) scalar {
	if g, ok := asGroup(container, tupleKind); ok {
		found := truthValue(false)
		for _, candidate := range g.items {
			found = c.op(ir.OpOr, found, c.relate(object.Eq, item, candidate))
		}
		return found
	}
	if isGroup(container, rangeKind) {
		return c.library("in_range", item, container).(scalar)
	}
	return c.library("in_sequence", item, container).(scalar)
}

// relate compares any two values.
func (c *compiler) relate(op object.Op, a, b value) scalar {
	if op == object.Eq || op == object.Ne {
		if equal, ok := c.equalWholes(a, b); ok && op == object.Eq {
			return equal
		} else if ok {
			return c.not(equal)
		}
	}
	if isGroup(a, tupleKind) && isGroup(b, tupleKind) {
		if op == object.Gt || op == object.Ge {
			a, b = b, a
		}
		return c.library("tuple_before", a, b, truthValue(op == object.Le || op == object.Ge)).(scalar)
	}
	x, xOK := c.present(a).(scalar)
	y, yOK := c.present(b).(scalar)
	if !xOK || !yOK {
		panic(c.refuseOperands(op, a, b))
	}
	_, args := c.resolve(comparisonCases, x, y)
	result := c.compare(op, args[0], args[1])
	result.literal = x.literal && y.literal && result.known()
	return result
}

// equalWholes compares values that are not plain numbers.
func (c *compiler) equalWholes(a, b value) (equal scalar, ok bool) {
	x, xStatic := a.(static)
	y, yStatic := b.(static)
	switch {
	case isNone(a) || isNone(b):
		return c.same(a, b), true
	case xStatic && yStatic:
		return literalTruth(c.thread.Equal(x.Value, y.Value)), true
	case isGroup(a, complexKind) || isGroup(b, complexKind):
		return c.library("complex_equal", a, b).(scalar), true
	case !isGroup(a, tupleKind) || !isGroup(b, tupleKind):
		return scalar{}, false
	}
	left, right := a.(*group).items, b.(*group).items
	equal = truthValue(len(left) == len(right))
	for i := range min(len(left), len(right)) {
		equal = c.op(ir.OpAnd, equal, c.relate(object.Eq, left[i], right[i]))
	}
	return equal, true
}

func (c *compiler) truth(v value) scalar {
	switch v := v.(type) {
	case scalar:
		result := c.cast(v, boolean)
		result.literal = v.literal
		return result
	case static:
		return literalTruth(c.thread.Truth(v.Value))
	case *array:
		panic(c.refuse("an array has no single truth value: test one element, as in a[i]"))
	case *group:
		switch v.kind {
		case tupleKind:
			return truthValue(len(v.items) > 0)
		case complexKind:
			return c.op(ir.OpOr, c.truth(v.items[0]), c.truth(v.items[1]))
		case optionalKind:
			return c.op(ir.OpAnd, c.not(v.items[1].(scalar)), c.truth(v.items[0]))
		}
	}
	panic(c.refuse("%s has no truth value", describe(v)))
}
