// Package cudac compiles CUDA C to PTX with a compiler that is installed: nvcc or clang.
package cudac

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"warplab/engine/ir"
	"warplab/engine/ptx"
)

// Options say how to compile.
type Options struct {
	// Compiler is a program's name or path. If empty, [Find] picks one.
	Compiler string
	// Flags are spelled as nvcc's are, whichever compiler runs.
	Flags []string
	// FirstLine is the number of the source's first line in its cell; 0 means 1.
	FirstLine int
	// Dir is where #include looks; the current directory if empty.
	Dir string
}

const (
	sourceFile = "warplab_cell.cu"
	outputFile = "warplab_cell.ptx"
	timeLimit  = 3 * time.Minute
)

// Compile turns the source into a module whose lines are the source's. Host code is checked but not run.
func Compile(ctx context.Context, name, source string, options Options) (*ptx.Module, error) {
	flags, err := parseFlags(options.Flags)
	if err != nil {
		return nil, err
	}
	program, err := Find(options.Compiler)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "warplab-cuda-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)

	j := job{
		program: program, folder: folder, dir: options.Dir,
		source: ptx.Source{Name: name, File: sourceFile, Text: ptx.Normalise(source), First: max(options.FirstLine, 1)},
	}
	text, warnings, err := j.compile(ctx, flags)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(text, ".entry") {
		return nil, ir.Errorf(ir.CompileError, ir.Line{}, "there is no __global__ function here; "+
			"a template needs an instance, such as: template __global__ void sum<float>(float *);")
	}
	m, err := ptx.ParseCompiled(name+" (as PTX)", text, &j.source)
	if err != nil {
		return nil, err
	}
	for _, k := range m.Kernels {
		k.MaxRegisters = cmp.Or(k.MaxRegisters, flags.maxRegisters)
	}
	typeVariables(m, j.source.Text)
	nameParameters(m, j.source.Text)
	m.Warnings = warnings
	return m, nil
}

// A job is one source, one compiler, and the scratch folder between them.
type job struct {
	program, folder, dir string
	source               ptx.Source
}

func (j *job) path(file string) string { return filepath.Join(j.folder, file) }

func (j *job) compile(ctx context.Context, f flags) (text, warnings string, err error) {
	// Blank lines in front make the compiler count as the cell does.
	padded := strings.Repeat("\n", j.source.First-1) + j.source.Text + "\n"
	if err := os.WriteFile(j.path(sourceFile), []byte(padded), 0o600); err != nil {
		return "", "", err
	}
	args := f.forNVCC()
	if strings.Contains(strings.ToLower(filepath.Base(j.program)), "clang") {
		if err := writeHeaders(j.path("include")); err != nil {
			return "", "", err
		}
		args = f.forClang(j.path("include"))
	}
	log, err := j.run(ctx, args)
	if err != nil && f.arch == "" && strings.Contains(log, "'gpu-architecture'") { // an nvcc from before Hopper
		log, err = j.run(ctx, args[1:])
	}
	if _, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", "", j.explain(log)
	} else if err != nil {
		return "", "", err
	}
	output, err := os.ReadFile(j.path(outputFile))
	return string(output), j.relabel(log), err
}

// run starts the compiler, and returns what it printed.
func (j *job) run(ctx context.Context, args []string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit,
		ir.Errorf(ir.LimitExceeded, ir.Line{}, "the compiler was stopped after %v", timeLimit))
	defer cancel()
	cmd := exec.CommandContext(ctx, j.program, append(args, "-I.", "-o", j.path(outputFile), j.path(sourceFile))...)
	var log head
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = j.dir, &log, &log, time.Second
	// Its own scratch files go with the folder, even if it is stopped.
	cmd.Env = append(cmd.Environ(), "TMPDIR="+j.folder, "TEMP="+j.folder, "LC_ALL=C")
	stopWithChildren(cmd)
	err := cmd.Run()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	return string(log), err
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const most = 16 << 10
	*h = append(*h, p[:min(len(p), most-len(*h))]...)
	return len(p), nil
}
