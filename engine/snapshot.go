package engine

import (
	"slices"

	"warplab/engine/warm"
	"warplab/engine/warp"
)

// snapshot keeps buffers as they were before a launch: to put them back if it
// fails, and to run it again. A buffer is copied just before its first write.
type snapshot struct {
	regions []*warp.Region
	pool    *pool
	data    [][]byte
	written [][]uint64
}

func newSnapshot(regions []*warp.Region, pool *pool) *snapshot {
	s := &snapshot{regions: regions, pool: pool, data: make([][]byte, len(regions))}
	for _, r := range regions {
		s.written = append(s.written, slices.Clone(r.Written))
	}
	return s
}

// clone copies in parallel, since most of its time goes on fresh pages.
func (s *snapshot) clone(data []byte) []byte {
	const piece = 256 << 10
	if data == nil {
		return nil
	}
	copied := make([]byte, len(data))
	s.pool.each((len(data)+piece-1)/piece, true, func(_, i int) {
		part := copied[i*piece : min((i+1)*piece, len(data))]
		warm.Pages(part)
		copy(part, data[i*piece:])
	})
	return copied
}

func (s *snapshot) beforeWrites(cores []*warp.Core) {
	for i, r := range s.regions {
		if s.data[i] == nil && slices.ContainsFunc(cores, func(c *warp.Core) bool { return c.Writes(r) }) {
			s.data[i] = s.clone(r.Data)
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
			input.Data = s.clone(r.Data)
		}
		inputs[r.Buffer] = &input
	}
	return inputs
}
