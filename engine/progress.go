package engine

import "time"

// progressMeter reports a launch's progress a few times a second, once it has
// taken long enough for anyone to wonder.
type progressMeter struct {
	report func(fraction float64)
	steps  int
	due    time.Time
}

func (m *progressMeter) update(s *simulation) {
	const delay, interval = 500 * time.Millisecond, 100 * time.Millisecond
	if m.steps++; m.report == nil || !s.heavy && m.steps%256 != 0 {
		return
	}
	switch now := time.Now(); {
	case m.due.IsZero():
		m.due = now.Add(delay)
	case now.After(m.due):
		m.due = now.Add(interval)
		// A launch that is near the limit on work is near its end too.
		m.report(min(max(float64(s.ended)/float64(s.blocks), float64(s.work)/float64(s.MaxWork)), 0.99))
	}
}
