// Package warm gets the host's memory ready for a launch: its pages, and above all its cache.
//
// A full GPU's state is far larger than the cache, so each SM starts each
// stretch cold. Reading its state in order costs a hundredth of what missing on
// it piece by piece does. Nothing here changes a result.
package warm

import (
	"unsafe"

	"warplab/engine/lanes"
)

const hostLine = 64

// Slice fetches the host's cache lines that s covers.
func Slice[T any](s []T) {
	if b := bytesOf(s); !lanes.Prefetch(b) {
		read(b)
	}
}

func bytesOf[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}

// Value does the same for one value.
func Value[T any](v *T) { Slice(unsafe.Slice(v, 1)) }

// Each fetches the first byte of each value, all at once.
//
//go:noinline
//go:norace
func Each[T any](pointers []*T) (sum byte) {
	for _, p := range pointers {
		sum |= *(*byte)(unsafe.Pointer(p))
	}
	return sum
}

// read takes a byte of each line. It is never inlined, so the compiler cannot see
// that the sum goes unused. The race detector is off because neighbouring data may be another goroutine's.
//
//go:noinline
//go:norace
func read(b []byte) (sum byte) {
	for i := 0; i < len(b); i += hostLine {
		sum |= b[i]
	}
	return sum
}
