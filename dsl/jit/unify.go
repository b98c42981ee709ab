package jit

import (
	"slices"

	"warplab/dsl/ndarray"
	"warplab/dsl/object"
	"warplab/engine/ir"
)

// Where paths meet, a variable takes the type that holds its value on all of
// them. A pattern is a value that describes the outcome: its scalars keep their
// operand if all paths agree on it, and otherwise have none.

// unify returns the pattern that covers a and b.
func unify(a, b value) value {
	switch {
	case a == nil:
		return generalise(b)
	case b == nil:
		return generalise(a)
	case identical(a, b):
		return a
	}
	for _, v := range []value{a, b} {
		if bad, ok := v.(conflict); ok {
			return bad
		}
	}
	if unified := unifyDifferent(a, b); unified != nil {
		if _, bad := unified.(conflict); !bad {
			return unified
		}
	}
	return conflict{describe(a), describe(b)}
}

func identical(a, b value) bool {
	if x, ok := a.(static); ok {
		y, ok := b.(static)
		return ok && object.Is(x.Value, y.Value)
	}
	if x, ok := a.(*routine); ok {
		y, ok := b.(*routine)
		return ok && x.node == y.node
	}
	return a == b
}

func unifyDifferent(a, b value) value {
	if isNone(a) || isNone(b) || isGroup(a, optionalKind) || isGroup(b, optionalKind) {
		inner := unify(withoutNone(a), withoutNone(b))
		if _, bad := inner.(conflict); bad {
			return nil
		}
		return newGroup(optionalKind, inner, scalar{dtype: boolean})
	}
	if isGroup(a, complexKind) || isGroup(b, complexKind) {
		x, y := typeOf(a), typeOf(b)
		if x.Kind != Number || y.Kind != Number || isGroup(a, vectorKind) || isGroup(b, vectorKind) {
			return nil
		}
		part := scalar{dtype: ndarray.Promote(x.DType, y.DType)}
		return newGroup(complexKind, part, part)
	}
	switch x := a.(type) {
	case scalar:
		if y, ok := b.(scalar); ok {
			return unifyScalars(x, y)
		}
	case *group:
		if y, ok := asGroup(b, x.kind); ok && len(x.items) == len(y.items) && slices.Equal(x.fields, y.fields) {
			return unifyGroups(x, y)
		}
	case *array:
		if y, ok := b.(*array); ok && x.Element == y.Element && len(x.shape) == len(y.shape) {
			return unifyArrays(x, y)
		}
	}
	return nil
}

func withoutNone(v value) value {
	if g, ok := asGroup(v, optionalKind); ok {
		return g.items[0]
	} else if isNone(v) {
		return nil
	}
	return v
}

func unifyScalars(x, y scalar) scalar {
	if x.dtype == y.dtype && x.op == y.op {
		return scalar{dtype: x.dtype, op: x.op, literal: x.literal && y.literal}
	}
	return scalar{dtype: ndarray.Promote(x.dtype, y.dtype)}
}

func unifyGroups(x, y *group) value {
	out := &group{kind: x.kind, fields: x.fields, items: make([]value, len(x.items))}
	for i := range x.items {
		out.items[i] = unify(x.items[i], y.items[i])
		if bad, ok := out.items[i].(conflict); ok {
			return bad
		}
	}
	return out
}

func unifyArrays(x, y *array) *array {
	out := &array{Element: x.Element, name: x.name, space: x.space, layout: x.layout, base: unifyScalars(x.base, y.base)}
	out.origins = x.origins | y.origins
	if x.space != y.space {
		out.space, out.base = ir.Generic, scalar{dtype: u64}
	}
	if x.layout != y.layout {
		out.layout = Strided
	}
	for axis := range x.shape {
		out.shape = append(out.shape, unifyScalars(x.shape[axis], y.shape[axis]))
		out.strides = append(out.strides, unifyScalars(x.strides[axis], y.strides[axis]))
	}
	return out
}

// generalise returns the pattern of values like v. It keeps only the constant
// shapes and strides of arrays, which seldom vary and are worth much.
func generalise(v value) value {
	switch v := v.(type) {
	case scalar:
		return scalar{dtype: v.dtype}
	case *group:
		out := &group{kind: v.kind, fields: v.fields}
		for _, item := range v.items {
			out.items = append(out.items, generalise(item))
		}
		return out
	case *array:
		return mapScalars(v, func(s scalar) scalar {
			if s.known() {
				return s
			}
			return scalar{dtype: s.dtype}
		})
	}
	return v
}

// samePattern reports whether unifying has left a pattern as it was.
func samePattern(a, b value) bool {
	switch x := a.(type) {
	case *group:
		y, ok := asGroup(b, x.kind)
		return ok && slices.EqualFunc(x.items, y.items, samePattern)
	case *array:
		y, ok := b.(*array)
		return ok && x.space == y.space && x.layout == y.layout && x.origins == y.origins && slices.Equal(scalarsOf(x), scalarsOf(y))
	}
	return identical(a, b)
}

// allocate gives a register to each scalar that a pattern leaves open.
func (c *compiler) allocate(pattern value) value {
	return mapScalars(pattern, func(s scalar) scalar {
		if !s.op.Valid() {
			s.op = c.Reg(registerTypes[s.dtype])
		}
		return s
	})
}

// conform converts v to the types of a pattern that covers it. An unbound
// variable becomes zero, as in Numba.
func (c *compiler) conform(v, pattern value) value {
	if v == nil {
		return mapScalars(pattern, func(s scalar) scalar { return typed(s.dtype, 0) })
	}
	switch p := pattern.(type) {
	case scalar:
		return c.cast(v.(scalar), p.dtype)
	case *array:
		if p.space == ir.Generic {
			return c.generic(v.(*array))
		}
	case *group:
		return c.conformGroup(v, p)
	}
	return v
}

func (c *compiler) conformGroup(v value, pattern *group) value {
	g, ok := asGroup(v, pattern.kind)
	if !ok && pattern.kind == optionalKind {
		g = newGroup(optionalKind, withoutNone(v), truthValue(isNone(v)))
	} else if !ok {
		g = newGroup(complexKind, v, nil)
	}
	out := &group{kind: g.kind, fields: g.fields}
	for i, item := range g.items {
		out.items = append(out.items, c.conform(item, pattern.items[i]))
	}
	return out
}

// transfer copies v into target, the registers that were allocated for a pattern.
func (c *compiler) transfer(target, pattern, v value) {
	open, from := scalarsOf(pattern), scalarsOf(c.conform(v, pattern))
	for i, to := range scalarsOf(target) {
		if !open[i].op.Valid() {
			c.set(to, from[i])
		}
	}
}
