package chart

import "slices"

// Thin drops points until about limit are left, and reports whether it had to.
// It never drops a peak.
func (c *Lines) Thin(limit int) (thinned bool) {
	points := 0
	for _, s := range c.Series {
		points += len(s.Y)
	}
	if points <= limit {
		return false
	}
	const mostKept = 5 // of a stretch
	stretch := (points*mostKept + limit - 1) / limit
	c.Series = slices.Clone(c.Series)
	for i, s := range c.Series {
		if len(s.Y) <= limit/(4*len(c.Series)) { // a short line beside a long one stays whole
			continue
		}
		thin := &c.Series[i]
		thin.X, thin.Y = nil, nil
		for from := 0; from < len(s.Y); from += stretch {
			for _, at := range s.extremes(from, min(from+stretch, len(s.Y))) {
				thin.X, thin.Y = append(thin.X, s.X[at]), append(thin.Y, s.Y[at])
			}
		}
	}
	return true
}

// extremes lists, in order, a stretch's outermost points on both axes and its first gap.
func (s *Series) extremes(from, to int) []int {
	var outermost, gap []int
	for i := from; i < to; i++ {
		switch {
		case !finite(s.X[i]) || !finite(s.Y[i]):
			if gap == nil {
				gap = []int{i}
			}
		case outermost == nil:
			outermost = []int{i, i, i, i}
		default:
			for axis, values := range [][]float64{s.X, s.Y} {
				if low, high := &outermost[2*axis], &outermost[2*axis+1]; values[i] < values[*low] {
					*low = i
				} else if values[i] > values[*high] {
					*high = i
				}
			}
		}
	}
	kept := slices.Concat(outermost, gap)
	slices.Sort(kept)
	return slices.Compact(kept)
}
