package lanes

import (
	"math"

	"warplab/engine/ir"
)

// The NaNs that arithmetic produces. Hardware passes a float64 NaN's payload
// along; PTX does not say which source's, so here none survives.
const (
	nan32 = 0x7fffffff
	nan64 = 0xfff8000000000000
)

// A format is a binary floating-point encoding. A float64 holds any value of any of them.
type format struct {
	exponent, fraction int // widths in bits
	nan                uint64
}

var (
	half   = format{5, 10, 0x7fff}
	brain  = format{8, 7, 0x7fff}
	single = format{8, 23, nan32}
	double = format{11, 52, nan64}
)

func formatOf(t ir.Type) format {
	switch t {
	case ir.F16, ir.F16x2:
		return half
	case ir.BF16, ir.BF16x2:
		return brain
	case ir.F32:
		return single
	}
	return double
}

func (f format) sign() uint64     { return 1 << (f.exponent + f.fraction) }
func (f format) infinity() uint64 { return (1<<f.exponent - 1) << f.fraction }
func (f format) bias() int        { return 1<<(f.exponent-1) - 1 }

// flush turns a subnormal number into the zero of its sign.
func (f format) flush(bits uint64) uint64 {
	if bits&f.infinity() == 0 {
		return bits & f.sign()
	}
	return bits
}

func (f format) decode(bits uint64) float64 {
	switch f.fraction {
	case double.fraction:
		return math.Float64frombits(bits)
	case single.fraction:
		return float64(math.Float32frombits(uint32(bits)))
	case brain.fraction:
		return float64(math.Float32frombits(uint32(bits) << 16))
	}
	// A half's fields, put in a float64's places, give its value times 2**-1008.
	// Subnormals are taken apart, as processors are slow on them.
	magnitude := bits & 0x7fff
	x := float64(magnitude) * 0x1p-24
	if magnitude >= f.infinity() {
		x = math.Float64frombits(magnitude<<42 | double.infinity())
	} else if magnitude >= 1<<f.fraction {
		x = math.Float64frombits(magnitude<<42) * 0x1p1008
	}
	return math.Float64frombits(math.Float64bits(x) | bits&f.sign()<<48)
}

// encode rounds x to the format.
func (f format) encode(x float64, round ir.Round) uint64 {
	switch {
	case math.IsNaN(x):
		return f.nan
	case f.fraction == double.fraction:
		return math.Float64bits(x)
	case f.fraction == single.fraction && round <= ir.Nearest:
		return uint64(math.Float32bits(float32(x)))
	}
	bits := math.Float64bits(x)
	sign := bits >> 63 * f.sign()
	if x == 0 {
		return sign
	}
	if math.IsInf(x, 0) {
		return sign | f.infinity()
	}
	exponent := int(bits>>52&0x7ff) - double.bias() + f.bias()
	significand := bits&(1<<52-1) | 1<<52
	dropped := min(52-f.fraction+max(1-exponent, 0), 60)
	outward := round == ir.Up && x > 0 || round == ir.Down && x < 0
	limit := f.infinity()
	switch {
	case round <= ir.Nearest:
		significand += 1<<(dropped-1) - 1 + significand>>dropped&1
	case outward:
		significand += 1<<dropped - 1
	default:
		limit--
	}
	// The significand's leading bit, and any carry from rounding, add to the exponent.
	return sign | min(uint64(max(exponent-1, 0))<<f.fraction+significand>>dropped, limit)
}

// A codec reads and writes one type under an instruction's flags.
type codec struct {
	format
	round       ir.Round
	ftz, clamps bool
}

func newCodec(t ir.Type, in *ir.Instr) *codec {
	return &codec{format: formatOf(t), round: in.Round, ftz: in.Is(ir.FlushToZero), clamps: in.Is(ir.Saturate)}
}

func (c *codec) read(bits uint64) float64 {
	if c.ftz {
		bits = c.flush(bits)
	}
	return c.decode(bits)
}

func (c *codec) write(x float64) uint64 {
	if c.clamps {
		if !(x > 0) {
			return 0
		}
		x = min(x, 1)
	}
	bits := c.encode(x, c.round)
	if c.ftz {
		return c.flush(bits)
	}
	return bits
}
