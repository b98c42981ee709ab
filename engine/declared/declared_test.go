package declared

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
)

var barrier = Step{Kind: Barrier}

func compute(n int64, op string, dependent bool) Step {
	return Step{Kind: Compute, Number: Number{Constant: n}, Op: op, Dependent: dependent}
}

func repeat(n int64, body ...Step) Step {
	return Step{Kind: Repeat, Number: Number{Constant: n}, Body: body}
}

func access(kind Kind, space string, index func(thread int) int) Step {
	return Step{Kind: kind, Space: space, Bytes: 4, Number: Number{Arity: 1, At: func(t, _, _ int) (int64, bool) { return int64(index(t)), true }}}
}

func own(thread int) int { return thread }

func gpuNamed(t testing.TB, name string, overrides ...arch.Override) *arch.GPU {
	t.Helper()
	g, err := arch.Preset(name)
	if err == nil {
		g, err = g.With(overrides...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func run(t testing.TB, g *arch.GPU, b *Block, blocks int) *profile.Run {
	t.Helper()
	l, err := Launch(b, g, blocks)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), l)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestWhatWaitsForWhat(t *testing.T) {
	g := gpuNamed(t, "h100")
	cycles := func(steps ...Step) int64 {
		return run(t, g, &Block{Threads: 32, Registers: 16, Shared: SharedAsNeeded, Steps: steps}, 1).Cycles
	}
	fresh := Step{Kind: Load, Space: "global", Bytes: 4, Number: Number{Arity: 3, At: func(t, _, i int) (int64, bool) { return int64(32*i + t), true }}}
	hit, fma := access(Load, "shared", own), compute(1, "f32", true)
	trip, empty := int64(g.L2Latency), cycles()
	one := cycles(repeat(1, fresh), fma) - empty
	for name, ok := range map[string]bool{
		"a computation waits for a load":           one >= trip,
		"loads do not wait for each other":         cycles(repeat(8, fresh), fma)-empty < 2*one,
		"a later, quicker load hides nothing":      cycles(repeat(1, fresh), hit, compute(100, "f32", true))-empty >= one+390,
		"each turn waits for its own load":         cycles(repeat(8, fresh, fma))-empty >= 8*trip,
		"a turn waits for the turn before's load":  cycles(repeat(8, fma, fresh))-empty >= 8*trip,
		"a store waits for a load":                 cycles(repeat(8, fresh, access(Store, "shared", own)))-empty >= 8*trip,
		"a chain runs through doubles and singles": cycles(repeat(100, fma, compute(1, "f64", true)))-empty >= 99*(4+8),
		"a wait is as long as it says":             cycles(Step{Kind: Wait, Number: Number{Constant: 5000}})-cycles(Step{Kind: Wait, Number: Number{Constant: 1000}}) == 4000,
	} {
		if !ok {
			t.Error("not so: ", name)
		}
	}
}

// randomSteps has no barrier within a loop, where threads might skip it.
func randomSteps(r *rand.Rand, depth int) []Step {
	number := func(below int, idles bool) Number {
		if r.IntN(4) == 0 {
			return Number{Constant: int64(r.IntN(below))}
		}
		arity, k := 1+r.IntN(3), [4]int{r.IntN(40), r.IntN(9), r.IntN(9), 2 + r.IntN(40)}
		idles = idles && r.IntN(2) == 0
		return Number{Arity: arity, At: func(t, b, i int) (int64, bool) {
			n := t*k[0] + b*k[1]*min(arity-1, 1) + i*k[2]*(arity/3)
			return int64(n % below), !idles || n%k[3] != 1
		}}
	}
	steps := make([]Step, 1+r.IntN(4))
	for i := range steps {
		switch kind := Kind(r.IntN(6)); {
		case kind <= Store:
			steps[i] = Step{Kind: kind, Space: Spaces[r.IntN(4>>kind)], Bytes: 1 << r.IntN(5), Number: number(200, true)}
		case kind == Repeat && depth < 2:
			steps[i] = Step{Kind: Repeat, Number: number(4, false), Body: randomSteps(r, depth+1)}
		case kind == Barrier && depth == 0:
			steps[i] = barrier
		case kind == Wait:
			steps[i] = Step{Kind: Wait, Number: number(300, false)}
		default:
			steps[i] = Step{Kind: Compute, Op: []string{"f32", "int"}[r.IntN(2)], Dependent: r.IntN(2) == 0, Number: number(70, false)}
		}
	}
	return steps
}

// plainWarp counts what one warp does, straight from the steps.
func plainWarp(g *arch.GPU, steps []Step, block, warp, turn int, mask uint32, c *profile.Counters) {
	for _, s := range steps {
		a, most := arch.Access{Bytes: s.Bytes, Kind: arch.AccessKind(s.Kind)}, 0
		var values [32]int
		for lane := range 32 {
			value, active := s.Number.Constant, mask>>lane&1 == 1
			if s.Number.At != nil && active {
				value, active = s.Number.At(32*warp+lane, block, turn)
			}
			if active {
				values[lane], most = int(value), max(most, int(value))
				a.Addr[lane], a.Mask = uint32(int(value)*s.Bytes), a.Mask|1<<lane
			}
		}
		_, moved := memory.Traffic(g, memory.Coalesce(g, &arch.Access{Addr: a.Addr, Mask: a.Mask, Bytes: max(s.Bytes, 1)}, nil))
		switch {
		case s.Kind == Compute:
			c.Count[profile.Instructions] += int64(most)
		case s.Kind == Repeat:
			for i := range most {
				var going uint32
				for lane, n := range values {
					if i < n {
						going |= 1 << lane
					}
				}
				plainWarp(g, s.Body, block, warp, i, going, c)
			}
		case s.Kind != Wait:
			c.Count[profile.Instructions]++
		}
		switch s.Space {
		case "shared":
			c.Count[profile.SharedLoadWavefronts+profile.Counter(s.Kind)] += int64(memory.Banks(g, &a).Wavefronts)
		case "global", "texture":
			c.Count[map[Kind]profile.Counter{Load: profile.GlobalLoadSectors, Store: profile.GlobalStoreSectors}[s.Kind]] += int64(moved / 32)
		case "constant":
			c.Count[profile.ConstantPasses] += int64(memory.DistinctAddresses(&a))
		}
	}
}

func randomGPU(t *testing.T, r *rand.Rand) *arch.GPU {
	pick := func(key string, values ...any) arch.Override {
		return arch.Override{Key: key, Value: values[r.IntN(len(values))]}
	}
	return gpuNamed(t, arch.Presets()[r.IntN(len(arch.Presets()))], pick("sms", 1), pick("schedulers", 1, 2, 3, 4), pick("dispatch", 1, 2),
		pick("scheduler", "gto", "lrr", "oldest", "greedy_youngest", "greedy_rounds", "two_level"), pick("warp_pool", "per_scheduler", "shared"),
		pick("release", "block", "warp"), pick("admit", "block", "warp"), pick("block_order", "ascending", "descending", "random"), pick("max_blocks", 2, 8))
}

func TestRandomBlocksIssueAsDeclaredAndAccountForEveryCycle(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 7))
		g, blocks := randomGPU(t, r), 1+r.IntN(5)
		b := &Block{Threads: 1 + r.IntN(130), Registers: 8, Shared: SharedAsNeeded, Steps: randomSteps(r, 0)}
		var want profile.Counters
		for block := range blocks {
			for warp := 0; 32*warp < b.Threads; warp++ {
				plainWarp(g, b.Steps, block, warp, 0, uint32(uint64(1)<<min(b.Threads-32*warp, 32)-1), &want)
			}
		}
		got := run(t, g, b, blocks)
		for _, c := range []profile.Counter{
			profile.Instructions, profile.SharedLoadWavefronts, profile.SharedStoreWavefronts,
			profile.GlobalLoadSectors, profile.GlobalStoreSectors, profile.ConstantPasses,
		} {
			if got.Total.Count[c] != want.Count[c] {
				t.Errorf("seed %d, %s: %d %s, want %d", seed, g, got.Total.Count[c], c, want.Count[c])
			}
		}

		var lifetimes int64
		for _, block := range got.Trace.Blocks {
			for _, w := range block.Warps {
				lifetimes += w.End - w.Start
			}
		}
		if got.Total.WarpCycles() != lifetimes {
			t.Errorf("seed %d, %s: issues and stalls add up to %d, and lifetimes to %d", seed, g, got.Total.WarpCycles(), lifetimes)
		}
	}
}

func TestEveryEntryWorksAtBothEndsOfItsRange(t *testing.T) {
	b := &Block{Threads: 32, Registers: 8, Shared: SharedAsNeeded, Steps: []Step{
		access(Load, "global", own), access(Load, "texture", own), access(Load, "constant", own), compute(2, "f32", true),
		access(Store, "shared", own), barrier, access(Store, "global", func(t int) int { return 64 * t }),
	}}
	for _, name := range []string{"g80", "h100"} {
		base := gpuNamed(t, name, arch.Override{Key: "sms", Value: 2})
		for _, e := range base.Entries() {
			var ends [2]int
			if _, err := fmt.Sscanf(e.Allowed, "from %d to %d", &ends[0], &ends[1]); err != nil {
				continue
			}
			for _, end := range ends {
				g, err := base.With(arch.Override{Key: e.Key, Value: end})
				if err != nil {
					t.Fatal(err)
				}
				if g.Occupancy(32, 8, 128).Blocks == 0 {
					continue
				}
				if r := run(t, g, b, 5); r.Total.Count[profile.Instructions] != 5*8 {
					t.Errorf("%s: %d instructions", g, r.Total.Count[profile.Instructions])
				}
			}
		}
	}
}

func TestFunctionsAreCalledOncePerSettingOfTheirArguments(t *testing.T) {
	var calls [4]int
	counted := func(arity int) Step {
		return Step{Kind: Wait, Number: Number{Arity: arity, At: func(t, _, i int) (int64, bool) { calls[arity]++; return int64(t + i), true }}}
	}
	uneven := Number{Arity: 1, At: func(t, _, _ int) (int64, bool) { return int64(t), true }}
	b := &Block{Threads: 4, Registers: 8, Steps: []Step{{Kind: Repeat, Number: uneven, Body: []Step{counted(1), counted(2), counted(3)}}}}
	if _, err := Launch(b, gpuNamed(t, "h100"), 10); err != nil || calls != [4]int{0, 4, 40, (0 + 1 + 2 + 3) * 10} {
		t.Errorf("got %v calls and error %v", calls, err)
	}
}

func TestRefusals(t *testing.T) {
	perBlock := Step{Kind: Wait, Number: Number{Arity: 2, At: func(_, _, _ int) (int64, bool) { panic("called") }}}
	for _, c := range []struct {
		step Step
		kind ir.ErrorKind
		text string
	}{
		{access(Load, "shared", func(t int) int { return 2 * t }), ir.OutOfBounds, "index 32 for thread 16"},
		{access(Store, "global", func(t int) int { return t - 1 }), ir.OutOfBounds, "index -1 for thread 0"},
		{access(Load, "constant", func(int) int { return 1 << 14 }), ir.OutOfBounds, "65536 bytes"},
		{compute(-1, "f32", true), ir.LaunchError, "count of compute is -1"},
		{perBlock, ir.LimitExceeded, "2000000000 blocks"},
	} {
		_, err := Launch(&Block{Threads: 32, Registers: 8, Shared: 128, Steps: []Step{c.step}}, gpuNamed(t, "h100"), 2_000_000_000)
		if e, ok := errors.AsType[*ir.Error](err); !ok || e.Kind != c.kind || !strings.Contains(e.Message, c.text) {
			t.Errorf("got %v, want a %s with %q", err, c.kind, c.text)
		}
	}
}
