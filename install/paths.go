package install

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// UserDataDir is this user's Jupyter data directory, by jupyter_core's rules:
// https://docs.jupyter.org/en/latest/use/jupyter-directories.html
func UserDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return userDataDir(runtime.GOOS, home, os.Getenv), err
}

func userDataDir(goos, home string, getenv func(string) string) string {
	platformDirs := !slices.Contains([]string{"", "0", "0.0", "no", "n", "false", "off"}, strings.ToLower(getenv("JUPYTER_PLATFORM_DIRS")))
	switch {
	case goos == "darwin" && platformDirs:
		return filepath.Join(home, "Library", "Application Support", "Jupyter")
	case goos == "darwin":
		return filepath.Join(home, "Library", "Jupyter")
	case goos == "windows" && platformDirs:
		return filepath.Join(cmp.Or(getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local")), "Jupyter")
	case goos == "windows" && getenv("APPDATA") != "":
		return filepath.Join(getenv("APPDATA"), "jupyter")
	case goos == "windows":
		return filepath.Join(home, ".jupyter", "data")
	}
	return filepath.Join(cmp.Or(getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter")
}

// PrefixDataDir is the data directory of an environment, or of /usr/local.
func PrefixDataDir(prefix string) string { return filepath.Join(prefix, "share", "jupyter") }

// SysPrefix is the active virtual or conda environment, or else that of the
// Python on PATH.
func SysPrefix() (string, error) {
	if prefix := cmp.Or(os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")); prefix != "" {
		return prefix, nil
	}
	for _, python := range []string{"python3", "python"} {
		if prefix, err := exec.Command(python, "-X", "utf8", "-c", "import sys; print(sys.prefix)").Output(); err == nil {
			return strings.TrimSpace(string(prefix)), nil
		}
	}
	return "", errors.New("no Python environment is active: activate one, or name it with --prefix")
}
