"""Multiplies two 64 x 64 matrices in tiles, and prints the seconds that took."""

import time

import numpy as np
from numba import cuda, float32

N, TILE = 64, 16


@cuda.jit
def matmul(c, a, b):
    ta = cuda.shared.array((TILE, TILE), float32)
    tb = cuda.shared.array((TILE, TILE), float32)
    column, row = cuda.grid(2)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    total = float32(0)
    for start in range(0, a.shape[1], TILE):
        ta[y, x] = a[row, start + x]
        tb[y, x] = b[start + y, column]
        cuda.syncthreads()
        for k in range(TILE):
            total += ta[y, k] * tb[k, x]
        cuda.syncthreads()
    c[row, column] = total


a = (np.arange(N * N, dtype=np.float32) % 7).reshape(N, N)
b = a.T.copy()
c = np.zeros_like(a)
began = time.perf_counter()
matmul[(N // TILE, N // TILE), (TILE, TILE)](c, a, b)
cuda.synchronize()
print(time.perf_counter() - began)
assert np.array_equal(c, a @ b)
