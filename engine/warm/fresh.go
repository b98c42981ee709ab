package warm

// Make is make for a slice that is about to be used all over. It gets the pages
// from the system at once: a fresh page that is read before it is written
// faults twice, and the second fault interrupts every processor.
func Make[T any](n int) []T {
	s := make([]T, n)
	Pages(s)
	return s
}

// Pages does the same for part of a slice that is all zeros.
func Pages[T any](s []T) {
	const page = 4096
	if b := bytesOf(s); len(b) < 4*page || !populate(b) {
		for i := 0; i < len(b); i += page {
			b[i] = 0
		}
	}
}
