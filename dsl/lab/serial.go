package lab

import (
	"maps"

	"warplab/engine"
)

// serials numbers the arrays that launches have seen, so that each keeps one
// address for as long as it lives. A pointer that one launch leaves in memory
// then reaches the same array in the next, or none.
type serials struct {
	known map[storage]int
	last  int
}

func (s *serials) number(args []engine.Arg) {
	if s.known == nil {
		s.known = map[storage]int{}
	}
	for _, arg := range args {
		if arg.Buffer == nil || len(arg.Buffer.Data) == 0 {
			continue
		}
		start := storageAt(arg.Buffer.Data)
		if s.known[start] == 0 {
			if s.last++; s.last%1024 == 0 {
				maps.DeleteFunc(s.known, func(at storage, _ int) bool { return at.Value() == nil })
			}
			s.known[start] = s.last
		}
		arg.Buffer.Serial = s.known[start]
	}
}
