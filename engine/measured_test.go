package engine_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
	"warplab/engine/ptx"
)

// measured is a launch that was profiled on a real H100.
type measured struct {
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
		Occupancy            float64            `json:"achieved_occupancy"`
		Stalls               map[string]float64 `json:"stalls_per_issue"`
	}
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

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loadMeasured(tb testing.TB, folder string) (launches []measured) {
	tb.Helper()
	folder = filepath.Join("testdata", folder)
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "kernels.json"))), &launches); err != nil {
		tb.Fatal(err)
	}
	for i := range launches {
		launches[i].folder = folder
	}
	return launches
}

func findMeasured(tb testing.TB, name string) measured {
	tb.Helper()
	for _, m := range loadMeasured(tb, "h100") {
		if m.Name == name {
			return m
		}
	}
	tb.Fatalf("no launch is named %s", name)
	return measured{}
}

func dim(sizes []int) ir.Dim {
	d := ir.Dim{1, 1, 1}
	copy(d[:], sizes)
	return d
}

func compile(gpu *arch.GPU, kernel *ir.Kernel) *ir.Program {
	return must(passes.Compile(kernel, gpu, passes.Options{}))
}

func compilePTX(gpu *arch.GPU, name, source string) *ir.Program {
	return compile(gpu, must(must(ptx.Parse(name+".ptx", source)).Find(name)).Kernel)
}

func (m *measured) launch(gpu *arch.GPU) engine.Launch {
	source := must(os.ReadFile(filepath.Join(m.folder, "kernels", m.Kernel+".ptx")))
	l := engine.Launch{
		GPU: gpu, Program: compilePTX(gpu, m.Kernel, string(source)), Grid: dim(m.Grid), Block: dim(m.Block),
		Shared: m.Dynamic, Registers: m.Registers, Timing: true,
	}
	for position, arg := range m.Args {
		l.Args = append(l.Args, arg.make(position))
	}
	return l
}

func bitsOf(t ir.Type, value float64) uint64 {
	if t.Float() {
		return ir.Float(t, value).Bits
	}
	return ir.Int(t, int64(value)).Bits
}

// make follows testdata/h100/inputs.py.
func (a argument) make(position int) engine.Arg {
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
	return engine.Arg{Buffer: &engine.Buffer{Layout: ir.Layout{Name: "array", Element: t}, Data: data[:a.N*t.Size()]}}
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

// rightOutput compares the first argument's checksum with the hardware's.
func (m *measured) rightOutput(out *engine.Buffer) bool {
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
