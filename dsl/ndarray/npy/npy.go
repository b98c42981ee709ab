// Package npy reads and writes NumPy's .npy files: a magic string, a version, a Python dict that describes
// the array, and its bytes.
package npy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"warplab/dsl/ndarray"
)

const (
	magic     = "\x93NUMPY"
	alignment = 64
	maxHeader = 10000 // NumPy's own bound
)

var errTruncated = errors.New("the .npy file ends inside its header")

// Encode returns the two parts of a's file. The second may be a's own memory.
func Encode(a *ndarray.Array) (header, data []byte) {
	order, growing := "False", 0
	stored := a
	if !a.IsContiguous() && a.IsFortran() {
		order, growing, stored = "True", a.NDim()-1, a.T()
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }", a.DType.Code(), order, ndarray.FormatShape(a.Shape))
	if a.NDim() > 0 {
		// NumPy leaves room for the slowest axis to grow to 21 digits.
		text += strings.Repeat(" ", 21-len(strconv.Itoa(a.Shape[growing])))
	}
	header = []byte(magic + "\x01\x00")
	text += strings.Repeat(" ", alignment-(len(header)+2+len(text)+1)%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16(header, uint16(len(text))), text...), stored.Raw()
}

// Decode returns the array in a file's contents, which become its buffer.
func Decode(file []byte) (*ndarray.Array, error) {
	header, data, err := splitFile(file)
	if err != nil {
		return nil, err
	}
	a, bigEndian, fortran, err := parseHeader(header)
	if err != nil {
		return nil, err
	}
	size, ok := ndarray.Bytes(a.DType, a.Shape)
	if !ok || size > len(data) {
		return nil, fmt.Errorf("the .npy file is cut short: its %d bytes of data cannot fill an array of %s with shape %s",
			len(data), a.DType, ndarray.FormatShape(a.Shape))
	}
	data = data[:size:size]
	if bigEndian {
		for element := range slices.Chunk(data, a.DType.Size()) {
			slices.Reverse(element)
		}
	}
	if a.DType == ndarray.Bool {
		for i, v := range data {
			data[i] = min(v, 1)
		}
	}
	if fortran {
		slices.Reverse(a.Shape)
		return ndarray.FromBytes(a.DType, data, a.Shape...).T(), nil
	}
	return ndarray.FromBytes(a.DType, data, a.Shape...), nil
}

func splitFile(file []byte) (header string, data []byte, err error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok {
		return "", nil, errors.New(`this is not a .npy file: it does not start with "\x93NUMPY"`)
	}
	if len(rest) < 6 {
		return "", nil, errTruncated
	}
	var length int
	switch rest[0] {
	case 1:
		length, rest = int(binary.LittleEndian.Uint16(rest[2:])), rest[4:]
	case 2, 3:
		length, rest = int(binary.LittleEndian.Uint32(rest[2:])), rest[6:]
	default:
		return "", nil, fmt.Errorf("the .npy format has versions 1 to 3, not %d", rest[0])
	}
	if length > maxHeader {
		return "", nil, fmt.Errorf("the .npy header has %d bytes, over the limit of %d", length, maxHeader)
	}
	if length > len(rest) {
		return "", nil, errTruncated
	}
	return string(rest[:length]), rest[length:], nil
}

var entry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`['"](descr|fortran_order|shape)['"]\s*:\s*('[^']*'|"[^"]*"|True|False|\([^)]*\)|\[)`)
})

// parseHeader returns an array that has only its type and shape.
func parseHeader(header string) (a ndarray.Array, bigEndian, fortran bool, err error) {
	fields := map[string]string{}
	for _, match := range entry().FindAllStringSubmatch(header, -1) {
		fields[match[1]] = match[2]
	}
	order := fields["fortran_order"]
	shape, ok := parseShape(fields["shape"])
	if !ok || fields["descr"] == "" || order != "True" && order != "False" {
		return a, false, false, fmt.Errorf("cannot parse the .npy header %.200q", strings.TrimSpace(header))
	}
	if fields["descr"] == "[" {
		return a, false, false, errors.New("the .npy file holds a structured array, which is not supported")
	}
	code, bigEndian := strings.CutPrefix(strings.Trim(fields["descr"], `'"`), ">")
	if a.DType, ok = ndarray.ParseDType(code); !ok {
		return a, false, false, fmt.Errorf("the .npy file holds the type %.40s; only booleans, integers and real floats are supported", fields["descr"])
	}
	a.Shape = shape
	return a, bigEndian, order == "True", nil
}

func parseShape(text string) (shape []int, ok bool) {
	if !strings.HasPrefix(text, "(") {
		return nil, false
	}
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("(), ", r) }) {
		length, err := strconv.Atoi(strings.TrimSuffix(field, "L")) // Python 2 wrote 3L
		if err != nil || length < 0 {
			return nil, false
		}
		shape = append(shape, length)
	}
	return shape, len(shape) <= ndarray.MaxDims
}
