//go:build !linux

package warm

func populate([]byte) bool { return false }
