package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"warplab/install"
	"warplab/kernel/limits"
)

// location is where the kernelspec goes.
type location struct {
	sysPrefix bool
	prefix    string
}

func (l *location) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Bool("user", false, "for this user, in every Jupyter that they run (the default)")
	flags.BoolVar(&l.sysPrefix, "sys-prefix", false, "in the active virtual or conda environment")
	flags.StringVar(&l.prefix, "prefix", "", "under this `folder`; /usr/local serves every user")
	command.MarkFlagsMutuallyExclusive("user", "sys-prefix", "prefix")
}

func (l *location) dataDir() (string, error) {
	switch {
	case l.sysPrefix:
		prefix, err := install.SysPrefix()
		return install.PrefixDataDir(prefix), err
	case l.prefix != "":
		return install.PrefixDataDir(l.prefix), nil
	}
	return install.UserDataDir()
}

func installCommand() *cobra.Command {
	var where location
	var asked limits.Limits
	command := &cobra.Command{
		Use:   "install",
		Short: "Add the kernel to Jupyter",
		Long: `Add the kernel to Jupyter, JupyterLab and VS Code.

The kernelspec gets its own copy of this program, so run this again after an upgrade.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if _, err := asked.Resolve(); err != nil {
				return err
			}
			dataDir, err := where.dataDir()
			if err != nil {
				return err
			}
			program, err := os.Executable()
			if err != nil {
				return err
			}
			folder, err := install.Install(dataDir, program, limitArgs(asked)...)
			if err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "Installed the warplab kernel in %s\nIf Jupyter does not list it, `warplab doctor` says why.\n", folder)
			return nil
		},
	}
	where.addFlags(command)
	addLimitFlags(command.Flags(), &asked)
	return command
}
