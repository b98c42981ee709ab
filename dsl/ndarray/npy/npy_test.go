package npy

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warplab/dsl/ndarray"
)

func samples(tb testing.TB) map[string][]byte {
	paths, err := filepath.Glob("testdata/*.npy")
	if err != nil || len(paths) == 0 {
		tb.Fatal("no samples", err)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			tb.Fatal(err)
		}
	}
	return files
}

func encode(a *ndarray.Array) []byte { return slices.Concat(Encode(a)) }

func TestReadsWhatNumPyWrote(t *testing.T) {
	for name, file := range samples(t) {
		a, err := Decode(file)
		if strings.HasPrefix(name, "refused") {
			if err == nil || !strings.Contains(err.Error(), "supported") {
				t.Errorf("%s: got error %v", name, err)
			}
			continue
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := ndarray.Elements[int64](a.Cast(ndarray.Int64))
		if !slices.Equal(a.Shape, []int{2, 3}) || !slices.Equal(got, []int64{0, 1, 2, 3, 4, 5}) {
			t.Errorf("%s: got %v in shape %v", name, got, a.Shape)
		}
	}
}

func TestWritesTheBytesThatNumPyWrote(t *testing.T) {
	files := samples(t)
	for _, name := range []string{"float32.npy", "fortran.npy"} {
		a, err := Decode(files[name])
		if err != nil || !bytes.Equal(encode(a), files[name]) {
			t.Errorf("%s: got %q, %v", name, encode(a), err)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	file := samples(t)["float32.npy"]
	for n := range file {
		if _, err := Decode(file[:n]); err == nil {
			t.Errorf("%d of %d bytes were accepted", n, len(file))
		}
	}
}

// FuzzDecode checks that whatever is accepted lies within its buffer and survives a round trip.
func FuzzDecode(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file)
	}
	for _, shape := range []string{"()", "(0, 4611686018427387904)", "(4294967296, 4294967296)", "(-1,)", "(2L, 1L)"} {
		header := `{"shape":` + shape + `,"descr":"|b1","fortran_order":True}`
		f.Add([]byte(magic + "\x01\x00" + string(rune(len(header))) + "\x00" + header + "\x02\x00"))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		a, err := Decode(bytes.Clone(file))
		if err != nil {
			return
		}
		if lo, hi := a.Span(); lo < 0 || hi > len(a.Data) {
			t.Fatalf("the span %d:%d is outside %d bytes", lo, hi, len(a.Data))
		}
		again, err := Decode(encode(a))
		if err != nil || again.DType != a.DType || !slices.Equal(again.Shape, a.Shape) || !bytes.Equal(again.Raw(), a.Raw()) {
			t.Fatalf("%v became %v, %v", a, again, err)
		}
	})
}
