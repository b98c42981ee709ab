"""Every display, for a tiny launch and a huge one. The tests show each entry of `gallery`."""

import numpy as np
from numba import cuda, float32

HOSTILE = "</script><b id=x>$a$ __f__1+1__f__ 转置"


def make_transpose(pad):
    width = 32 + pad

    @cuda.jit
    def transpose(out, src):
        tile = cuda.shared.array((32, width), float32)
        tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
        x0, y0 = cuda.blockIdx.x * 32, cuda.blockIdx.y * 32
        for j in range(0, 32, 8):
            tile[ty + j, tx] = src[y0 + ty + j, x0 + tx]
        cuda.syncthreads()
        for j in range(0, 32, 8):
            out[x0 + ty + j, y0 + tx] = tile[tx, ty + j]

    return transpose


def run_transpose(pad, n):
    src = np.ones((n, n), dtype=np.float32)
    return make_transpose(pad)[(n // 32, n // 32), (32, 8)](np.zeros_like(src), src)


@cuda.jit
def 转置(out):
    s = cuda.shared.array(64, float32)
    t = cuda.threadIdx.x
    s[2 * t] = out[t]  # </script><b id=x>$a$ __f__1+1__f__ 转置
    out[t] = s[62 - 2 * t]


def strided(stride, turns=4):
    return Block(threads=64, program=[
        load("global", lambda t, b: 64 * b + t),
        store("shared", lambda t: t),
        barrier(),
        repeat(turns, load("shared", lambda t: stride * t), compute(2)),
    ])


def compiled():
    kernel = make_transpose(1)
    kernel[1, (32, 8)](np.ones((32, 32), np.float32), np.ones((32, 32), np.float32))
    return kernel


def huge():
    """Far more cycles than a report keeps in full, on a full SM with no two warps in step."""
    block = Block(threads=256, program=[
        load("global", lambda t, b: (256 * b + t) * 7919 % 100_000),
        repeat(lambda t, b: 3 + (t // 32 * 7 + b * 13) % 23, load("shared", lambda t: t * t % 997), compute(3)),
        barrier(),
        compute(5),
    ])
    return GPU("h100", sms=1).run(block, 600)


def stragglers():
    block = Block(threads=256, shared=8192, program=[
        load("global", lambda t, b: 256 * b + t),
        repeat(lambda t: 120 if t < 32 else 10, compute(4)),
    ])
    return GPU("gtx480", sms=1).run(block, 14)


h100 = GPU("h100")
gallery = {
    "tiny": lambda: h100.run(Block(threads=1, program=[compute(1)]), 1),
    "small": lambda: h100.run(strided(4), 1),
    "transpose": lambda: run_transpose(0, 1024),
    "huge": huge,
    "stragglers": stragglers,
    "hostile": lambda: 转置[1, 32](np.zeros(32, dtype=np.float32)),
    "untimed": lambda: h100.run(make_transpose(0), 1, (32, 8), np.ones((32, 32), np.float32), np.ones((32, 32), np.float32), timing=False),
    "window": lambda: h100.run(strided(4, 40), 300).timelines(sm=3, cycles=(900, 1000)),
    "compare": lambda: compare({"unpadded": run_transpose(0, 256), HOSTILE: run_transpose(1, 256)}),
    "kernel": compiled,
    "gpu": lambda: GPU("k40", bank_bytes=8),
    "shared": lambda: h100.shared_access(lambda lane: 4 * lane),
    "shared_worst": lambda: h100.shared_access(lambda lane: 32 * lane),
    "shared_g80": lambda: GPU("g80").shared_access(lambda lane: lane if lane < 24 else None, bytes=8),
    "global": lambda: h100.global_access(lambda lane: 2 * lane + 3),
    "global_scattered": lambda: h100.global_access(lambda lane: 1000 * lane),
    "occupancy": lambda: h100.occupancy(threads=256, registers=64, shared=8192),
    "sweep": lambda: sweep(lambda stride: h100.run(strided(stride), 1), stride=range(1, 34)),
    "heat": lambda: sweep(lambda stride, pad: h100.shared_access(lambda t: stride * t + pad * (stride * t // 32)), stride=range(1, 34), pad=range(6)),
    "line": lambda: line_chart([1, 10, 100, 1000], {HOSTILE: [3, 30, None, 5000], "tiled": [2, 9, 70, 800]}, title=HOSTILE, xlabel=HOSTILE, logx=True, logy=True),
    "bars": lambda: bar_chart(["g80", "gtx480", "h100"], {"naive": [900, 500, 120], "tiled": [400, 210, 40]}, ylabel="cycles"),
    "bars_long": lambda: bar_chart({f"{HOSTILE} {i}": i * i for i in range(8)}, ylabel=HOSTILE),
}
