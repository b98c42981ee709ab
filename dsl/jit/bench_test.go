package jit_test

import (
	"fmt"
	"testing"

	"warplab/dsl/jit/jittest"
)

// BenchmarkCompile takes a tiled matrix product from its syntax tree to a
// program for the H100: typing, lowering and all the optimiser's passes.
func BenchmarkCompile(b *testing.B) {
	jittest.Output(b, fmt.Sprintf(`
TILE = 16
def matmul(c, a, b):
    ta = cuda.shared.array((TILE, TILE), float32)
    tb = cuda.shared.array((TILE, TILE), float32)
    col, row = cuda.grid(2)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    acc = float32(0)
    for k0 in range(0, a.shape[1], TILE):
        ta[ty, tx] = a[row, k0 + tx] if row < a.shape[0] and k0 + tx < a.shape[1] else 0
        tb[ty, tx] = b[k0 + ty, col] if col < b.shape[1] and k0 + ty < b.shape[0] else 0
        cuda.syncthreads()
        for k in range(TILE):
            acc += ta[ty, k] * tb[k, tx]
        cuda.syncthreads()
    if row < c.shape[0] and col < c.shape[1]:
        c[row, col] = acc

m = np.zeros((64, 64), np.float32)
for _ in range(%d):
    cuda.jit(matmul).specialize(m, m, m).get_regs_per_thread()
`, b.N))
}
