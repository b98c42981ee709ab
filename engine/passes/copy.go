package passes

import (
	"slices"

	"warplab/engine/ir"
)

// closeLoops makes the planned loops' values leave them only through phis, in
// blocks of their own on the exit edges. Copies of a loop can then add to those phis.
func (f *function) closeLoops(plans map[*block]*plan) {
	for _, l := range f.loops {
		if plans[l.header] == nil {
			continue
		}
		for _, b := range f.blocksOf(l) {
			for _, s := range b.succs {
				if !l.contains(s) {
					f.interpose(s, b)
				}
			}
		}
	}
	f.analyse()
	type place struct {
		*value
		*block
	}
	found := map[place]*value{}
	var reach func(v *value, l *loop, b *block) *value
	reach = func(v *value, l *loop, b *block) *value {
		if l.contains(b) {
			return v
		}
		if w := found[place{v, b}]; w != nil {
			return w
		}
		var args []*value
		if b.idom.index > l.latch.index {
			args = append(args, reach(v, l, b.idom))
		} else {
			for _, p := range b.preds {
				if p.index < b.index {
					args = append(args, reach(v, l, p))
				}
			}
		}
		w := args[0]
		if w == v || slices.ContainsFunc(args, func(a *value) bool { return a != w }) {
			w = f.newPhi(b, v.class, args...)
		}
		found[place{v, b}] = w
		return w
	}
	outside := func(v *value, b *block) *value {
		if v.block != nil {
			for l := v.block.loop; l != nil && !l.contains(b); l = l.parent {
				if plans[l.header] != nil {
					return reach(v, l, b)
				}
			}
		}
		return v
	}
	for _, b := range f.blocks {
		b.each(func(v *value) {
			for i, a := range v.args {
				if v.op == opPhi {
					v.args[i] = outside(a, b.preds[i])
				} else {
					v.args[i] = outside(a, b)
				}
			}
		})
		if b.cond != nil {
			b.cond = outside(b.cond, b)
		}
	}
}

// copier copies the turns of a loop.
type copier struct {
	*function
	*loop
	image   []*value // each value's latest copy
	last    *block   // where the copies so far end
	carried []*value // what the header's phis would get from there
}

func (c *copier) rename(v *value) *value {
	if c.contains(v.block) {
		return c.image[v.id]
	}
	return v
}

func (c *copier) carryOut(l *loop, p *plan) {
	c.loop = l
	hint, exit := l.header.hint, l.latch.other(l.header)
	switch {
	case p.factors == nil:
		c.detach()
		c.turns(int(p.trips))
		c.last.succs = []*block{exit}
		exit.addPred(c.last, l.latch, c.rename)
		hint.note.Factor = int(p.trips)
	case p.trips > 0:
		c.detach()
		c.turns(int(p.trips % int64(p.factors[0])))
		head := c.repeat(p.factors[0])
		c.branch(c.goesOn(), head, exit)
		exit.addPred(c.last, l.latch, c.rename)
		hint.note.Factor = p.factors[0]
	default:
		for _, factor := range p.factors {
			c.addFasterLoop(factor, exit)
		}
		hint.note.Factor = p.factors[0]
	}
}

// detach starts the copies at the preheader, in place of the loop.
func (c *copier) detach() {
	c.last, c.carried = c.preheader, nil
	for _, phi := range c.header.phis {
		c.carried = append(c.carried, phi.along(c.preheader))
	}
	unlink(c.preheader, c.header)
}

// goesOn is the last copy's answer to whether the loop goes round again.
func (c *copier) goesOn() *value {
	return c.at(c.last, c.latch.line).holds(c.rename(c.latch.cond), c.latch.succs[0] == c.header)
}

// branch ends the copies. The caller tells the successors.
func (c *copier) branch(cond *value, yes, no *block) {
	c.last.cond, c.last.succs = cond, []*block{yes, no}
}

// repeat adds a loop of several turns, whose latch the caller ends. It returns the header.
func (c *copier) repeat(factor int) *block {
	head := c.newBlock(c.header)
	head.hint = c.header.hint
	link(c.last, head)
	for i, v := range c.carried {
		c.carried[i] = c.newPhi(head, v.class, v)
	}
	c.last = head
	c.turns(factor)
	head.preds = append(head.preds, c.last)
	for i, phi := range head.phis {
		phi.args = append(phi.args, c.carried[i])
	}
	return head
}

// addFasterLoop puts before the loop another one that takes several turns at once,
// for as long as that many are left.
func (c *copier) addFasterLoop(factor int, exit *block) {
	n, _ := c.counter()
	entry, first := c.preheader, n.phi.along(c.preheader)
	c.detach()
	rest := c.newBlock(c.header)
	for _, v := range c.carried {
		c.newPhi(rest, v.class, v)
	}

	before := c.at(entry, c.latch.line)
	reach := int64(factor-1) * n.step
	previous := before.by(ir.OpAdd, first, n.lead-n.step) // as if a turn before the first had tested it
	entry.cond = n.enough(before, previous, reach)
	nearer := before.by(ir.OpAdd, n.limit, -reach)
	if n.mode != ir.Ne {
		entry.cond = before.apply(ir.OpAnd, entry.cond, before.compare(n.mode, n.typ, previous, n.limit))
	}
	head := c.repeat(factor)
	link(entry, rest)

	after, end := c.newBlock(c.header), c.at(c.last, c.latch.line)
	if n.mode == ir.Ne {
		c.branch(n.enough(end, c.rename(n.tested), reach), head, after)
	} else {
		c.branch(end.compare(n.mode, n.typ, c.rename(n.tested), nearer), head, after)
	}
	after.preds, c.last = []*block{c.last}, after
	c.branch(c.goesOn(), rest, exit)
	exit.addPred(after, c.latch, c.rename)
	rest.preds = append(rest.preds, after)
	link(rest, c.header)
	for i, phi := range rest.phis {
		phi.args = append(phi.args, c.carried[i])
		c.header.phis[i].args = append(c.header.phis[i].args, phi)
	}
	c.preheader = rest
}

// enough reports whether the counter, last tested at x, can move by reach and still pass.
func (n counter) enough(c *cursor, x *value, reach int64) *value {
	from, to := x, n.limit
	if reach < 0 {
		from, to, reach = to, from, -reach
	}
	if n.mode == ir.Le || n.mode == ir.Ge {
		reach--
	}
	return c.compare(ir.Gt, unsignedType(x.class), c.apply(ir.OpSub, to, from), c.number(x.class, reach))
}

// turns adds copies of the loop's body, without its latch's test.
func (c *copier) turns(count int) {
	for range count {
		blocks := c.blocksOf(c.loop)
		copies := make([]*block, len(blocks))
		for i, b := range blocks {
			copies[i] = c.copyValues(b)
		}
		for i, b := range blocks {
			c.connect(b, copies[i], copies)
		}
		link(c.last, copies[0])
		c.last = copies[len(copies)-1]
		for i, phi := range c.header.phis {
			c.carried[i] = c.rename(phi.along(c.latch))
		}
	}
}

func (c *copier) copyValues(b *block) *block {
	to := c.newBlock(b)
	for i, phi := range b.phis {
		if b == c.header {
			c.image[phi.id] = c.carried[i]
		} else {
			c.image[phi.id] = c.newPhi(to, phi.class, slices.Clone(phi.args)...)
		}
	}
	to.values = make([]*value, 0, len(b.values))
	for _, v := range b.values {
		w := to.add(c.newValue(v.form, v.class, v.line, slices.Clone(v.args)...))
		w.void, w.guarded, w.skipWhen, c.image[v.id] = v.void, v.guarded, v.skipWhen, w
		for _, part := range v.parts {
			c.image[part.id] = c.addPart(w, part.class)
		}
	}
	return to
}

func (c *copier) connect(b, to *block, copies []*block) {
	to.each(func(v *value) {
		for i, a := range v.args {
			v.args[i] = c.rename(a)
		}
	})
	if b != c.header {
		to.hint = b.hint
		for _, p := range b.preds {
			to.preds = append(to.preds, copies[p.index-c.header.index])
		}
	}
	if b == c.latch {
		return
	}
	if b.cond != nil {
		to.cond = c.rename(b.cond)
	}
	for _, s := range b.succs {
		if c.contains(s) {
			s = copies[s.index-c.header.index]
		} else {
			s.addPred(to, b, c.rename)
		}
		to.succs = append(to.succs, s)
	}
}
