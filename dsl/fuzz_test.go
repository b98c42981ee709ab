package dsl_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"warplab/dsl"
	"warplab/dsl/object"
)

// FuzzEvaluator checks that no cell causes a Go panic, outlives its interrupt, or spoils the next.
func FuzzEvaluator(f *testing.F) {
	for _, c := range cpythonCases(f) {
		if !strings.HasPrefix(c.name, "mistakes") && len(c.code) < 1000 {
			f.Add(c.code)
		}
	}
	dir := f.TempDir()
	limits := object.Limits{Items: 1 << 16, StringBytes: 1 << 18, IntBits: 1 << 14, ArrayBytes: 1 << 18, Work: 1 << 16, Fixed: true}
	f.Fuzz(func(t *testing.T, code string) {
		s := dsl.NewSession(dsl.Options{Dir: dir, Root: dir, Limits: limits})
		defer s.Close()
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if _, failure := runCell(ctx, s, code); failure != nil && strings.Contains(failure.Value, "internal error") {
			t.Fatal(strings.Join(failure.Traceback, "\n"))
		}
		s.Complete(code, len(code)/2)
		s.Inspect(code, len(code)/2)
		if got, failure := runCell(t.Context(), s, "6 * 7"); got != "42" {
			t.Fatalf("the next cell gave %q, %v", got, failure)
		}
	})
}
