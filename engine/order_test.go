package engine_test

import (
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
)

// Each thread's own accesses take place in program order, however they travel.
func TestAThreadSeesItsOwnWrites(t *testing.T) {
	// %at is %mine, in a way that the compiler cannot see.
	const alias = "ld.global.u32 %x, [%b]; mad.wide.u32 %at, %x, 4, %mine;\n"
	for name, body := range map[string]string{
		"store, load":           "st.global.u32 [%at], 6; ld.global.u32 %y, [%mine];",
		"bytes, load":           "st.global.u32 [%at], 0x0909; st.global.u8 [%at], 6; st.global.u8 [%at+1], 0; ld.global.u32 %y, [%mine];",
		"atomic, load":          "red.global.add.u32 [%at], 6; ld.global.u32 %y, [%mine];",
		"store, atomic":         "st.global.u32 [%at], 6; atom.global.exch.b32 %y, [%mine], 1;",
		"atomic, store, load":   "red.global.add.u32 [%at], 1; st.global.u32 [%mine], 6; ld.global.u32 %y, [%at];",
		"volatile load, store":  "ld.volatile.global.u32 %y, [%at]; st.global.u32 [%mine], 9; add.u32 %y, %y, 6;",
		"store, volatile store": "st.global.u32 [%at], 9; st.volatile.global.u32 [%mine], 6; ld.global.u32 %y, [%at];",
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func() engine.Launch {
				return snippet(gpuOf("h100"), 3, 80, alias+body+"add.u32 %y, %y, %i; st.global.u32 [%mine], %y;")
			}, func(t *testing.T, l engine.Launch, _ *profile.Run, err error) {
				wantEach(t, l, err, func(i int) uint32 { return uint32(6 + i) })
			})
		})
	}
}

func TestBlocksStartInTheOrderAsked(t *testing.T) {
	const blocks, ticket = 50, "atom.global.add.u32 %x, [%b], 1; st.global.u32 [%mine], %x;"
	for order, want := range map[string]func(int) uint32{
		"ascending":  func(i int) uint32 { return uint32(i) },
		"descending": func(i int) uint32 { return uint32(blocks - 1 - i) },
		"random":     nil,
	} {
		gpu := gpuOf("gtx480", arch.Override{Key: "sms", Value: 1}, arch.Override{Key: "max_blocks", Value: 1}, arch.Override{Key: "block_order", Value: order})
		l := snippet(gpu, blocks, 1, ticket)
		_, err := engine.Run(t.Context(), l)
		if want != nil {
			wantEach(t, l, err, want)
			continue
		}
		seen, inPlace := map[uint32]bool{}, 0
		for i := range blocks {
			if seen[word(l, 0, i)] = true; word(l, 0, i) == uint32(i) {
				inPlace++
			}
		}
		if err != nil || len(seen) != blocks || inPlace > blocks/5 {
			t.Errorf("random order: %d different tickets, %d in place, error %v", len(seen), inPlace, err)
		}
	}
}

func TestGridSyncWaitsForEveryBlock(t *testing.T) {
	gpu := gpuOf("h100", arch.Override{Key: "sms", Value: 4})
	var b ir.Builder
	out, count := b.Param(ir.Param{Type: ir.U64}), b.Param(ir.Param{Type: ir.U64})
	b.Lines = []ir.Line{{Number: 1}}
	b.Emit(ir.Instr{Op: ir.OpAtomic, Mode: ir.AtomAdd, Type: ir.U32, Src: []ir.Operand{count, ir.Int(ir.U32, 1)}})
	b.Emit(ir.Instr{Op: ir.OpGridSync})
	seen := b.Value(ir.U32, ir.Instr{Op: ir.OpLoad, Type: ir.U32, Src: []ir.Operand{count}})
	b.Emit(ir.Instr{Op: ir.OpAtomic, Mode: ir.AtomAdd, Type: ir.U32, Src: []ir.Operand{out, seen}})
	program := compile(gpu, b.Finish())
	launch := func(blocks int) engine.Launch {
		l := snippet(gpu, blocks, 256, "")
		l.Program = program
		return l
	}
	inBothModes(t, func() engine.Launch { return launch(32) }, func(t *testing.T, l engine.Launch, _ *profile.Run, err error) {
		if threads := uint32(32 * 256); err != nil || word(l, 0, 0) != threads*threads {
			t.Errorf("got %d and %v, want %d", word(l, 0, 0), err, threads*threads)
		}
	})
	_, err := engine.Run(t.Context(), launch(33))
	wantFailure(t, err, ir.LaunchError, "33 blocks", "holds 32")
}

// The PTX ISA lets the two arms of a branch meet in different shuffles from CC 7.0.
func TestShufflesMeetAcrossABranch(t *testing.T) {
	inBothModes(t, func() engine.Launch {
		return snippet(gpuOf("h100"), 1, 32, `and.b32 %x, %t, 1; setp.eq.u32 %p, %x, 0; @%p bra even;
add.u32 %y, %t, 100; shfl.sync.bfly.b32 %x, %y, 1, 31, -1; st.global.u32 [%mine], %x; bra done;
even: add.u32 %y, %t, 200; shfl.sync.bfly.b32 %x, %y, 1, 31, -1; red.global.add.u32 [%mine], %x;
done:`)
	}, func(t *testing.T, l engine.Launch, _ *profile.Run, err error) {
		wantEach(t, l, err, func(i int) uint32 { return uint32(i ^ 1 + 100 + 100*(i&1)) })
	})
}

func TestAPointerOutlivesItsLaunch(t *testing.T) {
	gpu := gpuOf("h100")
	keep := snippet(gpu, 1, 2, "st.global.u64 [%b], %a;")
	a, b, other := keep.Args[0].Buffer, keep.Args[1].Buffer, words("other", 2)
	a.Serial, b.Serial, other.Serial = 1, 2, 3
	must(engine.Run(t.Context(), keep))

	use := snippet(gpu, 1, 1, "ld.global.u64 %at, [%a]; st.global.u32 [%at], 7;")
	use.Args = []engine.Arg{{Buffer: b}, {Buffer: other}}
	_, err := engine.Run(t.Context(), use)
	wantFailure(t, err, ir.OutOfBounds, "in no array that this launch was given")
	use.Args[1].Buffer = a
	if _, err := engine.Run(t.Context(), use); err != nil || word(use, 1, 0) != 7 {
		t.Errorf("got %d and %v, want 7", word(use, 1, 0), err)
	}
}
