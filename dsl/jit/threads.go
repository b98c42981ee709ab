package jit

import (
	"fmt"

	"warplab/dsl/object"
	"warplab/engine/ir"
)

// special reads a special register.
func (c *compiler) special(d dtype, mode ir.Mode) scalar {
	if mode <= ir.DynamicShared {
		return scalar{dtype: d, op: ir.Launch(mode)}
	}
	in := ir.Instr{Op: ir.OpRead, Type: ir.U32, Mode: mode}
	if d.Size() == 8 {
		in.Type = ir.U64
	}
	return c.emit(d, in)
}

func readSpecial(d dtype, mode ir.Mode) emitter {
	return func(c *compiler, _ []value) value { return c.special(d, mode) }
}

func positionIntrinsics() []*Intrinsic {
	all := []*Intrinsic{
		reading("cuda.laneid", "The thread's place in its warp, from 0 to 31.", func(c *compiler) value { return c.special(i32, ir.LaneID) }),
		reading("cuda.warpsize", "The threads in a warp: 32.", func(*compiler) value { return typed(i32, 32) }),
		function("cuda.grid(ndim)", "Returns the thread's position in the whole grid: an integer, or (x, y) or (x, y, z).",
			perAxis(func(c *compiler, wide func(ir.Mode) scalar) scalar {
				return c.add(c.scale(wide(ir.BlockX), wide(ir.BlockDimX)), wide(ir.ThreadX))
			})),
		function("cuda.gridsize(ndim)", "Returns the threads in the whole grid: an integer, or (x, y) or (x, y, z).",
			perAxis(func(c *compiler, wide func(ir.Mode) scalar) scalar {
				return c.scale(wide(ir.GridDimX), wide(ir.BlockDimX))
			})),
		function("cuda.clock()", "Returns the SM's cycle counter, as a uint32. It is not in Numba.", readSpecial(u32, ir.Clock)),
		function("cuda.clock64()", "Returns the SM's cycle counter, as an int64. It is not in Numba.", readSpecial(i64, ir.Clock64)),
	}
	for _, triple := range []struct {
		name, doc string
		x         ir.Mode
	}{
		{"threadIdx", "The thread's index in its block", ir.ThreadX}, {"blockIdx", "The block's index in the grid", ir.BlockX},
		{"blockDim", "The threads in a block", ir.BlockDimX}, {"gridDim", "The blocks in the grid", ir.GridDimX},
	} {
		for axis, letter := range "xyz" {
			all = append(all, reading(fmt.Sprintf("cuda.%s.%c", triple.name, letter), fmt.Sprintf("%s along %c, as an int32.", triple.doc, letter),
				func(c *compiler) value { return c.special(i32, triple.x+ir.Mode(axis)) }))
		}
	}
	return all
}

// perAxis computes something for 1, 2 or 3 axes. wide reads that axis's version of an x register.
func perAxis(compute func(c *compiler, wide func(x ir.Mode) scalar) scalar) emitter {
	return func(c *compiler, a []value) value {
		n := c.constantInt(a[0], "ndim")
		if n < 1 || n > 3 {
			panic(c.refuse("ndim must be 1, 2 or 3, not %d", n))
		}
		axes := make([]scalar, n)
		for axis := range axes {
			axes[axis] = compute(c, func(x ir.Mode) scalar { return c.cast(c.special(i32, x+ir.Mode(axis)), i64) })
		}
		if n == 1 {
			return axes[0]
		}
		return groupOf(tupleKind, axes)
	}
}

// effect emits an instruction that has no result.
func (c *compiler) effect(in ir.Instr, sources ...scalar) value {
	in.Src = operands(sources)
	c.Emit(in)
	return none
}

func (c *compiler) syncGrid() value { return c.effect(ir.Instr{Op: ir.OpGridSync}) }

func barrierIntrinsics() []*Intrinsic {
	zero := typed(u32, 0)
	counting := func(mode ir.Mode, d dtype) emitter {
		return func(c *compiler, a []value) value {
			predicate := c.whole(a[0], "the predicate")
			if predicate.dtype == boolean {
				c.unportable("convert the predicate with int32(...)")
			} else {
				predicate = c.cast(predicate, i32)
			}
			in := ir.Instr{Op: ir.OpBarrier, Type: ir.U32, Mode: mode}
			if d == boolean {
				in.Type = ir.Pred
			}
			return c.cast(c.emit(d, in, zero, zero, c.cast(predicate, boolean)), i32)
		}
	}
	fence := func(scope ir.Scope) emitter {
		return func(c *compiler, _ []value) value { return c.effect(ir.Instr{Op: ir.OpFence, Scope: scope}) }
	}
	const ordered = "Makes this thread's earlier writes visible before its later ones, to "
	return []*Intrinsic{
		function("cuda.syncthreads()", "Waits until every thread of the block has arrived.", func(c *compiler, _ []value) value {
			return c.effect(ir.Instr{Op: ir.OpBarrier, Mode: ir.BarrierSync}, zero, zero)
		}),
		function("cuda.syncthreads_count(predicate)", "A barrier that returns how many threads passed a non-zero integer.", counting(ir.BarrierCount, u32)),
		function("cuda.syncthreads_and(predicate)", "A barrier that returns 1 if every thread passed a non-zero integer.", counting(ir.BarrierAnd, boolean)),
		function("cuda.syncthreads_or(predicate)", "A barrier that returns 1 if any thread passed a non-zero integer.", counting(ir.BarrierOr, boolean)),
		function("cuda.syncwarp(mask=0xFFFFFFFF)", "Waits until the lanes in mask have arrived.", func(c *compiler, a []value) value {
			return c.effect(ir.Instr{Op: ir.OpSyncWarp}, c.mask(a[0]))
		}),
		function("cuda.threadfence_block()", ordered+"its block.", fence(ir.ScopeBlock)),
		function("cuda.threadfence()", ordered+"the whole GPU.", fence(ir.ScopeDevice)),
		function("cuda.threadfence_system()", ordered+"the GPU and the host.", fence(ir.ScopeSystem)),
		function("cuda.cg.this_grid()", "Returns the grid, whose sync() waits for every thread of every block. All blocks must fit on the GPU at once.",
			func(*compiler, []value) value { return newGroup(gridKind) }),
		function("cuda.nanosleep(ns)", "Suspends the warp for about that many nanoseconds.", func(c *compiler, a []value) value {
			return c.effect(ir.Instr{Op: ir.OpSleep, Flags: ir.Approx}, c.cast(c.number(a[0], "ns"), u32))
		}),
		function("unroll(iterable, factor=None)", "Marks a for-loop of a kernel for unrolling: fully, or factor turns at a time; 1 keeps it rolled. "+
			"The kernel's report says why, if it cannot be done. It is not in Numba.", (*compiler).unroll),
	}
}

func (c *compiler) unroll(a []value) value {
	factor := ir.UnrollFully
	if !isNone(a[1]) {
		if factor = c.constantInt(a[1], "the factor of unroll"); factor < 1 {
			panic(c.refuse("the factor of unroll must be at least 1, not %d", factor))
		}
	}
	return newGroup(unrollKind, a[0], integer(factor))
}

func (c *compiler) mask(v value) scalar { return c.cast(c.whole(v, "the mask"), u32) }

func warpIntrinsics() []*Intrinsic {
	vote := func(mode ir.Mode, d dtype) emitter {
		return func(c *compiler, a []value) value {
			in := ir.Instr{Op: ir.OpVote, Type: ir.Pred, Mode: mode}
			if mode == ir.VoteBallot {
				in.Type = ir.U32
			}
			return c.emit(d, in, c.cast(c.whole(a[1], "the predicate"), boolean), c.mask(a[0]))
		}
	}
	const keeps = " A lane with no such neighbour keeps its own."
	return []*Intrinsic{
		function("cuda.shfl_sync(mask, value, src_lane)", "Returns the value that lane src_lane holds.", shuffle(ir.ShuffleIdx)),
		function("cuda.shfl_up_sync(mask, value, delta)", "Returns the value of the lane delta below."+keeps, shuffle(ir.ShuffleUp)),
		function("cuda.shfl_down_sync(mask, value, delta)", "Returns the value of the lane delta above."+keeps, shuffle(ir.ShuffleDown)),
		function("cuda.shfl_xor_sync(mask, value, lane_mask)", "Returns the value of lane laneid ^ lane_mask.", shuffle(ir.ShuffleXor)),
		function("cuda.all_sync(mask, predicate)", "Tests whether the predicate holds in every lane of mask.", vote(ir.VoteAll, boolean)),
		function("cuda.any_sync(mask, predicate)", "Tests whether the predicate holds in any lane of mask.", vote(ir.VoteAny, boolean)),
		function("cuda.eq_sync(mask, predicate)", "Tests whether the lanes of mask agree on the predicate.", vote(ir.VoteUniform, boolean)),
		function("cuda.ballot_sync(mask, predicate)", "Returns an int32 with a bit for each lane of mask where the predicate holds.", vote(ir.VoteBallot, i32)),
		function("cuda.match_any_sync(mask, value)", "Returns the mask of the lanes that hold the same value.", match(ir.VoteAny)),
		function("cuda.match_all_sync(mask, value)", "Returns (mask, True) if all lanes of mask hold one value, and otherwise (0, False).", match(ir.VoteAll)),
		function("cuda.activemask()", "Returns a uint32 with a bit for each lane that is running this instruction.", readSpecial(u32, ir.ActiveMask)),
		function("cuda.lanemask_lt()", "Returns a uint32 with a bit for each lane below this one.", readSpecial(u32, ir.LaneMaskLt)),
	}
}

func shuffle(mode ir.Mode) emitter {
	return func(c *compiler, a []value) value {
		mask, x, lane := c.mask(a[0]), c.number(a[1], "the value"), c.cast(c.whole(a[2], "the lane"), u32)
		if x.dtype.Size() < 4 {
			panic(c.refuse("a shuffle moves 32 or 64 bits, not %s: convert the value with int32(x) or float32(x)", x.dtype))
		} else if x.dtype.Kind() == 'u' {
			c.unportable("shuffle a signed integer")
		}
		limit := typed(u32, 31)
		if mode == ir.ShuffleUp {
			limit = typed(u32, 0)
		}
		move := func(word scalar) scalar {
			return c.emit(word.dtype, ir.Instr{Op: ir.OpShuffle, Type: ir.U32, Mode: mode}, word, lane, limit, mask)
		}
		if x.dtype.Size() == 4 {
			return move(x)
		}
		bits := c.reinterpret(x, u64)
		low := move(c.emit(u32, ir.Instr{Op: ir.OpLow, Type: ir.U64}, bits))
		high := move(c.emit(u32, ir.Instr{Op: ir.OpHigh, Type: ir.U64}, bits))
		return c.emit(x.dtype, ir.Instr{Op: ir.OpPack, Type: ir.U64}, low, high)
	}
}

func match(mode ir.Mode) emitter {
	return func(c *compiler, a []value) value {
		d, args := c.resolve(uniform(1, i32, i64, f32, f64), c.number(a[1], "the value"))
		in := ir.Instr{Op: ir.OpMatch, Type: ir.U32, Mode: mode}
		if d.Size() == 8 {
			in.Type = ir.U64
		}
		peers := c.emit(i32, in, args[0], c.mask(a[0]))
		if mode == ir.VoteAny {
			return peers
		}
		return newGroup(tupleKind, peers, c.truth(peers))
	}
}

func bitIntrinsics() []*Intrinsic {
	return []*Intrinsic{
		function("cuda.popc(x)", "Counts the set bits of an integer, in its own width.", func(c *compiler, a []value) value {
			return c.popc(c.bitPattern(a[0]))
		}),
		function("cuda.clz(x)", "Counts the leading zeros of an integer, in its own width.", func(c *compiler, a []value) value {
			x := c.bitPattern(a[0])
			padding := typed(u32, int64(max(32-8*x.dtype.Size(), 0)))
			return c.cast(c.sub(c.countBits(ir.OpClz, c.unsigned(x)), padding), x.dtype)
		}),
		function("cuda.brev(x)", "Reverses the bits of a uint32 or a uint64.", func(c *compiler, a []value) value {
			_, args := c.resolve(uniform(1, u32, u64), c.bitPattern(a[0]))
			return c.op(ir.OpBrev, args[0])
		}),
		function("cuda.ffs(x)", "Returns the place of the lowest set bit, counted from 1, or 0 if there is none.", func(c *compiler, a []value) value {
			x := c.unsigned(c.bitPattern(a[0]))
			if typeOf(a[0]).Size() < 4 {
				c.unportable("convert the argument with int32(x)")
			}
			below := c.countBits(ir.OpClz, c.op(ir.OpBrev, x))
			return c.choice(c.compare(object.Eq, x, typed(x.dtype, 0)), typed(u32, 0), c.add(below, typed(u32, 1)))
		}),
		function("cuda.selp(condition, a, b)", "Returns a if the condition holds and otherwise b, with no branch.", func(c *compiler, a []value) value {
			yes, no := c.number(a[1], "a"), c.number(a[2], "b")
			if yes.dtype != no.dtype {
				panic(c.refuse("selp() needs two values of one type, not %s and %s: convert one", yes.dtype, no.dtype))
			}
			return c.choice(c.truth(a[0]), yes, no)
		}),
	}
}

func (c *compiler) bitPattern(v value) scalar {
	x := c.whole(v, "the argument")
	return c.cast(x, max(x.dtype, i8))
}

// unsigned extends an integer's own bits with zeros, to a whole register.
func (c *compiler) unsigned(x scalar) scalar {
	d := map[int]dtype{1: u8, 2: u16, 4: u32, 8: u64}[x.dtype.Size()]
	return c.cast(c.cast(x, d), max(d, u32))
}

func (c *compiler) countBits(op ir.Op, x scalar) scalar {
	return c.emit(u32, ir.Instr{Op: op, Type: registerTypes[x.dtype]}, x)
}

func (c *compiler) popc(x scalar) scalar {
	return c.cast(c.countBits(ir.OpPopc, c.unsigned(x)), x.dtype)
}
