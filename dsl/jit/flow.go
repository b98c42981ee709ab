package jit

import (
	"slices"

	"warplab/engine/ir"
)

// segment is a stretch of code. A jump starts a new one, so that the moves
// which must precede the jump can be added once the target's types are known.
type segment struct {
	labels []ir.Label
	code   []ir.Instr
}

// cut ends the current segment, whose code is in the builder, and returns it.
func (c *compiler) cut(labels ...ir.Label) *segment {
	ended := c.segments[len(c.segments)-1]
	ended.code, c.Code = c.Code[:len(c.Code):len(c.Code)], c.Code[len(c.Code):]
	c.size += len(ended.code)
	c.segments = append(c.segments, &segment{labels: labels})
	return ended
}

// finish joins the segments into the kernel.
func (c *compiler) finish() *ir.Kernel {
	c.cut()
	c.Code = make([]ir.Instr, 0, c.size+1)
	for _, s := range c.segments {
		for _, label := range s.labels {
			c.Place(label)
		}
		c.Code = append(c.Code, s.code...)
	}
	return c.Finish()
}

// join is a place further on where paths meet.
type join struct {
	label ir.Label
	edges []edge
	// leaving marks the end of a function, where its variables no longer matter.
	leaving bool
}

// edge is one way into a join.
type edge struct {
	from   *segment
	line   int32
	values []value // the variables, then the value that the path brings
}

func (c *compiler) newJoin() *join { return &join{label: c.NewLabel()} }

func (c *compiler) addEdge(to *join, result value) {
	values := []value{result}
	if !to.leaving {
		values = append(slices.Clip(c.frame.values), result)
	}
	c.spend(len(values) / 8)
	to.edges = append(to.edges, edge{from: c.cut(), line: c.Line, values: values})
}

// jump ends the current path at a join, to which it may bring a value.
func (c *compiler) jump(to *join, result value) {
	if c.reachable {
		c.addEdge(to, result)
		c.Jump(to.label)
		c.reachable = false
	}
}

// jumpIf sends the lanes in which condition equals want to a join. Numba drops
// the other arm of a literal condition before it infers types, so this does too.
func (c *compiler) jumpIf(condition scalar, want bool, to *join, result value) {
	switch {
	case !c.reachable:
	case condition.literal || condition.known() && c.frame.library:
		if condition.is(1) == want {
			c.jump(to, result)
		}
	default:
		if condition.op.Kind != ir.KindReg {
			condition = c.variable(condition)
		}
		c.addEdge(to, result)
		c.JumpIf(condition.op, want, to.label)
	}
}

// arrive places a join here, and returns the value that the paths brought. The
// current path, if there is one, runs into it with the given value.
func (c *compiler) arrive(j *join, result value) value {
	if len(j.edges) == 0 {
		return result
	}
	if c.reachable {
		c.addEdge(j, result)
	}
	c.cut(j.label)
	c.reachable = true
	merged := make([]value, len(j.edges[0].values))
	for slot := range merged {
		merged[slot] = c.merge(j.edges, slot)
	}
	last := len(merged) - 1
	if !j.leaving {
		c.frame.values = merged[:last]
	}
	return merged[last]
}

// merge unifies one slot over all edges, and moves it into common registers.
func (c *compiler) merge(edges []edge, slot int) value {
	pattern, agreed := edges[0].values[slot], true
	for _, e := range edges[1:] {
		if v := e.values[slot]; !identical(pattern, v) {
			pattern, agreed = unify(pattern, v), false
		}
	}
	if _, bad := pattern.(conflict); agreed || bad {
		return pattern
	}
	target := c.allocate(pattern)
	code, line := c.Code, c.Line
	for _, e := range edges {
		c.Code, c.Line = e.from.code, e.line
		c.transfer(target, pattern, e.values[slot])
		c.size += len(c.Code) - len(e.from.code)
		e.from.code = c.Code
	}
	c.Code, c.Line = code, line
	return target
}

// when emits code that runs only where condition holds. It assigns no Python variable.
func (c *compiler) when(condition scalar, body func()) {
	if condition.known() && !condition.is(1) {
		return
	}
	after := c.newJoin()
	c.jumpIf(condition, false, after, nil)
	body()
	c.arrive(after, nil)
}

// variable copies s into a register of its own, which set may change.
func (c *compiler) variable(s scalar) scalar {
	return scalar{dtype: s.dtype, op: c.Op(ir.OpMov, registerTypes[s.dtype], s.op)}
}

func (c *compiler) set(variable, to scalar) {
	c.Assign(registerTypes[variable.dtype], variable.op, to.op)
}

// raise ends the thread, as an exception does in Numba. Only a kernel that was
// compiled with debug=True reports it.
func (c *compiler) raise(class, message string) {
	if c.options.Debug {
		c.Emit(ir.Instr{Op: ir.OpTrap, Aux: c.text(class + ": " + message)})
	}
	c.Emit(ir.Instr{Op: ir.OpExit})
	c.reachable = false
}

func (c *compiler) raiseIf(condition scalar, class, message string) {
	c.when(condition, func() { c.raise(class, message) })
	c.mustBeReachable()
}

func (c *compiler) text(s string) int32 {
	if i := slices.Index(c.Texts, s); i >= 0 {
		return int32(i)
	}
	return c.Text(s)
}
