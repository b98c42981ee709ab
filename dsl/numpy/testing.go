package numpy

import (
	"fmt"
	"math"
	"slices"
	"strings"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func testingModule() *object.Module {
	equal := func(name string) object.Member {
		return object.Func(name+"(actual, desired, err_msg='')", "Raises AssertionError unless the two are equal. NaN equals NaN.", func(t *thread, a args) value {
			if name == "assert_equal" && (!isOperand(a[0]) || !isOperand(a[1])) {
				if !t.Equal(a[0], a[1]) {
					panic(object.AssertionError.Errorf("\nItems are not equal:\n ACTUAL: %s\n DESIRED: %s", t.Repr(a[0]), t.Repr(a[1])))
				}
				return nil
			}
			return comparison{header: "Arrays are not equal", note: a[2], equalNaN: true}.assert(t, a, func(x, y value) value {
				return calc(t, nd.Equal, x, y)
			})
		})
	}
	almost := func(name, decimal string) object.Member {
		return object.Func(name+"(actual, desired, decimal="+decimal+", err_msg='')", "Raises AssertionError unless the two agree to so many decimals.",
			func(t *thread, a args) value {
				n := t.Int(a[2])
				c := comparison{header: fmt.Sprintf("Arrays are not almost equal to %d decimals", n), note: a[3], equalNaN: true, precision: n}
				return c.assert(t, a, func(x, y value) value {
					near := calc(t, nd.Less, distance(t, x, y), object.Float(1.5*math.Pow10(-n)))
					return calc(t, nd.LogicalOr, near, calc(t, nd.Equal, x, y))
				})
			})
	}
	return newModule("numpy.testing", "Assertions that say where arrays differ.",
		equal("assert_array_equal"), equal("assert_equal"), almost("assert_array_almost_equal", "6"), almost("assert_almost_equal", "7"),
		object.Func("assert_allclose(actual, desired, rtol=1e-07, atol=0, equal_nan=True, err_msg='')",
			"Raises AssertionError unless abs(actual - desired) <= atol + rtol * abs(desired) everywhere.", func(t *thread, a args) value {
				header := fmt.Sprintf("Not equal to tolerance rtol=%s, atol=%s", t.Format(a[2], "g"), t.Format(a[3], "g"))
				return comparison{header: header, note: a[5], equalNaN: t.Truth(a[4])}.assert(t, a, func(x, y value) value {
					return isClose(t, x, y, a[2], a[3], false)
				})
			}),
		object.Func("assert_array_less(x, y, err_msg='')", "Raises AssertionError unless x < y everywhere.", func(t *thread, a args) value {
			return comparison{header: "Arrays are not strictly ordered `x < y`", note: a[2], equalNaN: true}.assert(t, a, func(x, y value) value {
				return calc(t, nd.Less, x, y)
			})
		}),
	)
}

// A comparison words the failure of an assertion about two arrays.
type comparison struct {
	header    string
	note      value
	equalNaN  bool
	precision int // of the arrays in the message; 0 for the usual
}

func (c comparison) assert(t *thread, a args, holds func(x, y value) value) value {
	x, y := Wrap(AsArray(t, a[0])), Wrap(AsArray(t, a[1]))
	if x.NDim() > 0 && y.NDim() > 0 && !slices.Equal(x.Shape, y.Shape) {
		panic(c.failure(t, x, y, fmt.Sprintf("(shapes %s, %s mismatch)", nd.FormatShape(x.Shape), nd.FormatShape(y.Shape))))
	}
	agree := orBothNaN(t, holds(x, y), x, y, c.equalNaN)
	if allTrue(t, agree) {
		return nil
	}
	if c.equalNaN && anyTrue(t, calc(t, nd.NotEqual, calc1(t, nd.IsNaN, x), calc1(t, nd.IsNaN, y))) {
		panic(c.failure(t, x, y, "nan location mismatch:"))
	}
	views := broadcast(t, x.Array, y.Array, AsArray(t, calc1(t, nd.LogicalNot, agree)))
	panic(c.failure(t, x, y, c.mismatches(t, views[0], views[1], flatNonzero(t, views[2]))))
}

func (c comparison) mismatches(t *thread, x, y, wrong *nd.Array) string {
	const mostListed = 5
	n := wrong.Size()
	lines := []string{fmt.Sprintf("Mismatched elements: %d / %d (%s%%)", n, x.Size(), t.Format(object.Float(100*float64(n)/float64(x.Size())), ".3g"))}
	switch {
	case x.NDim() == 0:
	case n == 1:
		lines = append(lines, "Mismatch at index:")
	case n <= mostListed:
		lines = append(lines, "Mismatch at indices:")
	default:
		lines = append(lines, "First 5 mismatches are at indices:")
	}
	for _, i := range ints(t, wrong)[:min(n, mostListed*x.NDim(), mostListed)] {
		index := object.NewList(indexTuple(int(i), x.Shape).(object.Tuple)...)
		lines = append(lines, fmt.Sprintf(" %s: %s (ACTUAL), %s (DESIRED)", t.Repr(index), t.Format(Item(x.At(int(i))), ""), t.Format(Item(y.At(int(i))), "")))
	}
	if nd.Promote(x.DType, y.DType) == nd.Bool {
		return strings.Join(lines, "\n")
	}
	actual, desired := Wrap(take(t, flat(t, x), 0, wrong)), Wrap(take(t, flat(t, y), 0, wrong))
	gaps := distance(t, actual, desired)
	greatest := func(v value) string {
		return printOptions(t).Body(reduction{}.fold(t, nd.Maximum, AsArray(t, v)), " ", 0, 0)
	}
	relative, nonzero := "inf", calc(t, nd.NotEqual, desired, object.Int(0))
	if anyTrue(t, nonzero) {
		relative = greatest(t.GetItem(ufuncCall{op: nd.Divide, quiet: true}.run(t, gaps, calc1(t, nd.Absolute, desired)), nonzero))
	}
	return strings.Join(append(lines, "Max absolute difference among violations: "+greatest(gaps),
		"Max relative difference among violations: "+relative), "\n")
}

// distance is abs(x - y), which does not wrap for unsigned integers.
func distance(t *thread, x, y value) value {
	return ufuncCall{op: nd.Subtract, quiet: true}.run(t, calc(t, nd.Maximum, x, y), calc(t, nd.Minimum, x, y))
}

func (c comparison) failure(t *thread, x, y *Array, details string) *object.Exception {
	options := printOptions(t)
	if options.Precision = min(c.precision, 100); c.precision <= 0 {
		options.Precision = 6
	}
	brief := func(z *Array) string {
		lines := strings.Split(options.Repr(z.Array), "\n")
		if len(lines) > 3 {
			return strings.Join(lines[:3], "\n") + "..."
		}
		return strings.Join(lines, "\n")
	}
	return object.AssertionError.Errorf("\n%s\n%s\n%s\n ACTUAL: %s\n DESIRED: %s", c.header, t.Str(c.note), details, brief(x), brief(y))
}
