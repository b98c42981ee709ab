package warp

import (
	"warplab/engine/ir"
	"warplab/engine/lanes"
)

// MaxPrinted is the most bytes that a launch prints, as with CUDA's own buffer.
const MaxPrinted = 1 << 20

// read gives the lanes in mask a special register.
func (c *Core) read(w *Warp, o *op, mask uint32) {
	result := c.scratch[0].Vec()
	switch which := o.Mode; {
	case which >= ir.ThreadX && which <= ir.ThreadZ:
		result = &c.m.threads[w.Index][which-ir.ThreadX]
	case which == ir.LaneID || which >= ir.LaneMaskEq && which <= ir.LaneMaskGe:
		for lane := range result {
			result[lane] = laneValue(which, uint32(lane))
		}
	case o.class == ir.Class64:
		lanes.FillWide(result.Wide(), uint64(c.warpValue(w, which)))
	default:
		lanes.Fill(result, uint32(c.warpValue(w, which)))
	}
	blend(w.vec(o.d), result, o.class, mask)
}

func laneValue(which ir.Mode, lane uint32) uint32 {
	self := uint32(1) << lane
	switch which {
	case ir.LaneMaskEq:
		return self
	case ir.LaneMaskLt:
		return self - 1
	case ir.LaneMaskLe:
		return self | (self - 1)
	case ir.LaneMaskGt:
		return ^(self | (self - 1))
	case ir.LaneMaskGe:
		return ^(self - 1)
	}
	return lane
}

func (c *Core) warpValue(w *Warp, which ir.Mode) int64 {
	switch which {
	case ir.BlockX, ir.BlockY, ir.BlockZ:
		return int64(w.Block.At[which-ir.BlockX])
	case ir.WarpID:
		return int64(w.Slot)
	case ir.SMID:
		return int64(c.SM)
	case ir.ActiveMask:
		return int64(w.Mask)
	case ir.Clock, ir.Clock64:
		return c.Now
	case ir.Nanoseconds:
		return c.Now * 1000 / int64(c.m.GPU.ClockMHz)
	}
	return int64(c.m.launchValue(which))
}

func (c *Core) sleep(w *Warp, o *op, mask uint32) Event {
	_, longest, _ := lanes.Bounds(w.vec(o.a), mask)
	c.Sleep = int64(longest)
	if o.Is(ir.Approx) {
		const longestNanosleep = 1_000_000
		c.Sleep = min(c.Sleep, longestNanosleep) * int64(c.m.GPU.ClockMHz) / 1000
	}
	return Slept
}

func (c *Core) print(w *Warp, o *op, mask uint32) {
	args := make([]uint64, len(o.src))
	for lane := range each(mask) {
		if len(c.Printed) > MaxPrinted {
			return
		}
		for i := range args {
			args[i] = w.source(o, i, lane)
		}
		c.Printed = append(c.Printed, c.m.Program.Prints[o.Aux](args)...)
	}
}
