package advice_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/passes"
	"warplab/engine/profile"
	"warplab/engine/ptx"
	"warplab/plots/advice"
)

const measurements = "../../engine/testdata/h100/"

type measured struct {
	Name, Kernel  string
	Grid, Block   []int
	DynamicShared int `json:"dynamic_shared"`
	Args          []struct {
		DType, Fill string
		N, Mod      int
		Value       float64
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dim(sizes []int) ir.Dim {
	d := ir.Dim{1, 1, 1}
	copy(d[:], sizes)
	return d
}

func launch(t *testing.T, name string) *profile.Run {
	var all []measured
	if err := json.Unmarshal(must(os.ReadFile(measurements+"kernels.json")), &all); err != nil {
		t.Fatal(err)
	}
	m := all[slices.IndexFunc(all, func(m measured) bool { return m.Name == name })]
	module := must(ptx.Parse(m.Kernel, string(must(os.ReadFile(measurements+"kernels/"+m.Kernel+".ptx")))))
	gpu := must(arch.Preset("h100"))
	l := engine.Launch{GPU: gpu, Program: must(passes.Compile(module.Kernels[0].Kernel, gpu, passes.Options{})),
		Grid: dim(m.Grid), Block: dim(m.Block), Shared: m.DynamicShared, Timing: true}
	random := rand.New(rand.NewPCG(1, 2))
	for _, arg := range m.Args {
		if arg.N == 0 {
			bits := uint64(arg.Value)
			if arg.DType == "float32" {
				bits = uint64(math.Float32bits(float32(arg.Value)))
			}
			l.Args = append(l.Args, engine.Arg{Bits: bits})
			continue
		}
		data := make([]byte, 8*arg.N)
		for i := 0; arg.Mod > 0 && i < arg.N; i++ {
			binary.LittleEndian.PutUint32(data[4*i:], uint32(random.Int64N(int64(arg.Mod))))
		}
		l.Args = append(l.Args, engine.Arg{Buffer: &engine.Buffer{Data: data}})
	}
	return must(engine.Run(t.Context(), l))
}

// Each slow kernel has a twin that a real H100 runs faster, and that differs in one thing.
func TestFirstAdviceNamesWhatTheFastTwinCures(t *testing.T) {
	for _, c := range []struct{ slow, fast, kind, words string }{
		{"transpose_naive/1024", "transpose_padded/1024", "uncoalesced", "Neighbouring lanes are 4,096 bytes apart"},
		{"transpose_tile/1024", "transpose_padded/1024", "bank_conflict", "a row of 32 elements takes 33"},
		{"reduce_divergent/65536", "reduce_sequential/65536", "divergence", "t % k == 0"},
		{"reduce_strided/65536", "reduce_sequential/65536", "bank_conflict", "an 8-way conflict"},
		{"scan_tree/pad0", "scan_tree/pad1", "bank_conflict", "i + (i >> 5). On the recorded addresses that removes every conflict"},
		{"histogram_global/256bins", "histogram_shared/256bins", "atomic_contention", "in shared memory first"},
		{"histogram_global/8bins", "histogram_shared/8bins", "atomic_contention", "in shared memory first"},
	} {
		t.Run(c.slow, func(t *testing.T) {
			t.Parallel()
			items := advice.For(launch(t, c.slow))
			if len(items) == 0 || items[0].Kind != c.kind || items[0].Line.Number == 0 || !strings.Contains(items[0].String(), c.words) {
				t.Errorf("want %s with %q first, got %v", c.kind, c.words, items)
			}
			for _, item := range advice.For(launch(t, c.fast)) {
				if strings.Contains(item.String(), c.words) {
					t.Errorf("%s gets the same advice: %v", c.fast, item)
				}
			}
		})
	}
}

// The expected shapes are worked out from the H100's allocation units.
func TestLiftNamesTheNearestChange(t *testing.T) {
	gpu := must(arch.Preset("h100"))
	for _, c := range []struct {
		threads, registers, shared int
		want                       string
	}{
		{256, 64, 0, "With at most 48 registers a thread, an SM would hold 40 warps (63%)."},
		{256, 32, 100_000, "With at most 76,800 bytes of shared memory a block, an SM would hold 24 warps (38%)."},
		{32, 16, 0, "With 64 threads a block, an SM would hold 64 warps (100%)."},
		{256, 32, 0, ""},
	} {
		if got := advice.Lift(gpu, c.threads, c.registers, c.shared); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
