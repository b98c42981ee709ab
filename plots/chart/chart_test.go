package chart

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAxisHoldsItsValuesWithFewTicks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		size, log := math.Pow10(random.IntN(200)-100), random.IntN(3) == 0
		values := []float64{size * random.NormFloat64(), size * random.NormFloat64()}
		if random.IntN(3) == 0 {
			values[1] = values[0] * (1 + math.Pow10(-random.IntN(18)))
		}
		if log {
			values = []float64{math.Abs(values[0]), math.Abs(values[1]) * math.Pow10(random.IntN(40))}
		}
		axis := Axis{Log: log}.fitted(random.IntN(2) == 0, 6, values)
		for _, v := range values {
			if share := axis.share(v); !(share > -0.01 && share < 1.01) {
				t.Fatalf("%+v does not hold %v", axis, values)
			}
		}
		if n := len(axis.ticks()); n < 2 || n > 10 {
			t.Fatalf("%+v has %d ticks for %v", axis, n, values)
		}
	}
}

// However many cycles a pixel covers, a colour's area is its share of the cycles.
func TestStackedRowKeepsProportions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, spans := range []int{5, 500, 50_000} {
		row, cycles, end := Row{Height: 101, Full: 1}, [2]int64{}, int64(0)
		for range spans {
			s := Span{Start: end, Cycles: 1 + random.Int64N(20), Weight: 1, Category: int32(random.IntN(4) / 3)}
			row.Spans, end = append(row.Spans, s), end+s.Cycles
			cycles[s.Category] += s.Cycles
		}
		timeline := &Timeline{To: end, End: end, DetailTo: end, Grain: 1, Rows: []Row{row}, Categories: []Category{{Color: Blue}, {Color: Orange}}}
		p := newTimelinePainter(timeline, 860)
		p.paint()
		for category, boxes := range p.boxes {
			area := 0.0
			for _, box := range boxes {
				area += box.W * box.H
			}
			if got, want := area/(100*p.plot.W), float64(cycles[category])/float64(end); math.Abs(got-want) > 0.002 {
				t.Errorf("%d spans: category %d covers %.4f, want %.4f", spans, category, got, want)
			}
			if len(boxes) > p.columns {
				t.Errorf("%d spans: %d boxes in %d columns", spans, len(boxes), p.columns)
			}
		}
	}
}
