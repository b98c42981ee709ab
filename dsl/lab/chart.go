package lab

import (
	"math"
	"slices"
	"strconv"

	"warplab/dsl/cell"
	"warplab/dsl/object"
	"warplab/plots"
)

// pictured is a value that can draw itself.
type pictured interface {
	object.Value
	picture(*object.Thread) *plots.Display
}

type chart struct{ display *plots.Display }

var chartType = object.NewType("Chart", "A chart or a table. Display it, print it for its text form, or save it.")

func init() { chartType.Define(saveMethod()) }

func saveMethod() *object.Builtin {
	return object.Method("save(path)", "Writes what this displays to a file that ends in .html, .svg, .png or .txt.",
		func(t *object.Thread, p pictured, a object.Args) object.Value {
			path := t.Text(a[0])
			data, err := p.picture(t).File(path)
			t.Check(object.ValueError, err)
			t.WriteFile(path, data)
			return nil
		})
}

func newChart(t *object.Thread, d *plots.Display, err error) *chart {
	t.Check(object.ValueError, err)
	return &chart{d}
}

func (*chart) Type() *object.Type                      { return chartType }
func (c *chart) picture(*object.Thread) *plots.Display { return c.display }
func (c *chart) Repr(*object.Thread) string            { return c.display.Text() }
func (c *chart) Display(*object.Thread) cell.Bundle    { return c.display.Bundle() }

var compareFunc = object.Func("compare(*runs, **named_runs)", `Sets runs side by side: a table of differences, and timelines on one scale.

    compare(naive=a, padded=b)

The first run is the baseline. A dict from names to runs works too.`,
	func(t *object.Thread, a object.Args) object.Value {
		var runs []plots.NamedRun
		add := func(name string, v object.Value) {
			r, ok := v.(*runValue)
			if !ok {
				panic(object.TypeError.Errorf("compare() takes the Runs that launches return, not %s", object.TypeName(v)))
			}
			if name == "" {
				name = strconv.Itoa(len(runs)+1) + ": " + r.Program.Name
			}
			runs = append(runs, plots.NamedRun{Name: name, Run: r.traced(t)})
		}
		for _, v := range append(slices.Clone(a[0].(object.Tuple)), a[1]) {
			named, ok := v.(*object.Dict)
			if !ok {
				add("", v)
				continue
			}
			for name, r := range named.All() {
				add(t.Str(name), r)
			}
		}
		d, err := plots.Compare(runs)
		return newChart(t, d, err)
	})

const labelParameters = "*, title=None, xlabel=None, ylabel=None, logx=False, logy=False"

// readLabels reads the arguments for labelParameters.
func readLabels(t *object.Thread, a object.Args) plots.Labels {
	return plots.Labels{Title: optionalText(t, a[0]), X: optionalText(t, a[1]), Y: optionalText(t, a[2]), LogX: t.Truth(a[3]), LogY: t.Truth(a[4])}
}

var lineChartFunc = object.Func("line_chart(x, y=None, "+labelParameters+")", `Draws your own numbers as lines.

    line_chart(sizes, cycles, xlabel="n", ylabel="cycles")
    line_chart(sizes, {"naive": slow, "tiled": fast}, logy=True)

Without x, the points count from 0. None leaves a gap.`,
	func(t *object.Thread, a object.Args) object.Value {
		xs, ys := a[0], a[1]
		if !object.Given(ys) {
			xs, ys = splitMapping(t, xs)
		}
		series := readSeries(t, ys)
		if xs != nil {
			x := readNumbers(t, xs)
			for i := range series {
				series[i].X = x
			}
		}
		d, err := plots.Line(series, readLabels(t, a[2:]))
		return newChart(t, d, err)
	})

var barChartFunc = object.Func("bar_chart(labels, values=None, "+labelParameters+")", `Draws your own numbers as bars.

    bar_chart({"naive": a.cycles, "tiled": b.cycles})
    bar_chart(["g80", "h100"], {"naive": slow, "tiled": fast})`,
	func(t *object.Thread, a object.Args) object.Value {
		labels, values := a[0], a[1]
		if !object.Given(values) {
			if labels, values = splitMapping(t, labels); labels == nil {
				panic(object.TypeError.Errorf("bar_chart() takes labels and values, or one dict from labels to numbers"))
			}
		}
		var categories []string
		for label := range t.Each(labels) {
			categories = append(categories, t.Str(label))
			t.CheckItems(len(categories))
		}
		d, err := plots.Bar(categories, readSeries(t, values), readLabels(t, a[2:]))
		return newChart(t, d, err)
	})

// splitMapping gives the keys and values of a dict of numbers, or else nil and v.
func splitMapping(t *object.Thread, v object.Value) (keys, values object.Value) {
	d, ok := object.Unwrap(v).(*object.Dict)
	if !ok {
		return nil, v
	}
	var ks, vs object.Tuple
	for key, value := range d.All() {
		if t.TryIndex(value) == nil && t.TryIterate(value) != nil {
			return nil, v
		}
		ks, vs = append(ks, key), append(vs, value)
	}
	return ks, vs
}

func readSeries(t *object.Thread, v object.Value) (series []plots.Series) {
	named, ok := object.Unwrap(v).(*object.Dict)
	if !ok {
		return []plots.Series{{Y: readNumbers(t, v)}}
	}
	for name, values := range named.All() {
		series = append(series, plots.Series{Name: t.Str(name), Y: readNumbers(t, values)})
	}
	return series
}

func readNumbers(t *object.Thread, v object.Value) []float64 {
	items := t.Collect(v)
	numbers := make([]float64, len(items))
	for i, item := range items {
		if numbers[i] = math.NaN(); item != object.None {
			numbers[i] = t.Float(item)
		}
	}
	return numbers
}
