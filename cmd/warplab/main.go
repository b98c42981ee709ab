// Warplab is a Jupyter kernel that shows why a GPU kernel is slow, with no GPU.
// docs/cli.md describes its commands, each of which has a file here.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime/pprof"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"warplab/kernel/version"
)

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "warplab",
		Short: "See why a GPU kernel is slow, with no GPU",
		Long: `warplab runs Numba, CUDA C and PTX kernels on a cycle-level model of a GPU, and shows
where the cycles went. It needs no GPU and no Python.`,
		Example: `  warplab serve                        open the course in your browser
  warplab run lab.py                   run a script
  warplab run lab.ipynb -o lab.html    run a notebook into one web page
  warplab install                      add the kernel to your Jupyter`,
		Version:       version.Full(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("warplab {{.Version}}\n")
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	cobra.EnableCommandSorting = false
	// On Windows, a double click on the program opens the course.
	cobra.MousetrapHelpText = ""
	if len(os.Args) == 1 && mousetrap.StartedByExplorer() {
		root.SetArgs([]string{"serve"})
	}
	root.AddCommand(
		serveCommand(),
		runCommand(),
		courseCommand(),
		gradeCommand(),
		installCommand(),
		uninstallCommand(),
		doctorCommand(),
		kernelCommand(),
	)
	return root
}

// exitStatus is a failure that has already been explained.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// profileVariable names a file for a CPU profile, which `go tool pprof` reads.
const profileVariable = "WARPLAB_CPUPROFILE"

func main() {
	log.SetFlags(0)
	log.SetPrefix("warplab: ")
	err := profiled(os.Getenv(profileVariable), newRoot().Execute)
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// profiled runs work, and writes a CPU profile of it if path is not empty.
func profiled(path string, work func() error) error {
	if path == "" {
		return work()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return work()
}
