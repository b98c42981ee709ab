package engine_test

import (
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
)

const spinOnB = "spin: ld.volatile.global.u32 %x, [%b]; setp.eq.u32 %p, %x, 0; @%p bra spin;\n"

func TestDeadlocksAreFound(t *testing.T) {
	oneAtATime := []arch.Override{{Key: "sms", Value: 2}, {Key: "max_blocks", Value: 1}}
	for name, c := range map[string]struct {
		gpu             *arch.GPU
		blocks, threads int
		body            string
		mentions        []string
	}{
		"a flag that nobody sets": {gpuOf("h100"), 300, 256, spinOnB, []string{"spinning on global memory", "ld.volatile"}},
		"a spin that counts its turns": {gpuOf("h100"), 1, 32,
			"mov.u32 %y, 0; spin: add.u32 %y, %y, 1; ld.volatile.global.u32 %x, [%b]; setp.eq.u32 %p, %x, 0; @%p bra spin; st.global.u32 [%mine], %y;",
			[]string{"spinning"}},
		"a block that is not resident": {gpuOf("gtx480", oneAtATime...), 3, 1,
			"setp.eq.u32 %q, %k, 2; @%q st.volatile.global.u32 [%b], 1;" + spinOnB, []string{"1 of 3 blocks never became resident (2)"}},
		"a barrier behind a spin": {gpuOf("h100"), 1, 64,
			"setp.ne.u32 %q, %t, 0; @%q bra meet;" + spinOnB + "meet: bar.sync 0;", []string{"thread 0 of block 0: spinning", "waiting at a barrier"}},
		"two barriers": {gpuOf("h100"), 1, 64,
			"shr.u32 %x, %t, 5; bar.sync %x;", []string{"waiting at a barrier"}},
		"a spin through a barrier": {gpuOf("h100"), 2, 64,
			"spin: ld.volatile.global.u32 %x, [%b]; bar.sync 0; setp.eq.u32 %p, %x, 0; @%p bra spin;", []string{"spinning"}},
		"a lock within a warp before CC 7.0": {gpuOf("gtx1080"), 1, 32,
			"spin: atom.global.exch.b32 %x, [%b], 1; setp.ne.u32 %p, %x, 0; @%p bra spin; red.global.and.b32 [%b], 0;", []string{"never give way"}},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func() engine.Launch { return snippet(c.gpu, c.blocks, c.threads, c.body) },
				func(t *testing.T, l engine.Launch, run *profile.Run, err error) {
					wantFailure(t, err, ir.Deadlock, c.mentions...)
					if word(l, 1, 0) != 0 {
						t.Error("the failed launch changed an array")
					}
					if !run.Partial || l.Timing && (len(run.Trace.Spans) == 0 || len(run.Trace.Blocks) == 0) {
						t.Error("the run up to the deadlock cannot be seen")
					}
				})
		})
	}
}

func TestSlowSpinsFinish(t *testing.T) {
	const count = "mov.u32 %y, 0; work: add.u32 %y, %y, 1; ld.volatile.global.u32 %x, [%b+4]; add.u32 %x, %x, %y; setp.lt.u32 %p, %x, 3000; @%p bra work;\n"
	const release = "st.volatile.global.u32 [%b], 1; bra done;\nwait: " + spinOnB + "done:"
	for name, c := range map[string]struct {
		blocks, threads int
		body            string
	}{
		"for another block":      {3, 32, "setp.ne.u32 %q, %k, 0; @%q bra wait;" + count + release},
		"for another lane":       {1, 32, "setp.ne.u32 %q, %t, 31; @%q bra wait;" + count + release},
		"that gives up":          {1, 32, count},
		"that watches the clock": {1, 32, "mov.u32 %y, %clock; spin: mov.u32 %x, %clock; sub.u32 %x, %x, %y; setp.lt.u32 %p, %x, 300000; @%p bra spin;"},
		"for a lock":             {4, 32, "spin: atom.global.exch.b32 %x, [%b], 1; setp.ne.u32 %p, %x, 0; @%p bra spin; red.global.and.b32 [%b], 0;"},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func() engine.Launch {
				return snippet(gpuOf("h100"), c.blocks, c.threads, c.body+"st.global.u32 [%mine], 1;")
			},
				func(t *testing.T, l engine.Launch, _ *profile.Run, err error) {
					wantEach(t, l, err, func(int) uint32 { return 1 })
				})
		})
	}
}

// Six blocks of 256 threads fill a Fermi SM, but eight fit once all but one warp of each have exited.
func TestExitedWarpsMakeRoomOnlyWithReleaseByWarp(t *testing.T) {
	const meet = `setp.ne.u32 %q, %t, 0; @%q bra done; red.global.add.u32 [%b], 1;
spin: ld.volatile.global.u32 %x, [%b]; setp.lt.u32 %p, %x, 8; @%p bra spin; done:`
	for _, release := range []string{"block", "warp"} {
		gpu := gpuOf("gtx480", arch.Override{Key: "sms", Value: 1}, arch.Override{Key: "release", Value: release})
		inBothModes(t, func() engine.Launch { return snippet(gpu, 8, 256, meet) }, func(t *testing.T, _ engine.Launch, _ *profile.Run, err error) {
			if release == "block" {
				wantFailure(t, err, ir.Deadlock, "2 of 8 blocks")
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}
