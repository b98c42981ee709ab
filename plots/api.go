// Package plots turns runs, accesses and users' own numbers into displays.
package plots

import (
	"context"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/plots/advice"
)

// Display is something to show or save.
type Display struct{ title string }

// Bundle gives the forms for a notebook, keyed by MIME type.
func (d *Display) Bundle() map[string]string { return map[string]string{"text/plain": d.Text()} }

// Text is the form for terminals and screen readers. It draws nothing, so it is cheap.
func (d *Display) Text() string { return d.title }

// HTML is a page that needs no other file.
func (d *Display) HTML() []byte { return nil }

// SVG is a picture.
func (d *Display) SVG() []byte { return nil }

// PNG is a picture at twice the screen's resolution.
func (d *Display) PNG() []byte { return nil }

// File gives the form that the name's extension asks for: .html, .svg, .png or .txt.
func (d *Display) File(name string) ([]byte, error) { return []byte(name), nil }

// Report explains a run.
func Report(*profile.Run) *Display { return &Display{"report"} }

// Source shows a run's counters beside its source.
func Source(*profile.Run) *Display { return &Display{} }

// Stalls shows where a run's warps spent their cycles.
func Stalls(*profile.Run) (*Display, error) { return &Display{}, nil }

// Roofline sets a run against the GPU's peak rates.
func Roofline(*profile.Run) (*Display, error) { return &Display{}, nil }

// Advice ranks what to try.
func Advice(run *profile.Run) []advice.Item { return advice.For(run) }

// AdviceList shows the verdict and the advice.
func AdviceList(*profile.Run) *Display { return &Display{} }

// Finding shows one finding. A report's text contains this display's text.
func Finding(profile.Finding) *Display { return &Display{} }

// IssueTimeline shows each warp's cycles. The zero Window is all of SM 0.
func IssueTimeline(context.Context, *profile.Run, profile.Window) (*Display, error) {
	return &Display{}, nil
}

// ResidencyTimeline shows the blocks on an SM and what they hold.
func ResidencyTimeline(context.Context, *profile.Run, profile.Window) (*Display, error) {
	return &Display{}, nil
}

// BankTimeline shows the passes of shared accesses.
func BankTimeline(context.Context, *profile.Run, profile.Window) (*Display, error) {
	return &Display{}, nil
}

// Timelines shows all three on one axis.
func Timelines(context.Context, *profile.Run, profile.Window) (*Display, error) {
	return &Display{}, nil
}

// Perfetto exports a window as a JSON trace that ui.perfetto.dev opens.
func Perfetto(context.Context, *profile.Run, profile.Window) ([]byte, error) { return nil, nil }

// GPU shows a GPU's table.
func GPU(*arch.GPU) *Display { return &Display{} }

// SharedAccess draws lanes onto banks.
func SharedAccess(*arch.GPU, *arch.Access) *Display { return &Display{} }

// GlobalAccess draws the sectors fetched and used.
func GlobalAccess(*arch.GPU, *arch.Access) *Display { return &Display{} }

// Occupancy draws the three curves through one launch shape.
func Occupancy(gpu *arch.GPU, threads, registers, shared int) *Display { return &Display{} }

// Kernel lists a compiled kernel beside its source.
func Kernel(*arch.GPU, *ir.Program) *Display { return &Display{} }

// NamedRun is one side of a comparison.
type NamedRun struct {
	Name string
	Run  *profile.Run
}

// Compare sets two to eight runs side by side. The first is the baseline.
func Compare([]NamedRun) (*Display, error) { return &Display{}, nil }

// Sweep is a table of results. Its first Params columns are the parameters.
// A cell is nil, a bool, an int64, a float64 or a string.
type Sweep struct {
	Columns []string
	Params  int
	Rows    [][]any
}

// Display shows the table under a chart of the first numeric result.
func (s *Sweep) Display() *Display { return &Display{} }

// Table shows the table alone.
func (s *Sweep) Table() *Display { return &Display{} }

// Line draws column y against parameter x, a line for each setting of the other parameters. "" picks the first.
func (s *Sweep) Line(x, y string, labels Labels) (*Display, error) { return &Display{}, nil }

// Heatmap draws a column over two parameters. "" picks the first numeric result.
func (s *Sweep) Heatmap(value string, labels Labels) (*Display, error) { return &Display{}, nil }

// CSV is the table, with text that stays text in a spreadsheet.
func (s *Sweep) CSV() []byte { return nil }

// Labels names a chart and its axes.
type Labels struct {
	Title, X, Y string
	LogX, LogY  bool
}

// Series is one line, or one set of bars. A NaN leaves a gap.
type Series struct {
	Name string
	X    []float64 // of a line; nil counts from 0
	Y    []float64
}

// Line draws users' own numbers as lines.
func Line(series []Series, labels Labels) (*Display, error) { return &Display{}, nil }

// Bar draws users' own numbers as bars, a group for each category.
func Bar(categories []string, series []Series, labels Labels) (*Display, error) {
	return &Display{}, nil
}
