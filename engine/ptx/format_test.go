package ptx

import (
	"encoding/binary"
	"math"
	"testing"
)

// The wanted texts follow C's rules for printf.
func TestFormats(t *testing.T) {
	double := math.Float64bits
	for _, c := range []struct {
		format string
		words  []uint64
		want   string
	}{
		{"%*d|", []uint64{7<<32 | 0xfffffffc}, "7   |"},
		{"%.*f", []uint64{1, double(2.25)}, "2.2"},
		{"%.0d|%#x|%#o", []uint64{0, 0}, "|0|0"},
		{"%08.3d %hhd", []uint64{0x1ff<<32 | 5}, "     005 -1"},
		{"%g %g %g", []uint64{double(100000), double(1234567), double(0.5)}, "100000 1.23457e+06 0.5"},
		{"%+06F %05f", []uint64{double(math.Inf(1)), double(math.Copysign(math.NaN(), -1))}, "  +INF  -nan"},
		{"%p %p", []uint64{0xbeef, 0}, "0xbeef (nil)"},
		{"%y %d", nil, "%y 0"},
	} {
		var memory []byte
		for _, word := range c.words {
			memory = binary.LittleEndian.AppendUint64(memory, word)
		}
		if got := render(parseFormat(c.format), memory, nil); got != c.want {
			t.Errorf("%q gives %q, want %q", c.format, got, c.want)
		}
	}
}
