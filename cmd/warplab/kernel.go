package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"warplab/dsl"
	"warplab/kernel/limits"
	"warplab/kernel/pipe"
	"warplab/kernel/zmq"
)

func kernelCommand() *cobra.Command {
	var (
		connectionFile    string
		piped, noCompiler bool
		options           dsl.Options
		asked             limits.Limits
	)
	command := &cobra.Command{
		Use:   "kernel -f FILE",
		Short: "Be a Jupyter kernel (Jupyter runs this for you)",
		// Front ends pass on arguments of their own, such as `jupyter run`'s script.
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(command *cobra.Command, _ []string) error {
			if connectionFile == "" && !piped {
				return errors.New("-f must name Jupyter's connection file; `warplab install` tells Jupyter how to start the kernel")
			}
			options.AllowCompiler = !noCompiler
			runner, err := newRunner(options, asked)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(command.Context(), syscall.SIGTERM)
			defer stop()
			if piped {
				signal.Ignore(os.Interrupt) // Ctrl-C in the terminal is meant for the server
				pipe.Serve(ctx, runner, os.Stdin, os.Stdout)
				return nil
			}
			connection, err := zmq.ReadConnection(connectionFile)
			if err != nil {
				return err
			}
			server, err := zmq.Listen(connection, runner)
			if err != nil {
				return err
			}
			onInterrupt(server.Interrupt)
			server.Run(whileJupyterLives(ctx))
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVarP(&connectionFile, "connection-file", "f", "", "the `file` in which Jupyter names the ports and the key")
	flags.StringVar(&options.Root, "confine", "", "keep the cells' file access inside this `folder`")
	flags.BoolVar(&noCompiler, "no-compiler", false, "refuse %%cuda cells, which run an outside compiler")
	addLimitFlags(flags, &asked)
	flags.BoolVar(&piped, "pipe", false, "talk over standard input and output, as for `warplab serve`")
	flags.StringVar(&options.Dir, "dir", "", "the folder to work in")
	flags.Lookup("pipe").Hidden, flags.Lookup("dir").Hidden = true, true
	return command
}

// onInterrupt is for clients that send a signal whatever the kernelspec says.
func onInterrupt(interrupt func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			interrupt()
		}
	}()
}

// whileJupyterLives ends the context when the Jupyter that started us is killed,
// which on Unix shows as a new parent.
func whileJupyterLives(ctx context.Context) context.Context {
	parent := os.Getppid()
	if os.Getenv("JPY_PARENT_PID") != strconv.Itoa(parent) {
		return ctx
	}
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for os.Getppid() == parent {
			time.Sleep(time.Second)
		}
	}()
	return ctx
}
