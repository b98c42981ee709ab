package engine

import (
	"bytes"
	"slices"

	"warplab/engine/warp"
)

// snapshot keeps buffers as they were before a launch: to put them back if it
// fails, and to run it again. A buffer is copied just before its first write.
type snapshot struct {
	regions []*warp.Region
	data    [][]byte
	written [][]uint64
}

func newSnapshot(regions []*warp.Region) *snapshot {
	s := &snapshot{regions: regions, data: make([][]byte, len(regions))}
	for _, r := range regions {
		s.written = append(s.written, slices.Clone(r.Written))
	}
	return s
}

func (s *snapshot) beforeWrites(cores []*warp.Core) {
	for i, r := range s.regions {
		if s.data[i] == nil && slices.ContainsFunc(cores, func(c *warp.Core) bool { return c.Writes(r) }) {
			s.data[i] = bytes.Clone(r.Data)
		}
	}
}

func (s *snapshot) restore() {
	for i, r := range s.regions {
		copy(r.Data, s.data[i])
		r.Written = s.written[i]
	}
}

// trustWrites marks every buffer that was written as holding values throughout.
// Without the checker, nothing knows which of its bytes do.
func (s *snapshot) trustWrites() {
	for i, r := range s.regions {
		if s.data[i] != nil {
			r.Written = nil
		}
	}
}

// inputs gives, for each buffer, a private one with the launch's inputs.
func (s *snapshot) inputs() map[*Buffer]*Buffer {
	inputs := map[*Buffer]*Buffer{}
	for i, r := range s.regions {
		input := *r.Buffer
		if input.Data, input.Written = s.data[i], nil; input.Data == nil {
			input.Data = bytes.Clone(r.Data)
		}
		inputs[r.Buffer] = &input
	}
	return inputs
}
