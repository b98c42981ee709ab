package passes

import (
	"slices"

	"warplab/engine/ir"
	"warplab/engine/isa"
)

// supplier adds the instructions that bring constants to where they can be used.
// An instruction has room for one operand that is not a register. From CC 9.0 a
// parameter cannot be that operand until it is copied to a uniform register.
type supplier struct {
	*function
	block     *block
	line      int32
	unguarded bool  // the block has an unguarded shared access
	ended     []int // by block: how many loops end before it
	stretch   []int // the same, for outermost loops
	held      map[supply]*value
	hoisted   map[*loop]int
}

// supply names a constant in an ordinary register or in a uniform one. With no constant
// it is the start of shared memory. With a guard, only the lanes that pass it have it.
type supply struct {
	constant *value
	uniform  bool
	guard    *value
	skipWhen bool
}

// mostHoistedNumbers is how many numbers stay in registers through a loop. More are made where they are needed.
const mostHoistedNumbers = 2

func (f *function) supplyConstants() {
	s := supplier{function: f, held: map[supply]*value{}, hoisted: map[*loop]int{}}
	s.ended, s.stretch = make([]int, len(f.blocks)+1), make([]int, len(f.blocks)+1)
	for i, b := range f.blocks {
		s.ended[i+1], s.stretch[i+1] = s.ended[i], s.stretch[i]
		if b.loop != nil && b.loop.latch == b {
			if s.ended[i+1]++; b.loop.parent == nil {
				s.stretch[i+1]++
			}
		}
	}
	f.markUniform()
	for _, b := range f.dominance {
		old := b.values
		s.unguarded = slices.ContainsFunc(old, func(v *value) bool { return v.op.Memory() && v.space == ir.Shared && !v.guarded })
		s.block, b.values = b, make([]*value, 0, len(old)+4)
		for _, v := range old {
			if s.line = v.line; !v.ghost {
				s.serve(v)
			}
			b.add(v)
		}
	}
	f.deadCode()
}

func (v *value) inBank() bool {
	o := v.operand
	return o.Kind == ir.KindParam || o.Kind == ir.KindLaunch || o.Kind == ir.KindAddress && o.Class == ir.Class64
}

// needsSupply reports whether v is a constant other than zero, for which there is a register.
func (v *value) needsSupply() bool { return v.op == opConst && !v.equals(0) && v.class != ir.ClassPred }

func (s *supplier) serve(v *value) {
	if v.op.Memory() && v.space == ir.Shared && s.gpu.CC >= 90 && s.needsWindow(v) {
		s.provide(supply{guard: s.windowGuard(v)}, func() *value { return s.overhead(isa.SharedWindow, s.line) })
	}
	direct := s.directOperand(v)
	for i, a := range v.sources() {
		switch {
		case !a.needsSupply() || v.op == ir.OpMov || encodes(v, i):
		case a.inBank() && s.available(supply{constant: a}) != nil:
			v.args[i] = s.available(supply{constant: a})
		case i == direct && !s.lacksUniform(a, v) || v.is(ir.Uniform|ir.Free):
			s.serveDirectly(a, v)
		default:
			v.args[i] = s.inRegister(a, v)
		}
	}
}

// lacksUniform reports whether a guarded user finds a parameter in no uniform register. None is filled inside a branch.
func (s *supplier) lacksUniform(constant, user *value) bool {
	return s.gpu.CC >= 90 && user.guarded && constant.inBank() && s.available(supply{constant: constant, uniform: true}) == nil
}

// inRegister moves a constant to a register. For a guarded user that is done under its guard,
// each time again, because ptxas places the move while the user is still in a branch.
func (s *supplier) inRegister(constant, user *value) *value {
	what := supply{constant: constant}
	move := func() *value {
		return s.newValue(form{op: ir.OpMov, typ: typeOf(constant.class)}, constant.class, s.line, constant)
	}
	if !user.guarded || s.available(what) != nil {
		return s.provide(what, move)
	}
	what.guard, what.skipWhen = user.guard(), user.skipWhen
	if v := s.held[what]; v == nil || v.block != s.block {
		s.held[what] = s.block.add(move())
		s.held[what].guardBy(what.guard, what.skipWhen)
	}
	return s.held[what]
}

// encodes reports whether the constant that is v's i-th source has a field of its own in the instruction.
func encodes(v *value, i int) bool {
	switch v.op {
	case ir.OpLoad, ir.OpStore:
		return i == 0 && v.args[0].class == ir.Class32
	case ir.OpAtomic:
		return i == 0 && v.args[0].class == ir.Class32 || v.aux == isa.Aggregated && i == 1 || v.space == ir.Shared && v.void && v.args[i].equals(1)
	case ir.OpShuffle:
		return i > 0
	case ir.OpShlAdd:
		return i == 1
	}
	return !v.op.Arithmetic()
}

// directOperand picks the source that need not be in a register: a number rather than a
// parameter, and a short number rather than a long one.
func (s *supplier) directOperand(v *value) int {
	direct := -1
	if v.op.Arithmetic() {
		for i, a := range v.sources() {
			if a.is(ir.Uniform) {
				return -1
			}
			if a.needsSupply() && !encodes(v, i) && (direct < 0 || v.args[direct].inBank() || v.args[direct].long() && !a.inBank() && !a.long()) {
				direct = i
			}
		}
	}
	return direct
}

func (s *supplier) serveDirectly(a, user *value) {
	switch {
	case s.gpu.CC < 90:
	case a.inBank():
		s.provide(supply{constant: a, uniform: true}, func() *value { return s.overhead(isa.UniformConstant, s.line) })
	case a.long() && user.typ.Float():
		// Its halves go into uniform registers, once for each block.
		if what := (supply{constant: a, uniform: true}); s.held[what] == nil || s.held[what].block != s.block {
			s.block.add(s.overhead(isa.UniformMove, s.line))
			s.held[what] = s.block.add(s.overhead(isa.UniformMove, s.line))
		}
	}
}

// long reports whether a number needs more than the 32 bits that an instruction holds.
func (v *value) long() bool {
	return v.class == ir.Class64 && uint32(v.operand.Bits) != 0 && !exactly(int64(v.operand.Bits)).fits(ir.S32)
}

// needsWindow reports whether an access computes a new shared address, rather than reusing one from before a loop.
func (s *supplier) needsWindow(v *value) bool {
	home := v.args[0].block
	return home == nil || s.stretch[home.index] == s.stretch[s.block.index] || s.held[supply{}] == nil
}

// windowGuard is the guard of an access, if only the lanes that pass it learn where shared memory starts.
func (s *supplier) windowGuard(v *value) *value {
	if !v.guarded || s.block.loop != nil || s.unguarded || s.available(supply{}) != nil {
		return nil
	}
	return v.guard()
}

// available gives the instruction that has supplied a constant, unless a loop has come
// between: rather than hold a register through it, the compiler fetches again.
func (s *supplier) available(what supply) *value {
	v := s.held[what]
	if v == nil || !v.block.dominates(s.block) || s.stretch[v.block.index] != s.stretch[s.block.index] {
		return nil
	}
	if what.constant != nil && s.crossesLoop(v.block) {
		return nil
	}
	if what.constant != nil && !what.constant.inBank() && v.block != s.block && s.block.loop == nil {
		return nil
	}
	return v
}

// crossesLoop reports whether a value from an earlier block would be held through an inner loop on its way here.
func (s *supplier) crossesLoop(from *block) bool {
	l := s.block.loop
	if l != nil && l.innermost && from.loop != l {
		l = l.parent
	}
	return from.loop != l || s.ended[from.index] != s.ended[s.block.index]
}

func (s *supplier) provide(what supply, create func() *value) *value {
	if v := s.available(what); v != nil {
		return v
	}
	at := s.block
	number := what.constant != nil && !what.constant.inBank()
	for at.loop != nil && (what.constant == nil || at.loop.innermost) && (!number || s.hoisted[at.loop] < mostHoistedNumbers) {
		if number {
			s.hoisted[at.loop]++
		}
		at = at.loop.preheader
	}
	s.held[what] = at.add(create())
	return s.held[what]
}

// markUniform gives the uniform datapath the integer work on parameters alone, where each user can take its result from there.
func (f *function) markUniform() {
	if f.gpu.CC < 75 {
		return
	}
	takes := f.allUsers(func(user, v *value) bool {
		competes := func(a *value) bool { return a != v && (a.needsSupply() || a.is(ir.Uniform) || a.ofConstants()) }
		return user.op.Arithmetic() && !slices.ContainsFunc(user.args, competes)
	})
	f.each(func(v *value) {
		if v.op == ir.OpLoad && v.space == ir.Constant && v.args[0].op == opConst && !v.guarded || v.ofConstants() && takes(v) {
			v.flags |= ir.Uniform
		}
	})
}

func (v *value) ofConstants() bool {
	simple := v.op == ir.OpAdd || v.op == ir.OpSub || v.op == ir.OpMul || v.op == ir.OpShl || v.op == ir.OpShr || v.logical()
	inRegister := func(a *value) bool { return a.op != opConst }
	return simple && v.integer(v.op) && v.class == ir.Class32 && !v.free() && !slices.ContainsFunc(v.args, inRegister)
}
