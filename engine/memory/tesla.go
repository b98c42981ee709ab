package memory

import (
	"math/bits"

	"warplab/engine/arch"
)

// teslaPasses counts the passes of one half-warp on CC 1.x, for one word of
// each element.
//
// In a pass each bank serves one lane. A load also broadcasts one word to all
// the lanes that want it; NVIDIA does not say which, and we take the lowest
// unserved lane's. Of stores to one address only one happens, so they take one turn.
func teslaPasses(g *arch.GPU, a *arch.Access, active uint32, request int, log *[]uint32) (count int) {
	var bankOf [arch.WarpSize]uint8
	for rest := active; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest)
		bankOf[lane] = uint8(BankOf(g, a.Addr[lane]+uint32(request*g.BankBytes)))
	}
	wordShift := log2(g.BankBytes)
	for ; active != 0; count++ {
		var (
			busy   uint64
			winner [maxBanks]uint32
			served uint32
		)
		broadcast := a.Addr[bits.TrailingZeros32(active)] >> wordShift
		for rest := active; rest != 0; rest &= rest - 1 {
			lane := bits.TrailingZeros32(rest)
			addr, bank := a.Addr[lane], bankOf[lane]
			switch {
			case busy>>bank&1 == 0:
				busy |= 1 << bank
				winner[bank] = addr
			case a.Kind == arch.Load && addr>>wordShift == broadcast:
			case a.Kind == arch.Store && addr == winner[bank]:
			default:
				continue
			}
			served |= 1 << lane
		}
		active &^= served
		if log != nil {
			*log = append(*log, served)
		}
	}
	return count
}
