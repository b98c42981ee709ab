package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"warplab/install"
)

func uninstallCommand() *cobra.Command {
	var where location
	command := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the kernel from Jupyter",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dataDir, err := where.dataDir()
			if err != nil {
				return err
			}
			found, err := install.Uninstall(dataDir)
			if err != nil {
				return err
			}
			outcome := "Removed the warplab kernel from"
			if !found {
				outcome = "Nothing to remove: there is no kernel in"
			}
			fmt.Fprintln(command.OutOrStdout(), outcome, install.SpecDir(dataDir))
			return nil
		},
	}
	where.addFlags(command)
	return command
}
