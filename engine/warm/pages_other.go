//go:build !linux

package warm

func populate([]byte) bool { return false }

// UseHugePages does nothing here.
func UseHugePages() {}
