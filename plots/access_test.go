package plots

import (
	"math/rand/v2"
	"testing"

	"warplab/engine/arch"
	"warplab/engine/memory"
)

// randomAccesses visits accesses of every width and kind on every preset.
func randomAccesses(t *testing.T, visit func(*arch.GPU, *arch.Access)) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, name := range arch.Presets() {
		gpu, err := arch.Preset(name)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 200 {
			a := &arch.Access{Mask: [...]uint32{^uint32(0), random.Uint32(), 0xffff, 0}[i%4], Bytes: 1 << random.IntN(5), Kind: arch.AccessKind(random.IntN(2))}
			stride, spread := random.IntN(34), 1<<random.IntN(8)
			for lane := range a.Addr {
				a.Addr[lane] = uint32((stride*lane + random.IntN(spread)) * a.Bytes)
			}
			visit(gpu, a)
		}
	}
}

func TestDiagramMarksTheReplaysThatTheRuleCounts(t *testing.T) {
	randomAccesses(t, func(gpu *arch.GPU, a *arch.Access) {
		passes, replays := passesOf(gpu, a), 0
		for _, p := range passes {
			if p.replay {
				replays++
			}
		}
		if cost := memory.Banks(gpu, a); len(passes) != cost.Wavefronts || replays != cost.Replays {
			t.Fatalf("%s %+v: drew %d passes and %d replays for %+v", gpu, a, len(passes), replays, cost)
		}
	})
}

func TestDiagramMovesTheBytesThatTheRuleCounts(t *testing.T) {
	randomAccesses(t, func(gpu *arch.GPU, a *arch.Access) {
		list := memory.Coalesce(gpu, a, nil)
		sectors, lanes := 0, uint32(0)
		for _, line := range cacheLines(a, list) {
			sectors, lanes = sectors+line.moved(), lanes|line.lanes
		}
		if _, bytes := memory.Traffic(gpu, list); sectors*memory.SectorBytes != bytes || lanes != a.Mask {
			t.Fatalf("%s %+v: drew %d sectors for lanes %x, but %d bytes move", gpu, a, sectors, lanes, bytes)
		}
	})
}

func TestLaneList(t *testing.T) {
	for mask, want := range map[uint32]string{1 << 31: "lane 31", ^uint32(0): "lanes 0-31", 0x100ff: "lanes 0-7, 16", 0xc0000005: "lanes 0, 2, 30-31"} {
		if got := laneList(mask); got != want {
			t.Errorf("%x: got %q, want %q", mask, got, want)
		}
	}
}
