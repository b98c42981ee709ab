package arch

import "warplab/engine/ir"

// feature is something that not every generation can do.
type feature struct {
	name  string
	since CC
}

// CheckFeatures refuses, with a CompileError, a kernel that needs a later generation.
func (g *GPU) CheckFeatures(k *ir.Kernel) error {
	for i := range k.Code {
		in := &k.Code[i]
		f := featureOf(in)
		if f.since <= g.CC || in.Is(ir.Free) && in.Op != ir.OpPrint {
			continue
		}
		var line ir.Line
		if int(in.Line) < len(k.Lines) {
			line = k.Lines[in.Line]
		}
		first, err := ForCC(f.since)
		if err != nil {
			return err
		}
		return ir.Errorf(ir.CompileError, line, "%s needs compute capability %s (%s, such as GPU(%q)), and %s has %s",
			f.name, f.since, f.since.Family(), first.Name, g.Name, g.CC)
	}
	return nil
}

func featureOf(in *ir.Instr) feature {
	switch in.Op {
	case ir.OpAtomic:
		return atomicFeature(in)
	case ir.OpShuffle:
		return feature{"a warp shuffle", 30}
	case ir.OpVote:
		if in.Mode == ir.VoteBallot {
			return feature{"a warp ballot", 20}
		}
		return feature{"a warp vote", 12}
	case ir.OpMatch:
		return feature{"a warp match", 70}
	case ir.OpReduce:
		return feature{"a warp reduction", 80}
	case ir.OpDot4:
		return feature{"a dot product of bytes", 61}
	case ir.OpGridSync:
		return feature{"a barrier across the grid", 60}
	case ir.OpPrint:
		return feature{"printing from a kernel", 20}
	case ir.OpBarrier:
		if in.Mode >= ir.BarrierArrive && in.Mode <= ir.BarrierOr {
			return feature{"a barrier that counts or votes", 20}
		}
	case ir.OpSleep:
		if in.Is(ir.Approx) {
			return feature{"nanosleep", 70}
		}
	}
	return arithmeticFeature(in)
}

func arithmeticFeature(in *ir.Instr) feature {
	switch {
	case !in.Op.Arithmetic() || in.Op == ir.OpMov || in.Op == ir.OpSelect: // any GPU can carry the bits
	case in.Type == ir.F64 || in.Op == ir.OpConvert && in.From == ir.F64:
		return feature{"float64 (double precision) arithmetic", 13}
	case in.Type == ir.BF16 || in.Type == ir.BF16x2:
		return feature{"bfloat16 arithmetic", 80}
	case (in.Type == ir.F16 || in.Type == ir.F16x2) && in.Op != ir.OpConvert:
		return feature{"float16 (half precision) arithmetic", 53}
	}
	return feature{}
}

func atomicFeature(in *ir.Instr) feature {
	wide := in.Type.Size() == 8
	swaps := in.Mode == ir.AtomExch || in.Mode == ir.AtomCAS
	switch {
	case in.Type == ir.BF16 || in.Type == ir.BF16x2:
		return feature{"a bfloat16 atomic", 90}
	case in.Type.Size() == 2:
		return feature{"a 16-bit atomic", 70}
	case in.Mode == ir.AtomAdd && in.Type == ir.F16x2:
		return feature{"a float16 atomic add", 60}
	case in.Mode == ir.AtomAdd && in.Type == ir.F64:
		return feature{"a float64 atomic add", 60}
	case in.Mode == ir.AtomAdd && in.Type == ir.F32:
		return feature{"a float32 atomic add", 20}
	case wide && !swaps && in.Mode != ir.AtomAdd && !in.Type.Float():
		return feature{"a 64-bit atomic " + in.Mode.String(), 35}
	case wide && in.Space == ir.Shared:
		return feature{"a 64-bit atomic on shared memory", 20}
	case wide:
		return feature{"a 64-bit atomic", 12}
	case in.Space == ir.Shared:
		return feature{"an atomic on shared memory", 12}
	}
	return feature{"an atomic on global memory", 11}
}
