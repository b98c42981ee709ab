package check_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"warplab/engine/profile"
)

var trials = flag.Int("trials", 300, "random programs to check")

// script writes a random kernel in PTX and runs the model on it, step by step.
type script struct {
	*rand.Rand
	*model
	blocks, size int
	lockstep     bool
	shared       bool
	lines        []string
	flags        int
}

func (s *script) emit(format string, args ...any) int {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
	return firstLine + len(s.lines) - 1
}

// pick lists the threads of a block from first up to end.
func (s *script) pick(block, first, end int) (threads []int) {
	for t := first; t < min(end, s.size); t++ {
		threads = append(threads, block*s.size+t)
	}
	return threads
}

// inStep orders the lanes of each warp, before CC 7.0.
func (s *script) inStep() {
	for block := range s.blocks {
		for first := 0; s.lockstep && first < s.size; first += 32 {
			s.meet(s.pick(block, first, first+32), s.pick(block, first, first+32))
		}
	}
}

// access lets a range of threads access a strided range of memory. Each store
// writes values that no other does.
func (s *script) access(actors []int) {
	first, count := actors[s.IntN(len(actors))], []int{1, 1, 1, 2, 5, 32, 64}[s.IntN(7)]
	if count >= 32 {
		first &^= 31
	}
	kind, size := s.IntN(5), []int{1, 2, 4, 4, 4, 4, 8}[s.IntN(7)]
	write, atomic := kind >= 3, kind == 4
	if atomic {
		size = 4
	}
	stride, start := size*[]int{0, 1, 1, 1, 2, 9}[s.IntN(6)], []int{0, 0, 8, 120, 2040}[s.IntN(5)]+size*s.IntN(2)
	if write && !atomic {
		size = max(size, 4) // room for a value of its own in every byte's word
		stride, start = max((stride+size-1)/size, 1)*size, start/size*size
	}
	space, base := "global", "%a"
	if s.shared {
		space, base = "shared", "%s"
	}
	line := s.emit("sub.u32 %%x, %%i, %d; setp.lt.u32 %%p, %%x, %d; mad.wide.u32 %%at, %%x, %d, %s;", first, count, stride, base) + 1
	register := map[bool]string{false: "%y", true: "%w"}[size == 8]
	switch {
	case atomic:
		s.emit("@%%p red.%s.or.b32 [%%at+%d], 0;", space, start)
	case write:
		s.emit("mov.u%d %s, %d; @%%p st.%s.u%[1]d [%%at+%[5]d], %[2]s;", 8*size, register, uint64(line)*0x0101010101010101>>(64-8*size), space, start)
	default:
		s.emit("mov.u64 %%w, 0; mov.u32 %%y, 0; @%%p ld.%s.u%d %s, [%%at+%d]; add.u32 %%n, %%n, %%y; add.u64 %%sum, %%sum, %%w;", space, 8*size, register, start)
	}
	for t := first; t < min(first+count, s.blocks*s.size); t++ {
		for b := range size {
			at := location{-1, start + (t-first)*stride + b}
			if s.shared {
				at.block = t / s.size
			}
			s.model.access(at, modelAccess{thread: t, line: line, write: write, atomic: atomic})
		}
	}
}

func (s *script) everyBlock(tellFrom, tellTo, hearFrom, hearTo int) {
	for block := range s.blocks {
		s.meet(s.pick(block, tellFrom, tellTo), s.pick(block, hearFrom, hearTo))
	}
}

func (s *script) synchronise(actors []int, nested bool) {
	kind := s.IntN(7)
	if nested {
		kind %= 2
	}
	switch kind {
	case 0:
		s.emit("bar.sync 0;")
		s.everyBlock(0, s.size, 0, s.size)
	case 1:
		s.emit("bar.warp.sync -1;")
		for first := 0; first < s.size; first += 32 {
			s.everyBlock(first, first+32, first, first+32)
		}
	case 2:
		first, count := s.IntN(3), 2+s.IntN(4)
		s.emit("sub.u32 %%x, %%t, %d; setp.lt.u32 %%p, %%x, %d; @%%p bar.warp.sync %d;", first, count, (1<<count-1)<<first)
		s.everyBlock(first, first+count, first, first+count)
	case 3:
		// A barrier of its own, so that warp 0 cannot arrive twice.
		s.flags++
		s.emit("setp.lt.u32 %%p, %%t, 32; @%%p bar.arrive %d, 64; setp.lt.and.u32 %%p, %%t, 64, !%%p; @%%p bar.sync %[1]d, 64;", s.flags)
		s.everyBlock(0, 64, 32, 64)
	default:
		s.message(actors[s.IntN(len(actors))], actors[s.IntN(len(actors))])
	}
}

// message passes a flag between two threads, with or without each fence.
func (s *script) message(from, to int) {
	fence := func(t int) {
		if s.IntN(6) > 0 {
			s.emit("@%%p membar.gl;")
			s.fence(t)
			s.inStep()
		}
	}
	s.flags++
	s.emit("setp.eq.u32 %%p, %%i, %d;", from)
	fence(from)
	s.emit("@%%p st.volatile.global.u32 [%%b+%d], 1;", 128*s.flags)
	s.emit("setp.eq.u32 %%p, %%i, %d; @!%%p bra done%d; poll%[2]d: ld.volatile.global.u32 %%x, [%%b+%d]; setp.eq.u32 %%q, %%x, 0; @%%q bra poll%[2]d; done%[2]d:", to, s.flags, 128*s.flags)
	s.signal(from, to)
	s.inStep()
	fence(to)
}

func newScript(seed int) *script {
	s := &script{Rand: rand.New(rand.NewPCG(uint64(seed), 5))}
	s.blocks, s.size, s.lockstep, s.shared = 1+s.IntN(2)*s.IntN(3), 64+32*s.IntN(2), s.IntN(5) == 0, s.IntN(2) == 0
	s.model = newModel(s.blocks * s.size)
	var actors []int
	for range 3 {
		actors = append(actors, s.IntN(s.blocks)*s.size+s.IntN(2)*32+s.IntN(3))
	}
	nested := s.IntN(3) == 0
	for range 2 + s.IntN(4) {
		s.access(actors)
		s.inStep()
		for range s.IntN(4) {
			s.synchronise(actors, nested)
		}
	}
	s.emit("cvt.u64.u32 %%w, %%n; add.u64 %%sum, %%sum, %%w; mad.wide.u32 %%at, %%i, 8, %%b; st.global.u64 [%%at+4096], %%sum;")
	return s
}

// The checker forgets an access once a later one stands for it, so it may name
// fewer pairs of lines than the model. It must name no others, and one if any.
func TestRandomProgramsAgreeWithVectorClocks(t *testing.T) {
	racy := 0
	for seed := range *trials {
		s := newScript(seed)
		k := kernel{blocks: s.blocks, threads: s.size, body: strings.Join(s.lines, "\n")}
		if s.lockstep {
			k.gpu = "gtx1080"
		}
		run := k.run(t, seed%2 == 0, 1)
		found := 0
		for _, f := range run.Findings {
			pair := [2]int{f.Lines[0].Number, f.Lines[len(f.Lines)-1].Number}
			if f.Kind == "uninitialised" {
				continue
			}
			if found++; !s.races[pair] {
				t.Fatalf("seed %d: false alarm %q; the model has %v in\n%s", seed, f.Message, s.races, k.body)
			}
		}
		if found == 0 && len(s.races) > 0 {
			t.Fatalf("seed %d: missed %v in\n%s", seed, s.races, k.body)
		}
		racy += min(found, 1)
		if again := k.run(t, seed%2 == 0, 3); !sameFindings(run, again) {
			t.Fatalf("seed %d: one goroutine finds %v, and three %v", seed, run.Findings, again.Findings)
		}
	}
	if racy < *trials/10 || racy > *trials*9/10 {
		t.Errorf("%d of %d programs race, which tests little", racy, *trials)
	}
}

func sameFindings(a, b *profile.Run) bool { return reflect.DeepEqual(a.Findings, b.Findings) }
