package passes

import (
	"slices"

	"warplab/engine/ir"
)

// dropRepeatedChecks removes a check if earlier ones have passed each of its axes. It
// waits until after scheduling, so that each access has kept its own check ahead of it.
func (f *function) dropRepeatedChecks() {
	type axis struct {
		index, extent *value
		space         ir.Space
	}
	passed := map[axis]*block{}
	for _, b := range f.dominance {
		b.values = slices.DeleteFunc(b.values, func(v *value) bool {
			if v.op != ir.OpCheck {
				return false
			}
			needless := true
			for pair := range slices.Chunk(v.sources(), 2) {
				a := axis{pair[0], pair[1], v.space}
				index, known := a.index.immediate()
				extent, fixed := a.extent.immediate()
				if earlier := passed[a]; earlier != nil && earlier.dominates(b) || known && fixed && -extent <= index && index < extent {
					continue
				}
				if needless = false; !v.guarded {
					passed[a] = b
				}
			}
			return needless
		})
	}
	f.deadCode()
}

// ownChecks gives the checks that guard each access of b: those since the access before it.
func (b *block) ownChecks() map[*value][]*value {
	own := map[*value][]*value{}
	var checks []*value
	for _, v := range b.values {
		if v.op == ir.OpCheck {
			checks = append(checks, v)
		} else if v.op.Memory() && checks != nil {
			own[v], checks = checks, nil
		}
	}
	return own
}
