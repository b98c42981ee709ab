package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/pflag"

	"warplab/dsl"
	"warplab/dsl/object"
	"warplab/engine/warm"
	"warplab/kernel/limits"
	"warplab/kernel/output"
)

// newRunner puts this process under the limits, and makes its one session.
func newRunner(options dsl.Options, asked limits.Limits) (output.Runner, error) {
	granted, err := asked.Resolve()
	if err != nil {
		return output.Runner{}, err
	}
	warm.UseHugePages()
	granted.Enforce()
	options.Limits.Memory = granted.ForValues()
	if asked.Memory == 0 { // a roomy container is no reason to let a runaway cell fill it
		options.Limits.Memory = min(options.Limits.Memory, object.DefaultLimits().Memory)
	}
	var textLimit int64
	if text := os.Getenv("WARPLAB_MAX_OUTPUT"); text != "" {
		if textLimit, err = limits.ParseSize(text); err != nil {
			return output.Runner{}, fmt.Errorf("WARPLAB_MAX_OUTPUT: %w", err)
		}
	}
	return output.Runner{Evaluator: dsl.NewSession(options), TextLimit: int(min(textLimit, 1<<40))}, nil
}

func addLimitFlags(flags *pflag.FlagSet, l *limits.Limits) {
	flags.Var((*sizeFlag)(&l.Memory), "memory", "the most memory that a kernel may use, such as 512M or 2G")
	flags.Float64Var(&l.CPUs, "cpus", l.CPUs, "the most processors that a kernel may use")
}

// limitArgs passes limits on to `warplab kernel`.
func limitArgs(l limits.Limits) []string {
	var args []string
	if l.Memory > 0 {
		args = append(args, "--memory="+strconv.FormatInt(l.Memory, 10))
	}
	if l.CPUs > 0 {
		args = append(args, fmt.Sprint("--cpus=", l.CPUs))
	}
	return args
}

// sizeFlag is a number of bytes on the command line.
type sizeFlag int64

func (s *sizeFlag) Type() string { return "size" }

func (s *sizeFlag) String() string {
	if *s == 0 {
		return ""
	}
	return limits.FormatSize(int64(*s))
}

func (s *sizeFlag) Set(text string) error {
	size, err := limits.ParseSize(text)
	*s = sizeFlag(size)
	return err
}
