// Package advice reads a run and says what limits it and what to try.
package advice

import (
	"warplab/engine/ir"
	"warplab/engine/profile"
)

// Item is one piece of advice.
type Item struct {
	Kind     string
	Title    string
	Evidence string
	Fix      string
	Line     ir.Line // Number is 0 if no line is to blame
	Share    float64 // an estimate of the share of the run's time at stake
}

func (it Item) String() string { return it.Title + ". " + it.Evidence + " " + it.Fix }

// For ranks the advice for a run, the most promising first.
func For(*profile.Run) []Item { return nil }

// Verdict is one sentence on what limits the run.
func Verdict(*profile.Run) string { return "" }
