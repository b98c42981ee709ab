package notebooks_test

import (
	"os"
	"slices"
	"testing"

	"warplab/notebooks"
)

func TestCopyNeverOverwrites(t *testing.T) {
	folder, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	const mine = "07-coalescing-and-the-transpose.ipynb"
	if err := folder.WriteFile(mine, []byte("my work"), 0o600); err != nil {
		t.Fatal(err)
	}
	added, kept, err := notebooks.Copy(folder)
	if content, _ := folder.ReadFile(mine); err != nil || string(content) != "my work" || !slices.Equal(kept, []string{mine}) {
		t.Errorf("got %q, kept %v, %v", content, kept, err)
	}
	if err := folder.Remove(mine); err != nil {
		t.Fatal(err)
	}
	if again, kept, err := notebooks.Copy(folder); err != nil || !slices.Equal(again, []string{mine}) || !slices.Equal(kept, added) {
		t.Errorf("added %v, kept %v, %v", again, kept, err)
	}
}
