package engine_test

import (
	"fmt"
	"testing"
)

func TestSlots(t *testing.T) {
	for _, m := range chosen(t) {
		l := m.launch(gpuWith(""))
		free := 0
		for i := range l.Program.Code {
			if l.Program.Code[i].Flags&1 != 0 {
				free++
			}
		}
		fmt.Printf("%s %d/%d f%d/%d | ", m.Kernel, l.Program.Slots, m.Registers, free, len(l.Program.Code))
	}
}
