package passes

import "warplab/engine/ir"

// counter describes a loop that goes round while "phi + lead mode limit" holds,
// where phi moves by a constant step.
type counter struct {
	phi, tested, limit *value
	step, lead         int64
	mode               ir.Mode
	typ                ir.Type
}

func (l *loop) counter() (counter, bool) {
	if l.latch.cond == nil || !l.latch.cond.comparesIntegers() {
		return counter{}, false
	}
	n := counter{typ: l.latch.cond.typ}
	n.mode, n.tested, n.limit = l.test()
	n.phi = n.tested
	if x, lead, ok := n.tested.withImmediate(ir.OpAdd); ok {
		n.phi, n.lead = x, lead
	}
	if n.phi.op != opPhi || n.phi.block != l.header || l.contains(n.limit.block) {
		return n, false
	}
	x, step, ok := n.phi.along(l.latch).withImmediate(ir.OpAdd)
	n.step = step
	rising, falling := n.mode == ir.Lt || n.mode == ir.Le, n.mode == ir.Gt || n.mode == ir.Ge
	return n, ok && x == n.phi && exactly(step).digits() <= 20 && (step > 0 && rising || step < 0 && falling || step != 0 && n.mode == ir.Ne)
}

// trips is how often a loop's latch is reached if nothing leaves earlier, or 0 if that is not a constant.
func (l *loop) trips() int64 {
	if l.latch.cond == nil || l.contains(l.latch.other(l.header)) {
		return 0
	}
	if n, ok := l.counter(); ok {
		if trips := n.trips(n.phi.along(l.preheader)); trips > 0 {
			return trips
		}
	}
	return l.runThrough()
}

func (n counter) trips(start *value) int64 {
	first, known := start.immediate()
	limit, ok := n.limit.immediate()
	first += n.lead
	seen := exactly(first).union(exactly(limit)).union(exactly(limit + n.step))
	if !known || !ok || seen.digits() > 30 || !n.typ.Signed() && seen.lo < 0 {
		return 0
	}
	distance, step := limit-first, n.step
	if step < 0 {
		distance, step = -distance, -step
	}
	switch {
	case n.mode == ir.Le || n.mode == ir.Ge:
		distance++
	case n.mode == ir.Ne && (distance < 0 || distance%step != 0):
		return 0
	}
	return 1 + (max(distance, 0)+step-1)/step
}

// runThrough counts trips by computing the latch's condition, for loops that halve or double.
func (l *loop) runThrough() int64 {
	const mostTrips, mostValues = 130, 24
	// Collect what the condition depends on, each value after its arguments.
	var phis, steps []*value
	bits := map[*value]uint64{}
	var collect func(*value) bool
	collect = func(v *value) bool {
		if _, seen := bits[v]; seen {
			return true
		}
		bits[v] = v.operand.Bits
		switch {
		case v.op == opPhi && v.block == l.header:
			first := v.along(l.preheader)
			phis, bits[v] = append(phis, v), first.operand.Bits
			return first.operand.Kind == ir.KindImm
		case !v.op.Arithmetic() || len(bits) > mostValues:
			return v.operand.Kind == ir.KindImm
		}
		for _, a := range v.args {
			if !collect(a) {
				return false
			}
		}
		steps = append(steps, v)
		return true
	}
	ok := collect(l.latch.cond)
	for i := 0; ok && i < len(phis); i++ {
		ok = collect(phis[i].along(l.latch))
	}
	next := make([]uint64, len(phis))
	for trip := int64(1); ok && trip <= mostTrips; trip++ {
		for _, v := range steps {
			var args [3]uint64
			for i, a := range v.args {
				args[i] = bits[a]
			}
			if bits[v], ok = evaluate(v, args); !ok {
				return 0
			}
		}
		if (bits[l.latch.cond] != 0) != (l.latch.succs[0] == l.header) {
			return trip
		}
		for i, phi := range phis {
			next[i] = bits[phi.along(l.latch)]
		}
		for i, phi := range phis {
			bits[phi] = next[i]
		}
	}
	return 0
}
