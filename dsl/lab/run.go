package lab

import (
	"context"
	"fmt"
	"math"

	"warplab/dsl/cell"
	"warplab/dsl/object"
	"warplab/engine/profile"
	"warplab/plots"
)

// runValue is the record of a launch.
type runValue struct {
	*profile.Run
	gpu *gpuValue
}

var runType = object.NewType("Run", `What one launch did. Display it for its report.

With timing=False, the figures that need a clock are None.`)

const windowDoc = "\n\nsm picks the SM, and cycles=(start, end) a part of the launch."

func init() {
	defineFigures(runType, runFigures())
	runType.Define(
		timelineMethod("issue_timeline", "Charts each warp's cycles: when it issued, and why it stalled.", plots.IssueTimeline),
		timelineMethod("residency_timeline", "Charts the blocks on an SM, and the warps, registers and shared memory that they hold.", plots.ResidencyTimeline),
		timelineMethod("bank_timeline", "Charts shared-memory accesses over time, split into their passes.", plots.BankTimeline),
		timelineMethod("timelines", "Charts issue, residency and banks on one axis.", plots.Timelines),
		chartMethod("report", "Returns the report that a run displays.", func(r *profile.Run) (*plots.Display, error) { return plots.Report(r), nil }),
		chartMethod("source", "Shows the source with the counters of each line.", func(r *profile.Run) (*plots.Display, error) { return plots.Source(r), nil }),
		chartMethod("stall_chart", "Charts where the warps spent their cycles.", plots.Stalls),
		chartMethod("roofline", "Charts the run against the GPU's peak arithmetic and memory rates.", plots.Roofline),
		object.Method("save_trace(path, sm=0, cycles=None)", "Writes a JSON trace that Perfetto opens."+windowDoc,
			func(t *object.Thread, r *runValue, a object.Args) object.Value {
				path := t.Text(a[0])
				data, err := plots.Perfetto(t.Ctx, r.traced(t), readWindow(t, a[1], a[2]))
				t.Check(object.ValueError, err)
				t.WriteFile(path, data)
				return nil
			}),
		saveMethod(),
	)
	defineFigures(findingType, findingFigures)
}

func timelineMethod(name, doc string, draw func(context.Context, *profile.Run, profile.Window) (*plots.Display, error)) *object.Builtin {
	return object.Method(name+"(sm=0, cycles=None)", doc+windowDoc, func(t *object.Thread, r *runValue, a object.Args) object.Value {
		d, err := draw(t.Ctx, r.traced(t), readWindow(t, a[0], a[1]))
		return newChart(t, d, err)
	})
}

func chartMethod(name, doc string, draw func(*profile.Run) (*plots.Display, error)) *object.Builtin {
	return object.Method(name+"()", doc, func(t *object.Thread, r *runValue, _ object.Args) object.Value {
		d, err := draw(r.traced(t))
		return newChart(t, d, err)
	})
}

func readWindow(t *object.Thread, sm, cycles object.Value) profile.Window {
	w := profile.Window{SM: size(t, "sm", sm, 0)}
	if !object.Given(cycles) {
		return w
	}
	var ends []object.Value
	if t.TryIterate(cycles) != nil {
		ends = t.Collect(cycles)
	}
	if len(ends) != 2 {
		panic(object.TypeError.Errorf("cycles must be a pair (start, end)"))
	}
	if object.Given(ends[0]) {
		w.From = int64(integerIn(t, "the start of cycles", ends[0], 0, math.MaxInt-1))
	}
	if object.Given(ends[1]) {
		if w.To = int64(integer(t, "the end of cycles", ends[1])); w.To <= w.From {
			panic(object.ValueError.Errorf("cycles must end after they start, and (%d, %d) does not", w.From, w.To))
		}
	}
	return w
}

// dropTrace frees the largest part of a run, which traced can make again.
func (r *runValue) dropTrace() {
	if r.Retrace != nil && !r.Partial {
		r.Trace = nil
	}
}

// traced gives the record with its trace.
func (r *runValue) traced(t *object.Thread) *profile.Run {
	if r.Timed && r.Trace == nil {
		trace, err := r.Retrace(t.Ctx, profile.Window{})
		Check(t, err, r.Program.Name)
		r.Trace = trace
	}
	return r.Run
}

// announce shows what the kernel printed and what the checker found.
func (r *runValue) announce(t *object.Thread, finished bool) {
	if r.Printed != "" {
		t.Print(r.Printed)
	}
	for _, f := range r.Findings {
		if s := sessionOf(t); s.finding == "" {
			s.finding = f.Kind
		}
		t.Out.Notice(plots.Finding(f).Bundle(), finished)
	}
}

func (*runValue) Type() *object.Type                        { return runType }
func (r *runValue) figures(t *object.Thread) *object.Dict   { return dictOf(t, r, runFigures()) }
func (r *runValue) picture(t *object.Thread) *plots.Display { return plots.Report(r.traced(t)) }
func (r *runValue) Display(t *object.Thread) cell.Bundle    { return r.picture(t).Bundle() }
func (r *runValue) Str(t *object.Thread) string             { return r.picture(t).Text() }

func (r *runValue) Repr(*object.Thread) string {
	cycles := ""
	if r.Timed {
		cycles = object.Count(int(r.Cycles), "cycle") + ", "
	}
	return fmt.Sprintf("<Run of %s on %s: %s%s>", r.Program.Name, r.GPU, cycles, object.Count(int(r.Total.Count[profile.Instructions]), "instruction"))
}

type finding struct{ profile.Finding }

var findingType = object.NewType("Finding", "A bug that the checker saw.")

var findingFigures = []figure[*finding]{
	textFigure("kind", `"race", "uninitialised" or "barrier".`, func(f *finding) string { return f.Kind }),
	{"lines", "The numbers of the source lines involved.", func(_ *object.Thread, f *finding) object.Value {
		list := object.NewList()
		for _, line := range f.Lines {
			list.Items = append(list.Items, object.Int(line.Number))
		}
		return list
	}},
	textFigure("message", "What happened, and how it is usually fixed.", func(f *finding) string { return f.Message }),
	intFigure("count", "How many cases were folded into this one.", func(f *finding) int64 { return f.Count }),
}

func (*finding) Type() *object.Type                      { return findingType }
func (f *finding) figures(t *object.Thread) *object.Dict { return dictOf(t, f, findingFigures) }
func (f *finding) Repr(t *object.Thread) string          { return recordRepr(t, f) }
func (f *finding) Str(*object.Thread) string             { return f.Message }
func (f *finding) Display(*object.Thread) cell.Bundle    { return plots.Finding(f.Finding).Bundle() }
