package warm

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// populate maps all the pages that b touches, and reports whether the kernel could.
func populate(b []byte) bool {
	start := uintptr(unsafe.Pointer(&b[0]))
	lead := start % uintptr(os.Getpagesize())
	_, _, errno := unix.Syscall(unix.SYS_MADVISE, start-lead, lead+uintptr(len(b)), unix.MADV_POPULATE_WRITE)
	return errno == 0
}
