"""The kernel behind cuda.reduce.

Floating-point sums depend on their order, so it combines values in the order
that Numba does. `combine` and `element` are set for each reduction.
"""

from typing import Any

from numba import cuda

combine: Any
element: Any


def reduce(values: Any, partials: Any, init: Any, use_init: bool) -> None:
    t, threads = cuda.threadIdx.x, cuda.blockDim.x
    warp, lane = t // 32, t % 32
    rows = cuda.shared.array((4, 33), element)
    mine = values[cuda.grid(1)]
    for i in range(cuda.grid(1) + cuda.gridsize(1), values.size, cuda.gridsize(1)):
        mine = combine(mine, values[i])
    rows[warp, lane] = mine
    cuda.syncthreads()

    if threads == 128 or 32 * warp + 32 < threads:
        for width in (16, 8, 4, 2, 1):
            if lane < width:
                rows[warp, lane] = combine(rows[warp, lane], rows[warp, lane + width])
            cuda.syncwarp()
    elif lane == 0:
        for i in range(1, threads - 32 * warp):
            rows[warp, 0] = combine(rows[warp, 0], rows[warp, i])
    cuda.syncthreads()

    if t == 0:
        block = cuda.blockIdx.x
        if threads == 128:
            partials[block] = combine(element(combine(rows[0, 0], rows[2, 0])), element(combine(rows[1, 0], rows[3, 0])))
        else:
            total = rows[0, 0]
            for i in range(1, (threads + 31) // 32):
                total = combine(total, rows[i, 0])
            partials[block] = total
        if use_init and block == 0:
            partials[0] = combine(partials[0], init)
