package check_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"warplab/engine"
)

// The expected answers follow the memory consistency model of the PTX ISA.
func TestMessagePassing(t *testing.T) {
	const message = `setp.eq.u32 %%p, %%i, 0; @!%%p bra reader;
st.global.u32 [%%a], 7;
%s [%%b], 1; ret;
reader: setp.eq.u32 %%p, %%i, %d; @!%%p ret;
poll: %s %%x, [%%b]; setp.eq.u32 %%q, %%x, 0; @%%q bra poll; %s
ld.global.u32 %%y, [%%a]; st.global.u32 [%%a+4], %%y;`
	const store, load = "st.volatile.global.u32", "ld.volatile.global.u32"
	for name, c := range map[string]struct {
		signal, poll, after string
		// The narrowest distance at which it races: lanes, warps, blocks or none.
		racesFrom int
	}{
		"no fence":               {store, load, "", 0},
		"writer's fence only":    {"membar.gl;" + store, load, "", 0},
		"reader's fence only":    {store, load, "membar.gl;", 0},
		"both fences":            {"membar.gl;" + store, load, "membar.gl;", 3},
		"system fences":          {"membar.sys;" + store, load, "fence.acq_rel.sys;", 3},
		"writer's block fence":   {"membar.cta;" + store, load, "membar.gl;", 2},
		"reader's block fence":   {"membar.gl;" + store, load, "membar.cta;", 2},
		"release and acquire":    {"st.release.gpu.global.u32", "ld.acquire.gpu.global.u32", "", 3},
		"release and fence":      {"red.release.gpu.global.add.u32", "ld.relaxed.gpu.global.u32", "fence.acq_rel.gpu;", 3},
		"fence and acquire":      {"membar.gl;" + store, "ld.acquire.gpu.global.u32", "", 3},
		"release alone":          {"st.release.gpu.global.u32", "ld.relaxed.gpu.global.u32", "", 0},
		"acquire alone":          {"st.relaxed.gpu.global.u32", "ld.acquire.gpu.global.u32", "", 0},
		"release to the block":   {"st.release.cta.global.u32", "ld.acquire.gpu.global.u32", "", 2},
		"acquire from the block": {"st.release.gpu.global.u32", "ld.acquire.cta.global.u32", "", 2},
	} {
		for distance, reader := range []int{1, 32, 64} {
			t.Run(fmt.Sprint(name, "/", reader), func(t *testing.T) {
				want := ""
				if distance >= c.racesFrom {
					want = "race"
				}
				kernel{blocks: 2, threads: 64, body: fmt.Sprintf(message, c.signal, reader, c.poll, c.after)}.expect(t, want)
			})
		}
	}
}

func TestWhatOnlyPTXCanSay(t *testing.T) {
	const (
		mine     = "mad.wide.u32 %at, %t, 4, %s;\n"
		keep     = "\nmad.wide.u32 %at, %i, 4, %b; st.global.u32 [%at+4096], %y;"
		handOver = mine + `setp.lt.u32 %p, %t, 32; @!%p bra take;
FIRST
SECOND ret;
take: setp.lt.u32 %p, %t, 64; @%p bar.sync 1, 64;
and.b32 %x, %t, 31; mad.wide.u32 %at, %x, 4, %s; ld.shared.u32 %y, [%at];` + keep
		store, arrive = "st.shared.u32 [%at], %t;", "bar.arrive 1, 64;"
		sharedFlag    = `setp.eq.u32 %p, %t, 0; @%p st.shared.u32 [%s], 0; bar.sync 0;
setp.eq.u32 %q, %t, 32; @%q st.shared.u32 [%s+4], 7;
FENCE @%q st.volatile.shared.u32 [%s], 1; @!%p ret;
poll: ld.volatile.shared.u32 %x, [%s]; setp.eq.u32 %q, %x, 0; @%q bra poll; membar.cta;
ld.shared.u32 %y, [%s+4];` + keep
		// Each block waits for the one before, adds to its sum, and passes it on.
		lookBack = `mad.wide.u32 %at, %k, 4, %a; mad.wide.u32 %w, %k, 4, %b; mov.u32 %y, 0; setp.eq.u32 %p, %k, 0; @%p bra send;
poll: ld.volatile.global.u32 %x, [%w+-4]; setp.eq.u32 %q, %x, 0; @%q bra poll;
membar.gl; ld.global.u32 %y, [%at+-4]; ld.global.u32 %x, [%a]; add.u32 %y, %y, %x;
send: setp.eq.u32 %p, %t, 0; @%p st.global.u32 [%at], %y;
FENCE @%p st.volatile.global.u32 [%w], 1;`
	)
	with := func(body string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(body) }
	for name, c := range map[string]struct {
		blocks, threads int
		body, want      string
	}{
		"arrive hands data over":          {1, 64, with(handOver, "FIRST", store, "SECOND", arrive), ""},
		"arrive orders nothing after it":  {1, 64, with(handOver, "FIRST", arrive, "SECOND", store), "race"},
		"a third warp is not in on it":    {1, 96, with(handOver, "FIRST", store, "SECOND", arrive), "race"},
		"a flag in shared memory":         {2, 64, with(sharedFlag, "FENCE", "membar.cta;"), ""},
		"the same with no fence":          {2, 64, with(sharedFlag, "FENCE", ""), "race"},
		"look-back":                       {40, 64, with(lookBack, "FENCE", "membar.gl;"), ""},
		"look-back with no fence":         {40, 64, with(lookBack, "FENCE", ""), "race"},
		"volatile against volatile":       {2, 64, "st.volatile.global.u32 [%a], %i; ld.volatile.global.u32 %y, [%a];" + keep, ""},
		"volatile against plain":          {2, 64, "st.volatile.global.u32 [%a], %i;\nld.global.u32 %y, [%a];" + keep, "race"},
		"block atomics in one block":      {1, 64, "red.cta.global.add.u32 [%a], 1;", ""},
		"block atomics in two":            {2, 64, "red.cta.global.add.u32 [%a], 1;", "race"},
		"vectors side by side":            {2, 64, "mad.wide.u32 %at, %i, 16, %a; st.global.v4.u32 [%at], {%i, %i, %i, %i};\nld.global.u8 %y, [%at+15];" + keep, ""},
		"one byte of a neighbour's":       {2, 64, "mad.wide.u32 %at, %i, 16, %a; st.global.v4.u32 [%at], {%i, %i, %i, %i};\nld.global.u8 %y, [%at+16];" + keep, "race"},
		"a pointer passed through memory": {2, 1, "st.volatile.shared.u64 [%s], %a; ld.volatile.shared.u64 %at, [%s]; st.global.u32 [%at], %k;", "race"},
		"a generic pointer":               {1, 64, "cvta.shared.u64 %at, %s; setp.lt.u32 %p, %t, 32; selp.u64 %at, %at, %a, %p; @%p st.u32 [%at], %t;", "race"},
		"a guess for a compare-and-swap": {2, 64, `ld.global.u32 %y, [%a];
again: mov.u32 %x, %y; add.u32 %n, %x, 3; atom.global.cas.b32 %y, [%a], %x, %n; setp.ne.u32 %p, %x, %y; @%p bra again;`, ""},
	} {
		t.Run(name, func(t *testing.T) { kernel{blocks: c.blocks, threads: c.threads, body: c.body}.expect(t, c.want) })
	}
}

func TestCheckingChangesNothing(t *testing.T) {
	for seed := range 30 {
		s := newScript(seed)
		k := kernel{blocks: s.blocks, threads: s.size, body: strings.Join(s.lines, "\n")}
		checked, plain := k.launch(), k.launch()
		checked.Timing, plain.Timing, plain.Check = true, true, false
		a, b := must(engine.Run(t.Context(), checked)), must(engine.Run(t.Context(), plain))
		if a.Cycles != b.Cycles || a.Total != b.Total || a.Work != b.Work {
			t.Fatalf("seed %d: %d cycles checked and %d not, or other counts", seed, a.Cycles, b.Cycles)
		}
		for i := range checked.Args {
			if !bytes.Equal(checked.Args[i].Buffer.Data, plain.Args[i].Buffer.Data) {
				t.Fatalf("seed %d: argument %d differs", seed, i)
			}
		}
	}
}

func TestAFailedLaunchLeavesMemoryUnwritten(t *testing.T) {
	l := kernel{blocks: 1, threads: 32, body: "mad.wide.u32 %at, %t, 4, %a; st.global.u32 [%at], 1; membar.gl; trap;"}.launch()
	a := l.Args[0].Buffer
	a.Written = make([]uint64, len(a.Data)/64)
	if _, err := engine.Run(t.Context(), l); err == nil {
		t.Fatal("the launch did not fail")
	}
	if len(a.Written) == 0 || slices.Max(a.Written) != 0 || slices.Max(a.Data) != 0 {
		t.Error("the launch left a trace")
	}
}
