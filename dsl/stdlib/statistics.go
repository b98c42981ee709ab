package stdlib

import (
	"math/big"

	"warplab/dsl/builtins"
	"warplab/dsl/object"
	"warplab/engine/libm"
)

func statisticsModule(*thread) *module {
	invalid := object.NewException("statistics.StatisticsError", "There are too few data.", object.ValueError)
	measure := func(name, doc string, least int, compute func(t *thread, data []value) value) member {
		return object.Func(name+"(data)", doc, func(t *thread, a args) value {
			data := t.Collect(a[0])
			if len(data) < least {
				panic(invalid.Errorf("%s requires at least %s", name, []string{"one data point", "two data points"}[least-1]))
			}
			return compute(t, data)
		})
	}
	middle := func(below int) func(*thread, []value) value {
		return func(t *thread, data []value) value {
			return builtins.Sort(t, data, object.None, false)[(len(data)-below)/2]
		}
	}
	m := object.NewModule("statistics", "Averages and spreads.", invalid,
		measure("mean", "Returns the arithmetic mean.", 1, mean),
		measure("fmean", "Returns the arithmetic mean as a float.", 1, func(t *thread, data []value) value {
			return object.Float(exactSum(t, floats(t, tuple(data))) / float64(len(data)))
		}),
		measure("geometric_mean", "Returns the geometric mean.", 1, func(t *thread, data []value) value {
			logs := make([]float64, len(data))
			for i, x := range data {
				logs[i] = logOf(t, x, libm.Log)
			}
			return object.Float(libm.Exp(exactSum(t, logs) / float64(len(data))))
		}),
		measure("median", "Returns the middle value, or the mean of the two in the middle.", 1, func(t *thread, data []value) value {
			if low := middle(1)(t, data); len(data)%2 == 0 {
				return t.Binary(object.TrueDiv, t.Binary(object.Add, low, data[len(data)/2]), object.Int(2))
			}
			return data[len(data)/2]
		}),
		measure("median_low", "Returns the middle value, or the lower of two.", 1, middle(1)),
		measure("median_high", "Returns the middle value, or the higher of two.", 1, middle(0)),
		measure("mode", "Returns the most common value.", 1, func(t *thread, data []value) value {
			counts := object.NewDict()
			tally(object.Add)(t, nil, counts, args{tuple(data)})
			return mostCommon(t, counts)[0].(tuple)[0]
		}),
	)
	for lost, kind := range []struct{ prefix, of string }{{"p", "a whole population"}, {"", "a sample"}} {
		m.Define(
			measure(kind.prefix+"variance", "Returns the variance of "+kind.of+".", 1+lost, func(t *thread, data []value) value {
				return ratioAs(variance(t, data, lost), data)
			}),
			measure(kind.prefix+"stdev", "Returns the standard deviation of "+kind.of+".", 1+lost, func(t *thread, data []value) value {
				return squareRoot(new(big.Float).SetPrec(rootBits).SetRat(variance(t, data, lost)))
			}),
		)
	}
	return m
}

// moments returns the exact sums of the data and of their squares.
func moments(t *thread, data []value) (sum, squares *big.Rat) {
	s, q := new(big.Float).SetPrec(2*exactBits), new(big.Float).SetPrec(2*exactBits)
	for _, item := range data {
		t.Poll()
		x := new(big.Float).SetPrec(2 * exactBits)
		if n := t.TryIndex(item); n != nil {
			x.SetInt(object.BigOf(n))
		} else if f := t.Float(item); isFinite(f) {
			x.SetFloat64(f)
		} else {
			panic(object.ValueError.Errorf("the data hold an infinity or a NaN"))
		}
		s.Add(s, x)
		q.Add(q, x.Mul(x, x))
	}
	sum, _ = s.Rat(nil)
	squares, _ = q.Rat(nil)
	return sum, squares
}

func mean(t *thread, data []value) value {
	sum, _ := moments(t, data)
	return ratioAs(sum.Quo(sum, big.NewRat(int64(len(data)), 1)), data)
}

// variance divides by the number of data less the lost degrees of freedom.
func variance(t *thread, data []value, lost int) *big.Rat {
	sum, squares := moments(t, data)
	squares.Sub(squares, sum.Quo(sum.Mul(sum, sum), big.NewRat(int64(len(data)), 1)))
	return squares.Quo(squares, big.NewRat(int64(len(data)-lost), 1))
}

// ratioAs returns an int if the ratio and all the data are whole, and otherwise a float.
func ratioAs(ratio *big.Rat, data []value) value {
	whole := ratio.IsInt()
	for _, item := range data {
		whole = whole && object.BigOf(item) != nil
	}
	if whole {
		return object.NewBig(ratio.Num())
	}
	x, _ := ratio.Float64()
	return object.Float(x)
}
