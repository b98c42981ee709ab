package terminal

import (
	"strings"
	"testing"

	"warplab/dsl/cell"
	"warplab/kernel/kerneltest"
)

func TestFindingsGoToStderrInOrder(t *testing.T) {
	var stdout, stderr, both strings.Builder
	for _, o := range []*Output{New(&stdout, &stderr), New(&both, &both)} {
		o.Write(cell.Stdout, "a\n")
		o.Notice(cell.Bundle{"text/plain": "race"}, true)
		o.Progress("launch", 0.5)
		o.Display(cell.Bundle{"text/plain": "b", "text/html": "<b>"})
		if err := o.Flush(); err != nil {
			t.Fatal(err)
		}
	}
	if stdout.String() != "a\nb\n" || stderr.String() != "race\n" || both.String() != "a\nrace\nb\n" {
		t.Errorf("got %q and %q, and together %q", &stdout, &stderr, &both)
	}
}

func TestBarIsWipedBeforeTheNextText(t *testing.T) {
	var screen strings.Builder
	o := New(&screen, &screen)
	o.drawsBar = true
	kerneltest.Eventually(t, "the bar shows", func() bool {
		o.Progress("k", 0.1)
		return screen.Len() > 0
	})
	o.Write(cell.Stderr, "done\n")
	const bar = "k [###...........................] 10%"
	if want := "\r" + bar + "\r\r" + strings.Repeat(" ", len(bar)) + "\rdone\n"; screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}
