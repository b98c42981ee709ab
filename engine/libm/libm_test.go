package libm

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

var unary = map[string][2]func(float64) float64{
	"exp": {Exp, math.Exp}, "exp2": {Exp2, math.Exp2}, "expm1": {Expm1, math.Expm1}, "cbrt": {Cbrt, math.Cbrt},
	"log": {Log, math.Log}, "log2": {Log2, math.Log2}, "log10": {Log10, math.Log10}, "log1p": {Log1p, math.Log1p},
	"sin": {Sin, math.Sin}, "cos": {Cos, math.Cos}, "tan": {Tan, math.Tan},
	"asin": {Asin, math.Asin}, "acos": {Acos, math.Acos}, "atan": {Atan, math.Atan},
	"sinh": {Sinh, math.Sinh}, "cosh": {Cosh, math.Cosh}, "tanh": {Tanh, math.Tanh},
	"asinh": {Asinh, math.Asinh}, "acosh": {Acosh, math.Acosh}, "atanh": {Atanh, math.Atanh},
}

var binary = map[string][2]func(x, y float64) float64{
	"pow": {Pow, math.Pow}, "atan2": {Atan2, math.Atan2}, "hypot": {Hypot, math.Hypot},
}

func TestCorrectlyRounded(t *testing.T) {
	text, err := os.ReadFile("testdata/exact.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		var numbers []float64
		for _, field := range fields[1:] {
			x, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			numbers = append(numbers, x)
		}
		var got float64
		if len(numbers) == 2 {
			got = unary[fields[0]][0](numbers[0])
		} else {
			got = binary[fields[0]][0](numbers[0], numbers[1])
		}
		if got != numbers[len(numbers)-1] {
			t.Errorf("%v: got %v", fields, got)
		}
	}
}

func TestSpecialCasesAreThoseOfPackageMath(t *testing.T) {
	specials := []float64{0, math.Copysign(0, -1), 1, -1, 2, -3, 0.5, 1000, -1000, math.Inf(1), math.Inf(-1), math.NaN()}
	agree := func(a, b float64) bool {
		return math.IsNaN(a) && math.IsNaN(b) || math.Signbit(a) == math.Signbit(b) && (a == b || math.Abs(a/b-1) < 1e-12)
	}
	for _, x := range specials {
		for name, f := range unary {
			if !agree(f[0](x), f[1](x)) {
				t.Errorf("%s(%v) = %v, want %v", name, x, f[0](x), f[1](x))
			}
		}
		for _, y := range specials {
			for name, f := range binary {
				if !agree(f[0](x, y), f[1](x, y)) {
					t.Errorf("%s(%v, %v) = %v, want %v", name, x, y, f[0](x, y), f[1](x, y))
				}
			}
		}
	}
}

func TestPowersOfTenAndTwo(t *testing.T) {
	for n := -323; n <= 308; n++ {
		want, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		if got := Pow(10, float64(n)); got != want {
			t.Errorf("10**%d = %v", n, got)
		}
	}
	for n := -1074; n < 1024; n++ {
		if x := math.Ldexp(1, n); Exp2(float64(n)) != x || Log2(x) != float64(n) {
			t.Errorf("2**%d = %v and its logarithm is %v", n, Exp2(float64(n)), Log2(x))
		}
	}
}
