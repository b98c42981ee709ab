package jit

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/engine/ir"
)

// loop is a loop that is being compiled.
type loop struct {
	site     site
	header   ir.Label
	slots    []int   // the variables that it assigns
	patterns []value // their types at the header
	carried  []value // and their registers there

	next *join // where continue goes
	done *join // where it runs out, and its else clause starts
	exit *join // where break goes
}

// enterLoop moves the variables that a loop assigns into the registers that
// carry them round it, and places its header.
func (c *compiler) enterLoop(s ast.Stmt, unroll int) *loop {
	l := &loop{site: c.site(s), header: c.NewLabel(), next: c.newJoin(), done: c.newJoin(), exit: c.newJoin()}
	for _, name := range c.assignedIn(s) {
		l.slots = append(l.slots, c.frame.slots[name])
	}
	slices.Sort(l.slots)
	l.slots = slices.Compact(l.slots)
	guesses := c.guesses[l.site]
	for i, slot := range l.slots {
		entry := c.frame.values[slot]
		pattern := generalise(entry)
		if guesses != nil {
			pattern = unify(pattern, guesses[i])
		}
		carried := c.allocate(pattern)
		if _, bad := pattern.(conflict); !bad {
			c.transfer(carried, pattern, entry)
		}
		c.frame.values[slot] = carried
		l.patterns, l.carried = append(l.patterns, pattern), append(l.carried, carried)
	}
	c.cut(l.header)
	c.NoteLoop(l.header, unroll)
	return l
}

// repeat takes the back edge, or notes that the header's types were too narrow.
func (c *compiler) repeat(l *loop) {
	wider := make([]value, len(l.slots))
	for i, slot := range l.slots {
		wider[i] = unify(l.patterns[i], generalise(c.frame.values[slot]))
	}
	c.reachable = false
	if !slices.EqualFunc(wider, l.patterns, samePattern) {
		c.guesses[l.site], c.widened = wider, true
		return
	}
	// All are read before any is written: the body may have swapped them.
	staged := make([]value, len(l.slots))
	for i, slot := range l.slots {
		if _, bad := l.patterns[i].(conflict); !bad {
			staged[i] = c.allocate(l.patterns[i])
			c.transfer(staged[i], l.patterns[i], c.frame.values[slot])
		}
	}
	for i := range l.slots {
		c.transfer(l.carried[i], l.patterns[i], staged[i])
	}
	c.Jump(l.header)
}

// finishLoop compiles a loop's body, back edge and else clause.
func (c *compiler) finishLoop(s ast.Stmt, l *loop, body, orelse []ast.Stmt, advance func()) {
	outer := c.frame.loop
	c.frame.loop = l
	c.block(body)
	c.frame.loop = outer
	c.arrive(l.next, nil)
	if c.reachable {
		c.at(s)
		advance()
		c.repeat(l)
	} else {
		c.Loops = slices.DeleteFunc(c.Loops, func(note ir.Loop) bool { return note.Header == int32(l.header) })
	}
	c.arrive(l.done, nil)
	c.block(orelse)
	c.arrive(l.exit, nil)
}

func (c *compiler) whileLoop(s *ast.While) {
	l := c.enterLoop(s, 0)
	c.branch(s.Test, false, l.done)
	c.finishLoop(s, l, s.Body, s.Orelse, func() {})
}

func (c *compiler) forLoop(s *ast.For) {
	iterable, unroll := c.collection(s.Iter), 0
	if g, ok := asGroup(iterable, unrollKind); ok {
		iterable, unroll = g.items[0], c.constantInt(g.items[1], "the factor of unroll")
	}
	it := c.iterate(iterable)
	c.at(s)
	l := c.enterLoop(s, unroll)
	c.jumpIf(it.more(), false, l.done, nil)
	c.attempt(func() { c.assign(s.Target, it.item()) })
	c.finishLoop(s, l, s.Body, s.Orelse, it.advance)
}

// iterator emits the three parts of a for-loop.
type iterator struct {
	more    func() scalar
	item    func() value
	advance func()
}

func (c *compiler) iterate(v value) iterator {
	switch v := c.present(v).(type) {
	case *array:
		return c.iterateItems(v)
	case *group:
		switch v.kind {
		case tupleKind:
			return c.iterateItems(v)
		case rangeKind:
			bounds := scalarsOf(v)
			return c.count(bounds[0], bounds[1], bounds[2])
		case enumerateKind:
			return c.zip(c.count(v.items[1].(scalar), scalar{}, integer(1)), c.iterate(v.items[0]))
		case zipKind:
			var parts []iterator
			for _, item := range v.items {
				parts = append(parts, c.iterate(item))
			}
			return c.zip(parts...)
		case ndindexKind:
			return c.odometer(scalarsOf(v))
		case unrollKind:
			panic(c.refuse("unroll() goes outermost, as in 'for i, x in unroll(enumerate(values))'"))
		}
	}
	panic(c.refuse("cannot loop over %s: loop over range(n), an array or a tuple", describe(v)))
}

// count iterates over a range, which has no end if stop has no operand.
func (c *compiler) count(start, stop, step scalar) iterator {
	endless := !stop.op.Valid()
	if !endless {
		stop = c.cast(stop, i64)
	}
	step = c.cast(step, i64)
	c.raiseIf(c.compare(object.Eq, step, integer(0)), "ValueError", "range() arg 3 must not be zero")
	counter := c.variable(c.cast(start, i64))
	return iterator{
		more: func() scalar {
			if endless {
				return truthValue(true)
			}
			rising := c.compare(object.Gt, step, integer(0))
			return c.choice(rising, c.compare(object.Lt, counter, stop), c.compare(object.Gt, counter, stop))
		},
		item:    func() value { return c.cast(c.variable(counter), start.dtype) },
		advance: func() { c.set(counter, c.add(counter, step)) },
	}
}

func (c *compiler) iterateItems(sequence value) iterator {
	it := c.count(integer(0), c.length(sequence), integer(1))
	index := it.item
	it.item = func() value { return c.getItem(sequence, index()) }
	return it
}

// odometer iterates over every index of a shape, the last axis fastest.
func (c *compiler) odometer(shape []scalar) iterator {
	lengths, digits := make([]scalar, len(shape)), make([]scalar, len(shape))
	for axis, length := range shape {
		lengths[axis], digits[axis] = c.op(ir.OpMax, length, integer(0)), c.variable(integer(0))
	}
	turns := c.count(integer(0), c.product(lengths), integer(1))
	return iterator{
		more: turns.more,
		item: func() value { return mapScalars(groupOf(tupleKind, digits), c.variable) },
		advance: func() {
			turns.advance()
			carry := truthValue(true)
			for axis, digit := range slices.Backward(digits) {
				next := c.add(digit, c.cast(carry, i64))
				carry = c.compare(object.Eq, next, lengths[axis])
				c.set(digit, c.choice(carry, integer(0), next))
			}
		},
	}
}

func (c *compiler) zip(parts ...iterator) iterator {
	return iterator{
		more: func() scalar {
			all := truthValue(true)
			for _, p := range parts {
				all = c.op(ir.OpAnd, all, p.more())
			}
			return all
		},
		item: func() value {
			items := newGroup(tupleKind)
			for _, p := range parts {
				items.items = append(items.items, p.item())
			}
			return items
		},
		advance: func() {
			for _, p := range parts {
				p.advance()
			}
		},
	}
}
