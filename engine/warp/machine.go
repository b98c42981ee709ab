// Package warp computes what instructions do, 32 lanes at a time. It knows
// nothing of when they do it.
//
// Each SM has a [Core], and cores run side by side for a stretch of time. While
// they do, global memory stands still: a core reads it, and keeps its own writes
// to itself. Between stretches the [Machine] commits them all in a fixed order.
// So no result depends on how cores are spread over goroutines.
package warp

import (
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/lanes"
	"warplab/engine/memory"
)

// MaxGlobalBytes is the most global memory that one launch can reach.
const MaxGlobalBytes = 1<<32 - 1<<20

// regionAlign is the alignment that cudaMalloc gives.
const regionAlign = 512

// Arg is the value of one parameter. With a Buffer it is a pointer, and Bits is
// its byte offset. Several arguments may share a Buffer.
type Arg struct {
	Buffer *Buffer
	Bits   uint64
}

// Config is what a launch fixes.
type Config struct {
	GPU         *arch.GPU
	Program     *ir.Program
	Grid, Block ir.Dim
	Args        []Arg
	Dynamic     int // bytes of dynamic shared memory
	// Globals has a buffer for each Global variable, by its index in Program.Variables.
	Globals map[int]*Buffer
	// Shards is how many goroutines may commit stores at once; a power of two.
	Shards int
	Timed  bool
}

// Machine is the state that a launch's cores share.
type Machine struct {
	Config
	Regions []*Region
	// Lines is the size of all regions, in cache lines.
	Lines uint32

	ops      []op
	consts   []lanes.Vec
	constant []byte         // the constant bank
	threads  [][3]lanes.Vec // threadIdx, by warp
	frame    int            // bytes of local memory per thread

	alignments [ir.Generic]uint32

	probe probe
	order []*Deferred // scratch for CommitDeferred
}

// NewMachine lays out memory and decodes the program.
func NewMachine(config Config) (*Machine, error) {
	m := &Machine{Config: config, frame: (config.Program.LocalBytes + 15) &^ 15}
	if err := m.layOut(); err != nil {
		return nil, err
	}
	for space := range ir.Generic {
		m.alignments[space] = alignmentOf(m.GPU, space)
	}
	m.threads = make([][3]lanes.Vec, m.WarpsPerBlock())
	for thread := range m.Block.Count() {
		for axis, at := range m.Block.At(thread) {
			m.threads[thread/arch.WarpSize][axis][thread%arch.WarpSize] = uint32(at)
		}
	}
	return m, m.decode()
}

// WarpsPerBlock counts a partly filled warp too.
func (m *Machine) WarpsPerBlock() int {
	return int(m.Block.Count()+arch.WarpSize-1) / arch.WarpSize
}

// FrameBytes is the local memory of one thread.
func (m *Machine) FrameBytes() int { return m.frame }

// LineOf is the source line of an instruction.
func (m *Machine) LineOf(pc int32) ir.Line {
	if line := int(m.ops[pc].Line); line < len(m.Program.Lines) {
		return m.Program.Lines[line]
	}
	return ir.Line{}
}

func (m *Machine) layOut() error {
	for _, arg := range m.Args {
		if arg.Buffer != nil {
			m.regionOf(arg.Buffer)
		}
	}
	for i, v := range m.Program.Variables {
		switch v.Space {
		case ir.Global:
			m.regionOf(m.Globals[i])
		case ir.Constant:
			m.constant = append(m.constant, make([]byte, max(0, v.Offset+v.Bytes-len(m.constant)))...)
			copy(m.constant[v.Offset:], v.Data)
		}
	}
	var total int64
	for _, r := range m.Regions {
		r.FirstLine = uint32(total / memory.LineBytes)
		total += int64(r.Size()+regionAlign-1) &^ (regionAlign - 1)
	}
	if total > MaxGlobalBytes {
		return ir.Errorf(ir.LimitExceeded, ir.Line{}, "the launch's arrays take %d bytes; the limit is %d", total, MaxGlobalBytes)
	}
	m.Lines = uint32(total / memory.LineBytes)
	return nil
}

func (m *Machine) regionOf(b *Buffer) *Region {
	for _, r := range m.Regions {
		if r.Buffer == b {
			return r
		}
	}
	r := &Region{Buffer: b, Index: len(m.Regions), window: uint64(firstWindow + len(m.Regions))}
	if window := uint64(serialWindow + b.Serial%serials); b.Serial > 0 && !m.Program.NarrowPointers && m.regionAt(window<<ir.WindowBits) == nil {
		r.window = window
	}
	m.Regions = append(m.Regions, r)
	return r
}

// regionAt is the region whose window holds a generic address, or nil.
func (m *Machine) regionAt(address uint64) *Region {
	for _, r := range m.Regions {
		if r.window == address>>ir.WindowBits {
			return r
		}
	}
	return nil
}
