package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"warplab/install"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Say why Jupyter does not see the kernel",
		Long:  "Follow the steps by which Jupyter finds and starts the kernel. Run it where you start Jupyter.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, cancel := context.WithTimeout(command.Context(), time.Minute)
			defer cancel()
			out := command.OutOrStdout()
			if err := install.Diagnose(ctx, func(step string) { fmt.Fprintln(out, "ok:", step) }); err != nil {
				fmt.Fprintln(out, "Problem:", err)
				return exitStatus(1)
			}
			return nil
		},
	}
}
