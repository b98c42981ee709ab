package numpy

import (
	nd "warplab/dsl/ndarray"
	"warplab/dsl/object"
)

func bitFunctions() members {
	return members{
		object.Func("packbits(a, /, *, bitorder='big')", "Packs the flattened truth values into bytes, eight to each.", func(t *thread, a args) value {
			x, flip := AsArray(t, a[0]), bitFlip(t, a[1])
			if x.DType.IsFloat() {
				panic(object.TypeError.Errorf("Expected an input array of integer or boolean data type"))
			}
			packed := Zeros(t, nd.Uint8, (x.Size()+7)/8)
			for i, bit := range cast(t, flat(t, x), nd.Bool).Contiguous().Raw() {
				packed.Data[i/8] |= min(bit, 1) << (i%8 ^ flip)
			}
			return Wrap(packed)
		}),
		object.Func("unpackbits(a, /, *, bitorder='big')", "Returns the bits of the flattened bytes, each as 0 or 1.", func(t *thread, a args) value {
			x, flip := AsArray(t, a[0]), bitFlip(t, a[1])
			if x.DType != nd.Uint8 {
				panic(object.TypeError.Errorf("Expected an input array of unsigned byte data type"))
			}
			packed, unpacked := flat(t, x).Contiguous().Raw(), Zeros(t, nd.Uint8, 8*x.Size())
			for i := range unpacked.Data {
				unpacked.Data[i] = packed[i/8] >> (i%8 ^ flip) & 1
			}
			return Wrap(unpacked)
		}),
	}
}

// bitFlip is what to XOR a bit's place in its group of eight with, to get its place in the byte.
func bitFlip(t *thread, order value) int {
	if choice(t, "bitorder", order, "big", "little") == "big" {
		return 7
	}
	return 0
}
