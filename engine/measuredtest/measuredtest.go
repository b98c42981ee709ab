// Package measuredtest gives tests the launches that were profiled on a real H100.
package measuredtest

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
	"warplab/engine/ptx"
)

// Record is one entry of a kernels.json.
type Record struct {
	Name, Kernel string
	Grid, Block  []int
	Dynamic      int `json:"dynamic_shared"`
	Args         []argument
	Ordered      bool
	Registers    int
	Checksum     float64
	Measured     struct {
		Cycles, Instructions int64
		SharedLoads          int64              `json:"shared_load_wavefronts"`
		LoadSectors          int64              `json:"global_load_sectors"`
		StoreSectors         int64              `json:"global_store_sectors"`
		DRAMWriteBytes       int64              `json:"dram_write_bytes"`
		Occupancy            float64            `json:"achieved_occupancy"`
		Stalls               map[string]float64 `json:"stalls_per_issue"`
	}
	JSON   json.RawMessage `json:"-"` // the entry as it is written
	folder string
}

type argument struct {
	DType, Fill string
	N           int
	Mod         uint64
	Value       *float64
}

var dtypes = map[string]ir.Type{
	"int8": ir.S8, "uint8": ir.U8, "int16": ir.S16, "uint16": ir.U16, "int32": ir.S32, "uint32": ir.U32,
	"int64": ir.S64, "uint64": ir.U64, "float32": ir.F32, "float64": ir.F64,
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Load reads the records of a folder such as engine/testdata/h100.
func Load(tb testing.TB, folder string) []Record {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join(folder, "kernels.json"))
	check(tb, err)
	var entries []json.RawMessage
	check(tb, json.Unmarshal(text, &entries))
	records := make([]Record, len(entries))
	for i, entry := range entries {
		records[i] = Record{JSON: entry, folder: folder}
		check(tb, json.Unmarshal(entry, &records[i]))
	}
	return records
}

// Find reads the record with a name.
func Find(tb testing.TB, folder, name string) *Record {
	tb.Helper()
	records := Load(tb, folder)
	i := slices.IndexFunc(records, func(m Record) bool { return m.Name == name })
	if i < 0 {
		tb.Fatalf("no launch is named %s", name)
	}
	return &records[i]
}

// Launch compiles the record's PTX and makes its arguments.
func (m *Record) Launch(tb testing.TB, gpu *arch.GPU) engine.Launch {
	tb.Helper()
	source, err := os.ReadFile(filepath.Join(m.folder, "kernels", m.Kernel+".ptx"))
	check(tb, err)
	module, err := ptx.Parse(m.Kernel+".ptx", string(source))
	check(tb, err)
	kernel, err := module.Find(m.Kernel)
	check(tb, err)
	l := engine.Launch{GPU: gpu, Grid: dim(m.Grid), Block: dim(m.Block), Shared: m.Dynamic, Registers: m.Registers, Timing: true}
	l.Program, err = passes.Compile(kernel.Kernel, gpu, passes.Options{})
	check(tb, err)
	for position, arg := range m.Args {
		l.Args = append(l.Args, arg.build(position))
	}
	return l
}

func dim(sizes []int) ir.Dim {
	d := ir.Dim{1, 1, 1}
	copy(d[:], sizes)
	return d
}

func bitsOf(t ir.Type, value float64) uint64 {
	if t.Float() {
		return ir.Float(t, value).Bits
	}
	return ir.Int(t, int64(value)).Bits
}

// build follows engine/testdata/h100/inputs.py.
func (a argument) build(position int) engine.Arg {
	t := dtypes[a.DType]
	if a.Value != nil {
		return engine.Arg{Bits: bitsOf(t, *a.Value)}
	}
	data := make([]byte, a.N*t.Size()+8)
	for i := 0; i < a.N && a.Fill != "zeros"; i++ {
		value := uint64(i)
		if a.Fill != "iota" {
			x := uint32(i + position*1_000_003)
			x = (x ^ x>>16) * 0x7FEB352D
			x = (x ^ x>>15) * 0x846CA68B
			value = uint64(x^x>>16) % a.Mod
		}
		binary.LittleEndian.PutUint64(data[i*t.Size():], bitsOf(t, float64(value)))
	}
	return engine.Arg{Buffer: &engine.Buffer{Name: "array", Element: t, Data: data[:a.N*t.Size()]}}
}

func valueAt(b *engine.Buffer, i int) float64 {
	var word [8]byte
	size := b.Element.Size()
	copy(word[:size], b.Data[i*size:])
	switch bits := binary.LittleEndian.Uint64(word[:]); {
	case b.Element == ir.F32:
		return float64(math.Float32frombits(uint32(bits)))
	case b.Element == ir.F64:
		return math.Float64frombits(bits)
	case b.Element.Signed():
		return float64(int64(bits<<(64-8*size)) >> (64 - 8*size))
	default:
		return float64(bits)
	}
}

// RightOutput compares the first argument's checksum with the hardware's.
func (m *Record) RightOutput(out *engine.Buffer) bool {
	var sum float64
	for i := range len(out.Data) / out.Element.Size() {
		if m.Ordered {
			sum += valueAt(out, i) * float64(i%251+1)
		} else {
			sum += valueAt(out, i)
		}
	}
	tolerance := 1e-10
	if out.Element.Float() && math.Mod(m.Checksum, 0.5) != 0 {
		tolerance = 1e-5
	}
	return math.Abs(sum-m.Checksum) <= math.Abs(m.Checksum)*tolerance
}
