package isa

import "warplab/engine/ir"

// routine is the size of a function of CUDA's math library, in instructions on
// its usual path. Straight-line functions are counted from their SASS; for those
// that branch, the share on the usual path is an estimate.
type routine struct {
	float, integer, special, uniform, branch int
}

var singleLibrary = [ir.NumModes]routine{
	ir.Sin: {12, 10, 1, 0, 3}, ir.Cos: {12, 11, 1, 0, 3}, ir.Tan: {13, 8, 2, 0, 3},
	ir.Asin: {14, 10, 1, 0, 0}, ir.Acos: {15, 10, 1, 0, 0}, ir.Atan: {11, 7, 1, 0, 0},
	ir.Sinh: {14, 8, 3, 0, 0}, ir.Cosh: {8, 5, 3, 0, 0}, ir.Tanh: {9, 6, 2, 0, 0},
	ir.Asinh: {20, 14, 2, 0, 3}, ir.Acosh: {22, 14, 1, 0, 3}, ir.Atanh: {19, 13, 1, 0, 3},
	ir.Exp: {6, 3, 1, 0, 0}, ir.Exp2: {2, 1, 1, 0, 0}, ir.Expm1: {16, 11, 2, 0, 0},
	ir.Log: {15, 12, 0, 0, 0}, ir.Log2: {17, 12, 0, 0, 0}, ir.Log10: {16, 12, 0, 0, 0}, ir.Log1p: {15, 9, 0, 0, 3},
	ir.Rsqrt: {2, 1, 1, 0, 0}, ir.Cbrt: {9, 5, 2, 0, 0}, ir.Erf: {9, 19, 1, 0, 0}, ir.Erfc: {34, 10, 4, 0, 0},
	ir.Gamma: {50, 25, 5, 0, 4}, ir.Lgamma: {30, 20, 2, 0, 5}, ir.Atan2: {19, 14, 3, 0, 6}, ir.Pow: {40, 24, 4, 0, 4},
	ir.Hypot: {9, 9, 1, 0, 3}, ir.Remainder: {10, 14, 2, 0, 6}, ir.NextAfter: {1, 14, 0, 0, 4}, ir.Ldexp: {3, 10, 0, 0, 0},
}

var doubleLibrary = [ir.NumModes]routine{
	ir.Sin: {16, 16, 2, 8, 4}, ir.Cos: {16, 17, 2, 8, 4}, ir.Tan: {30, 9, 3, 36, 6},
	ir.Asin: {20, 10, 1, 26, 3}, ir.Acos: {23, 10, 1, 28, 4}, ir.Atan: {28, 11, 1, 38, 3},
	ir.Sinh: {26, 22, 1, 22, 5}, ir.Cosh: {21, 13, 1, 22, 3}, ir.Tanh: {20, 10, 4, 22, 3},
	ir.Asinh: {42, 28, 3, 20, 6}, ir.Acosh: {40, 28, 2, 20, 6}, ir.Atanh: {40, 28, 2, 18, 8},
	ir.Exp: {15, 9, 0, 22, 3}, ir.Exp2: {16, 9, 0, 22, 3}, ir.Expm1: {20, 20, 0, 22, 3},
	ir.Log: {29, 22, 1, 20, 3}, ir.Log2: {31, 22, 1, 24, 3}, ir.Log10: {31, 22, 1, 24, 3}, ir.Log1p: {30, 22, 1, 18, 6},
	ir.Rsqrt: {5, 4, 1, 0, 3}, ir.Cbrt: {13, 22, 6, 0, 0}, ir.Erf: {42, 8, 5, 68, 0}, ir.Erfc: {62, 28, 2, 66, 3},
	ir.Gamma: {90, 50, 4, 70, 10}, ir.Lgamma: {50, 40, 3, 24, 8}, ir.Atan2: {38, 22, 1, 38, 6}, ir.Pow: {85, 50, 1, 44, 10},
	ir.Hypot: {15, 25, 1, 3, 0}, ir.Remainder: {6, 50, 0, 0, 10}, ir.NextAfter: {5, 12, 0, 0, 4}, ir.Ldexp: {3, 12, 0, 0, 0},
}

// recipe spreads the other instructions evenly along one chain of float ones.
func (r routine) recipe(float byte) recipe {
	others := [...]struct {
		letter byte
		count  int
	}{{'S', r.special}, {'b', r.branch}, {'u', r.uniform}, {'i', r.integer}}
	var letters []byte
	for i := range r.float {
		for _, o := range others {
			for range (i+1)*o.count/r.float - i*o.count/r.float {
				letters = append(letters, o.letter)
			}
		}
		letters = append(letters, float)
	}
	return recipe(letters)
}
