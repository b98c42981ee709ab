package install

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"warplab/kernel/spec"
)

func TestUserDataDirOnEachSystem(t *testing.T) {
	for _, test := range []struct {
		goos string
		env  map[string]string
		want string
	}{
		{"linux", nil, "home/.local/share/jupyter"},
		{"linux", map[string]string{"XDG_DATA_HOME": "xdg"}, "xdg/jupyter"},
		{"darwin", map[string]string{"XDG_DATA_HOME": "xdg", "JUPYTER_PLATFORM_DIRS": "0"}, "home/Library/Jupyter"},
		{"darwin", map[string]string{"JUPYTER_PLATFORM_DIRS": "1"}, "home/Library/Application Support/Jupyter"},
		{"windows", map[string]string{"APPDATA": "roaming"}, "roaming/jupyter"},
		{"windows", map[string]string{"LOCALAPPDATA": "local", "JUPYTER_PLATFORM_DIRS": "yes"}, "local/Jupyter"},
		{"windows", nil, "home/.jupyter/data"},
	} {
		if got := userDataDir(test.goos, "home", func(name string) string { return test.env[name] }); filepath.ToSlash(got) != test.want {
			t.Errorf("%v: got %s", test, got)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKernelspecOutlivesTheProgramThatInstalledIt(t *testing.T) {
	t.Chdir(t.TempDir())
	var folder string
	for _, build := range []string{"old", "new"} {
		must(t, os.WriteFile("program", []byte(build), 0o700))
		var err error
		folder, err = Install("my data", "program", "--cpus=2")
		must(t, err)
		must(t, os.Remove("program"))
	}
	var written spec.Spec
	data, err := os.ReadFile(filepath.Join(folder, "kernel.json"))
	must(t, err)
	must(t, json.Unmarshal(data, &written))
	if program, err := os.ReadFile(written.Argv[0]); string(program) != "new" || !filepath.IsAbs(written.Argv[0]) {
		t.Errorf("%s holds %q, %v", written.Argv[0], program, err)
	}
	if !slices.Equal(written.Argv[1:], []string{"kernel", "-f", "{connection_file}", "--cpus=2"}) || written.InterruptMode != "message" {
		t.Errorf("got %s", data)
	}

	must(t, os.WriteFile(filepath.Join(folder, "notes.txt"), nil, 0o600))
	for _, want := range []bool{true, false} {
		if found, err := Uninstall("my data"); found != want || err != nil {
			t.Errorf("got %v, %v, want %v", found, err, want)
		}
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) != 1 {
		t.Errorf("only the user's own file should be left: %v, %v", left, err)
	}
}
