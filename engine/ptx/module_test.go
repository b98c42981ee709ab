package ptx_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warplab/engine/ptx"
)

func TestEveryMeasuredKernelIsFoundByItsName(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/*/kernels/*.ptx")
	more, _ := filepath.Glob("../testdata/*/h100/kernels/*.ptx")
	if len(paths) < 25 {
		t.Fatalf("found only %d kernels", len(paths))
	}
	for _, path := range append(paths, more...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		m, err := ptx.Parse(path, string(text))
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		k, err := m.Find(strings.TrimSuffix(filepath.Base(path), ".ptx"))
		if err != nil {
			t.Errorf("%s: %v", path, err)
		} else if !k.Params[0].Pointer {
			t.Errorf("%s: the output is not known to be a pointer in %s", path, k.Parameters())
		}
	}
}

func kernel(t *testing.T, text string) *ptx.Kernel {
	t.Helper()
	m, err := ptx.Parse("test.ptx", text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return m.Kernels[0]
}
