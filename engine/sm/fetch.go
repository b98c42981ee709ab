package sm

import "warplab/engine/profile"

// chunk is a piece of code in the SM's instruction cache.
type chunk struct {
	arrives int64
	miss    int // which of the SM's misses fetched it, from 1
}

// fetch stalls a warp that enters a chunk of code that is not yet in the cache,
// and returns when it is. The cache keeps the chunks that were fetched last.
func (s *SM) fetch(sl *slot) int64 {
	sl.chunk = sl.op.chunk
	c := &s.cached[sl.chunk]
	if !s.machine.Program.Declared && (c.miss == 0 || s.codeMisses-c.miss >= s.gpu.CodeChunks) {
		latency := s.gpu.CodeMissLatency
		if s.codeMisses++; s.codeMisses == 1 {
			latency = s.gpu.ColdLatency
		}
		*c = chunk{arrives: sl.clock + int64(latency), miss: s.codeMisses}
	}
	s.stall(sl, c.arrives, profile.NoInstruction, sl.op.pc, -1)
	return c.arrives
}
