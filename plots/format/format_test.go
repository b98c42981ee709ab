package format

import (
	"math"
	"testing"
)

func TestForms(t *testing.T) {
	for _, c := range [][2]string{
		{Count(1048576), "1,048,576"},
		{Plural(1, "pass"), "1 pass"},
		{Plural(32, "pass"), "32 passes"},
		{Plural(0, "warp"), "0 warps"},
		{Conflict(8), "an 8-way conflict"},
		{Number(1234567.8), "1,234,568"},
		{Number(0.012345), "0.0123"},
		{Number(9.996), "10"},
		{Number(-0.5), "-0.5"},
		{Number(2e20), "2e+20"},
		{Number(math.NaN()), "NaN"},
		{Digits(0.1+0.2, 13), "0.3"},
		{Percent(0), "0%"},
		{Percent(0.001), "<1%"},
		{Percent(0.999), ">99%"},
		{Percent(1), "100%"},
		{Bytes(1), "1 byte"},
		{Bytes(4224), "4.12 KiB"},
		{Bytes(50 << 20), "50 MiB"},
		{Seconds(4.04e-6), "4.04 µs"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
		{Code("\t x  =\t1\r"), "x = 1"},
		{Shorten("转置矩阵", 2), "转置…"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
