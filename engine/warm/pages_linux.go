package warm

import (
	"os"
	"runtime/debug"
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

// UseHugePages asks Linux to back the heap's next growth with huge pages, which
// cost a fifth as much to get as small ones. Go has no setting for that. So this
// takes a block, which uses no memory until it is touched, marks it, and gives it
// back to the heap. That needs a collection, so call it while the heap is small.
func UseHugePages() {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = unix.Madvise(make([]byte, headroom), unix.MADV_HUGEPAGE) // without them, only speed is lost
	debug.FreeOSMemory()
}
