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

	// The assembler removes a loop if the result weighs up to longestStraight, and what its turns
	// have beyond savedPerTurn is within addedWeight. It unrolls other loops with a constant
	// count, of up to heaviestBody, to at most unrolledBody.
	longestStraight = 1000
	savedPerTurn    = 14
	addedWeight     = 335
	heaviestBody    = 75
	unrolledBody    = 350

	// For an unknown count it unrolls 4 times a loop of up to plainLoop. Each shared load allows
	// it more, and so does the first from global or local memory, up to heaviestLoop.
	plainLoop     = 21
	perSharedLoad = 5
	forSlowLoads  = 28
	heaviestLoop  = 99

	unaskedGrowth = 20_000 // values in the whole kernel
	askedGrowth   = 400_000
	mostAsked     = 1024 // as a factor; times a counter's step, it must fit 31 bits
)

// plan is how to unroll a loop.
type plan struct {
	trips   int64 // 0 if unknown
	factors []int // for a loop that stays: one loop for each, and a last one for the remainder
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
			size += f.measure(f.blocksOf(l)).values * p.copies()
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
	size := f.measure(f.blocksOf(l))
	first := int64(f.firstFactor(size, trips))
	small := trips*int64(size.instructions) <= fullBudget
	total := trips * int64(size.weight)
	pays := l.innermost && total <= longestStraight && total-trips/first*savedPerTurn <= addedWeight
	if trips > 1 && (trips*int64(size.values) > int64(room) || asked == 0 && !pays && (!small || f.kernel.Optimised)) {
		return nil
	}
	return &plan{trips: trips}
}

func (f *function) planPartial(l *loop, room int) *plan {
	hint := l.header.hint
	p := &plan{trips: l.trips()}
	size := f.measure(f.blocksOf(l))
	if hint.note.Reason = f.obstacle(l, p.trips); hint.note.Reason != "" {
		return nil
	}
	if hint.unroll > 1 {
		p.factors = []int{int(min(int64(hint.unroll), cmp.Or(p.trips, mostAsked), mostAsked))}
	} else {
		p.factors = f.factors(l, size, p.trips)
	}
	switch {
	case p.factors == nil && f.kernel.Optimised && !f.branchesSimply(l):
		hint.note.Reason = "it has nested branches, or a division or square root with a slow path"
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
	case !f.branchesSimply(l):
	case trips > 0:
		second = evenFactor(trips/int64(first), first*size.weight)
	case f.kernel.Optimised && n.lead != n.step: // it knows only the usual shape of test
	case first*size.weight+loopControl <= size.allowance(first):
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

// evenFactor is the assembler's factor for a constant count: near the largest that fits, with the fewest turns left over.
func evenFactor(trips int64, weight int) int {
	most := min(int64(unrolledBody/weight), trips/2)
	if weight > heaviestBody || most < 2 {
		return 1
	}
	best := most
	for factor := most - 1; 2*factor > most; factor-- {
		if trips%factor < trips%best {
			best = factor
		}
	}
	return int(best)
}

// allowance is the heaviest loop with an unknown count that the assembler unrolls, if it has these copies of b.
func (b body) allowance(copies int) int {
	allowed := plainLoop + copies*b.sharedLoads*perSharedLoad
	if b.slowLoads {
		allowed += forSlowLoads
	}
	return min(allowed, heaviestLoop)
}

// sameForBlock reports whether v plainly has one value for all threads of a block.
func sameForBlock(v *value, depth int) bool {
	if v.op == opConst || v.op == ir.OpRead && v.mode >= ir.BlockX && v.mode <= ir.BlockZ {
		return true
	}
	return depth > 0 && v.op.Arithmetic() && !slices.ContainsFunc(v.args, func(a *value) bool { return !sameForBlock(a, depth-1) })
}
