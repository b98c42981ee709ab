package plots

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"warplab/plots/chart"
)

func TestCSVKeepsTextAsTextAndNumbersWhole(t *testing.T) {
	s := &Sweep{Columns: []string{"=name", "n"}, Params: 1, Rows: [][]any{
		{"=1+1", int64(-5)}, {" @SUM(A1)", 0.1234567890123}, {"-2+3", nil}, {"a,\"b\"\n转置", true}, {"\tx", int64(1) << 60},
	}}
	got, err := csv.NewReader(bytes.NewReader(s.CSV())).ReadAll()
	want := [][]string{
		{"'=name", "n"}, {"'=1+1", "-5"}, {"' @SUM(A1)", "0.1234567890123"}, {"'-2+3", ""}, {"a,\"b\"\n转置", "True"}, {"'\tx", "1152921504606846976"},
	}
	if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, %v", got, err)
	}
}

func grid(columns, rows int) *Sweep {
	s := &Sweep{Columns: []string{"pad", "stride", "note", "cycles"}, Params: 2}
	for pad := range rows {
		for stride := range columns {
			s.Rows = append(s.Rows, []any{int64(pad), int64(stride), "text", int64(100*pad + stride)})
		}
	}
	return s
}

func TestSweepPicksItsChart(t *testing.T) {
	words := &Sweep{Columns: []string{"gpu", "cycles"}, Params: 1, Rows: [][]any{{"g80", int64(9)}, {"h100", int64(2)}}}
	for want, s := range map[string]*Sweep{
		"A line chart of cycles, from 0 to 207": grid(8, 3),
		"A heat map of cycles, from 0 to 507":   grid(8, 6),
		"A bar chart of cycles, from 2 to 9":    words,
		"pad  stride  note  cycles":             grid(0, 0),
	} {
		if got := s.Display().Text(); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestBadChartsAreRefusedWithTheCause(t *testing.T) {
	failure := func(_ *Display, err error) error { return err }
	ys := func(values ...float64) []Series { return []Series{{Y: values}} }
	for want, err := range map[string]error{
		"no values":                  failure(Line(nil, Labels{})),
		"x has 1 value but y has 2":  failure(Line([]Series{{X: []float64{1}, Y: []float64{1, 2}}}, Labels{})),
		"above 0, not -1":            failure(Line(ys(-1), Labels{LogY: true})),
		"cannot draw 1e+308":         failure(Line(ys(1e308, -1e308), Labels{})),
		"at most 100,000 values":     failure(Line(ys(make([]float64, maxPoints+1)...), Labels{})),
		"2 values for 1 label":       failure(Bar([]string{"a"}, ys(1, 2), Labels{})),
		`"strid"; it has pad and st`: failure(grid(2, 2).Line("strid", "", Labels{})),
		`"note"; it has cycles`:      failure(grid(2, 2).Heatmap("note", Labels{})),
		"from 2 to 8 runs":           failure(Compare(nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAwkwardNumbersStillDraw(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, values := range [][]float64{{0}, {nan}, {1, nan, inf, 2}, {5, 5}, {-3, -3}, {1e150, -1e150}, {1e-150, 2e-150}, {1 << 53, 1<<53 + 2}} {
		line, lineErr := Line([]Series{{Y: values}}, Labels{})
		bar, barErr := Bar(make([]string, len(values)), []Series{{Y: values}}, Labels{})
		if lineErr != nil || barErr != nil {
			t.Fatal(values, lineErr, barErr)
		}
		for _, d := range []*Display{line, bar} {
			if svg := string(d.SVG()); strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") || d.Bundle()["image/png"] == "" {
				t.Errorf("%v gave %s", values, svg)
			}
		}
	}
}

func TestTheLongestLineFitsADisplayAndKeepsItsPeaks(t *testing.T) {
	random, line := rand.New(rand.NewPCG(1, 2)), Series{}
	for range maxPoints {
		line.X, line.Y = append(line.X, -1e-20*random.Float64()), append(line.Y, -1e-20*random.Float64())
	}
	figure, err := lineFigure([]Series{line}, Labels{})
	if err != nil {
		t.Fatal(err)
	}
	drawn := figure.Chart.(*chart.Lines).Series[0].Y
	if slices.Min(drawn) != slices.Min(line.Y) || slices.Max(drawn) != slices.Max(line.Y) || figure.Scope == "" {
		t.Errorf("drew %g to %g, with the note %q", slices.Min(drawn), slices.Max(drawn), figure.Scope)
	}
	if bundle, err := json.Marshal(fixed("line", figure).Bundle()); err != nil || len(bundle) > 1_500_000 {
		t.Errorf("%d bytes, %v", len(bundle), err)
	}
}
