package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"warplab/dsl"
	"warplab/dsl/cell"
	"warplab/kernel/atomicfile"
	"warplab/kernel/export"
	"warplab/kernel/limits"
	"warplab/kernel/notebook"
	"warplab/kernel/output"
	"warplab/kernel/terminal"
	"warplab/kernel/textfile"
)

const (
	maxScript       = 16 << 20
	exitInterrupted = 130 // as shells report Ctrl-C
)

type runOptions struct {
	output     string
	parameters []string
	keepGoing  bool
	limits     limits.Limits
}

func runCommand() *cobra.Command {
	var options runOptions
	command := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a script or a notebook",
		Long: `Run a Python script, or a notebook (.ipynb) in its own folder.

What the code prints goes to standard output; findings and errors go to standard error.
An uncaught error exits with status 1, and a finding does not. With -o, a notebook's
outputs go to that file instead, which is written even if a cell fails.`,
		Example: `  warplab run lab.py
  warplab run lab.ipynb -o lab.html
  warplab run lab.ipynb -o big.ipynb -p n=2048 -p gpu=a100`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("give one script or notebook, as in `warplab run lab.py`")
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
			defer stop()
			context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process
			screen := terminal.New(command.OutOrStdout(), command.ErrOrStderr())
			run := options.script
			if hasExtension(args[0], ".ipynb") {
				run = options.notebook
			}
			err := run(ctx, args[0], screen)
			if flushErr := screen.Flush(); flushErr != nil {
				return flushErr
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVarP(&options.output, "output", "o", "", "write the notebook with its outputs to this .ipynb or .html `file`")
	flags.StringArrayVarP(&options.parameters, "parameter", "p", nil, "set a notebook's parameter, as `name=value`")
	flags.BoolVar(&options.keepGoing, "keep-going", false, "run the remaining cells after one fails")
	addLimitFlags(flags, &options.limits)
	return command
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func (o runOptions) script(ctx context.Context, path string, screen *terminal.Output) error {
	if o.output != "" || len(o.parameters) > 0 || o.keepGoing {
		return fmt.Errorf("-o, -p and --keep-going are for notebooks, and %s does not end in .ipynb", path)
	}
	data, err := textfile.ReadFile(path, maxScript)
	if err != nil {
		return err
	}
	if data, err = textfile.Decode(data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	runner, err := newRunner(dsl.Options{AllowCompiler: true}, o.limits)
	if err != nil {
		return err
	}
	_, failure := output.Execute(ctx, runner, cell.Request{Name: path, Code: string(data), Script: true}, screen)
	return explain(failure, screen)
}

// explain prints a failure's traceback, and returns the status to exit with.
func explain(failure *cell.Error, screen *terminal.Output) error {
	if failure == nil {
		return nil
	}
	if failure.Name == "SystemExit" { // as in CPython: a status, or a message
		if status, err := strconv.ParseUint(failure.Value, 10, 8); err == nil && status > 0 {
			return exitStatus(status)
		}
		screen.Write(cell.Stderr, failure.Value+"\n")
		return exitStatus(1)
	}
	screen.Write(cell.Stderr, strings.Join(failure.Traceback, "\n")+"\n")
	if failure.Name == "KeyboardInterrupt" {
		return exitStatus(exitInterrupted)
	}
	return exitStatus(1)
}

func (o runOptions) notebook(ctx context.Context, path string, screen *terminal.Output) error {
	if err := o.checkOutput(); err != nil {
		return err
	}
	n, err := notebook.ReadFile(path)
	if err != nil {
		return err
	}
	if err := n.SetParameters(o.parameters); err != nil {
		return err
	}
	runner, err := newRunner(dsl.Options{Dir: filepath.Dir(path), AllowCompiler: true}, o.limits)
	if err != nil {
		return err
	}
	executor := notebook.Executor{Runner: runner, Progress: screen.Progress, KeepGoing: o.keepGoing}
	if o.output == "" {
		executor.Direct = screen
	}
	var status error
	if failed, ok := errors.AsType[*notebook.CellError](executor.Run(ctx, n)); ok {
		screen.Write(cell.Stderr, fmt.Sprintf("%s: cell %d failed\n", path, failed.Number))
		status = explain(failed.Failure, screen)
	}
	if o.output != "" {
		if err := o.write(n, path); err != nil {
			return err
		}
	}
	return status
}

// checkOutput finds a mistake in -o before the run, not after it.
func (o runOptions) checkOutput() error {
	if o.output == "" {
		return nil
	}
	if !hasExtension(o.output, ".ipynb") && !hasExtension(o.output, ".html") {
		return fmt.Errorf("-o %s should end in .ipynb or .html", o.output)
	}
	if err := os.MkdirAll(filepath.Dir(o.output), 0o777); err != nil {
		return fmt.Errorf("-o: %w", err)
	}
	return nil
}

func (o runOptions) write(n *notebook.Notebook, source string) error {
	encode := n.Encode
	if hasExtension(o.output, ".html") {
		folder, err := os.OpenRoot(filepath.Dir(source))
		if err != nil {
			return err
		}
		defer folder.Close()
		name := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
		encode = func() ([]byte, error) {
			return export.HTML(n, export.Options{Name: name, Pictures: export.PicturesIn(folder, ".")})
		}
	}
	data, err := encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(o.output, data, 0o666)
}
