package notebook

import (
	"context"
	"fmt"
	"strings"

	"warplab/dsl/cell"
	"warplab/kernel"
	"warplab/kernel/output"
)

// Executor runs cells without a Jupyter client, and stores their outputs.
type Executor struct {
	output.Runner
	// Progress, if set, is told how a long launch is going.
	Progress func(label string, fraction float64)
	// Direct, if set, gets all output as it comes, uncut, and the cells keep none.
	Direct cell.Output
	// KeepGoing runs the remaining cells after one fails.
	KeepGoing bool

	count int
}

// CellError says which cell stopped a notebook.
type CellError struct {
	Number  int // from 1, counting every kind of cell
	Failure *cell.Error
}

func (e *CellError) Error() string { return fmt.Sprintf("cell %d failed: %v", e.Number, e.Failure) }

// Run runs the code cells in order, and returns the first failure as a *CellError.
// Cells after a failure lose their old outputs, which would pass for this run's.
// It honours nbclient's tags "raises-exception" and "skip-execution".
func (e *Executor) Run(ctx context.Context, n *Notebook) error {
	n.claim()
	var first error
	for i, c := range n.Cells {
		if c.Type != Code || c.HasTag("skip-execution") {
			continue
		}
		if first != nil && (!e.KeepGoing || ctx.Err() != nil) {
			c.Count, c.Outputs = 0, nil
			continue
		}
		failure := e.RunCell(ctx, c)
		if failure != nil && first == nil && (!c.HasTag("raises-exception") || ctx.Err() != nil) {
			first = &CellError{Number: i + 1, Failure: failure}
		}
	}
	return first
}

// RunCell runs one code cell, replaces its outputs, and returns its error, if any.
func (e *Executor) RunCell(ctx context.Context, c *Cell) *cell.Error {
	c.Count, c.Outputs = 0, nil
	if strings.TrimSpace(c.Source) == "" {
		return nil
	}
	e.count++
	c.Count = e.count
	request := cell.Request{Name: kernel.CellName(c.Count), Code: c.Source}
	if e.Direct != nil {
		result, failure := output.Execute(ctx, e.Evaluator, request, e.Direct)
		if result != nil {
			e.Direct.Display(result)
		}
		return failure
	}
	out := &recorder{cell: c, progress: e.Progress}
	result, failure := e.Runner.Run(ctx, request, out)
	switch {
	case failure != nil:
		traceback := make([]any, len(failure.Traceback))
		for i, line := range failure.Traceback {
			traceback[i] = line
		}
		out.add(Object{"output_type": "error", "ename": failure.Name, "evalue": failure.Value, "traceback": traceback})
	case result != nil:
		out.add(Object{"output_type": "execute_result", "execution_count": c.Count, "data": asObject(result), "metadata": Object{}})
	}
	return failure
}

// recorder is the output.Sink that fills a cell.
type recorder struct {
	cell     *Cell
	progress func(string, float64)
}

func (r *recorder) add(output Object) { r.cell.Outputs = append(r.cell.Outputs, output) }

// Write joins batches again, so that the file does not depend on timing.
func (r *recorder) Write(stream cell.Stream, text string) {
	if outputs := r.cell.Outputs; len(outputs) > 0 {
		if last := outputs[len(outputs)-1]; last["name"] == string(stream) {
			last["text"] = textOf(last["text"]) + text
			return
		}
	}
	r.add(Object{"output_type": "stream", "name": string(stream), "text": text})
}

func (r *recorder) Display(value cell.Bundle) {
	r.add(Object{"output_type": "display_data", "data": asObject(value), "metadata": Object{}})
}

func (r *recorder) Progress(label string, fraction float64) {
	if r.progress != nil {
		r.progress(label, fraction)
	}
}

func asObject(bundle cell.Bundle) Object {
	object := make(Object, len(bundle))
	for mime, content := range bundle {
		object[mime] = content
	}
	return object
}

func textOf(value any) string {
	text, _ := value.(string)
	return text
}
