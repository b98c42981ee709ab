package plots

import (
	"context"
	"errors"
	"fmt"

	"warplab/engine/profile"
	"warplab/plots/format"
	"warplab/plots/metrics"
	"warplab/plots/page"
	"warplab/plots/perfetto"
	"warplab/plots/timeline"
)

var errUntimed = errors.New("this run was not timed, so it has no cycles to draw: run it with timing=True")

// IssueTimeline shows each warp's cycles. The zero Window is all of SM 0.
func IssueTimeline(ctx context.Context, run *profile.Run, window profile.Window) (*Display, error) {
	return traced(ctx, run, window, func(v timeline.View) page.Stack { return page.Stack{v.Issue()} })
}

// ResidencyTimeline shows the blocks on an SM and what they hold.
func ResidencyTimeline(ctx context.Context, run *profile.Run, window profile.Window) (*Display, error) {
	return traced(ctx, run, window, func(v timeline.View) page.Stack { return page.Stack{v.Residency()} })
}

// BankTimeline shows the passes of shared accesses.
func BankTimeline(ctx context.Context, run *profile.Run, window profile.Window) (*Display, error) {
	return traced(ctx, run, window, bankBlocks)
}

// Timelines shows all three on one axis.
func Timelines(ctx context.Context, run *profile.Run, window profile.Window) (*Display, error) {
	return traced(ctx, run, window, func(v timeline.View) page.Stack { return allTimelines(v)[1:] })
}

// Perfetto exports a window as a JSON trace that ui.perfetto.dev opens.
func Perfetto(ctx context.Context, run *profile.Run, window profile.Window) ([]byte, error) {
	trace, err := traceOf(ctx, run, window)
	if err != nil {
		return nil, err
	}
	return perfetto.Export(run, trace)
}

func traced(ctx context.Context, run *profile.Run, window profile.Window, figures func(timeline.View) page.Stack) (*Display, error) {
	trace, err := traceOf(ctx, run, window)
	if err != nil {
		return nil, err
	}
	return scalable(run.Program.Name, func(budget float64) page.Stack {
		view, head := timeline.View{Run: run, Trace: trace, Budget: budget}, heading(run)
		head.Detail += ". " + view.Scope()
		return append(page.Stack{head}, figures(view)...)
	}), nil
}

// traceOf checks a window, and runs the launch again unless the run's own trace is that window.
func traceOf(ctx context.Context, run *profile.Run, window profile.Window) (*profile.Trace, error) {
	switch {
	case !run.Timed || run.Trace == nil:
		return nil, errUntimed
	case window.SM < 0 || window.SM >= max(len(run.SMs), 1):
		return nil, fmt.Errorf("SM %d ran no block: this launch used SMs 0 to %d", window.SM, len(run.SMs)-1)
	case window.From < 0 || window.To != 0 && window.To <= window.From:
		return nil, fmt.Errorf("cycles=(%d, %d) is not a window: give a start from 0 and a later end", window.From, window.To)
	case window.From > 0 && window.From >= run.Cycles:
		return nil, fmt.Errorf("the window starts at cycle %s, but the run ends at %s", format.Count(window.From), format.Count(run.Cycles))
	}
	if window.To >= run.Cycles {
		window.To = 0
	}
	if window == (profile.Window{}) {
		return run.Trace, nil
	}
	return run.Retrace(ctx, window)
}

func allTimelines(v timeline.View) page.Stack {
	blocks := page.Stack{page.Remark("The timelines zoom together. They show " + v.Scope()), v.Issue(), v.Residency()}
	return append(blocks, bankBlocks(v)...)
}

func bankBlocks(v timeline.View) page.Stack {
	blocks := page.Stack{v.Banks()}
	if access, pc := v.Worst(); access != nil {
		figure := bankFigure(v.Run.GPU, access, 130)
		figure.Title, figure.Help = "The worst conflict recorded", metrics.Quote(metrics.LineOf(v.Run.Program, pc))
		figure.Legend, figure.Data = nil, nil
		blocks = append(blocks, figure)
	}
	return blocks
}
