package advice

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/plots/format"
)

// layoutSearch looks for a padding or a swizzle of one shared array. It replays
// every recorded access to the array, so that a cure for one line is not a
// conflict on another.
type layoutSearch struct {
	gpu      *arch.GPU
	name     string
	base     int   // the array's address
	element  int   // bytes
	rows     []int // the row lengths to try, in elements
	declared bool  // the array has rows of its own, of rows[0]
	accesses []arch.Access
	weights  []float64 // how many accesses each stands for
}

// layout moves element i of an array.
type layout struct {
	place func(i int) int
	words string
}

// searchLimit is the most accesses that a search replays for each layout.
const searchLimit = 512

func firstAddress(a *arch.Access) int { return int(a.Addr[bits.TrailingZeros32(a.Mask)%arch.WarpSize]) }

// newLayoutSearch takes the array that each instruction reaches, and the worst instruction.
func (r *reading) newLayoutSearch(array int, arrays []int, worst int) *layoutSearch {
	s := &layoutSearch{gpu: r.GPU, name: "the array", element: 16}
	for pc := range r.ByInstr {
		requests, samples := r.ByInstr[pc].Count[profile.SharedRequests], r.samples(pc)
		if requests == 0 || arrays[pc] != array || len(s.accesses) >= searchLimit && pc != worst {
			continue
		}
		for _, a := range samples {
			s.accesses, s.weights = append(s.accesses, a), append(s.weights, float64(requests)/float64(len(samples)))
			s.element = min(s.element, a.Bytes)
		}
	}
	if array >= 0 {
		v := &r.Program.Variables[array]
		if s.base = v.Offset; v.Element != ir.U8 && v.Element != ir.NoType {
			s.name, s.element = cmp.Or(v.Name, s.name), min(s.element, v.Element.Size())
		}
		if s.declared = len(v.Shape) > 1; s.declared {
			s.rows = []int{v.Shape[len(v.Shape)-1]}
		}
	}
	sweep := max(2, r.GPU.Banks*r.GPU.BankBytes/s.element) // the elements that cover the banks once
	for _, a := range r.samples(worst) {
		if row := stride(&a) / s.element; row > sweep && len(s.rows) == 0 {
			s.rows = append(s.rows, row)
		}
	}
	s.rows = append(s.rows, sweep, 2*sweep)
	return s
}

// layouts lists the candidates, the simplest to write first.
func (s *layoutSearch) layouts() (list []layout) {
	word := max(1, s.gpu.BankBytes/s.element)
	for i, row := range s.rows {
		for _, pad := range slices.Compact([]int{1, word, 2 * word, 4 * word, 8 * word}) {
			words := fmt.Sprintf("Pad %s so that a row of %d elements takes %d: keep element i at %s.", s.name, row, row+pad, skew(row, pad))
			if s.declared && i == 0 {
				words = fmt.Sprintf("Pad each row of %s from %d to %d elements.", s.name, row, row+pad)
			}
			list = append(list, layout{func(i int) int { return i + i/row*pad }, words})
		}
	}
	for i, row := range s.rows {
		if row&(row-1) != 0 {
			continue
		}
		shift := bits.TrailingZeros(uint(row))
		words := fmt.Sprintf("Swizzle %s: keep element i at i ^ ((i >> %d) & %d).", s.name, shift, row-1)
		if s.declared && i == 0 {
			words = fmt.Sprintf("Swizzle %s: keep [row, column] at [row, column ^ (row & %d)].", s.name, row-1)
		}
		list = append(list, layout{func(i int) int { return i ^ (i >> shift & (row - 1)) }, words})
	}
	return list
}

// skew writes the padded index in a way that both Python and C read, where there is one.
func skew(row, pad int) string {
	rows := fmt.Sprintf("(i // %d)", row)
	if row&(row-1) == 0 {
		rows = fmt.Sprintf("(i >> %d)", bits.TrailingZeros(uint(row)))
	}
	if pad == 1 {
		return "i + " + rows
	}
	return fmt.Sprintf("i + %d * %s", pad, rows)
}

// cost gives the wavefronts and the replays of the recorded accesses under a layout.
func (s *layoutSearch) cost(place func(int) int) (wavefronts, replays float64) {
	for i := range s.accesses {
		for _, a := range s.moved(&s.accesses[i], place) {
			cost := memory.Banks(s.gpu, &a)
			wavefronts += float64(s.weights[i] * float64(cost.Wavefronts))
			replays += float64(s.weights[i] * float64(cost.Replays))
		}
	}
	return wavefronts, replays
}

// moved is an access under a layout. A vector access that the layout breaks up becomes one for each element.
func (s *layoutSearch) moved(a *arch.Access, place func(int) int) []arch.Access {
	parts, whole := make([]arch.Access, a.Bytes/s.element), true
	for i := range parts {
		parts[i] = arch.Access{Mask: a.Mask, Bytes: s.element, Kind: a.Kind}
		for lane, addr := range a.Addr {
			if a.Mask>>lane&1 == 1 {
				to := uint32(s.base + place((int(addr)-s.base)/s.element+i)*s.element)
				parts[i].Addr[lane] = to
				whole = whole && to == parts[0].Addr[lane]&^uint32(a.Bytes-1)+uint32(i*s.element)
			}
		}
	}
	if whole {
		parts[0].Bytes = a.Bytes
		return parts[:1]
	}
	return parts
}

func (s *layoutSearch) advise() string {
	if len(s.accesses) == 0 {
		return "Give neighbouring lanes neighbouring words, or pad the rows. A timed run checks paddings against the addresses."
	}
	before, _ := s.cost(func(i int) int { return i })
	var best layout
	least, left := 0.8*before, 0.0
	for _, l := range s.layouts() {
		// A later layout is harder to write, so it has to be clearly better.
		if wavefronts, replays := s.cost(l.place); wavefronts < 0.9*least || wavefronts < least && (replays == 0 || best.place == nil) {
			best, least, left = l, wavefronts, replays
		}
	}
	switch {
	case best.place == nil && s.gpu.BankRule == arch.BanksTesla && s.element < 4:
		return "On this GPU even lanes that want different bytes of one word conflict. Give each element a 4-byte word of its own."
	case best.place == nil && (s.gpu.BankRule == arch.BanksTesla && s.element > 4 || s.gpu.BankRule == arch.BanksFermi && s.element == 16):
		return fmt.Sprintf("On this GPU even consecutive %d-byte elements conflict. Split them into 4-byte parts, with an array for each part.", s.element)
	case best.place == nil:
		return "No padding or swizzle helps with the recorded addresses. Change the indexing so that neighbouring lanes use neighbouring words, " +
			"or give each lane its own copy of a small table."
	case left == 0:
		return best.words + " On the recorded addresses that removes every conflict."
	}
	return fmt.Sprintf("%s On the recorded addresses that saves %s of the passes.", best.words, format.Percent(1-least/before))
}
