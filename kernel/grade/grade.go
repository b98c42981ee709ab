package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"warplab/kernel/atomicfile"
)

// Caps bound what a submission may use.
type Caps struct {
	Timeout       time.Duration // processor time for one cell
	Memory        int64         // bytes for the process
	Work          int64         // simulated work in one launch
	AllowCompiler bool
}

// DefaultCaps leave a wide margin for the course's assignments.
func DefaultCaps() Caps { return Caps{Timeout: 10 * time.Second, Memory: 512 << 20, Work: 10_000_000} }

// Grader marks submissions to one assignment.
type Grader struct {
	Assignment *Assignment
	Caps       Caps
	// Worker makes the command for a process that calls Work.
	Worker func() *exec.Cmd
	// Jobs is how many submissions run at once.
	Jobs int
	// Given lists files to put into each submission's folder.
	Given []string
	// Graded, if set, is told of each result, from any goroutine.
	Graded func(Result)
}

// Verify grades the instructor's own notebook. Unless that earns every point, the
// class would lose marks to a broken test or to too low a cap.
func (g *Grader) Verify(ctx context.Context) error {
	rows := g.Assignment.merge(g.Assignment.source)
	for _, hidden := range []bool{false, true} {
		if p := planPass(rows, hidden); len(p.steps) > 0 {
			if err := g.runPass(ctx, p, g.Assignment.dir()); err != nil {
				return err
			}
		}
	}
	for _, m := range tally("", rows).Marks {
		if m.Score < m.Points && m.Reason != ByHand || m.Detail != "" {
			return fmt.Errorf("%s does not pass its own test %q, with %v of %v points: %s\n%s",
				filepath.Base(g.Assignment.path), m.ID, m.Score, m.Points, phrases[m.Reason], firstFailure(rows, m))
		}
	}
	return nil
}

// firstFailure prefers an error in a cell before the test, which is the likelier cause.
func firstFailure(rows []*row, m Mark) string {
	for _, r := range rows {
		if r.part != nil && r.part.id == m.ID {
			break
		}
		for _, o := range []outcome{r.answer, r.check} {
			if o.Failure != nil {
				return traceback(o.Failure) + "\n" + m.Detail
			}
		}
	}
	return m.Detail
}

// Grade marks every submission in a folder, and writes grades.csv, grades.json and
// feedback/STUDENT.html into out.
func (g *Grader) Grade(ctx context.Context, submissions, out string) ([]Result, error) {
	all, err := listSubmissions(submissions, g.Assignment.path, out)
	if err != nil {
		return nil, err
	}
	if isSameFile(submissions, out) {
		return nil, errors.New("the marks need a folder other than that of the submissions")
	}
	if err := g.Verify(ctx); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(out, "feedback"), 0o777); err != nil {
		return nil, err
	}
	results := make([]Result, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(g.Jobs, 1))
	for i, s := range all {
		group.Go(func() (err error) {
			results[i], err = g.gradeAndReply(ctx, s, filepath.Join(out, "feedback"))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, g.writeTables(results, out)
}

func (g *Grader) gradeAndReply(ctx context.Context, s submission, feedbackDir string) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	result, rows, err := g.gradeOne(ctx, s)
	if err != nil {
		return result, fmt.Errorf("%s: %w", s.student, err)
	}
	page, err := g.Assignment.feedback(result, rows)
	if err != nil {
		return result, err
	}
	if g.Graded != nil {
		g.Graded(result)
	}
	return result, atomicfile.Write(filepath.Join(feedbackDir, feedbackName(s.student)), page, 0o666)
}

func (g *Grader) gradeOne(ctx context.Context, s submission) (Result, []*row, error) {
	h, err := s.open(filepath.Base(g.Assignment.path))
	if errors.As(err, new(emptyError)) {
		return g.Assignment.notRun(s.student, Empty, err.Error()), nil, nil
	} else if err != nil {
		return g.Assignment.notRun(s.student, Unreadable, err.Error()), nil, nil
	}
	rows := g.Assignment.merge(h.Notebook)
	for _, hidden := range []bool{false, true} {
		if p := planPass(rows, hidden); len(p.steps) > 0 {
			if err := g.runInScratch(ctx, p, h); err != nil {
				return Result{}, nil, err
			}
		}
	}
	return tally(s.student, rows), rows, nil
}

func (g *Grader) runInScratch(ctx context.Context, p plan, h handIn) error {
	scratch, err := os.MkdirTemp("", "warplab-grade-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	for _, file := range g.Given {
		if err := copyFile(file, filepath.Join(scratch, filepath.Base(file))); err != nil {
			return err
		}
	}
	h.copyFiles(scratch)
	return g.runPass(ctx, p, scratch)
}
