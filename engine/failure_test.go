package engine_test

import (
	"context"
	"errors"
	"testing"

	"warplab/engine"
	"warplab/engine/ir"
	"warplab/engine/profile"
)

const endless = "mov.u32 %y, 0; again: add.u32 %y, %y, 1; st.volatile.global.u32 [%mine], %y; bra again;"

func TestFailuresNameTheCauseAndChangeNothing(t *testing.T) {
	const first = "st.global.u32 [%mine], 1; membar.gl;"
	for name, c := range map[string]struct {
		body     string
		kind     ir.ErrorKind
		mentions []string
	}{
		"past the end":     {"st.global.u32 [%mine+4], 2;", ir.OutOfBounds, []string{"a[128]", "(128,)", "thread 63 of block 1"}},
		"before the start": {"ld.volatile.global.u32 %x, [%mine+-4];", ir.OutOfBounds, []string{"a[-1]", "thread 0 of block 0"}},
		"misaligned":       {"st.global.u32 [%b+6], 2;", ir.OutOfBounds, []string{"misaligned", "b[1]"}},
		"null":             {"mov.u64 %at, 0; st.global.u32 [%at], 2;", ir.OutOfBounds, []string{"null pointer"}},
		"shared":           {".shared .u32 s[8]; mov.u32 %x, s; mad.lo.u32 %x, %t, 4, %x; st.volatile.shared.u32 [%x], 2;", ir.OutOfBounds, []string{"s[8]", "thread 8"}},
		"endless":          {endless, ir.LimitExceeded, []string{"limit of 100000 units"}},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func() engine.Launch {
				l := snippet(gpuOf("h100"), 2, 64, first+c.body)
				l.MaxWork = 100_000
				return l
			}, func(t *testing.T, l engine.Launch, _ *profile.Run, err error) {
				wantFailure(t, err, c.kind, c.mentions...)
				wantEach(t, l, nil, func(int) uint32 { return 0 })
			})
		})
	}
}

func TestAnInterruptChangesNothing(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	l, picks := snippet(gpuOf("h100"), 1, 32, endless), 0
	l.Pick = func([]engine.Candidate, *engine.Candidate) (int, error) {
		if picks++; picks == 1000 {
			interrupt()
		}
		return 0, nil
	}
	if _, err := engine.Run(ctx, l); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	wantEach(t, l, nil, func(int) uint32 { return 0 })
}

func TestAHugeGridIsRefusedBeforeItStarts(t *testing.T) {
	l := snippet(gpuOf("h100"), 1, 1, "")
	l.Grid = ir.Dim{1 << 20, 1 << 11, 1}
	_, err := engine.Run(t.Context(), l)
	wantFailure(t, err, ir.LimitExceeded, "2147483648 blocks needs at least")
}
