package main

import (
	"fmt"
	"io/fs"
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
	if added, kept, err = copyInto(dir, notebooks.Course); err != nil {
		return nil, nil, err
	}
	moreAdded, moreKept, err := copyInto(filepath.Join(dir, "assignments"), assignments.Student())
	return append(added, moreAdded...), append(kept, moreKept...), err
}

func copyInto(dir string, files fs.FS) (added, kept []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, nil, err
	}
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	return notebooks.CopyFS(folder, files)
}
