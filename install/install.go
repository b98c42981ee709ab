// Package install puts the kernelspec where Jupyter looks for it.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"warplab/kernel"
	"warplab/kernel/atomicfile"
	"warplab/kernel/spec"
)

// ProgramName is the binary's file name on the given system.
func ProgramName(goos string) string {
	if goos == "windows" {
		return "warplab.exe"
	}
	return "warplab"
}

// SpecDir is the kernelspec's folder inside one of Jupyter's data directories.
func SpecDir(dataDir string) string { return filepath.Join(dataDir, "kernels", kernel.Name) }

// Install writes the kernelspec into a data directory, and returns its folder.
// The folder gets its own copy of the program, so the kernel still starts when
// the original, a download or the temporary file of `go run`, has gone.
func Install(dataDir, program string, kernelFlags ...string) (string, error) {
	folder, err := filepath.Abs(SpecDir(dataDir))
	if err != nil {
		return "", err
	}
	binary, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	copied := filepath.Join(folder, ProgramName(runtime.GOOS))
	description, err := spec.New([]string{copied}, kernelFlags...).Encode()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	if err := atomicfile.Write(copied, binary, 0o755); err != nil {
		return "", fmt.Errorf("%w (on Windows, shut down running warplab kernels first)", err)
	}
	if err := atomicfile.Write(filepath.Join(folder, spec.LogoName), spec.Logo, 0o644); err != nil {
		return "", err
	}
	// Last, because this is the file that makes Jupyter list the kernel.
	return folder, atomicfile.Write(filepath.Join(folder, spec.FileName), description, 0o644)
}

// Uninstall removes what Install wrote, and nothing else. It reports whether there
// was a kernelspec.
func Uninstall(dataDir string) (found bool, err error) {
	folder := SpecDir(dataDir)
	for _, name := range []string{spec.FileName, spec.LogoName, ProgramName(runtime.GOOS)} {
		err := os.Remove(filepath.Join(folder, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
		found = found || err == nil
	}
	_ = os.Remove(folder) // stays if the user keeps something of their own in it
	return found, nil
}
