package passes

import (
	"cmp"
	"fmt"
	"slices"

	"warplab/engine/ir"
)

// loopHint is what the source asked of a loop, and what came of it.
type loopHint struct {
	unroll int // as in ir.Loop
	note   ir.LoopNote
}

func (f *function) newHint(line int32, unroll int) *loopHint {
	h := &loopHint{unroll, ir.LoopNote{Line: line, Factor: 1, Removed: true, Asked: unroll != 0 && unroll != 1}}
	f.hints = append(f.hints, h)
	return h
}

// The limits on unrolling, in instructions. They are fitted to what the two stages of
// nvcc 13.0 do with loops of growing size. PTX has been through the first stage.
const (
	// The middle end removes a loop whose turns together are within fullBudget. It unrolls
	// a body up to fourFoldBody 4 times and one up to twoFoldBody twice or, if the count
	// is a constant, until the body reaches constantBody.
	fullBudget   = 200
	fourFoldBody = 28
	twoFoldBody  = 48
	constantBody = 100

	// The assembler counts a loaded word twice. It removes a loop if the result is within
	// longestStraight, and what its turns have beyond savedPerTurn is within fullBudget. It
	// unrolls other loops with a constant count, of up to heaviestBody, to about unrolledBody.
	longestStraight = 1800
	savedPerTurn    = 36
	heaviestBody    = 76
	unrolledBody    = 290

	// For an unknown count it unrolls 4 times: a body with no loads up to plainBody, and one with
	// up to mostLoads global ones up to loadingBody, shared loads not counted.
	plainBody   = 20
	loadingBody = 39
	mostLoads   = 14

	unaskedGrowth = 20_000 // values in the whole kernel
	askedGrowth   = 400_000
	mostAsked     = 1024 // as a factor; times a counter's step, it must fit 31 bits
)

// plan is how to unroll a loop.
type plan struct {
	trips   int64 // 0 if unknown
	factors []int // for a loop that stays: one loop for each, and a last one for the remainder
}

// body is the size of one turn of a loop.
type body struct{ values, instructions, loads, globalLoads, words int }

func (b body) weight() int { return b.instructions - b.loads + 2*b.words }

func (f *function) measure(l *loop) body {
	size := body{instructions: -2} // counting and testing are not repeated
	added := map[*value]bool{}
	for _, b := range f.blocksOf(l) {
		for _, v := range b.values {
			if v.op == ir.OpAdd || v.op == ir.OpSub {
				added[v.args[0]], added[v.args[1]] = true, true
			}
		}
	}
	for _, b := range f.blocksOf(l) {
		size.values += len(b.phis) + len(b.values) + 1
		if b != l.latch && b.cond != nil {
			size.instructions++
		}
		for _, v := range b.values {
			switch steps, _ := f.cost(v); {
			case v.folds(added[v]):
			case v.integer(ir.OpAdd): // the limits count a 64-bit one once
				size.instructions += min(steps, 1)
			default:
				size.instructions += steps
			}
			if v.plainLoad() && !v.ghost {
				size.loads, size.words = size.loads+1, size.words+1+len(v.parts)
				if v.slow() {
					size.globalLoads++
				}
			}
		}
	}
	size.instructions = max(size.instructions, 1)
	return size
}

// folds guesses whether v will become part of another instruction.
func (v *value) folds(added bool) bool {
	switch v.op {
	case ir.OpLow, ir.OpHigh, ir.OpPack, ir.OpNot, ir.OpNeg:
		return true
	case ir.OpAnd, ir.OpOr:
		return v.class == ir.ClassPred
	case ir.OpMul, ir.OpShl, ir.OpMadWide:
		return added && v.uses == 1 && (v.op != ir.OpMadWide || v.args[2].equals(0))
	case ir.OpAdd:
		return v.class == ir.Class64 && !v.typ.Float() && v.args[1].operand.Kind == ir.KindImm
	}
	return false
}

// unrollFully removes the loops with small constant counts, inner ones first.
func (f *function) unrollFully() {
	const deepest = 8
	rounds := 0
	for rounds < deepest && f.unroll(f.planFull) {
		rounds++
	}
	if rounds > 0 { // indices have become constants
		f.promoteLocals()
		f.applyRanges()
	}
}

// unrollPartly unrolls the loops that stay, and notes why not where it does not.
func (f *function) unrollPartly() {
	for _, l := range f.loops {
		if h := l.header.hint; h != nil {
			h.note.Removed, h.note.Factor, h.note.Reason = false, 1, "its branches jump into the middle of a loop"
		}
	}
	f.unroll(f.planPartial)
}

func (f *function) unroll(choose func(l *loop, room int) *plan) bool {
	if f.irreducible {
		return false
	}
	plans, busy := map[*block]*plan{}, map[*loop]bool{}
	size := f.size()
	for _, l := range f.loops {
		if l.header.hint == nil {
			l.header.hint = &loopHint{}
		}
		room := unaskedGrowth - size
		if l.header.hint.note.Asked {
			room = askedGrowth - size
		}
		if p := choose(l, room); p != nil && !busy[l] {
			plans[l.header], busy[l] = p, true
			size += f.measure(l).values * p.copies()
		}
		busy[l.parent] = busy[l.parent] || busy[l]
	}
	if len(plans) == 0 {
		return false
	}
	f.closeLoops(plans)
	copier := copier{function: f, image: make([]*value, f.count)}
	for _, l := range f.loops {
		if p := plans[l.header]; p != nil {
			copier.carryOut(l, p)
		}
	}
	f.analyse()
	f.tidy()
	return true
}

func (p *plan) copies() int {
	if p.factors == nil {
		return int(p.trips)
	}
	return 2 * p.factors[0]
}

func (f *function) planFull(l *loop, room int) *plan {
	asked, trips := l.header.hint.unroll, l.trips()
	if trips == 0 || trips > 1 && asked > 0 && int64(asked) < trips {
		return nil
	}
	size := f.measure(l)
	first := int64(f.firstFactor(size, trips))
	small := trips*int64(size.instructions) <= fullBudget
	total := trips * int64(size.weight())
	pays := l.innermost && total <= longestStraight && total-trips/first*savedPerTurn <= fullBudget
	if trips > 1 && (trips*int64(size.values) > int64(room) || asked == 0 && !pays && (!small || f.kernel.Optimised)) {
		return nil
	}
	return &plan{trips: trips}
}

func (f *function) planPartial(l *loop, room int) *plan {
	hint := l.header.hint
	p := &plan{trips: l.trips()}
	size := f.measure(l)
	if hint.note.Reason = f.obstacle(l, p.trips); hint.note.Reason != "" {
		return nil
	}
	if hint.unroll > 1 {
		p.factors = []int{int(min(int64(hint.unroll), cmp.Or(p.trips, mostAsked), mostAsked))}
	} else {
		p.factors = f.factors(l, size, p.trips)
	}
	switch {
	case p.factors == nil && f.kernel.Optimised:
		hint.note.Reason = "more copies than the PTX already has would gain little"
	case p.factors == nil:
		hint.note.Reason = "its body is too large"
	case p.copies()*size.values > room:
		hint.note.Reason = "the kernel would grow too large"
	case hint.unroll == ir.UnrollFully && p.trips == 0:
		hint.note.Reason = "its trip count is not known at compile time"
		return p
	case hint.unroll == ir.UnrollFully:
		hint.note.Reason = fmt.Sprintf("%d copies would make the kernel too large", p.trips)
		return p
	default:
		return p
	}
	return nil
}

// obstacle says why a loop cannot be unrolled in part, if it cannot.
func (f *function) obstacle(l *loop, trips int64) string {
	n, counted := l.counter()
	asked := l.header.hint.unroll
	switch {
	case asked == 1 && f.kernel.Optimised:
		return "the PTX marks it nounroll, as a compiler also does once it has unrolled a loop"
	case asked == 1:
		return "the source asks for no unrolling"
	case !l.innermost && asked <= 1:
		return "it has a loop inside"
	case trips == 0 && !counted:
		return "it does not count to a fixed limit in constant steps"
	case f.hasSideExit(l) && asked <= 1:
		return "it can be left in the middle of a turn"
	case trips == 0 && f.loopHas(l, (*value).convergent) && !(sameForBlock(n.limit, 8) && sameForBlock(n.phi.along(l.preheader), 8)):
		return "it synchronises threads whose trip counts may differ"
	}
	return ""
}

// firstFactor is how often the middle end copies a body. trips is 0 if it is unknown.
func (f *function) firstFactor(size body, trips int64) int {
	factor := 1
	switch {
	case f.kernel.Optimised:
	case trips > 0:
		for factor < 64 && 2*factor*size.instructions <= constantBody && int64(4*factor) <= trips && (factor < 4 || trips%int64(2*factor) == 0) {
			factor *= 2
		}
	case size.instructions <= fourFoldBody:
		factor = 4
	case size.instructions <= twoFoldBody:
		factor = 2
	}
	return factor
}

// factors combines the choices of both stages.
func (f *function) factors(l *loop, size body, trips int64) []int {
	first, second := f.firstFactor(size, trips), 1
	if trips == 0 && f.loopHas(l, (*value).convergent) {
		first = 1
	}
	switch n, _ := l.counter(); {
	case trips > 0:
		if weight := first * size.weight(); weight <= heaviestBody {
			second = min(max(unrolledBody/weight, 4), int(min(trips, unrolledBody))/first/2)
		}
	case f.kernel.Optimised && n.lead != n.step: // it knows only the usual shape of test
	case size.loads == 0 && first*size.instructions <= plainBody,
		size.loads > 0 && first*size.globalLoads <= mostLoads && first*(size.instructions-size.loads+size.globalLoads) <= loadingBody:
		second = 4
	}
	var factors []int
	if second > 1 {
		factors = append(factors, first*second)
	}
	if second == 4 && trips == 0 {
		factors = append(factors, 2*first)
	}
	if first > 1 {
		factors = append(factors, first)
	}
	return factors
}

// sameForBlock reports whether v plainly has one value for all threads of a block.
func sameForBlock(v *value, depth int) bool {
	if v.op == opConst || v.op == ir.OpRead && v.mode >= ir.BlockX && v.mode <= ir.BlockZ {
		return true
	}
	return depth > 0 && v.op.Arithmetic() && !slices.ContainsFunc(v.args, func(a *value) bool { return !sameForBlock(a, depth-1) })
}
