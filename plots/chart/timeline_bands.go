package chart

import "slices"

// band is a strip as it is drawn: a row, or a group of rows that are summed.
type band struct {
	Row
	top     float64
	weights []float32 // by column, then category
}

// blurred is how often thin rows may change colour, for each pixel, and still be read.
const blurred = 0.15

// summedWidth is the pixels over which a sum of rows is averaged, so that it is no blur itself.
const summedWidth = 12

// bands weighs the rows in so many columns. If the thin ones would be a blur, it
// sums each group of them, in fewer columns.
func (t *Timeline) bands(columns int) (bands []band, summed bool) {
	if bands = t.weighRows(columns); t.To-t.From <= 2*int64(columns) || t.changeRate(bands) <= blurred {
		return bands, false
	}
	return sumGroups(t.weighRows(columns/summedWidth + 1)), true
}

func (t *Timeline) weighRows(columns int) (bands []band) {
	total, y := make([]float32, columns*len(t.Categories)), 0.0
	for _, row := range t.Rows {
		b := band{row, y + row.Gap, t.weigh(&row, columns)}
		accumulate(total, b.weights)
		if y = b.top + row.Height; row.Sum {
			b.weights = total
		}
		bands = append(bands, b)
	}
	return bands
}

func sumGroups(bands []band) (groups []band) {
	for _, b := range bands {
		if b.Height >= stackedHeight || b.Gap > 0 || len(groups) == 0 {
			if b.Height < stackedHeight {
				b.Label, b.Spans, b.Tenants = "", nil, nil
			}
			groups = append(groups, b)
			continue
		}
		group := &groups[len(groups)-1]
		group.Height, group.Full = group.Height+b.Height, group.Full+b.Full
		accumulate(group.weights, b.weights)
	}
	return groups
}

func accumulate(sum, weights []float32) {
	for i, w := range weights {
		sum[i] += w
	}
}

// weigh gives each category's mean weight in each column.
func (t *Timeline) weigh(row *Row, columns int) []float32 {
	kinds, perCycle := len(t.Categories), float64(columns)/float64(t.To-t.From)
	weights := make([]float32, columns*kinds)
	add := func(start, end int64, category int, weight float64) {
		from, to := float64(float64(max(start, t.From)-t.From)*perCycle), float64(float64(min(end, t.To)-t.From)*perCycle)
		for column := int(from); float64(column) < to && column < columns && from < to; column++ {
			weights[column*kinds+category] += float32(weight * (min(to, float64(column+1)) - max(from, float64(column))))
		}
	}
	for _, s := range row.Spans {
		add(s.Start, s.Start+s.Cycles, int(s.Category), float64(s.Weight))
	}
	for i, share := range row.Bins {
		if start := t.From + int64(i/kinds)*t.BinWidth; share > 0 {
			add(max(start, t.DetailTo), min(start+t.BinWidth, t.End), i%kinds, float64(share)/255)
		}
	}
	return weights
}

// heaviest is the category with the most weight in a column.
func heaviest(weights []float32) int { return slices.Index(weights, slices.Max(weights)) }

// changeRate is the share of the thin rows' filled columns that differ in colour from the one before.
func (t *Timeline) changeRate(bands []band) float64 {
	changes, filled := 0, 1
	for _, b := range bands {
		previous := 0
		for column := range slices.Chunk(b.weights, len(t.Categories)) {
			if category := heaviest(column); b.Height < stackedHeight && column[category] > 0 {
				if filled++; category != previous {
					changes++
				}
				previous = category
			}
		}
	}
	return float64(changes) / float64(filled)
}
