// Package textfile reads the scripts and notebooks that users save.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile is os.ReadFile for a file of at most limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file, limit)
}

// Read reads a file of at most limit bytes. It refuses a larger one unread, if it
// can tell the size.
func Read(file *os.File, limit int64) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() <= limit {
		data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
		if size, err := data.ReadFrom(io.LimitReader(file, limit+1)); size <= limit {
			return data.Bytes(), err
		}
	}
	return nil, fmt.Errorf("%s is larger than the limit of %d MiB", info.Name(), limit>>20)
}

// Decode returns a file's text as UTF-8. A byte order mark may name UTF-16;
// without one the file must be UTF-8, since any other encoding would be a guess.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil {
		return nil, fmt.Errorf("line %d is not UTF-8 text: save the file as UTF-8", 1+bytes.Count(text, []byte("\n")))
	}
	return text, nil
}
