package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"warplab/notebooks"
	"warplab/notebooks/assignments"
)

func courseCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "course [DIR]",
		Short: "Copy the course to a folder",
		Long: `Copy the course's notebooks and assignments to DIR, by default warplab-course in your home folder.

A file that is already there is never overwritten. To start a notebook afresh, rename
or delete your copy and run this again.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			dir, err := folderOrCourse(args)
			if err != nil {
				return err
			}
			added, kept, err := copyCourse(dir)
			if err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "The course is in %s: %d added, %d already there and left alone.\n", dir, len(added), len(kept))
			return nil
		},
	}
}

// folderOrCourse returns the folder that was named, or else the course's usual
// place, which is the same wherever the command is run.
func folderOrCourse(args []string) (string, error) {
	if len(args) > 0 {
		return filepath.Abs(args[0])
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w: name a folder", err)
	}
	return filepath.Join(home, "warplab-course"), nil
}

func copyCourse(dir string) (added, kept []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, nil, err
	}
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	return addCourse(folder)
}

// addCourse copies the lessons, and the assignments into a folder beside them.
func addCourse(folder *os.Root) (added, kept []string, err error) {
	const name = "assignments"
	if added, kept, err = notebooks.Copy(folder); err != nil {
		return nil, nil, err
	}
	if err := folder.MkdirAll(name, 0o777); err != nil {
		return nil, nil, err
	}
	inner, err := folder.OpenRoot(name)
	if err != nil {
		return nil, nil, err
	}
	defer inner.Close()
	moreAdded, moreKept, err := notebooks.CopyFS(inner, assignments.Student())
	return append(added, moreAdded...), append(kept, moreKept...), err
}
