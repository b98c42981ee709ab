package random

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sync"

	"warplab/engine/libm"
)

// A ziggurat covers a density with 256 layers of equal area. A draw picks a layer and a place across it.
type ziggurat struct {
	Inside [256]uint64  // a place below this is under the density for sure
	Width  [256]float64 // of one step across the layer
	Height [256]float64 // of the density at the layer's outer edge
}

// The tables are NumPy's, as testdata/tables.py copies them. LICENSES.txt has their licences.
//
//go:embed ziggurat.bin
var zigguratData []byte

const (
	normal64 = iota
	normal32
	exponential64
)

var ziggurats = sync.OnceValue(func() *[3]ziggurat {
	var tables [3]ziggurat
	if _, err := binary.Decode(zigguratData, binary.LittleEndian, &tables); err != nil {
		panic(err)
	}
	return &tables
})

// under reports whether a point at the fraction u of a layer's height lies below the density.
func (z *ziggurat) under(layer uint8, u, density float64) bool {
	return float64((z.Height[layer-1]-z.Height[layer])*u)+z.Height[layer] < density
}

// Normal draws from the standard normal distribution.
func (s *Stream) Normal() float64 {
	if s.Legacy {
		return s.polar()
	}
	return s.zigguratNormal(false)
}

// Normal32 is Generator's standard normal for float32, which takes 32 bits a draw.
func (s *Stream) Normal32() float64 { return s.zigguratNormal(true) }

func (s *Stream) zigguratNormal(single bool) float64 {
	z, uniform := &ziggurats()[normal64], (*Stream).Float64
	if single {
		z, uniform = &ziggurats()[normal32], (*Stream).Float32
	}
	for {
		var draw uint64
		if single {
			draw = uint64(s.source.uint32())
		} else {
			draw = s.source.uint64()
		}
		layer, place := uint8(draw), draw>>9&(1<<52-1)
		x := math.Float64frombits(math.Float64bits(float64(int64(place))*z.Width[layer]) | draw>>8<<63)
		switch {
		case place < z.Inside[layer]:
			return x
		case layer == 0:
			return s.normalTail(single, uniform) * (1 - float64(place>>7&2))
		case z.under(layer, uniform(s), libm.Exp(-0.5*x*x)):
			return x
		}
	}
}

func (s *Stream) normalTail(single bool, uniform func(*Stream) float64) float64 {
	const start = 3.6541528853610087963519472518
	round := func(x float64) float64 {
		if single {
			return float64(float32(x))
		}
		return x
	}
	for {
		x := round(float64(round(-1/start) * round(libm.Log1p(-uniform(s)))))
		if y := -libm.Log1p(-uniform(s)); y+y > x*x {
			return round(start) + x
		}
	}
}

// polar is Marsaglia's polar method.
func (s *Stream) polar() float64 {
	if s.hasNormal = !s.hasNormal; !s.hasNormal {
		return s.normal
	}
	for {
		x, y := 2*s.Float64()-1, 2*s.Float64()-1
		if r := float64(x*x) + float64(y*y); r < 1 && r != 0 {
			scale := math.Sqrt(-2 * libm.Log(r) / r)
			s.normal = scale * x
			return scale * y
		}
	}
}

// Exponential draws from the exponential distribution with mean 1.
func (s *Stream) Exponential() float64 {
	if s.Legacy {
		return -libm.Log(1 - s.Float64())
	}
	const tailStart = 7.69711747013104972
	for z := &ziggurats()[exponential64]; ; {
		draw := s.source.uint64() >> 3
		layer, place := uint8(draw), draw>>8
		x := float64(place) * z.Width[layer]
		switch {
		case place < z.Inside[layer]:
			return x
		case layer == 0:
			return tailStart - libm.Log1p(-s.Float64())
		case z.under(layer, s.Float64(), libm.Exp(-x)):
			return x
		}
	}
}

// Poisson draws a count with the given mean: by multiplying uniforms if that is small, and otherwise by
// Hörmann's transformed rejection.
func (s *Stream) Poisson(mean float64) float64 {
	if mean < 10 {
		count := 0.0
		for product, floor := 1.0, libm.Exp(-mean); mean > 0; count++ {
			if product *= s.Float64(); product <= floor {
				break
			}
		}
		return count
	}
	b := 0.931 + float64(2.53*math.Sqrt(mean))
	a := -0.059 + float64(0.02483*b)
	for {
		u, v := s.Float64()-0.5, s.Float64()
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*a/edge+b)*u) + mean + 0.43)
		switch {
		case edge >= 0.07 && v <= 0.9277-3.6224/(b-2):
			return k
		case k < 0 || edge < 0.013 && v > edge:
		case libm.Log(v*(1.1239+1.1328/(b-3.4))/(a/(edge*edge)+b)) <= float64(k*libm.Log(mean))-mean-libm.Lgamma(k+1):
			return k
		}
	}
}

// MaxBinomialMean is the largest n*min(p, 1-p) for which NumPy draws a binomial by inversion, as Binomial does.
const MaxBinomialMean = 30

// Binomial counts the successes in n trials.
func (s *Stream) Binomial(n, p float64) float64 {
	if !s.Legacy && (n == 0 || p == 0) {
		return 0
	}
	if p > 0.5 {
		return n - s.Binomial(n, 1-p)
	}
	q, mean := 1-p, float64(n*p)
	none, bound := libm.Exp(n*libm.Log(q)), min(n, mean+float64(10*math.Sqrt(float64(mean*q)+1)))
	for {
		count, u := 0.0, s.Float64()
		for chance := none; u > chance && count <= bound; {
			count, u = count+1, u-chance
			chance = (n - count + 1) * p * chance / (count * q)
		}
		if count <= bound {
			return count
		}
	}
}
