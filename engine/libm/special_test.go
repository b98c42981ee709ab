package libm

import (
	"math"
	"testing"
)

// The expected values are mpmath's, at 200 bits, rounded to nearest.
func TestSpecialFunctionsAreCorrectlyRounded(t *testing.T) {
	for _, c := range []struct {
		name    string
		f       func(float64) float64
		x, want float64
	}{
		{"Erf", Erf, 1e-20, 1.1283791670955125e-20},
		{"Erf", Erf, -0.3, -0.3286267594591274},
		{"Erf", Erf, 1, 0.8427007929497149},
		{"Erf", Erf, 1.99, 0.995111413199617},
		{"Erf", Erf, 2, 0.9953222650189527},
		{"Erf", Erf, -3.7, -0.9999998328489421},
		{"Erf", Erf, 5.9, 0.9999999999999999},
		{"Erfc", Erfc, -2.5, 1.999593047982555},
		{"Erfc", Erfc, -0.7, 1.6778011938374184},
		{"Erfc", Erfc, 1e-09, 0.9999999988716208},
		{"Erfc", Erfc, 1.5, 0.033894853524689274},
		{"Erfc", Erfc, 1.99, 0.004888586800383003},
		{"Erfc", Erfc, 2, 0.004677734981047266},
		{"Erfc", Erfc, 9.1, 6.696900427988608e-38},
		{"Erfc", Erfc, 26, 5.663192408856143e-296},
		{"Gamma", Gamma, 1e-30, 9.999999999999999e+29},
		{"Gamma", Gamma, 0.5, 1.772453850905516},
		{"Gamma", Gamma, 5, 24.0},
		{"Gamma", Gamma, 20, 1.21645100408832e+17},
		{"Gamma", Gamma, 33.3, 7.487577596522633e+35},
		{"Gamma", Gamma, 171.5, 9.4833675668248e+307},
		{"Gamma", Gamma, -0.5, -3.544907701811032},
		{"Gamma", Gamma, -3.2, 0.689056412005979},
		{"Gamma", Gamma, -150.9, -1.9468126352925122e-264},
		{"Lgamma", Lgamma, 0.1, 2.252712651734206},
		{"Lgamma", Lgamma, 1.0000001, -5.772155829918507e-08},
		{"Lgamma", Lgamma, 0.997, 0.0017390600384851096},
		{"Lgamma", Lgamma, 1.01, -0.005690307946069651},
		{"Lgamma", Lgamma, 1.5, -0.12078223763524522},
		{"Lgamma", Lgamma, 2.001, 0.000423106734800117},
		{"Lgamma", Lgamma, 3, 0.6931471805599453},
		{"Lgamma", Lgamma, 100.5, 361.4355404677776},
		{"Lgamma", Lgamma, 1000000000000000.0, 3.3538776394910668e+16},
		{"Lgamma", Lgamma, -2.5, -0.056243716497674054},
		{"Lgamma", Lgamma, -7.01, -3.93998974494098},
	} {
		if got := c.f(c.x); math.Float64bits(got) != math.Float64bits(c.want) {
			t.Errorf("%s(%v) = %v, want %v", c.name, c.x, got, c.want)
		}
	}
}
