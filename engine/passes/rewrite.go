package passes

import (
	"slices"

	"warplab/engine/ir"
)

// A rule returns a value that equals v, or nil to leave v. It may also change v
// in place. What it makes through the cursor comes just before v.
type rule func(c *cursor, v *value) *value

// cursor adds values to the end of a block.
type cursor struct {
	*function
	block *block
	line  int32
	free  ir.Flags // what stands in for a Free value is Free too
	rules []rule
	known map[expression]*value // nil unless equal values are to be shared
}

// expression identifies a pure value.
type expression struct {
	form
	args [3]int32
}

func (v *value) expression() expression {
	key := expression{form: v.form, args: [3]int32{-1, -1, -1}}
	for i, a := range v.args {
		key.args[i] = a.id
	}
	return key
}

// at is a cursor that simplifies what is added to the end of b.
func (f *function) at(b *block, line int32) *cursor {
	return &cursor{function: f, block: b, line: line, rules: []rule{simplify}}
}

// rewrite applies the rules to every value and to those that they make, and
// shares common subexpressions.
func (f *function) rewrite(rules ...rule) {
	if clear(f.expressions); f.expressions == nil {
		f.expressions = make(map[expression]*value, f.size()/2)
	}
	c := &cursor{function: f, rules: rules, known: f.expressions}
	var old []*value
	for _, b := range f.dominance {
		for _, phi := range b.phis {
			phi.forward = soleArgument(phi)
		}
		old = append(old[:0], b.values...)
		c.block, b.values = b, b.values[:0]
		for _, v := range old {
			v.resolveArgs()
			c.follow(v)
			if w := c.insert(v); w != v {
				v.forward = w
				w.uses += v.uses
			}
		}
	}
	f.resolve()
}

// follow prepares to make what replaces v.
func (c *cursor) follow(v *value) { c.line, c.free = v.line, v.flags&ir.Free }

// soleArgument is the one value that a phi can have, if there is only one.
func soleArgument(phi *value) *value {
	var sole *value
	for _, a := range phi.args {
		switch a = a.current(); {
		case a == phi || a == sole:
		case sole == nil:
			sole = a
		case !a.undefined || !sole.undefined:
			return nil
		}
	}
	return sole
}

func (f *function) size() int {
	n := 0
	for _, b := range f.blocks {
		n += len(b.phis) + len(b.values)
	}
	return n
}

// insert adds v, or returns something that equals it.
func (c *cursor) insert(v *value) *value {
	for _, apply := range c.rules {
		if w := apply(c, v); w != nil {
			return w
		}
	}
	if c.known != nil && v.pure() {
		key := v.expression()
		if w := c.known[key]; w != nil && w.block.dominates(c.block) {
			return w
		}
		c.known[key] = v
	}
	return c.block.add(v)
}

func (c *cursor) make(what form, class ir.Class, args ...*value) *value {
	what.flags |= c.free
	return c.insert(c.newValue(what, class, c.line, args...))
}

// op makes arithmetic whose result has the type t.
func (c *cursor) op(op ir.Op, t ir.Type, args ...*value) *value {
	return c.make(form{op: op, typ: t}, t.Class(), args...)
}

// apply makes arithmetic for which the sign does not matter.
func (c *cursor) apply(op ir.Op, args ...*value) *value {
	return c.op(op, typeOf(args[0].class), args...)
}

// like makes the operation of v on other arguments.
func (c *cursor) like(v *value, args ...*value) *value { return c.make(v.form, v.class, args...) }

// by makes x op n.
func (c *cursor) by(op ir.Op, x *value, n int64) *value { return c.apply(op, x, c.number(x.class, n)) }

func (c *cursor) shift(op ir.Op, t ir.Type, x *value, n int64) *value {
	return c.op(op, t, x, c.number(ir.Class32, n))
}

func (c *cursor) compare(mode ir.Mode, t ir.Type, x, y *value) *value {
	return c.make(form{op: ir.OpCompare, typ: t, mode: mode}, ir.ClassPred, x, y)
}

func (c *cursor) choose(cond, yes, no *value) *value { return c.apply(ir.OpSelect, yes, no, cond) }

// holds is cond, or its negation.
func (c *cursor) holds(cond *value, want bool) *value {
	if want {
		return cond
	}
	return c.apply(ir.OpNot, cond)
}

func (c *cursor) extend(from ir.Type, x *value) *value {
	return c.make(form{op: ir.OpConvert, typ: ir.S64, from: from}, ir.Class64, x)
}

func (c *cursor) low(x *value) *value { return c.make(form{op: ir.OpLow, typ: ir.U64}, ir.Class32, x) }

func (c *cursor) high(x *value) *value {
	return c.make(form{op: ir.OpHigh, typ: ir.U64}, ir.Class32, x)
}

// sees reports whether v was computed in this turn of each loop around it, so that
// reading v's arguments here keeps no loop variable alive past its loop.
func (c *cursor) sees(v *value) bool {
	return v.block != nil && (v.block.loop == nil || v.block.loop.contains(c.block) || v.block.loop == c.block.loop)
}

// deadCode removes what nothing needs, marks what only diagnosis needs as a ghost,
// and counts uses. An unused load of shared or global memory stays, as a ghost,
// because it can still race.
func (f *function) deadCode() {
	const dead, real, ghost = 0, 1, 2
	state := make([]uint8, f.count)
	var work []*value
	need := func(v *value, as uint8) {
		if state[v.id] == dead {
			state[v.id], v.ghost, v.uses = as, as == ghost, 0
			work = append(work, v)
		}
		if as == real {
			v.uses++
		}
	}
	spread := func(as uint8) {
		for len(work) > 0 {
			v := work[len(work)-1]
			work = work[:len(work)-1]
			for _, a := range v.args {
				need(a, as)
			}
		}
	}
	var watched []*value
	for _, b := range f.blocks {
		for _, v := range b.values {
			switch {
			case v.op == ir.OpCheck, v.plainLoad() && v.space != ir.Local && v.space != ir.Constant:
				watched = append(watched, v)
			case !v.op.Arithmetic() && v.op != ir.OpRead && !v.plainLoad():
				need(v, real)
				v.uses--
			}
		}
		if b.cond != nil {
			need(b.cond, real)
		}
	}
	spread(real)
	for _, v := range watched {
		need(v, ghost)
	}
	spread(ghost)
	isDead := func(v *value) bool { return state[v.id] == dead }
	for _, b := range f.blocks {
		b.phis, b.values = slices.DeleteFunc(b.phis, isDead), slices.DeleteFunc(b.values, isDead)
		for _, v := range b.values {
			for _, part := range v.parts {
				if isDead(part) {
					part.uses, part.ghost = 0, v.ghost
				}
			}
		}
	}
}
