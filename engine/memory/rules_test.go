package memory

import (
	"encoding/csv"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"warplab/engine/arch"
)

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

// pattern makes an access from element indices; a negative one leaves the lane idle.
func pattern(kind arch.AccessKind, bytes int, index func(lane int) int) *arch.Access {
	a := &arch.Access{Bytes: bytes, Kind: kind}
	for lane := range arch.WarpSize {
		a.Addr[lane] = 0xdead0000 + uint32(lane*977)
		if i := index(lane); i >= 0 {
			a.Addr[lane] = uint32(i * bytes)
			a.Mask |= 1 << lane
		}
	}
	return a
}

func TestAccessesMatchTheH100(t *testing.T) {
	file, err := os.Open("testdata/access.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 1000 {
		t.Fatal(len(rows), err)
	}
	g := gpuNamed(t, "h100")
	kinds := map[string]arch.AccessKind{"load": arch.Load, "store": arch.Store, "atomic": arch.Atomic}
	for _, row := range rows[1:] {
		bytes, _ := strconv.Atoi(row[2])
		indices := strings.Fields(row[7])
		a := pattern(kinds[row[1]], bytes, func(lane int) int {
			if i, err := strconv.Atoi(indices[lane]); err == nil {
				return i
			}
			return -1
		})
		cost := Banks(g, a)
		sectors, _ := Traffic(g, Coalesce(g, a, nil))
		for column, got := range map[int]int{3: cost.Cycles, 4: cost.Wavefronts, 5: sectors} {
			if row[column] != "" && row[column] != strconv.Itoa(got) {
				t.Errorf("%v: %s is %d", row, rows[0][column], got)
			}
		}
	}
}

// The examples of the CUDA C Programming Guide, on CC 1.3, 2.0, and 3.5 in both modes.
func TestGuideExamples(t *testing.T) {
	gpus := []*arch.GPU{gpuNamed(t, "gtx280"), gpuNamed(t, "gtx480"), gpuNamed(t, "k40"), gpuNamed(t, "k40", arch.Override{Key: "bank_bytes", Value: 8})}
	for _, c := range []struct {
		bytes, stride int
		degrees       [4]int
	}{
		{1, 1, [4]int{4, 1, 1, 1}}, {2, 1, [4]int{2, 1, 1, 1}}, {4, 0, [4]int{1, 1, 1, 1}}, {4, 2, [4]int{2, 2, 1, 1}},
		{4, 3, [4]int{1, 1, 1, 2}}, {4, 32, [4]int{16, 32, 16, 16}}, {4, 33, [4]int{1, 1, 1, 1}}, {8, 1, [4]int{2, 1, 1, 1}},
	} {
		for i, g := range gpus {
			if got := Banks(g, pattern(arch.Load, c.bytes, func(l int) int { return l * c.stride })).Degree; got != c.degrees[i] {
				t.Errorf("%s, %d bytes, stride %d: degree %d, want %d", g, c.bytes, c.stride, got, c.degrees[i])
			}
		}
	}
	// A warp of floats, aligned and then shifted by one.
	for name, want := range map[string][2][2]int{
		"g80": {{2, 128}, {32, 1024}}, "gtx280": {{2, 128}, {3, 128 + 64 + 32}}, "gtx480": {{1, 128}, {2, 256}}, "k40": {{4, 128}, {5, 160}},
	} {
		g := gpuNamed(t, name)
		for shift := range want {
			n, bytes := Traffic(g, Coalesce(g, pattern(arch.Load, 4, func(l int) int { return l + shift }), nil))
			if [2]int{n, bytes} != want[shift] {
				t.Errorf("%s, shift %d: %d transactions of %d bytes, want %v", name, shift, n, bytes, want[shift])
			}
		}
	}
}

func randomAccess(r *rand.Rand) *arch.Access {
	base, stride, group, span := r.IntN(3)*r.IntN(200), r.IntN(4)*r.IntN(17)+r.IntN(2), 1<<r.IntN(4), 1<<r.IntN(13)
	shape, idle := r.IntN(6), []float64{0, 0, 0.1, 0.5, 0.95}[r.IntN(5)]
	return pattern(arch.AccessKind(r.IntN(3)), 1<<r.IntN(5), func(lane int) int {
		if r.Float64() < idle {
			return -1
		}
		return base + []int{lane, lane * stride, lane / group * stride, (lane &^ 2) * stride, (31 - lane) % 16 * stride, r.IntN(span)}[shape]
	})
}

// groups lists the active lanes of each run of so many lanes.
func groups(a *arch.Access, lanes int) (all [][]int) {
	for first := 0; first < 32; first += lanes {
		var group []int
		for lane := first; lane < first+lanes; lane++ {
			if a.Mask>>lane&1 == 1 {
				group = append(group, lane)
			}
		}
		all = append(all, group)
	}
	return all
}

func plainBanks(g *arch.GPU, a *arch.Access) (cost BankCost) {
	words := max(a.Bytes/g.BankBytes, 1)
	lanes := map[arch.BankRule]int{arch.BanksTesla: 16, arch.BanksFermi: 32 / words, arch.BanksKepler: 32, arch.BanksMaxwell: 32 / words}[g.BankRule]
	pairs := func(flip int) bool {
		return !slices.ContainsFunc(groups(a, 32)[0], func(l int) bool { return a.Mask>>(l^flip)&1 == 1 && a.Addr[l] != a.Addr[l^flip] })
	}
	if g.BankRule == arch.BanksMaxwell && a.Kind == arch.Load && words > 1 && (pairs(1) || pairs(2)) {
		lanes *= 2
	}
	var phases []int
	for _, group := range groups(a, lanes) {
		if g.BankRule != arch.BanksTesla {
			phases = append(phases, plainRows(g, a, group))
			continue
		}
		for w := range words {
			phases = append(phases, plainTesla(g, a, group, w))
		}
	}
	for _, n := range phases {
		cost.Degree, cost.Wavefronts, cost.Replays = max(cost.Degree, n), cost.Wavefronts+n, cost.Replays+max(n-1, 0)
	}
	if a.Mask != 0 {
		cost.Cycles = max(cost.Wavefronts, len(phases)) * g.BankCycles
	}
	return cost
}

func plainRows(g *arch.GPU, a *arch.Access, lanes []int) (most int) {
	wanted := map[int]map[[2]int]bool{}
	for _, lane := range lanes {
		for b := int(a.Addr[lane]); b < int(a.Addr[lane])+a.Bytes; b++ {
			bank, what := b/g.BankBytes%g.Banks, [2]int{b / g.BankBytes}
			if g.BankRule == arch.BanksKepler {
				what[0] = b / (8 * g.Banks)
			}
			if a.Kind == arch.Atomic {
				what = [2]int{b / g.BankBytes, lane}
			}
			if wanted[bank] == nil {
				wanted[bank] = map[[2]int]bool{}
			}
			wanted[bank][what] = true
			most = max(most, len(wanted[bank]))
		}
	}
	if g.BankRule == arch.BanksFermi && a.Bytes == 4*g.BankBytes && most > 0 {
		most++
	}
	return most
}

func plainTesla(g *arch.GPU, a *arch.Access, lanes []int, w int) (passes int) {
	word := func(lane int) int { return int(a.Addr[lane])/g.BankBytes + w }
	for lanes = slices.Clone(lanes); len(lanes) > 0; passes++ {
		broadcast, taken := word(lanes[0]), map[int]uint32{}
		lanes = slices.DeleteFunc(lanes, func(lane int) bool {
			addr, busy := taken[word(lane)%g.Banks]
			if !busy {
				taken[word(lane)%g.Banks] = a.Addr[lane]
			}
			return !busy || a.Kind == arch.Load && word(lane) == broadcast || a.Kind == arch.Store && addr == a.Addr[lane]
		})
	}
	return passes
}

func TestBanksFollowThePlainRule(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"g80", "gtx480", "k40", "h100"} {
		for _, banks := range []int{1, 2, 16, 17, 32, 33, 64} {
			for _, width := range []int{4, 8} {
				g := gpuNamed(t, name, arch.Override{Key: "banks", Value: banks}, arch.Override{Key: "bank_bytes", Value: width})
				for range 300 {
					a := randomAccess(r)
					got, want := Banks(g, a), plainBanks(g, a)
					var served uint32
					passes := BankPasses(g, a)
					for _, mask := range passes {
						served |= mask
					}
					if got != want || len(passes) != want.Wavefronts || served != a.Mask {
						t.Fatalf("%s, %+v: got %+v in passes %x, want %+v", g, *a, got, passes, want)
					}
				}
			}
		}
	}
}

// plainTransactions gives each transaction as its address and its bytes.
func plainTransactions(g *arch.GPU, a *arch.Access) (all [][2]int) {
	distinct := func(lanes []int, size int) {
		var seen [][2]int
		for _, lane := range lanes {
			if t := [2]int{int(a.Addr[lane]) / size * size, size}; !slices.Contains(seen, t) {
				seen = append(seen, t)
			}
		}
		all = append(all, seen...)
	}
	switch g.Coalescing {
	case arch.CoalesceSectors:
		distinct(groups(a, 32)[0], 32)
	case arch.CoalesceLines:
		for _, lanes := range groups(a, map[int]int{1: 32, 2: 32, 4: 32, 8: 16, 16: 8}[a.Bytes]) {
			distinct(lanes, 128)
		}
	case arch.CoalesceSegments:
		for _, lanes := range groups(a, 16) {
			from := len(all)
			distinct(lanes, map[int]int{1: 32, 2: 64, 4: 128, 8: 128, 16: 128}[a.Bytes])
			for i := from; i < len(all); i++ {
				all[i] = shrink(a, lanes, all[i][0], all[i][1])
			}
		}
	case arch.CoalesceStrict:
		for _, lanes := range groups(a, 16) {
			all = append(all, plainStrict(a, lanes)...)
		}
	}
	return all
}

func shrink(a *arch.Access, lanes []int, start, size int) [2]int {
	uses := func(from int) bool {
		return slices.ContainsFunc(lanes, func(l int) bool { return int(a.Addr[l]) >= from && int(a.Addr[l]) < from+size/2 })
	}
	switch {
	case size == 32 || uses(start) && uses(start+size/2):
		return [2]int{start, size}
	case uses(start):
		return shrink(a, lanes, start, size/2)
	}
	return shrink(a, lanes, start+size/2, size/2)
}

func plainStrict(a *arch.Access, lanes []int) (all [][2]int) {
	segments, inPlace := map[int]bool{}, true
	for _, lane := range lanes {
		element := int(a.Addr[lane]) / a.Bytes
		segments[element/16] = true
		inPlace = inPlace && element%16 == lane%16
		all = append(all, [2]int{int(a.Addr[lane]) / 32 * 32, 32})
	}
	if a.Bytes < 4 || !inPlace || len(segments) != 1 {
		return all
	}
	start := all[0][0] / (16 * a.Bytes) * 16 * a.Bytes
	return map[int][][2]int{4: {{start, 64}}, 8: {{start, 128}}, 16: {{start, 128}, {start + 128, 128}}}[a.Bytes]
}

func TestCoalescingFollowsThePlainRule(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"g80", "gtx280", "gtx480", "h100"} {
		g := gpuNamed(t, name)
		for range 5000 {
			a := randomAccess(r)
			list := Coalesce(g, a, nil)
			var got [][2]int
			for _, tr := range list {
				if g.Coalescing != arch.CoalesceSectors {
					got = append(got, [2]int{int(tr.Line)*128 + 32*bits.TrailingZeros8(tr.Sectors), 32 * bits.OnesCount8(tr.Sectors)})
					continue
				}
				for s := range 4 {
					if tr.Sectors>>s&1 == 1 {
						got = append(got, [2]int{int(tr.Line)*128 + 32*s, 32})
					}
				}
			}
			want := plainTransactions(g, a)
			for _, side := range [][][2]int{got, want} {
				slices.SortFunc(side, func(x, y [2]int) int { return slices.Compare(x[:], y[:]) })
			}
			if n, _ := Traffic(g, list); !slices.Equal(got, want) || n != len(want) {
				t.Fatalf("%s, %+v: got %d: %v, want %v", name, *a, n, got, want)
			}
		}
	}
}

func TestAddressCountsFollowThePlainRule(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		a, lanes, most := randomAccess(r), map[uint32]int{}, 0
		for _, lane := range groups(a, 32)[0] {
			lanes[a.Addr[lane]]++
			most = max(most, lanes[a.Addr[lane]])
		}
		if distinct, onOne := Census(a); distinct != len(lanes) || onOne != most {
			t.Fatalf("%+v: got %d and %d, want %d and %d", *a, distinct, onOne, len(lanes), most)
		}
	}
}

func TestRulesDoNotAllocate(t *testing.T) {
	a, list := pattern(arch.Load, 8, func(l int) int { return l * l * 37 % 501 }), make([]Transaction, 0, arch.WarpSize)
	for _, name := range []string{"g80", "gtx280", "gtx480", "k40", "h100"} {
		g := gpuNamed(t, name)
		if n := testing.AllocsPerRun(10, func() { Banks(g, a); Coalesce(g, a, list); DistinctAddresses(a) }); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func BenchmarkRules(b *testing.B) {
	g, list := gpuNamed(b, "h100"), make([]Transaction, 0, arch.WarpSize)
	for _, c := range []struct {
		name  string
		index func(int) int
	}{
		{"unit", func(l int) int { return l }}, {"broadcast", func(int) int { return 5 }},
		{"stride32", func(l int) int { return 32 * l }}, {"random", func(l int) int { return l * l * 2654435761 >> 7 % 4096 }},
	} {
		for _, bytes := range []int{4, 16} {
			a := pattern(arch.Load, bytes, c.index)
			b.Run(fmt.Sprint("banks/", c.name, "/", bytes), func(b *testing.B) {
				for b.Loop() {
					Banks(g, a)
				}
			})
			b.Run(fmt.Sprint("sectors/", c.name, "/", bytes), func(b *testing.B) {
				for b.Loop() {
					Coalesce(g, a, list)
				}
			})
		}
	}
}
