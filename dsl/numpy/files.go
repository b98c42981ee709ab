package numpy

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"

	nd "warplab/dsl/ndarray"
	"warplab/dsl/ndarray/npy"
	"warplab/dsl/object"
)

func fileFunctions() members {
	archive := func(name, doc string, method uint16) object.Member {
		return object.Func(name+"(file, *args, **kwds)", doc, func(t *thread, a args) value {
			saveArchive(t, withSuffix(t, a[0], ".npz"), a[1].(object.Tuple), a[2].(*object.Dict), method)
			return nil
		})
	}
	return members{
		object.Func("load(file, *, allow_pickle=False)", "Reads an array from a .npy file, or named arrays from a .npz file.", func(t *thread, a args) value {
			name := t.Text(a[0])
			data := t.ReadFile(name)
			if bytes.HasPrefix(data, []byte("PK")) {
				return loadArchive(t, name, data)
			}
			return Wrap(decode(t, name, data))
		}),
		object.Func("save(file, arr, allow_pickle=True)", "Writes an array to a .npy file.", func(t *thread, a args) value {
			x := AsArray(t, a[1])
			writeFile(t, withSuffix(t, a[0], ".npy"), func(w io.Writer) error { return encode(w, x) })
			return nil
		}),
		archive("savez", "Writes named arrays to a .npz file.", zip.Store),
		archive("savez_compressed", "Writes named arrays to a compressed .npz file.", zip.Deflate),
		object.Func("fromfile(file, dtype=float64, count=-1, *, offset=0)", "Reads a vector from a file of bare elements.", func(t *thread, a args) value {
			return Wrap(fromBytes(t, t.ReadFile(t.Text(a[0])), a[1:]))
		}),
	}
}

func withSuffix(t *thread, name value, suffix string) string {
	return strings.TrimSuffix(t.Text(name), suffix) + suffix
}

func writeFile(t *thread, name string, write func(io.Writer) error) {
	file := t.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	t.CheckFile(name, errors.Join(write(file), file.Close()))
}

func encode(w io.Writer, x *nd.Array) error {
	header, data := npy.Encode(x)
	if _, err := w.Write(header); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}

func decode(t *thread, name string, data []byte) *nd.Array {
	if len(data) == 0 {
		panic(object.EOFError.Errorf("No data left in file"))
	}
	x, err := npy.Decode(data)
	require(err == nil, "cannot load %s: %v", object.Quote(name), err)
	checkShape(t, x.DType, x.Shape)
	return x
}

func saveArchive(t *thread, name string, unnamed object.Tuple, named *object.Dict, method uint16) {
	var names []string
	var arrays []*nd.Array
	for key, v := range named.All() {
		names, arrays = append(names, t.Text(key)), append(arrays, AsArray(t, v))
	}
	for i, v := range unnamed {
		key := "arr_" + strconv.Itoa(i)
		require(named.GetStr(key) == nil, "Cannot use un-named variables and keyword %s", key)
		names, arrays = append(names, key), append(arrays, AsArray(t, v))
	}
	writeFile(t, name, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for i, x := range arrays {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: names[i] + ".npy", Method: method})
			if err == nil {
				err = encode(entry, x)
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	})
}

// An arrayArchive is what np.load returns for a .npz file: a mapping from names to arrays.
type arrayArchive struct{ arrays *object.Dict }

var archiveType = object.NewType("numpy.NpzFile", "The named arrays of a .npz file.")

func loadArchive(t *thread, name string, data []byte) value {
	failed := func(err error) { require(err == nil, "cannot load %s: %v", object.Quote(name), err) }
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	failed(err)
	arrays := object.NewDict()
	for _, file := range archive.File {
		t.Poll()
		t.Reserve(int64(file.UncompressedSize64))
		entry, err := file.Open()
		failed(err)
		// The reader refuses more than the declared size, and verifies the checksum at the end.
		contents := bytes.NewBuffer(make([]byte, 0, file.UncompressedSize64+bytes.MinRead))
		_, err = contents.ReadFrom(entry)
		failed(errors.Join(err, entry.Close()))
		arrays.SetStr(strings.TrimSuffix(file.Name, ".npy"), Wrap(decode(t, name, contents.Bytes())))
	}
	return arrayArchive{arrays}
}

func (arrayArchive) Type() *object.Type                   { return archiveType }
func (z arrayArchive) Len(*thread) int                    { return z.arrays.Size() }
func (z arrayArchive) Iterate(t *thread) object.Next      { return t.Iterate(z.arrays) }
func (z arrayArchive) Enter(*thread) value                { return z }
func (arrayArchive) Exit(*thread, *object.Exception) bool { return false }

// GetItem returns a copy, as NumPy reads the array anew each time.
func (z arrayArchive) GetItem(t *thread, key value) value {
	return convert(t, t.GetItem(z.arrays, key), nil, nil, object.True, 0)
}

func init() {
	archiveType.Define(
		object.Getter("files", "The names of the arrays.", func(t *thread, z arrayArchive) value { return object.NewList(t.Collect(z)...) }),
		object.Method("close()", "Does nothing: the file was read whole.", func(*thread, arrayArchive, args) value { return nil }),
	)
	for _, name := range []string{"keys", "values", "items"} {
		archiveType.Define(object.Method(name+"()", "Is dict."+name+".", func(t *thread, z arrayArchive, _ args) value {
			return t.CallMethod(z.arrays, name)
		}))
	}
}
