"""Python twins of kernels in engine/testdata/h100/kernels, written as a Numba user would."""
import numpy as np
from numba import cuda, float32, int32


@cuda.jit
def saxpy(y, x, a, n):
    i = cuda.grid(1)
    if i < n:
        y[i] = a * x[i] + y[i]


@cuda.jit
def transpose_padded(out, src, n):
    tile = cuda.shared.array((32, 33), float32)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    bx, by = cuda.blockIdx.x * 32, cuda.blockIdx.y * 32
    for j in range(0, 32, 8):
        tile[ty + j, tx] = src[by + ty + j, bx + tx]
    cuda.syncthreads()
    for j in range(0, 32, 8):
        out[bx + ty + j, by + tx] = tile[tx, ty + j]


@cuda.jit
def matmul_tiled(c, a, b, n):
    ta = cuda.shared.array((16, 16), float32)
    tb = cuda.shared.array((16, 16), float32)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    col, row = cuda.grid(2)
    acc = float32(0)
    for k0 in range(0, n, 16):
        ta[ty, tx] = a[row, k0 + tx]
        tb[ty, tx] = b[k0 + ty, col]
        cuda.syncthreads()
        for k in range(16):
            acc += ta[ty, k] * tb[k, tx]
        cuda.syncthreads()
    c[row, col] = acc


@cuda.jit
def reduce_sequential(out, values):
    part = cuda.shared.array(256, int32)
    t = cuda.threadIdx.x
    part[t] = values[cuda.grid(1)]
    cuda.syncthreads()
    half = cuda.blockDim.x // 2
    while half > 0:
        if t < half:
            part[t] += part[t + half]
        cuda.syncthreads()
        half //= 2
    if t == 0:
        out[cuda.blockIdx.x] = part[0]


@cuda.jit
def scan_naive(out, values):
    s = cuda.shared.array(512, int32)
    t, i = cuda.threadIdx.x, cuda.grid(1)
    s[t] = 0
    s[256 + t] = values[i]
    step = 1
    while step < 256:
        cuda.syncthreads()
        v = s[256 + t] + s[256 + t - step]
        cuda.syncthreads()
        s[256 + t] = v
        step *= 2
    out[i] = s[256 + t]


@cuda.jit
def histogram_shared(bins, values, n):
    mine = cuda.shared.array(256, int32)
    t = cuda.threadIdx.x
    mine[t] = 0
    cuda.syncthreads()
    for i in range(cuda.grid(1), n, cuda.gridsize(1)):
        cuda.atomic.add(mine, values[i], 1)
    cuda.syncthreads()
    cuda.atomic.add(bins, t, mine[t])


def launch(case, make, checksum):
    """Runs a case of kernels.json, with square arrays for a 2-D grid."""
    args = [make(arg, position) for position, arg in enumerate(case["args"])]
    if len(case["grid"]) == 2:
        args = [a.reshape(args[-1], args[-1]) for a in args[:-1]] + args[-1:]
    run = GPU("h100").run(KERNELS[case["kernel"]], case["grid"], case["block"], *args, check=False)
    print(run.cycles, run.instructions, checksum(args[0], case["ordered"]))


KERNELS = {k.__name__: k for k in (saxpy, transpose_padded, matmul_tiled, reduce_sequential, scan_naive, histogram_shared)}
