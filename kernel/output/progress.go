package output

import (
	"fmt"
	"strings"
	"time"
)

const (
	progressDelay    = 300 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	barWidth         = 30
)

// Bar decides when a progress bar is worth drawing: never for a quick launch,
// and then a few times a second. The zero value is ready to use.
type Bar struct {
	due   time.Time
	shown bool
}

// Move returns the line to draw in place of the last one, if it is time to draw.
// The line is empty once the work is done.
func (b *Bar) Move(label string, fraction float64) (line string, draw bool) {
	if fraction >= 1 {
		return "", b.Hide()
	}
	now := time.Now()
	if b.due.IsZero() {
		b.due = now.Add(progressDelay)
	}
	if now.Before(b.due) {
		return "", false
	}
	b.due, b.shown = now.Add(progressInterval), true
	if !(fraction > 0) { // NaN too
		fraction = 0
	}
	done := int(fraction * barWidth)
	return fmt.Sprintf("%s [%s%s] %2d%%", label, strings.Repeat("#", done), strings.Repeat(".", barWidth-done), int(fraction*100)), true
}

// Hide resets the bar, and reports whether it was on screen.
func (b *Bar) Hide() bool {
	shown := b.shown
	*b = Bar{}
	return shown
}
