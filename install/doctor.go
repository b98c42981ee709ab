package install

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"warplab/kernel"
	"warplab/kernel/spec"
	"warplab/kernel/version"
)

// Problem is what keeps Jupyter from using the kernel.
type Problem struct{ What, Fix string }

func (p *Problem) Error() string { return p.What + "\nTo fix it: " + p.Fix }

// Diagnose follows the steps by which the jupyter on PATH finds and starts the
// kernel. It reports each that works, and returns the first that does not.
func Diagnose(ctx context.Context, report func(step string)) error {
	jupyter, err := exec.LookPath("jupyter")
	if err != nil {
		return &Problem{"there is no jupyter on PATH" + describeInstalled(),
			"activate the environment that has Jupyter, or use `warplab serve`, which needs none"}
	}
	report("Jupyter is " + jupyter)

	var paths struct{ Data []string }
	if err := ask(ctx, &paths, jupyter, "--paths", "--json"); err != nil {
		return err
	}
	copies := specsIn(paths.Data)
	if len(copies) == 0 {
		return &Problem{fmt.Sprintf("Jupyter looks in these folders, and none has kernels/%s%s:\n  %s",
			kernel.Name, describeInstalled(), strings.Join(paths.Data, "\n  ")), installAdvice(paths.Data)}
	}
	folder := copies[0]
	report("Its kernelspec is " + folder)
	for _, hidden := range copies[1:] {
		report("That one hides " + hidden)
	}
	reinstall := fmt.Sprintf("delete %s and run `warplab install`", folder)
	if err := tryProgram(ctx, folder, filepath.Dir(jupyter)); err != nil {
		return &Problem{err.Error(), reinstall}
	}
	report("The kernel's program starts, and is version " + version.Number)

	var listing struct{ Kernelspecs map[string]any }
	if err := ask(ctx, &listing, jupyter, "kernelspec", "list", "--json"); err != nil {
		return err
	}
	if listing.Kernelspecs[kernel.Name] == nil {
		return &Problem{"Jupyter does not list the kernel, though the kernelspec is in place",
			"look for allowed_kernelspecs or a kernel_spec_manager_class in Jupyter's configuration"}
	}
	report("Jupyter lists the kernel. If JupyterLab does not, reload its page, and check that it was started from this environment")
	return nil
}

func ask(ctx context.Context, answer any, jupyter string, args ...string) error {
	text, err := exec.CommandContext(ctx, jupyter, args...).Output()
	if err == nil {
		err = json.Unmarshal(text, answer)
	}
	if err != nil {
		return &Problem{fmt.Sprintf("`jupyter %s` failed: %v", strings.Join(args, " "), err), "install JupyterLab again in this environment"}
	}
	return nil
}

func specsIn(dataDirs []string) []string {
	var folders []string
	for _, dir := range dataDirs {
		if _, err := os.Stat(filepath.Join(SpecDir(dir), spec.FileName)); err == nil && !slices.Contains(folders, SpecDir(dir)) {
			folders = append(folders, SpecDir(dir))
		}
	}
	return folders
}

// describeInstalled names the kernelspecs that `warplab install` could have made.
func describeInstalled() string {
	var dirs []string
	if dir, err := UserDataDir(); err == nil {
		dirs = append(dirs, dir)
	}
	if prefix, err := SysPrefix(); err == nil {
		dirs = append(dirs, PrefixDataDir(prefix))
	}
	if folders := specsIn(dirs); len(folders) > 0 {
		return " (the kernelspec is in " + strings.Join(folders, " and ") + ")"
	}
	return ""
}

func installAdvice(searched []string) string {
	if user, err := UserDataDir(); err == nil && slices.Contains(searched, user) {
		return "run `warplab install`"
	}
	for _, dir := range searched {
		if prefix := filepath.Dir(filepath.Dir(dir)); PrefixDataDir(prefix) == dir {
			return fmt.Sprintf("run `warplab install --prefix %s`", prefix)
		}
	}
	return "set JUPYTER_DATA_DIR to one of those folders, and run `warplab install`"
}

// tryProgram asks the kernelspec's program for its version.
func tryProgram(ctx context.Context, folder, jupyterFolder string) error {
	var found spec.Spec
	data, err := os.ReadFile(filepath.Join(folder, spec.FileName))
	if err == nil {
		err = json.Unmarshal(data, &found)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be read: %w", spec.FileName, err)
	}
	end := slices.Index(found.Argv, "kernel")
	if end < 1 {
		return errors.New(spec.FileName + " does not start `warplab kernel`")
	}
	program := found.Argv[0]
	// Jupyter runs "python", as the wheel's kernelspec says, with its own interpreter.
	if beside, err := exec.LookPath(filepath.Join(jupyterFolder, program)); program == "python" && err == nil {
		program = beside
	}
	answer, err := exec.CommandContext(ctx, program, append(found.Argv[1:end], "--version")...).Output()
	if err != nil {
		return fmt.Errorf("the kernel's program does not start: %w", err)
	}
	installed := strings.TrimSpace(strings.TrimPrefix(string(answer), kernel.Name))
	if number, _, _ := strings.Cut(installed, "+"); number != version.Number {
		return fmt.Errorf("Jupyter would start version %s, and this is %s", installed, version.Full())
	}
	return nil
}
