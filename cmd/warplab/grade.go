package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"warplab/dsl/object"
	"warplab/kernel/grade"
	"warplab/kernel/limits"
)

type gradeOptions struct {
	grade.Grader
	output, student string
}

func gradeCommand() *cobra.Command {
	var (
		options = gradeOptions{Caps: grade.DefaultCaps()}
		worker  bool
	)
	command := &cobra.Command{
		Use:   "grade NOTEBOOK [SUBMISSIONS]",
		Short: "Grade a class's notebooks, or write the student version",
		Long: `Grade each notebook or student's folder in SUBMISSIONS against the tests in NOTEBOOK,
which is marked up as for nbgrader. The marks go to grades.csv and grades.json, with a
feedback page for each student.

NOTEBOOK must first pass its own tests. With no SUBMISSIONS, that is all that runs.`,
		Example: `  warplab grade transpose.ipynb --student handout/transpose.ipynb
  warplab grade transpose.ipynb submitted -o marks`,
		RunE: func(command *cobra.Command, args []string) error {
			if worker {
				signal.Ignore(os.Interrupt) // Ctrl-C in the terminal is meant for the parent
				return grade.Work(command.InOrStdin(), command.OutOrStdout())
			}
			if len(args) < 1 || len(args) > 2 {
				return errors.New("give the instructor's notebook and a folder of submissions, as in `warplab grade lab.ipynb submitted`")
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
			defer stop()
			err := options.run(ctx, args, command.OutOrStdout())
			if ctx.Err() != nil {
				return exitStatus(exitInterrupted)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVarP(&options.output, "output", "o", "grades", "the `folder` for the marks and the feedback")
	flags.StringVar(&options.student, "student", "", "write the student version to this `file`")
	flags.StringArrayVar(&options.Given, "give", nil, "put this `file` into each submission's folder")
	flags.IntVarP(&options.Jobs, "jobs", "j", runtime.GOMAXPROCS(0), "how many submissions run at once")
	flags.DurationVar(&options.Caps.Timeout, "timeout", options.Caps.Timeout, "the processor time for one cell")
	flags.Var((*sizeFlag)(&options.Caps.Memory), "memory", "the memory for one submission")
	flags.Int64Var(&options.Caps.Work, "work", options.Caps.Work, "the simulated work for one launch, in simple warp instructions")
	flags.BoolVar(&options.Caps.AllowCompiler, "allow-compiler", false, "let %%cuda cells run an outside compiler, which can read your files")
	flags.BoolVar(&worker, "worker", false, "run one submission for the parent process")
	flags.Lookup("worker").Hidden = true
	return command
}

func (o *gradeOptions) prepare(notebook string) error {
	switch {
	case o.Jobs < 1 || o.Caps.Work < 1:
		return errors.New("--jobs and --work must be at least 1")
	case o.Caps.Timeout <= 0 || o.Caps.Timeout > 24*time.Hour:
		return errors.New("--timeout must be more than 0s and at most 24h")
	case o.Caps.Memory < limits.MinMemory:
		return fmt.Errorf("--memory must be at least %s", limits.FormatSize(limits.MinMemory))
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	o.Worker = func() *exec.Cmd {
		worker := exec.Command(program, "grade", "--worker")
		worker.Env = append(os.Environ(), profileVariable+"=")
		return worker
	}
	o.Assignment, err = grade.Load(notebook)
	return err
}

func (o *gradeOptions) run(ctx context.Context, args []string, screen io.Writer) error {
	if err := o.prepare(args[0]); err != nil {
		return err
	}
	points, _ := o.Assignment.Points()
	if len(args) == 1 || o.student != "" {
		if err := o.Verify(ctx); err != nil {
			return err
		}
		fmt.Fprintf(screen, "%s passes its own tests, for %v points.\n", args[0], points)
	}
	if o.student != "" {
		if err := o.Assignment.WriteStudentVersion(o.student); err != nil {
			return fmt.Errorf("--student: %w", err)
		}
		fmt.Fprintf(screen, "The student version is %s.\n", o.student)
	}
	if len(args) == 1 {
		return nil
	}
	var turn sync.Mutex
	o.Graded = func(r grade.Result) {
		turn.Lock()
		defer turn.Unlock()
		fmt.Fprintf(screen, "%5v of %v  %-13s %q\n", r.Score, points, r.Reason, r.Student)
	}
	results, err := o.Grade(ctx, args[1], o.output)
	if err == nil {
		fmt.Fprintf(screen, "Graded %s. The marks and the feedback are in %s.\n", object.Count(len(results), "submission"), o.output)
	}
	return err
}
